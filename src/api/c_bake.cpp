#include "api/c_handles.hpp"
#include "formats/atlas_request_json.hpp"

using namespace isoglyph;

namespace {

isoglyph_rect to_c(const BakedAtlas::Rect& r) { return {r.left, r.top, r.right, r.bottom}; }

isoglyph_field_box to_c(const FieldBox& box) {
  return {box.width, box.height, box.channels, box.origin_x, box.origin_y, box.advance};
}

isoglyph_atlas to_c(CAtlas& atlas) {
  const BakedAtlas& baked = atlas.baked;
  for (const std::vector<std::uint8_t>& page : baked.pages) atlas.pages.push_back(page.data());
  for (const BakedAtlas::Font& font : baked.fonts) {
    auto& glyphs = atlas.glyphs.emplace_back();
    for (const BakedAtlas::Glyph& g : font.glyphs)
      glyphs.push_back({g.character, g.index, g.advance, to_c(g.quad), to_c(g.texels), g.page});
    auto& kerning = atlas.kerning.emplace_back();
    for (const auto [first, second, advance] : font.kerning)
      kerning.push_back({first, second, advance});
    atlas.fonts.push_back({font.name.c_str(), font.ascender, font.descender, font.line_height,
                           font.underline_position, font.underline_thickness, glyphs.data(),
                           glyphs.size(), kerning.data(), kerning.size()});
  }
  for (const BakedAtlas::Diagnostic& one : baked.diagnostics)
    atlas.diagnostics.push_back({static_cast<int>(one.code), one.message.c_str()});
  return {static_cast<int>(baked.type) + 1,
          baked.size,
          baked.range,
          baked.width,
          baked.height,
          baked.channels,
          atlas.pages.data(),
          atlas.pages.size(),
          atlas.fonts.data(),
          atlas.fonts.size(),
          atlas.diagnostics.data(),
          atlas.diagnostics.size(),
          baked.json.c_str()};
}

FieldRequest to_request(const isoglyph_field_request& c, const Host& host) {
  static_assert(ISOGLYPH_FIELD_HARDMASK == static_cast<int>(FieldType::hardmask) + 1 &&
                ISOGLYPH_FIELD_MTSDF == static_cast<int>(FieldType::mtsdf) + 1);
  if (c.type < 0 || c.type > ISOGLYPH_FIELD_MTSDF) fail("there is no type of field {}", c.type);
  FieldRequest request{.character = c.character, .fit = c.fit != 0, .host = host};
  if (c.font != nullptr) request.font = c.font;
  if (c.use_glyph_index != 0) request.glyph_index = c.glyph_index;
  if (c.path != nullptr) request.path = c.path;
  if (c.type != 0) request.type = static_cast<FieldType>(c.type - 1);
  if (c.size != 0) request.size = c.size;
  if (c.range != 0) request.range = c.range;
  return request;
}

}  // namespace

int isoglyph_bake_atlas(isoglyph_context* context, const char* json, isoglyph_atlas* atlas) {
  return guarded(context, [&] {
    isoglyph_atlas& result = *given(atlas);
    const JsonFile file{"the request", {}, context->on_warning, {}, context->host};
    AtlasRequest request =
        read_atlas_request(JsonDocument(to_source_text(file.name, given(json))).root(file));
    request.threads = context->threads;
    request.host = context->host;
    context->atlas = {bake_atlas(request)};
    result = to_c(context->atlas);
  });
}

int isoglyph_page_to_png(isoglyph_context* context, size_t page, const uint8_t** png,
                         size_t* size) {
  return guarded(context, [&] {
    context->atlas.png = page_to_png(context->atlas.baked, page);
    *given(png) = context->atlas.png.data();
    *given(size) = context->atlas.png.size();
  });
}

int isoglyph_measure_field(isoglyph_context* context, const isoglyph_field_request* request,
                           isoglyph_field_box* box) {
  return guarded(context, [&] {
    *given(box) = to_c(measure_field(to_request(*given(request), context->host)));
  });
}

// NOLINTNEXTLINE(readability-non-const-parameter): the baker writes through it.
int isoglyph_bake_field(isoglyph_context* context, const isoglyph_field_request* request,
                        uint8_t* pixels, size_t size, size_t stride_bytes,
                        isoglyph_field_box* box) {
  return guarded(context, [&] {
    const FieldBox baked = bake_field(to_request(*given(request), context->host),
                                      {pixels, pixels != nullptr ? size : 0}, stride_bytes);
    if (box != nullptr) *box = to_c(baked);
  });
}
