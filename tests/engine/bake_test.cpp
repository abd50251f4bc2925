#include <gmock/gmock.h>

#include <cmath>

#include "image/image.hpp"
#include "isoglyph/isoglyph.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/reference.hpp"

namespace isoglyph::test {
namespace {

using DiagnosticCode = BakedAtlas::Diagnostic::Code;

/// The largest difference, in texels, between a field's last channel and the true distance to a
/// glyph whose pen is at `pen`, from the top left corner. It looks at the texels within `area`.
double worst_distance_error(ImageView<const std::uint8_t> top_first, BakedAtlas::Rect area,
                            Vec2 pen, char32_t character, double size, double range) {
  const Font font = open_font(kRoboto);
  const Reference truth({outline_of(font, character)}, {scale_for(font, size), {0, 0}});
  double worst = 0;
  for (auto y = static_cast<int>(area.top); y < area.bottom; ++y) {
    for (auto x = static_cast<int>(area.left); x < area.right; ++x) {
      const double stored = ((top_first.pixel(x, y)[top_first.channels - 1] / 255.0) - 0.5) * range;
      const double right = truth.distance({x + 0.5 - pen.x, pen.y - y - 0.5});
      worst = std::max(worst, std::abs(stored - std::clamp(right, -range / 2, range / 2)));
    }
  }
  return worst;
}

TEST(BakeAtlas, EachGlyphsTexelsLieWhereItsQuadSays) {
  const BakedAtlas atlas = bake_atlas({.fonts = {{kRoboto, U"gTo é"}},
                                       .type = FieldType::mtsdf,
                                       .size = 40,
                                       .range = 6,
                                       .width = 48,
                                       .height = 48,
                                       .multiple_pages = true,
                                       .host = host_of_test_fonts()});
  EXPECT_EQ(atlas.range, 6);
  EXPECT_EQ(atlas.type, FieldType::mtsdf);
  EXPECT_GT(atlas.pages.size(), 1U);
  EXPECT_THAT(atlas.diagnostics, testing::IsEmpty());
  const BakedAtlas::Font& font = atlas.fonts.at(0);
  ASSERT_EQ(font.glyphs.size(), 5U);
  EXPECT_EQ(font.glyphs[0].quad.right, 0);  // The space.
  for (const BakedAtlas::Glyph& glyph : std::span(font.glyphs).subspan(1)) {
    const Vec2 pen{glyph.texels.left - (40 * glyph.quad.left),
                   glyph.texels.top - (40 * glyph.quad.top)};
    const std::uint8_t* page = atlas.pages.at(static_cast<std::size_t>(glyph.page)).data();
    EXPECT_LT(worst_distance_error({page, 48, 48, 4, std::ptrdiff_t{4} * 48}, glyph.texels, pen,
                                   glyph.character, 40, 6),
              0.05);
  }
  EXPECT_EQ(font.name, "Roboto Regular");
  EXPECT_EQ(font.ascender, 1900.0 / 2048);
  EXPECT_THAT(font.kerning,
              testing::Contains(testing::FieldsAre(1U, 3U, -99.0 / 2048)));  // T and o.
}

TEST(BakeAtlas, ShapedStringsDrawFromThePagesAsFromTheFonts) {
  Host host = host_of_test_fonts();
  const std::string text = "لعبة جديدة 2";
  const BakedAtlas atlas = bake_atlas({.fonts = {{kLato}, {kNotoArabic}},
                                       .strings = {text},
                                       .size = 48,
                                       .range = 4,
                                       .width = 64,
                                       .height = 64,
                                       .multiple_pages = true,
                                       .page_name = "ar",
                                       .host = host});
  host.add("out/ar.json", Bytes(atlas.json));
  for (std::size_t i = 0; i < atlas.pages.size(); ++i)
    host.add(fmt::format("out/ar.{}.png", i), Bytes(page_to_png(atlas, i)));
  const auto draw = [&](std::vector<std::string> fonts) {
    return render({{{text, {.font = std::move(fonts), .size = 48}, 10, 50}}, 260, 80},
                  {.host = host})
        .pixels;
  };
  const std::vector<std::uint8_t> baked = draw({"out/ar.json"});
  const std::vector<std::uint8_t> live = draw({kLato, kNotoArabic});
  double ink = 0;
  double difference = 0;
  for (std::size_t i = 3; i < live.size(); i += 4) {
    ink += live[i];
    difference += std::abs(live[i] - baked[i]);
  }
  EXPECT_LT(difference, 0.02 * ink);
}

TEST(BakeAtlas, ProblemsComeBackWithCodes) {
  const auto codes = [](AtlasRequest request) {
    request.host = host_of_test_fonts();
    std::vector<DiagnosticCode> all;
    for (const BakedAtlas::Diagnostic& one : bake_atlas(request).diagnostics)
      all.push_back(one.code);
    return all;
  };
  using testing::ElementsAre;
  EXPECT_THAT(codes({.fonts = {{kLato, U"a東"}}}), ElementsAre(DiagnosticCode::missing_glyphs));
  EXPECT_THAT(codes({.fonts = {{kLatoHairline, U"a"}}, .size = 12}),
              ElementsAre(DiagnosticCode::thin_strokes));
  EXPECT_THAT(codes({.fonts = {{kLato}, {"absent"}}, .strings = {"a東"}}),
              ElementsAre(DiagnosticCode::font_skipped, DiagnosticCode::missing_glyphs));
  // A fallback need not have what the first font has.
  EXPECT_THAT(codes({.fonts = {{kLato, U"ab"}, {kNotoArabic, U"ab"}}, .strings = {"م"}}),
              testing::IsEmpty());
}

TEST(BakeAtlas, RefusesABadRequest) {
  const auto code = [](AtlasRequest request) {
    if (request.fonts.empty()) request.fonts = {{kLato}};
    request.host = host_of_test_fonts();
    return code_of([&] { bake_atlas(request); });
  };
  EXPECT_EQ(code({.size = 64, .width = 32, .height = 32}), ErrorCode::does_not_fit);
  EXPECT_EQ(code({.size = 1e8}), ErrorCode::over_limit);
  EXPECT_EQ(code({.fonts = {{"absent.ttf"}}}), ErrorCode::not_found);
  EXPECT_EQ(code({.fonts = {{kLato, U"東"}}}), ErrorCode::not_found);
  EXPECT_EQ(code({.strings = {"\xFF"}}), ErrorCode::bad_document);
  for (const AtlasRequest& request :
       std::initializer_list<AtlasRequest>{{.size = -1},
                                           {.size = std::nan("")},
                                           {.range = 0},
                                           {.width = 64},
                                           {.page_name = "ui/a"},
                                           {.multiple_pages = true},
                                           {.fonts = {{kLato, U"a", {1}}}},
                                           {.fonts = {{kLato, {0x110000}}}}})
    EXPECT_EQ(code(request), ErrorCode::invalid_argument);
}

TEST(BakeField, WritesAGlyphIntoItsOwnPartOfALargerImage) {
  const FieldRequest request{.font = kRoboto,
                             .character = U'g',
                             .type = FieldType::sdf,
                             .size = 50,
                             .range = 8,
                             .host = host_of_test_fonts()};
  const FieldBox box = measure_field(request);
  EXPECT_EQ(box.advance,
            Typesetter({.host = request.host}).lay_out({"g", {.font = {kRoboto}}}).width);
  constexpr int kStride = 100;
  constexpr std::uint8_t kUntouched = 77;
  std::vector<std::uint8_t> pixels(
      static_cast<std::size_t>((kStride * (box.height - 1)) + box.width), kUntouched);
  EXPECT_EQ(code_of([&] { bake_field(request, std::span(pixels).subspan(1), kStride); }),
            ErrorCode::invalid_argument);
  EXPECT_THAT(pixels, testing::Each(kUntouched));

  bake_field(request, pixels, kStride);
  const ImageView<const std::uint8_t> view{pixels.data(), box.width, box.height, 1, kStride};
  EXPECT_LT(worst_distance_error(view, {0, 0, 1.0 * box.width, 1.0 * box.height},
                                 {box.origin_x, box.origin_y}, 'g', 50, 8),
            0.05);
  EXPECT_THAT(view.row(0), testing::Each(0));
  for (int y = 0; y + 1 < box.height; ++y) EXPECT_EQ(*view.pixel(box.width, y), kUntouched);
}

TEST(BakeField, TakesAnOutlineWithYDown) {
  const FieldRequest request{.path = "M0 0 H2 L0 1 Z", .type = FieldType::hardmask, .size = 10};
  const FieldBox box = measure_field(request);
  std::vector<std::uint8_t> pixels(static_cast<std::size_t>(box.width * box.height));
  bake_field(request, pixels);
  const auto at = [&](double x, double y) {
    return pixels.at(static_cast<std::size_t>(((box.origin_y + y) * box.width) + box.origin_x + x));
  };
  EXPECT_EQ(at(15, 0), 255);
  EXPECT_EQ(at(15, 9), 0);
  EXPECT_EQ(std::ranges::count(pixels, 255), 100);
  EXPECT_EQ(code_of([] { measure_field({.path = "M0 0 X"}); }), ErrorCode::bad_document);
  EXPECT_EQ(code_of([] { measure_field({.path = "M0 0 H1e9 V1 Z"}); }), ErrorCode::over_limit);
}

TEST(BakeField, ABlankGlyphHasOnlyAnAdvanceAndAMissingOneIsAnError) {
  const Host host = host_of_test_fonts();
  const FieldBox space = bake_field({.font = kLato, .character = U' ', .host = host}, {});
  EXPECT_EQ(space.width, 0);
  EXPECT_GT(space.advance, 0.1);
  EXPECT_EQ(code_of([&] { measure_field({.font = kLato, .character = U'東', .host = host}); }),
            ErrorCode::not_found);
  EXPECT_EQ(code_of([&] { measure_field({.font = kLato, .glyph_index = 60000, .host = host}); }),
            ErrorCode::not_found);
}

}  // namespace
}  // namespace isoglyph::test
