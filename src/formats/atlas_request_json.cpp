#include "formats/atlas_request_json.hpp"

#include <utf8.h>

#include "atlas/dimensions.hpp"
#include "field/field.hpp"

namespace isoglyph {
namespace {

AtlasRequest::Font read_font_choice(const JsonValue& value) {
  using Value = const JsonValue&;
  if (value.is_text()) return {value.text()};
  AtlasRequest::Font font;
  value.read({{"font", [&](Value v) { font.font = v.text(); }},
              {"characters", [&](Value v) { font.characters = utf8::utf8to32(v.text()); },
               "chars charset"},
              {"glyphIndices",
               [&](Value v) {
                 for (Value index : v.items())
                   font.glyph_indices.push_back(
                       static_cast<std::uint32_t>(index.integer(0, 0xFFFF)));
               },
               "glyphs"},
              {"allGlyphs", [&](Value v) { font.all_glyphs = v.boolean(); }}});
  return font;
}

}  // namespace

AtlasRequest read_atlas_request(const JsonValue& root) {
  using Value = const JsonValue&;
  AtlasRequest request;
  root.read(
      {{"fonts",
        [&](Value v) {
          for (Value font : v.one_or_many()) request.fonts.push_back(read_font_choice(font));
        },
        "font"},
       {"strings",
        [&](Value v) {
          for (Value text : v.one_or_many()) request.strings.push_back(text.text());
        },
        "text texts"},
       {"type", [&](Value v) { request.type = static_cast<FieldType>(v.choice(kFieldTypeNames)); }},
       {"size", [&](Value v) { request.size = v.number(); }},
       {"range", [&](Value v) { request.range = v.number(); }, "pxrange"},
       {"width", [&](Value v) { request.width = v.integer(0, kMaxAtlasSide); }},
       {"height", [&](Value v) { request.height = v.integer(0, kMaxAtlasSide); }},
       {"multiplePages", [&](Value v) { request.multiple_pages = v.boolean(); }},
       {"pageName", [&](Value v) { request.page_name = v.text(); }},
       {"kerning", [&](Value v) { request.kerning = v.boolean(); }},
       {"fit", [&](Value v) { request.fit = v.boolean(); }}});
  return request;
}

}  // namespace isoglyph
