#include "font/kerning.hpp"

#include <gmock/gmock.h>
#include <hb.h>

#include "host/files.hpp"
#include "support/color_fonts.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

/// HarfBuzz reading the file by itself, with nothing on that would replace a glyph.
class Shaper {
 public:
  Shaper(const std::string& path, const std::string& axes) {
    hb_blob_t* blob = hb_blob_create_from_file(path.c_str());
    hb_face_t* face = hb_face_create(blob, 0);
    font_.reset(hb_font_create(face));
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    hb_variation_t variation{};
    if (!axes.empty() && hb_variation_from_string(&axes[1], -1, &variation) != 0) {
      hb_font_set_variations(font_.get(), &variation, 1);
    }
    for (const char* tag : {"liga", "clig", "calt", "ccmp", "locl"}) {
      features_.push_back({tag_of(tag), 0, 0, ~0U});
    }
  }

  /// Nothing if shaping gave other glyphs.
  std::optional<int> kerning(MappedCharacter first, MappedCharacter second) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    const std::array<std::uint32_t, 2> text = {first.code_point, second.code_point};
    hb_buffer_add_utf32(buffer, text.data(), 2, 0, 2);
    hb_buffer_guess_segment_properties(buffer);
    hb_buffer_set_language(buffer, HB_LANGUAGE_INVALID);
    hb_shape(font_.get(), buffer, features_.data(), static_cast<unsigned>(features_.size()));
    if (hb_buffer_get_direction(buffer) == HB_DIRECTION_RTL) hb_buffer_reverse(buffer);
    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    if (count != 2 || glyphs[0].codepoint != first.glyph || glyphs[1].codepoint != second.glyph) {
      return std::nullopt;
    }
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    return positions[0].x_advance + positions[1].x_advance -
           hb_font_get_glyph_h_advance(font_.get(), first.glyph) -
           hb_font_get_glyph_h_advance(font_.get(), second.glyph);
  }

 private:
  std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)> font_{nullptr, hb_font_destroy};
  std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer_{hb_buffer_create(),
                                                                     hb_buffer_destroy};
  std::vector<hb_feature_t> features_;
};

/// Compares every pair of ASCII, some Latin, Greek, Cyrillic, Hebrew, Arabic and kana letters, and
/// quotes.
void expect_harfbuzz_kerning(const std::string& path, const std::string& axes = "") {
  const Font font(parse_font_request(path + axes));
  std::vector<MappedCharacter> glyphs;
  for (const auto& [first, last] : {std::pair<char32_t, char32_t>(0x20, 0x7E),
                                    {0xC0, 0xDF},
                                    {0x391, 0x3C9},
                                    {0x410, 0x44F},
                                    {0x5D0, 0x5EA},
                                    {0x621, 0x64A},
                                    {0x671, 0x6D3},
                                    {0x2018, 0x201E},
                                    {0x30A1, 0x30CF}}) {
    for (char32_t code_point = first; code_point <= last; ++code_point) {
      if (const auto glyph = font.glyph_for(code_point)) glyphs.push_back({code_point, *glyph});
    }
  }
  const KerningTable table = read_kerning(font, glyphs);
  Shaper shaper(path, axes);
  int kerned = 0;
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    for (std::size_t j = 0; j < glyphs.size(); ++j) {
      const std::optional<int> expected = shaper.kerning(glyphs[i], glyphs[j]);
      if (!expected) continue;
      ASSERT_EQ(table.between(i, j), *expected)
          << path << std::hex << " " << std::uint32_t{glyphs[i].code_point} << " "
          << std::uint32_t{glyphs[j].code_point};
      kerned += *expected != 0 ? 1 : 0;
    }
  }
  EXPECT_GT(kerned, 20) << path;
}

TEST(Kerning, EqualsHarfBuzzFromGpos) {
  for (const char* name : {kRoboto, kDejaVu, kNotoSans, kLatoHairline, kGaramond, kNotoCjk,
                           "NotoSansHebrew-Regular.ttf"}) {
    expect_harfbuzz_kerning(font_path(name));
  }
}

TEST(Kerning, EqualsHarfBuzzFromContextualRules) {
  expect_harfbuzz_kerning(font_path("NotoSansArabic-Regular.ttf"));
}

