// Colour bitmaps and their silhouettes, and colour fonts in baking and among the installed fonts.

#include <numbers>
#include <random>

#include <gmock/gmock.h>

#include "font/color_glyph.hpp"
#include "geometry/flatten.hpp"
#include "host/installed_fonts.hpp"
#include "isoglyph/isoglyph.hpp"
#include "support/color_fonts.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test::color_font_test {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr const char* kNotoEmoji = "NotoColorEmoji.ttf";

std::vector<int> pixel_of(const Picture& picture, int x, int y) {
  const std::uint8_t* pixel = picture.pixels.view().pixel(x, y);
  return {pixel, pixel + 4};
}

std::vector<int> middle_of(const Font& font, GlyphIndex glyph, double pixels_per_em) {
  const Picture picture = draw_color_glyph(font, glyph, pixels_per_em, {});
  return pixel_of(picture, picture.pixels.view().width / 2, picture.pixels.view().height / 2);
}

FontTables two_strikes() {
  return sbix_tables(
      {{32, plain_png(32, 32, 0x0000FFFF), 8, -8}, {16, plain_png(16, 16, 0xFF000080), 4, -4}});
}

TEST(ColorBitmap, TheSmallestStrikeThatIsLargeEnoughIsDrawn) {
  const Font font = font_from(two_strikes());
  for (const GlyphIndex glyph : {GlyphIndex{kEmojiGlyph}, GlyphIndex{kEmojiGlyph + 1}}) {
    EXPECT_THAT(find_color_glyph(font, glyph),
                testing::Optional(FieldsAre(FieldsAre(0.25, -0.25, 1.25, 0.75), false, 32)));
    for (const double size : {5, 16})
      EXPECT_THAT(middle_of(font, glyph, size), ElementsAre(128, 0, 0, 128));
    for (const double size : {17, 100})
      EXPECT_THAT(middle_of(font, glyph, size), ElementsAre(0, 0, 255, 255));
  }
  EXPECT_FALSE(find_color_glyph(font, kSquareGlyph) || find_color_glyph(font, 999));
}

/// One strike of 8 pixels per em, whose subtable is for kEmojiGlyph alone.
FontTables cbdt_tables(const std::string& subtable, const std::string& image) {
  FontTables tables = sbix_tables({});
  tables.erase("sbix");
  tables["CBLC"] =
      longs({0x30000, 1, 56, 8 + std::ssize(subtable), 1, 0, 0, 0, 0, 0, 0, 0}) +
      words({kEmojiGlyph, kEmojiGlyph, 0x0808, 0x2001, kEmojiGlyph, kEmojiGlyph, 0, 8}) + subtable;
  tables["CBDT"] = longs({0x30000}) + image;
  return tables;
}

std::vector<FontTables> cbdt_in_each_format() {
  const std::string png = plain_png(4, 8, 0x00FF00FF);
  const std::string metrics = words({0x0804, 0x0206, 0x0800, 0});
  const std::string bare = longs({std::ssize(png)}) + png;
  const std::string small = metrics.substr(0, 5) + bare;
  const std::string big = metrics + bare;
  return {cbdt_tables(words({1, 17}) + longs({4, 0, std::ssize(small)}), small),
          cbdt_tables(words({2, 19}) + longs({4, std::ssize(bare)}) + metrics, bare),
          cbdt_tables(words({3, 18, 0, 4, 0, std::ssize(big)}), big),
          cbdt_tables(words({4, 17, 0, 4, 0, 1, kEmojiGlyph, 0, 0, std::ssize(small)}), small),
          cbdt_tables(
              words({5, 19}) + longs({4, std::ssize(bare)}) + metrics + words({0, 1, kEmojiGlyph}),
              bare)};
}

TEST(ColorBitmap, EveryFormatOfCbdtIsRead) {
  for (const FontTables& tables : cbdt_in_each_format()) {
    const Font font = font_from(tables);
    EXPECT_THAT(find_color_glyph(font, kEmojiGlyph),
                testing::Optional(FieldsAre(FieldsAre(0.25, -0.25, 0.75, 0.75), false, 8)));
    EXPECT_THAT(middle_of(font, kEmojiGlyph, 8), ElementsAre(0, 255, 0, 255));
    EXPECT_FALSE(has_color(font, kEmojiGlyph - 1) || has_color(font, kEmojiGlyph + 1));
  }
}

