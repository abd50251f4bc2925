// The tables of a font that our own code reads.

#include <random>

#include <hb-ot.h>

#include "font/color_glyph.hpp"
#include "font/kerning.hpp"
#include "font/ligatures.hpp"
#include "font/plain_shaper.hpp"
#include "font/substitutions.hpp"
#include "fuzz/harness.hpp"
#include "fuzz/sound_tables.hpp"
#include "fuzz/targets.hpp"
#include "support/color_fonts.hpp"

namespace isoglyph::test {
namespace {

/// The characters of the glyphs from 1 on. The last two run from right to left.
constexpr std::u16string_view kLayoutLetters = u"ABCDEFG.\u03B1\u05D0\u05D1";
static_assert(kLayoutLetters.size() + 1 == kLayoutGlyphs);

/// The input is the first of these tables. "##" and another of the tags start that table.
FontTables with_raw_tables(FontTables tables, std::string_view input,
                           std::initializer_list<std::string_view> tags) {
  std::string tag(*tags.begin());
  for (std::size_t at = 0; at + 6 <= input.size();) {
    if (input.substr(at, 2) != "##" || std::ranges::count(tags, input.substr(at + 2, 4)) == 0) {
      ++at;
      continue;
    }
    if (at > 0) tables[tag] = input.substr(0, at);
    tag = input.substr(at + 2, 4);
    input.remove_prefix(std::exchange(at, 0) + 6);
  }
  tables[tag] = input;
  return tables;
}

/// A font of blank glyphs, with an axis of weight from 400 to 900.
FontTables layout_font_tables() {
  FontTables tables = shape_tables();
  tables["maxp"].replace(4, 2, words({kLayoutGlyphs}));
  tables["loca"] = std::string(std::size_t{4} * (kLayoutGlyphs + 1), '\0');
  tables["hmtx"].resize(2 + (std::size_t{2} * kLayoutGlyphs));
  tables["cmap"] = words({0, 1, 3, 10, 0, 12, 12, 0}) +
                   longs({16 + (12 * std::ssize(kLayoutLetters)), 0, std::ssize(kLayoutLetters)});
  std::map<char16_t, int> glyphs;
  for (const char16_t letter : kLayoutLetters) glyphs.emplace(letter, glyphs.size() + 1);
  for (const auto& [letter, glyph] : glyphs) tables["cmap"] += longs({letter, letter, glyph});
  tables["fvar"] =
      words({1, 0, 16, 2, 1, 20, 0, 8}) + "wght" + words({400, 0, 400, 0, 900, 0, 0, 1});
  tables["gvar"] = words({1, 0, 1, 0, 0, 0, kLayoutGlyphs, 0, 0, 20 + (2 * (kLayoutGlyphs + 1))}) +
                   std::string(std::size_t{2} * (kLayoutGlyphs + 1), '\0');
  return tables;
}

/// Each glyph's index, advance and two offsets.
using ShapedGlyphs = std::vector<std::array<int, 4>>;

ShapedGlyphs shape_by_harfbuzz(const Font& font, std::u16string_view text) {
  const hb::unique_ptr buffer(hb_buffer_create());
  for (unsigned i = 0; i < text.size(); ++i) hb_buffer_add(buffer, text[i], i);
  hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
  hb_buffer_guess_segment_properties(buffer);
  hb_buffer_set_language(buffer, HB_LANGUAGE_INVALID);
  hb_shape(font.harfbuzz(), buffer, nullptr, 0);
  ShapedGlyphs all;
  for (unsigned i = 0; i < hb_buffer_get_length(buffer); ++i) {
    const hb_glyph_position_t& place = hb_buffer_get_glyph_positions(buffer, nullptr)[i];
    all.push_back({static_cast<int>(hb_buffer_get_glyph_infos(buffer, nullptr)[i].codepoint),
                   place.x_advance, place.x_offset, place.y_offset});
  }
  return all;
}

void check_kerning(const Font& font, bool is_sound) {
  const std::vector<MappedCharacter> glyphs = font.characters();
  const KerningTable table = read_kerning(font, glyphs);
  const auto width_of = [&](std::u16string_view text) {
    int units = 0;
    for (const std::array<int, 4>& glyph : shape_by_harfbuzz(font, text)) units += glyph[1];
    return units;
  };
  const auto is_mark = [&](MappedCharacter one) {
    return hb_ot_layout_get_glyph_class(hb_font_get_face(font.harfbuzz()), one.glyph) ==
           HB_OT_LAYOUT_GLYPH_CLASS_MARK;
  };
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    for (std::size_t j = 0; j < glyphs.size(); ++j) {
      const int units = table.between(i, j);
      if (!is_sound) continue;
      const std::u16string pair{static_cast<char16_t>(glyphs[i].code_point),
                                static_cast<char16_t>(glyphs[j].code_point)};
      // The pair is shaped in one script, and a full stop alone would be shaped in another.
      if (pair.find('.') != std::u16string::npos && pair != u"..") continue;
      if ((pair[0] < 0x80) != (pair[1] < 0x80) || (pair[0] < 0x500) != (pair[1] < 0x500)) continue;
      // HarfBuzz takes a mark's advance away, and with it some or all of the pair's kerning.
      if (is_mark(glyphs[i]) || is_mark(glyphs[j])) continue;
      const int expected = width_of(pair) - width_of(pair.substr(0, 1)) - width_of(pair.substr(1));
      if (units != expected)
        require(false, fmt::format("the glyphs {} and {} kern by {}, and in HarfBuzz by {}",
                                   glyphs[i].glyph, glyphs[j].glyph, units, expected)
                           .c_str());
    }
  }
}

void check_plain_shaper(const Font& font, bool is_sound) {
  // The shaper declines its first 63 runs.
  constexpr int kRuns = 128;
  constexpr std::size_t kLatinLetters = 7;
  PlainShaper shaper(font, HB_SCRIPT_LATIN, HB_LANGUAGE_INVALID, {});
  std::minstd_rand random(1);  // NOLINT(*-msc32-c, *-msc51-cpp)
  std::vector<PlainShaper::Glyph> glyphs;
  for (int run = 0; run < kRuns; ++run) {
    std::u16string text(2 + (random() % 3), u' ');
    for (char16_t& letter : text) letter = kLayoutLetters[random() % kLatinLetters];
    if (!shaper.shape(text, glyphs) || !is_sound) continue;
    ShapedGlyphs own;
    for (const PlainShaper::Glyph& glyph : glyphs)
      own.push_back({static_cast<int>(glyph.index), glyph.advance, 0, 0});
    if (own != shape_by_harfbuzz(font, text))
      require(false, ("the plain shaper differs from HarfBuzz for " +
                      std::string(text.begin(), text.end()))
                         .c_str());
  }
}

/// No table starts with such a byte. It marks an input that describes sound tables.
bool describes_sound_tables(const std::string& input) { return input.starts_with('S'); }

/// An input is either the table's own bytes, or the choices that make a sound table.
Font layout_font(const std::string& input, std::string_view tag, std::string (*make)(Choices&)) {
  static const FontTables kTables = layout_font_tables();
  if (!describes_sound_tables(input))
    return font_from(with_raw_tables(kTables, input, {tag, "GDEF"}), {{"wght", 650}});
  Choices choices(std::string_view(input).substr(1));
  const double weight = 400 + (50 * choices.below(11));
  FontTables tables = kTables;
  tables["GDEF"] = sound_gdef(choices);
  tables[std::string(tag)] = make(choices);
  // HarfBuzz uses the `kern` table for a script that has no such feature.
  if (tag == "GPOS" && choices.flag()) tables["kern"] = sound_kern(choices);
  return font_from(tables, {{"wght", weight}});
}

}  // namespace