TEST(Kerning, EqualsHarfBuzzAlongAnAxis) {
  for (const char* axes : {"", "?wght=900", "?wght=250", "?wght=613"}) {
    expect_harfbuzz_kerning(font_path(kInter), axes);
  }
}

TEST(Kerning, EqualsHarfBuzzFromTheKernTable) {
  const Workspace work;
  std::string bytes = read_file(font_path(kDejaVu), 1U << 24U);
  bytes.replace(bytes.find("GPOS"), 4, "GPOR");
  work.write("legacy.ttf", bytes);
  expect_harfbuzz_kerning(work.path("legacy.ttf"));
}

/// A GPOS table whose one lookup is the feature `kern` of this script.
std::string gpos_of(const std::string& script, const std::string& lookup) {
  return words({1, 0, 10, 30, 44, 1}) + script + words({8, 4, 0, 0, 0xFFFF, 1, 0, 1}) + "kern" +
         words({8, 0, 1, 0, 1, 4}) + lookup;
}

TEST(Kerning, HebrewTakesTheKernTableUnlessGposHasItsScript) {
  const Workspace work;
  for (const auto& [script, units] : {std::pair("hebr", -50), {"DFLT", -20}}) {
    FontTables tables = shape_tables();
    tables["cmap"] = cmap_of(3, 1, {{0x5D0, 1}, {0x5D1, 2}});
    tables["GPOS"] = gpos_of(script, words({2, 0, 1, 8, 1, 12, 4, 0, 1, 18, 1, 1, 1, 1, 2, -50}));
    tables["kern"] = words({0, 1, 0, 20, 1, 1, 0, 0, 0, 2, 1, -20});
    work.write("a.ttf", font_of(tables));
    const std::array<MappedCharacter, 2> pair{{{0x5D0, 1}, {0x5D1, 2}}};
    EXPECT_EQ(Shaper(work.path("a.ttf"), "").kerning(pair[0], pair[1]), units) << script;
    EXPECT_EQ(read_kerning(font_from(tables), pair).between(0, 1), units) << script;
  }
}

TEST(Kerning, RefusesTablesWhoseOverlappingPartsDescribeEndlessWork) {
  const auto repeated = [](int count, const std::string& part) {
    std::string all;
    for (int i = 0; i < count; ++i) all += part;
    return all;
  };
  // One lookup has 30,000 offsets to one subtable, whose coverage has 65,535 records.
  const std::string gpos =
      gpos_of("DFLT", words({2, 0, 30'000}) + repeated(30'000, words({60'006})) +
                          words({1, 10, 4, 0, 0, 1, 0xFFFF}));
  // Each of 65,535 subtables has the later ones as its pairs.
  const std::string kern = words({0, 0xFFFF}) + repeated(0xFFFF, words({0, 8, 1, 0xFFFF}));
  for (const auto& [tag, table] : {std::pair("GPOS", gpos), {"kern", kern}}) {
    FontTables tables = shape_tables();
    tables[tag] = table;
    const Font font = font_from(tables);
    EXPECT_THAT(error_of([&] { read_kerning(font, font.characters()); }),
                testing::HasSubstr("steps to read"))
        << tag;
  }
}

TEST(Kerning, SurvivesADamagedTable) {
  const Workspace work;
  const std::string whole = read_file(font_path(kRoboto), 1U << 24U);
  const Font sound = open_font(kRoboto);
  const std::string table = sound.table(tag_of("GPOS"));
  std::vector<MappedCharacter> glyphs = sound.characters();
  glyphs.resize(200);
  for (std::size_t stride = 7; stride < 200; stride += 13) {
    std::string bytes = whole;
    for (std::size_t i = 40 + stride; i < table.size(); i += stride) {
      char& byte = bytes[whole.find(table.substr(0, 64)) + i];
      byte = static_cast<char>(static_cast<unsigned char>(byte) ^ (i * 37));
    }
    work.write("damaged.ttf", bytes);
    EXPECT_EQ(read_kerning(Font({work.path("damaged.ttf")}), glyphs).first_class.size(), 200U);
  }
}

}  // namespace
}  // namespace isoglyph::test