TEST(ColorBitmap, DamagedStrikesAreDrawnOrRefused) {
  const auto code = [](const FontTables& tables) {
    return code_of([&] { draw_color_glyph(font_from(tables), kEmojiGlyph, 20, {}); });
  };
  EXPECT_EQ(code(sbix_tables({{1000, plain_png(2049, 1, 0)}})), ErrorCode::over_limit);
  EXPECT_EQ(code(sbix_tables({{1, plain_png(9, 1, 0)}})), ErrorCode::over_limit);
  EXPECT_EQ(code(sbix_tables({{8, plain_png(8, 8, 0).substr(0, 45)}})), ErrorCode::bad_font);
  std::vector<FontTables> fonts = cbdt_in_each_format();
  fonts.push_back(two_strikes());
  std::mt19937 random(1);
  for (std::size_t i = 0; i < 3000; ++i) {
    FontTables tables = fonts[i % fonts.size()];
    const char* const cbdt_part = random() % 2 == 0 ? "CBLC" : "CBDT";
    std::string& bytes = tables[tables.contains("sbix") ? "sbix" : cbdt_part];
    bytes[random() % bytes.size()] = static_cast<char>(random());
    if (random() % 4 == 0) bytes.resize(random() % bytes.size());
    EXPECT_THAT(code(tables),
                testing::AnyOf(std::nullopt, ErrorCode::bad_font, ErrorCode::over_limit));
  }
}

TEST(ColorFont, BitmapsAloneGiveMetricsAndAdvances) {
  const Font shapes = font_from(two_strikes());
  EXPECT_TRUE(shapes.is_color() && shapes.can_shape() && !shapes.has_outlines());
  for (const Font& font : {shapes, font_from(shape_tables())})
    EXPECT_THAT(font.metrics(), FieldsAre(1000, 1200, 1000, -200, -125, 50, 1000, 1200));

  const Font noto = open_font(kNotoEmoji);
  const GlyphIndex face = noto.glyph_for(U'😀').value_or(0);
  EXPECT_EQ(noto.metrics().units_per_em, 2048);
  EXPECT_EQ(noto.load_glyph(face).advance, 2550);
  EXPECT_TRUE(noto.load_glyph(face).outline.verbs.empty());
  EXPECT_EQ(draw_color_glyph(noto, face, 109, {}).pixels.view().width, 136 + 2);
}

TEST(ColorFont, OnlyColourThatCanBeDrawnCounts) {
  EXPECT_TRUE(font_from(colr_tables(colr_v0({}))).is_color());
  FontTables tables = shape_tables();
  tables["SVG "] = words({0, 0, 10, 0, 0, 1, 1, 1, 0, 14, 0, 6}) + "<svg/>";
  EXPECT_FALSE(font_from(tables).is_color());
  tables["sbix"] = two_strikes().at("sbix");
  EXPECT_TRUE(font_from(tables).is_color() && font_from(tables).has_outlines());
  EXPECT_THAT(error_of([] { font_from(monochrome_bitmap_tables()); }),
              HasSubstr("holds only bitmaps"));
}

TEST(ColorFont, BitmapsAreNeverBaked) {
  const std::string emoji = font_path(kNotoEmoji);
  const auto refusal = HasSubstr("holds only bitmaps");
  EXPECT_THAT(error_of([&] { bake_atlas({.fonts = {{emoji}}}); }), refusal);
  EXPECT_THAT(error_of([&] { bake_atlas({.fonts = {{emoji}}, .strings = {"😀"}}); }), refusal);
  EXPECT_THAT(error_of([&] { bake_field({.font = emoji}, {}); }), refusal);
  const BakedAtlas atlas =
      bake_atlas({.fonts = {{emoji}, {font_path(kDejaVu)}}, .strings = {"😀"}});
  EXPECT_EQ(atlas.fonts.size(), 1U);
  EXPECT_THAT(atlas.diagnostics,
              ElementsAre(FieldsAre(BakedAtlas::Diagnostic::Code::font_skipped, refusal)));
  const Workspace work;
  EXPECT_THAT(work.refusal("glyphs -o out " + emoji), refusal);
  EXPECT_THAT(work.refusal("shape -o a.png -font " + emoji + " 0x1F600"), refusal);
}