void try_gpos(const std::string& input) {
  const Font font = layout_font(input, "GPOS", sound_gpos);
  read_features(font, tag_of("GPOS"));
  check_kerning(font, describes_sound_tables(input));
  check_plain_shaper(font, describes_sound_tables(input));
}

void try_gsub(const std::string& input) {
  const Font font = layout_font(input, "GSUB", sound_gsub);
  check_plain_shaper(font, describes_sound_tables(input));
  const std::vector<Ligature> ligatures = find_ligatures(font);
  require(std::ranges::is_sorted(ligatures, {}, &Ligature::text), "ligatures are out of order");
  for (const Ligature& one : distinct_words(ligatures)) {
    if (!one.feature.empty() || !one.before.empty() || !one.after.empty()) continue;
    const ShapedGlyphs shaped =
        shape_by_harfbuzz(font, std::u16string(one.text.begin(), one.text.end()));
    require(std::ranges::any_of(
                shaped, [&](const auto& glyph) { return std::cmp_equal(glyph[0], one.glyph); }),
            "HarfBuzz does not make a ligature that was found");
  }
}

void try_kern(const std::string& input) {
  const Font font = layout_font(input, "kern", sound_kern);
  check_kerning(font, describes_sound_tables(input));
  check_plain_shaper(font, describes_sound_tables(input));
}

void try_colr(const std::string& input) {
  trace_silhouette(draw_color_glyph(font_from(colr_tables(input)), kEmojiGlyph, 12, {}));
}

/// The tables that name a font, map its characters and hold its colour bitmaps.
void try_font(const std::string& input) {
  const Font font = font_from(
      with_raw_tables(shape_tables(), input, {"cmap", "sbix", "CBLC", "CBDT", "name", "OS/2"}));
  static_cast<void>(font.traits());
  const std::vector<MappedCharacter> characters = font.characters();
  require(std::ranges::is_sorted(characters, {}, &MappedCharacter::code_point),
          "characters are out of order");
  for (const MappedCharacter one : characters)
    require(one.glyph < font.glyph_count(), "a character has no glyph");
  for (GlyphIndex glyph = kEmojiGlyph; glyph < font.glyph_count(); ++glyph) {
    if (find_color_glyph(font, glyph)) trace_silhouette(draw_color_glyph(font, glyph, 12, {}));
  }
}

}  // namespace isoglyph::test
