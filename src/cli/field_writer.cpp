#include "cli/field_writer.hpp"

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "cli/console.hpp"
#include "cli/godot_import.hpp"
#include "field/damage.hpp"
#include "geometry/winding.hpp"
#include "image/png.hpp"
#include "shape/test_render.hpp"

namespace isoglyph::cli {

template <class T>
void FieldWriter::write_as(const Drawing& drawing, const Frame& frame, ImageFormat format,
                           const std::optional<std::filesystem::path>& path) const {
  const ShapeSettings& settings = *settings_;
  const Range range = frame.range_units.scaled(frame.texels_per_unit());
  const bool inverted = !settings.scanline && !runs_clockwise(drawing.shape.back());
  FieldOptions options = settings.field;
  options.range_texels = range.scaled(inverted ? -1 : 1);
  options.pitch_texels = frame.pitch_texels();
  options.edge_colors = drawing.edge_colors;

  Image<T> picture(settings.framing.width, settings.framing.height, channel_count(options.type));
  const ImageView<T> field = drawing.y_down ? picture.view().flipped() : picture.view();
  FieldScratch scratch;
  generate_field(drawing.shape, frame.projection(), options, field, scratch);

  if (settings.estimate_error) {
    const StoredField<T> stored{field, &drawing.shape, frame.projection(), options};
    fmt::print(report_stream(), "SDF error ~ {:e}\n", measure_fill_error(stored).wrong_share);
  }
  const double mean_scale = (frame.scale.x + frame.scale.y) / 2;
  for (const auto* render : {&settings.test_render, &settings.test_render_multi}) {
    if (!*render) continue;
    const auto& [name, width, height] = **render;
    write_extra(name,
                encode_png(render_field<T>(picture.view(), frame.range_units.scaled(mean_scale),
                                           width, height, render == &settings.test_render_multi)
                               .view()));
  }
  const std::vector<std::string> pieces = encode_image(std::as_const(picture).view(), format);
  if (path) {
    files_->add(*path, pieces);
    if (settings.godot_import) add_godot_import(*path, *files_);
  } else {
    fmt::print("{}", fmt::join(pieces, ""));
  }
}

void FieldWriter::write(const Drawing& drawing, const Frame& frame, ImageFormat format,
                        const std::optional<std::filesystem::path>& path) const {
  if (holds_floats(format)) {
    if (settings_->field.fits_edge)
      fail("-fit chooses bytes, and {} holds floats; drop one of the two", name_of(format));
    write_as<float>(drawing, frame, format, path);
  } else {
    write_as<std::uint8_t>(drawing, frame, format, path);
  }
}

void FieldWriter::write_extra(const std::filesystem::path& path,
                              const std::vector<std::string>& pieces) const {
  try {
    files_->add(path, pieces);
  } catch (const Error& error) {
    if (!stands_in_) throw;
    warn(error.what());
  }
}

}  // namespace isoglyph::cli