TEST(ColorFont, AnAtlasLeavesColourGlyphsOutAndSaysSo) {
  const Workspace work;
  work.write("c.ttf", font_of(colr_tables(colr_v0({{kSquareGlyph, kRedEntry}}))));
  const std::string font = work.path("c.ttf");
  const auto warning =
      testing::AllOf(HasSubstr("left out"), HasSubstr("1 of Shapes"), HasSubstr("after the atlas"));
  for (const AtlasRequest& request : {AtlasRequest{.fonts = {{font, U"A😀"}}},
                                      AtlasRequest{.fonts = {{font}}, .strings = {"A", "A😀"}}}) {
    const BakedAtlas atlas = bake_atlas(request);
    EXPECT_EQ(atlas.fonts.at(0).glyphs.size(), 1U);
    EXPECT_THAT(atlas.diagnostics, ElementsAre(FieldsAre(testing::_, warning)));
  }
  EXPECT_THAT(error_of([&] { bake_atlas({.fonts = {{font, U"😀"}}}); }), warning);
  EXPECT_THAT(work.run("atlas -font c.ttf -allglyphs -json a.json").err, warning);
}

TEST(ColorFont, InstalledOnesComeFirstOrLast) {
  InstalledFonts fonts;
  const auto is_color = [&](std::u32string_view text, bool prefers_color) {
    const auto found = fonts.find_fallback(
        {.characters = text, .script = "Zyyy", .family = "Lato", .prefers_color = prefers_color});
    return found && open_installed_font(*found, Host()).is_color();
  };
  EXPECT_TRUE(is_color(U"😀", true));
  EXPECT_FALSE(is_color(U"😀", false));
  EXPECT_TRUE(is_color(U"\U0001FAE0", false));  // No other test font has it.
  EXPECT_EQ(fonts.find("Noto Color Emoji").path.filename(), kNotoEmoji);
  EXPECT_THAT(fonts.list(), testing::Contains("Noto Color Emoji"));
}

TEST(Picture, FillsItsBoxInsideAClearBorder) {
  // Opaque red, and then green that is transparent and so lends no colour.
  const std::array<std::uint8_t, 8> image{255, 0, 0, 255, 0, 255, 0, 0};
  const ImageView<const std::uint8_t> view{image.data(), 2, 1, 4, 8};
  const Picture large = picture_in_box(view, {1, 2, 2, 2.375}, 4);
  EXPECT_THAT(large.origin, FieldsAre(0.75, 1.75));
  std::vector<int> alphas;
  alphas.reserve(24);
  for (int i = 0; i < 24; ++i) alphas.push_back(large.pixels.view().first_row[(4 * i) + 3]);
  EXPECT_THAT(alphas, ElementsAre(0, 0, 0, 0, 0, 0, 0, 255, 191, 64, 0, 0, 0, 128, 96, 32, 0, 0, 0,
                                  0, 0, 0, 0, 0));
  EXPECT_THAT(pixel_of(picture_in_box(view, {0, 0, 1, 1}, 1), 1, 1), ElementsAre(128, 0, 0, 128));
}

TEST(Picture, ASilhouetteKeepsHolesAndDropsSpecks) {
  Picture picture{Image<std::uint8_t>(64, 64, 4), {-0.5, -0.5}, 64};
  EXPECT_TRUE(trace_silhouette(picture).empty());
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      const double depth = 8 - std::abs(std::hypot(x - 31.5, y - 31.5) - 22);
      picture.pixels.view().pixel(x, y)[3] =
          static_cast<std::uint8_t>(std::lround(255 * std::clamp(depth + 0.5, 0.0, 1.0)));
    }
  }
  picture.pixels.view().pixel(0, 0)[3] = picture.pixels.view().pixel(32, 32)[3] = 255;
  const Polygon ring = flatten(trace_silhouette(picture).at(0), {64, {}}, 1);
  EXPECT_EQ(ring.ring_ends.size(), 2U);
  EXPECT_LT(ring.vertices.size(), 110U);
  EXPECT_NEAR(-signed_area(ring), std::numbers::pi * ((30 * 30) - (14 * 14)), 15);
  for_each_line(ring, [](const Vertex& from, const Vertex& to) {
    const double radius = std::hypot(from.at.x + to.at.x, from.at.y + to.at.y) / 2;
    EXPECT_NEAR(std::abs(radius - 22), 8, 0.22);
  });
}

}  // namespace
}  // namespace isoglyph::test::color_font_test
