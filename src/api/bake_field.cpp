#include "api/checks.hpp"
#include "atlas/single_field.hpp"
#include "base/services.hpp"
#include "font/font.hpp"
#include "geometry/affine.hpp"
#include "geometry/path_data.hpp"
#include "isoglyph/bake.hpp"

namespace isoglyph {
namespace {

/// A request whose outline has been read and framed.
struct FieldJob {
  Shape shape;  ///< With y up.
  Projection projection;
  FieldOptions options;
  FieldBox box;
};

GlyphIndex choose_glyph(const Font& font, const FieldRequest& request) {
  if (const std::optional<std::uint32_t> index = request.glyph_index) {
    if (*index < font.glyph_count()) return *index;
    fail(ErrorCode::not_found, "{} has no glyph {}; it has {} glyphs", font.full_name(), *index,
         font.glyph_count());
  }
  require_character(request.character);
  if (const std::optional<GlyphIndex> index = font.glyph_for(request.character)) return *index;
  fail(ErrorCode::not_found, "{} lacks {}", font.full_name(),
       describe_character(request.character));
}

Outline read_outline(const std::string& path) {
  require_size("the path", path.size(), kMaxTextFileBytes);
  const PathData data = parse_path_data(path);
  if (data.error_offset)
    fail_at({"the path", path}, *data.error_offset, "this is not SVG path data");
  return transformed(data.outline, scaling(1, -1));
}

FieldJob plan_field(const FieldRequest& request) {
  require_field_type(request.type);
  require_positive("the size", request.size);
  require_positive("the range", request.range);
  FieldJob job{.options = {.type = request.type,
                           .range_texels = {-request.range / 2, request.range / 2},
                           .fits_edge = request.fit},
               .box = {.channels = channel_count(request.type)}};
  double scale = request.size;
  if (request.path.empty()) {
    const Host host = host_or_default(request.host);
    const Font font(parse_font_request(request.font, host), host);
    require_outlines(font);
    Glyph glyph = font.load_glyph(choose_glyph(font, request));
    job.shape.push_back(std::move(glyph.outline));
    job.box.advance = glyph.advance / font.metrics().units_per_em;
    scale /= font.metrics().units_per_em;
  } else {
    job.shape.push_back(read_outline(request.path));
  }
  if (!tight_bounds(job.shape).has_area()) return job;

  const auto [across, up] = box_for_one_field(job.shape, job.options, scale);
  job.projection = {scale, {-across.start, -up.start}};
  job.box.width = across.texels;
  job.box.height = up.texels;
  job.box.origin_x = 0 - across.start;
  job.box.origin_y = up.start + up.texels;
  return job;
}

}  // namespace

FieldBox measure_field(const FieldRequest& request) { return plan_field(request).box; }

FieldBox bake_field(const FieldRequest& request, std::span<std::uint8_t> pixels,
                    std::size_t stride_bytes) {
  const FieldJob job = plan_field(request);
  const FieldBox& box = job.box;
  if (box.width == 0) return box;
  const std::size_t row =
      static_cast<std::size_t>(box.width) * static_cast<std::size_t>(box.channels);
  const std::size_t stride = stride_bytes == 0 ? row : stride_bytes;
  if (stride < row)
    fail("a row of this field has {} bytes, so a stride of {} is too short", row, stride);
  if (pixels.size() < row ||
      (pixels.size() - row) / stride < static_cast<std::size_t>(box.height - 1)) {
    fail("a field of {} x {} x {} with a stride of {} does not fit in {} bytes; measure it first",
         box.width, box.height, box.channels, stride, pixels.size());
  }
  const ImageView<std::uint8_t> top_first{pixels.data(), box.width, box.height, box.channels,
                                          static_cast<std::ptrdiff_t>(stride)};
  FieldScratch scratch;
  generate_field(job.shape, job.projection, job.options, top_first.flipped(), scratch);
  return box;
}

}  // namespace isoglyph
