// Translates between the public types of baking and the baker's own.

#include <algorithm>
#include <cmath>
#include <iterator>

#include "api/checks.hpp"
#include "atlas/arrange.hpp"
#include "atlas/bake.hpp"
#include "atlas/inputs.hpp"
#include "base/parallel.hpp"
#include "base/services.hpp"
#include "base/sorted.hpp"
#include "formats/atlas_json.hpp"
#include "image/png.hpp"
#include "isoglyph/bake.hpp"

namespace isoglyph {
namespace {

using Code = BakedAtlas::Diagnostic::Code;

FontInput to_input(const AtlasRequest::Font& font, const Host& host) {
  FontInput input{.font = parse_font_request(font.font, host), .takes_all_glyphs = font.all_glyphs};
  const std::array ways{!font.characters.empty(), !font.glyph_indices.empty(), font.all_glyphs};
  if (std::ranges::count(ways, true) > 1)
    fail("choose the glyphs of {} in one way: by characters, by indices or all", font.font);
  std::ranges::for_each(font.characters, require_character);
  if (!font.characters.empty())
    input.selection = {IdKind::code_point, {font.characters.begin(), font.characters.end()}};
  if (!font.glyph_indices.empty()) input.selection = {IdKind::glyph_index, font.glyph_indices};
  if (input.selection) sort_unique(input.selection->ids);
  return input;
}

ArrangeOptions to_arrangement(const AtlasRequest& request) {
  require_field_type(request.type);
  require_positive("the range", request.range);
  ArrangeOptions options{.type = request.type,
                         .box = {.range = {{-request.range / 2, request.range / 2}}},
                         .paged = request.multiple_pages};
  if (request.size != 0) {
    require_positive("the size", request.size);
    options.texels_per_em = request.size;
  }
  if (request.width != 0 || request.height != 0 || request.multiple_pages) {
    if (std::min(request.width, request.height) < 1 ||
        std::max(request.width, request.height) > kMaxAtlasSide) {
      fail("a page needs a width and a height from 1 to {}, not {} x {}", kMaxAtlasSide,
           request.width, request.height);
    }
    options.dimensions = Extent{request.width, request.height};
  }
  return options;
}

BakedAtlas::Glyph describe(const Atlas& atlas, const AtlasFont& font, const AtlasGlyph& glyph) {
  BakedAtlas::Glyph described{glyph.character.code_point, glyph.character.glyph,
                              glyph.advance * font.ems_per_unit()};
  if (glyph.box.empty()) return described;
  const Bounds<Em> quad = plane_bounds(atlas, glyph);
  const Bounds<Texel> texels = atlas_bounds(atlas, glyph);
  described.quad = {quad.left, -quad.top, quad.right, -quad.bottom};
  described.texels = {texels.left, atlas.page.height - texels.top, texels.right,
                      atlas.page.height - texels.bottom};
  described.page = glyph.placement.page;
  return described;
}

BakedAtlas::Font describe(const Atlas& atlas, const AtlasFont& font, std::string name) {
  const double em = font.ems_per_unit();
  const FontMetrics& m = font.metrics;
  BakedAtlas::Font described{std::move(name),    m.ascender * em,    m.descender * em,
                             m.line_height * em, m.underline_y * em, m.underline_thickness * em};
  for (const AtlasGlyph& glyph : font.glyphs)
    described.glyphs.push_back(describe(atlas, font, glyph));
  const auto position_of = [&](const AtlasGlyph* glyph) {
    return static_cast<std::uint32_t>(glyph - font.glyphs.data());
  };
  for (const KerningPair& pair : list_kerning_pairs(font, kDefaultMaxKerningPairs))
    described.kerning.push_back(
        {position_of(pair.first), position_of(pair.second), pair.units * em});
  return described;
}

std::vector<BakedAtlas::Diagnostic> diagnose(const AtlasContent& content) {
  std::vector<BakedAtlas::Diagnostic> all;
  all.reserve(content.skipped.size());
  for (const std::string& cause : content.skipped) all.push_back({Code::font_skipped, cause});
  if (!content.missing_in_texts.empty()) {
    all.push_back({Code::missing_glyphs,
                   "no font has " + list_ids(IdKind::code_point, content.missing_in_texts)});
  }
  for (std::size_t i = 0; i < content.fonts.size(); ++i) {
    const AtlasContent::Report& report = content.reports[i];
    if (!report.missing.empty())
      all.push_back({Code::missing_glyphs, describe_missing(report, content.fonts[i].id_kind)});
    if (report.color_glyphs > 0) all.push_back({Code::missing_glyphs, describe_color(report)});
    if (const std::size_t pairs = count_kerning_pairs(content.fonts[i]);
        pairs > kDefaultMaxKerningPairs) {
      all.push_back({Code::kerning_cut,
                     fmt::format("{} has {} kerning pairs, and at most {} are listed, among the "
                                 "lowest code points; the JSON has them all, by class",
                                 report.full_name, pairs, kDefaultMaxKerningPairs)});
    }
  }
  return all;
}

std::vector<std::uint8_t> with_top_row_first(ImageView<const std::uint8_t> page) {
  std::vector<std::uint8_t> bytes;
  bytes.reserve(page.row_size() * static_cast<std::size_t>(page.height));
  for (int y = page.height; y-- > 0;)
    bytes.insert(bytes.end(), page.row(y).begin(), page.row(y).end());
  return bytes;
}

BakedAtlas bake_request(const AtlasRequest& request, const Host& host) {
  const ArrangeOptions arrangement = to_arrangement(request);
  std::vector<FontInput> inputs;
  inputs.reserve(request.fonts.size());
  for (const AtlasRequest::Font& font : request.fonts) inputs.push_back(to_input(font, host));
  if (inputs.empty()) inputs.emplace_back();
  InputOptions options{.with_kerning = request.kerning};
  for (const std::string& text : request.strings)
    options.texts.push_back(to_source_text(fmt::format("strings[{}]", options.texts.size()), text));
  AtlasContent content = load_content(inputs, std::move(options), host, {});
  require_glyphs(content);
  BakedAtlas baked{.diagnostics = diagnose(content)};

  Atlas atlas = arrange(std::move(content.fonts), arrangement);
  atlas.strings = std::move(content.strings);
  AtlasPages<std::uint8_t> fields =
      bake<std::uint8_t>(atlas, {.fits_edge = request.fit}, request.on_progress);
  if (const std::vector<ThinGlyph>& thin = fields.thin_glyphs; !thin.empty()) {
    baked.diagnostics.push_back(
        {Code::thin_strokes,
         fmt::format("{}; a size of {} keeps them whole", describe_thin_glyphs(thin),
                     thin.front().safe_texels_per_em)});
  }

  baked.type = atlas.type;
  baked.range = atlas.range_texels.width();
  baked.size = atlas.texels_per_em;
  baked.width = atlas.page.width;
  baked.height = atlas.page.height;
  baked.channels = channel_count(atlas.type);
  JsonOptions json;
  for (Image<std::uint8_t>& page : fields.pages) {
    if (atlas.is_paged)
      json.page_files.push_back(fmt::format("{}.{}.png", request.page_name, baked.pages.size()));
    // Each page is freed as soon as it has been copied.
    baked.pages.push_back(with_top_row_first(Image(std::move(page)).view()));
  }
  for (std::size_t i = 0; i < atlas.fonts.size(); ++i)
    baked.fonts.push_back(describe(atlas, atlas.fonts[i], content.reports[i].full_name));
  baked.json = to_json(atlas, json);
  return baked;
}

}  // namespace

BakedAtlas bake_atlas(const AtlasRequest& request) {
  if (to_source_text("the pages' name", request.page_name).text.find_first_of("/\\") !=
      std::string::npos)
    fail("the pages lie beside the JSON, so their name \"{}\" cannot have a folder",
         request.page_name);
  const Host host = host_or_default(request.host);
  BakedAtlas baked;
  with_threads(host, request.threads, [&] { baked = bake_request(request, host); });
  return baked;
}

std::vector<std::uint8_t> page_to_png(const BakedAtlas& atlas, std::size_t page) {
  if (page >= atlas.pages.size())
    fail("there is no page {}; there are {}", page, atlas.pages.size());
  const std::int64_t stride = std::int64_t{atlas.width} * atlas.channels;
  if (atlas.width < 1 || atlas.height < 1 || atlas.channels < 1 || atlas.channels > 4 ||
      std::ssize(atlas.pages[page]) != stride * atlas.height)
    fail("page {} does not have the atlas's width, height and channels", page);
  const ImageView<const std::uint8_t> view{atlas.pages[page].data(), atlas.width, atlas.height,
                                           atlas.channels, static_cast<std::ptrdiff_t>(stride)};
  return joined_bytes(encode_png(view.flipped()));
}

}  // namespace isoglyph
