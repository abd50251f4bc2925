#include <gmock/gmock.h>

#include "atlas/arrange.hpp"
#include "atlas/bake.hpp"
#include "atlas/load.hpp"
#include "host/glyph_set.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"
#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::vector<std::uint32_t> characters(const std::string& text) {
  return parse_glyph_set("set", text, IdKind::code_point);
}

std::string set_error(const std::string& text, IdKind kind = IdKind::code_point) {
  return error_of([&] { parse_glyph_set("set", text, kind); });
}

Atlas arranged(const char* font, const GlyphSelection& selection, FieldType type, double size) {
  return arrange({load_glyphs(open_font(font), selection, false).font},
                 {.type = type, .box = {.range = {{-2, 2}}}, .texels_per_em = size});
}

TEST(GlyphSet, ReadsEveryKindOfItem) {
  EXPECT_THAT(characters("0x42;065, 'é'\t\"a\\s\\\"😀\"\r\n[ 'x' ; 0X7A ] [9,1] 'a'"),
              ElementsAre(' ', '"', 'A', 'B', 'a', 'x', 'y', 'z', 0xE9, 0x1F600));
  EXPECT_THAT(characters("\xEF\xBB\xBF\"\\N\\ta\\0b\""), ElementsAre('\t', '\n', 'a'));
  EXPECT_EQ(characters("\"a\r\nb\""), characters("\"a\nb\""));
}

TEST(GlyphSet, IncludesFilesRelativeToTheIncludingOne) {
  const Workspace work;
  work.write("main.txt", "1 @include \"sets/é.txt\"");
  work.write("sets/é.txt", R"(2 @include "b.txt" @include "../main.txt")");
  work.write("sets/b.txt", "3");
  EXPECT_THAT(read_glyph_set(work.path("main.txt"), IdKind::glyph_index), ElementsAre(1, 2, 3));
  EXPECT_THAT(set_error("@include \"absent.txt\""), HasSubstr("no file absent.txt"));
}

TEST(GlyphSet, ErrorsGiveTheLineAndColumn) {
  EXPECT_THAT(set_error("1\r\n'é' ABC"), StartsWith("set:2:5: expected a number"));
  EXPECT_THAT(set_error("1\r2\r[1 2]"), StartsWith("set:3:4: expected a comma"));
  EXPECT_THAT(set_error("\n \"abc"), StartsWith("set:2:2: this \" is never closed"));
  EXPECT_THAT(set_error("'a''b'"), StartsWith("set:1:4: expected a space"));
  EXPECT_THAT(set_error("'ab'"), HasSubstr("one character"));
  EXPECT_THAT(set_error("[0, 0xFFFFFFFFF]"), HasSubstr("over 0x10FFFF"));
  EXPECT_THAT(set_error("'a'", IdKind::glyph_index), HasSubstr("only numbers"));
}

TEST(GlyphSet, OtherEncodingsAreNamedAsTheCause) {
  EXPECT_THAT(set_error("\"caf\xE9\""), StartsWith("set:1:5: the byte 0xE9 is not UTF-8"));
  EXPECT_THAT(set_error(std::string("\xFF\xFE\x31\0", 4)), HasSubstr("UTF-8"));
  EXPECT_THAT(set_error(std::string("6\0005\0", 4)), HasSubstr("UTF-8"));
}

TEST(GlyphSet, ACssEscapeGetsTheSpellingThatWorks) {
  EXPECT_THAT(set_error(R"("\f004")"), HasSubstr("0xF004"));
  EXPECT_THAT(set_error(R"('\u20ac')"), HasSubstr("0x20AC"));
}

TEST(Packer, NeverOverlapsOrLeavesThePage) {
  expect_property(150, [] {
    const int largest = pick(1, 40);
    std::vector<Extent> boxes(static_cast<std::size_t>(pick(0, 120)));
    for (Extent& box : boxes) box = {pick(1, largest), pick(1, largest)};
    const Extent page{pick(largest, 150), pick(largest, 150)};
    const auto placements = pack(boxes, page, 120).value_or(std::vector<Placement>());
    RC_ASSERT(placements.size() == boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i) {
      const Placement a = placements[i];
      RC_ASSERT(a.x >= 0 && a.y >= 0 && a.x + boxes[i].width <= page.width &&
                a.y + boxes[i].height <= page.height);
      for (std::size_t j = 0; j < i; ++j) {
        const Placement b = placements[j];
        RC_ASSERT(a.page != b.page || a.x >= b.x + boxes[j].width || b.x >= a.x + boxes[i].width ||
                  a.y >= b.y + boxes[j].height || b.y >= a.y + boxes[i].height);
      }
    }
  });
}

TEST(Packer, FillsRealAtlasesTightly) {
  const auto filled = [](const char* font, const GlyphSelection& selection) {
    const Atlas atlas = arranged(font, selection, FieldType::msdf, 48);
    double area = 0;
    for (const AtlasGlyph& glyph : atlas.fonts[0].glyphs)
      area += static_cast<double>(glyph.box.extent().area());
    return area / static_cast<double>(atlas.page.area());
  };
  EXPECT_GT(filled(kRoboto, printable_ascii()), 0.92);
  EXPECT_GT(filled(kGaramond, all_glyphs(open_font(kGaramond))), 0.975);
  EXPECT_GT(filled(kNotoCjk, {IdKind::code_point, characters("[0x4e00, 0x55cf]")}), 0.98);
}

std::vector<std::uint8_t> texels_of(const Atlas& atlas, char32_t character) {
  const auto& glyph = *std::ranges::find(atlas.fonts[0].glyphs, character, &AtlasGlyph::id);
  const AtlasPages<std::uint8_t> baked = bake<std::uint8_t>(atlas, {});
  const auto box = baked.pages[0].view().window(glyph.placement.x, glyph.placement.y,
                                                glyph.box.x.texels, glyph.box.y.texels);
  std::vector<std::uint8_t> texels;
  for (int y = 0; y < box.height; ++y)
    texels.insert(texels.end(), box.row(y).begin(), box.row(y).end());
  return texels;
}

TEST(Bake, AGlyphsBytesDoNotDependOnItsCompanions) {
  for (const FieldType type : {FieldType::sdf, FieldType::psdf, FieldType::mtsdf}) {
    const Atlas crowd = arranged(kInter, printable_ascii(), type, 32);
    for (const char32_t character : std::u32string_view(U"AV&.")) {
      const Atlas alone = arranged(kInter, {IdKind::code_point, {character}}, type, 32);
      EXPECT_EQ(texels_of(alone, character), texels_of(crowd, character)) << name_of(type);
    }
  }
}

}  // namespace
}  // namespace isoglyph::test
