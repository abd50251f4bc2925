#include "support/fonts.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "geometry/path_data.hpp"

namespace isoglyph::test {

std::string font_path(const std::string& file_name) {
  for (const char* folder : {"/usr/share/fonts", "/usr/share/fonts-font-awesome"}) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
      if (entry.path().filename() == file_name) return entry.path().string();
    }
  }
  fail("the font {} is not installed; scripts/test installs it", file_name);
}

Font open_font(const std::string& file_name, const std::string& axes) {
  return Font(parse_font_request(font_path(file_name) + axes));
}

Outline outline_of(const Font& font, char32_t character) {
  const std::optional<GlyphIndex> glyph = font.glyph_for(character);
  if (!glyph) fail("{} lacks a character of the test", font.family());
  return font.load_glyph(*glyph).outline;
}

Outline path(std::string_view data, FillRule rule) {
  PathData parsed = parse_path_data(data);
  if (parsed.error_offset) fail("bad path data: {}", data);
  parsed.outline.fill_rule = rule;
  return parsed.outline;
}

}  // namespace isoglyph::test
