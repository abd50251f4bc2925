// COLR glyphs. They are drawn at 10 pixels per em, so a pixel is 100 font units wide.

#include "font/color_glyph.hpp"

#include <random>

#include <cairo.h>
#include <gmock/gmock.h>

#include "font/color_limits.hpp"
#include "support/color_fonts.hpp"
#include "support/errors.hpp"

namespace isoglyph::test::colr_test {
namespace {

using testing::HasSubstr;
using Levels = std::array<int, 4>;

constexpr Levels kRed{255, 0, 0, 255};
constexpr Levels kBlue{0, 0, 255, 255};
constexpr Levels kClear{};
constexpr int kOne = kF2Dot14;

Font font_with(const ColrParts& parts) { return font_from(colr_tables(colr_v1(parts))); }
Picture picture_of(const Font& font) {
  return draw_color_glyph(font, kEmojiGlyph, 10, {0, 1, 1, 0.6});
}
Picture picture_of(const std::string& paint) { return picture_of(font_with({{paint}})); }
std::string square_of(const std::string& paint) { return glyph_paint(kSquareGlyph, paint); }

/// Pixels count from the pen.
Levels levels_at(const Picture& picture, int x, int y) {
  const ImageView<const std::uint8_t> pixels = picture.pixels.view();
  x -= static_cast<int>(std::lround(picture.origin.x * picture.pixels_per_em));
  y -= static_cast<int>(std::lround(picture.origin.y * picture.pixels_per_em));
  if (x < 0 || y < 0 || x >= pixels.width || y >= pixels.height) return kClear;
  const std::uint8_t* pixel = pixels.pixel(x, y);
  return {pixel[0], pixel[1], pixel[2], pixel[3]};
}

int distance_between(const Levels& a, const Levels& b) {
  int most = 0;
  for (std::size_t c = 0; c < 4; ++c) most = std::max(most, std::abs(a[c] - b[c]));
  return most;
}

int distance_between(const Picture& a, const Picture& b) {
  int most = 0;
  for (int y = -30; y < 30; ++y) {
    for (int x = -30; x < 30; ++x)
      most = std::max(most, distance_between(levels_at(a, x, y), levels_at(b, x, y)));
  }
  return most;
}

/// From the em square as `draw` paints it with Cairo, in font units.
int distance_from_cairo(const Picture& picture, const std::function<void(cairo_t*)>& draw) {
  std::array<std::uint32_t, 100> pixels{};
  cairo_surface_t* surface = cairo_image_surface_create_for_data(
      reinterpret_cast<unsigned char*>(pixels.data()), CAIRO_FORMAT_ARGB32, 10, 10, 40);
  cairo_t* cairo = cairo_create(surface);
  cairo_scale(cairo, 0.01, 0.01);
  draw(cairo);
  cairo_destroy(cairo);
  cairo_surface_destroy(surface);
  int most = 0;
  for (int i = 0; const std::uint32_t pixel : pixels) {
    const auto level = [&](unsigned shift) { return static_cast<int>((pixel >> shift) & 255U); };
    most = std::max(most, distance_between(levels_at(picture, i % 10, i / 10),
                                           {level(16), level(8), level(0), level(24)}));
    ++i;
  }
  return most;
}

/// From red to blue, with the stops out of order.
std::string color_line(int extend, int first = 0, int last = kOne) {
  return static_cast<char>(extend) + words({2, last, kBlueEntry, kOne, first, kRedEntry, kOne});
}

std::string matrix_paint(const std::string& child, const std::array<double, 6>& matrix) {
  std::string fields = longs({7}).substr(1);
  for (const double value : matrix) fields += longs({std::lround(value * 0x10000)});
  return paint_of(12, child, fields);
}

TEST(ColorGlyph, Version0StacksItsLayersFromTheBottom) {
  const Font font = font_from(
      colr_tables(colr_v0({{kLeftHalfGlyph, kRedEntry}, {kBottomHalfGlyph, kTextEntry}})));
  const ColorGlyph glyph = find_color_glyph(font, kEmojiGlyph).value_or(ColorGlyph());
  EXPECT_THAT(glyph.ink, testing::FieldsAre(0, 0, 1, 1));
  EXPECT_TRUE(glyph.uses_foreground);
  EXPECT_EQ(glyph.most_pixels_per_em, 0);
  EXPECT_FALSE(find_color_glyph(font, kSquareGlyph) || find_color_glyph(font, kEmojiGlyph + 1));
  const Picture picture = picture_of(font);
  EXPECT_EQ(picture.pixels.view().width, 12);
  EXPECT_EQ(levels_at(picture, 0, 9), kRed);
  EXPECT_EQ(levels_at(picture, 4, 4), (Levels{102, 153, 153, 255}));
  EXPECT_EQ(levels_at(picture, 5, 4), (Levels{0, 153, 153, 153}));
  EXPECT_EQ(levels_at(picture, 5, 5), kClear);
}

TEST(ColorGlyph, CoverageIsTheExactAreaAtEverySize) {
  const Font font = font_with({{glyph_paint(kTriangleGlyph, solid_paint(kRedEntry))}});
  EXPECT_FALSE(find_color_glyph(font, kEmojiGlyph).value_or(ColorGlyph{{}, true}).uses_foreground);
  for (const int size : {3, 64, 2048}) {
    const Picture picture = draw_color_glyph(font, kEmojiGlyph, size, {});
    int wrong = 0;
    for (int y = 0; y < size; ++y) {
      wrong += distance_between(levels_at(picture, y, y), {128, 0, 0, 128}) > 1 ? 1 : 0;
      wrong += levels_at(picture, y - 1, y) != kClear ? 1 : 0;
      wrong += levels_at(picture, y + 1, y) != (y + 1 < size ? kRed : kClear) ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0) << size;
  }
}

TEST(ColorGlyph, ClipsNestAndGlyphsAreReused) {
  const std::string corner =
      glyph_paint(kLeftHalfGlyph, glyph_paint(kTriangleGlyph, solid_paint(kRedEntry)));
  const Picture picture = picture_of(
      font_with({.glyphs = {layers_paint(0, 2), corner},
                 .layers = {solid_paint(kBlueEntry, kOne / 4), "\x0B" + words({kEmojiGlyph + 1})},
                 .clip_box = "\1" + words({200, 0, 800, 900})}));
  EXPECT_EQ(levels_at(picture, 4, 1), kRed);
  for (const auto& [x, y] : {std::pair(5, 1), {2, 8}, {7, 8}})
    EXPECT_EQ(levels_at(picture, x, y), (Levels{0, 0, 64, 64}));
  for (const auto& [x, y] : {std::pair(1, 0), {8, 0}, {4, 9}})
    EXPECT_EQ(levels_at(picture, x, y), kClear);
}

TEST(ColorGlyph, LinearAndRadialGradientsAreCairos) {
  const std::array extends{CAIRO_EXTEND_PAD, CAIRO_EXTEND_REPEAT, CAIRO_EXTEND_REFLECT};
  for (int extend = 0; extend < 3; ++extend) {
    const auto distance = [&](int format, const std::string& fields, cairo_pattern_t* pattern) {
      const Picture picture = picture_of(square_of(paint_of(format, color_line(extend), fields)));
      return distance_from_cairo(picture, [&](cairo_t* cairo) {
        cairo_pattern_add_color_stop_rgb(pattern, 0, 1, 0, 0);
        cairo_pattern_add_color_stop_rgb(pattern, 1, 0, 0, 1);
        cairo_pattern_set_extend(pattern, extends.at(static_cast<std::size_t>(extend)));
        cairo_set_source(cairo, pattern);
        cairo_paint(cairo);
        cairo_pattern_destroy(pattern);
      });
    };
    // The third point turns the gradient by 45 degrees.
    EXPECT_LE(distance(4, words({310, 0, 730, 0, 210, 100}),
                       cairo_pattern_create_linear(310, 0, 520, 210)),
              2);
    // Nested circles, a cone that grows, one that shrinks, circles that touch, and a huge radius.
    for (const std::array<int, 6>& v : {std::array{500, 500, 90, 560, 500, 330},
                                        {210, 300, 40, 620, 520, 170},
                                        {210, 300, 230, 620, 520, 60},
                                        {410, 500, 100, 610, 500, 300},
                                        {0, -32000, 32000, 0, -32000, 33100}}) {
      EXPECT_LE(distance(6, words({v[0], v[1], v[2], v[3], v[4], v[5]}),
                         cairo_pattern_create_radial(v[0], v[1], v[2], v[3], v[4], v[5])),
                2)
          << extend << ' ' << v[2];
    }
  }
}

TEST(ColorGlyph, AGradientRepeatsBetweenItsOwnStops) {
  const Picture picture = picture_of(
      square_of(paint_of(4, color_line(1, kOne / 4, kOne / 2), words({0, 0, 1000, 0, 0, 1000}))));
  for (const int x : {3, 8}) EXPECT_EQ(levels_at(picture, x, 0), (Levels{153, 0, 102, 255}));
}

TEST(ColorGlyph, ASweepTurnsAnticlockwise) {
  // From 0 to 180 degrees. The pixels are at 45, 135 and 225 degrees.
  const Levels quarter{191, 0, 64, 255};
  const Levels three_quarters{64, 0, 191, 255};
  for (int extend = 0; const Levels& beyond : {kBlue, quarter, three_quarters}) {
    const Picture picture =
        picture_of(square_of(paint_of(8, color_line(extend++), words({500, 500, -kOne, 0}))));
    EXPECT_EQ(levels_at(picture, 7, 7), quarter);
    EXPECT_EQ(levels_at(picture, 2, 7), three_quarters);
    EXPECT_EQ(levels_at(picture, 2, 2), beyond);
  }
}

struct TransformCase {
  int format = 0;
  std::string fields;
  std::array<double, 6> matrix{};
};

std::vector<TransformCase> transform_cases() {
  constexpr int kHalf = kOne / 2;
  return {{14, words({200, -300}), {1, 0, 0, 1, 200, -300}},
          {16, words({kHalf, -kOne}), {0.5, 0, 0, -1, 0, 0}},
          {18, words({kHalf, -kOne, 400, 100}), {0.5, 0, 0, -1, 200, 200}},
          {20, words({kHalf}), {0.5, 0, 0, 0.5, 0, 0}},
          {22, words({kHalf, 400, 200}), {0.5, 0, 0, 0.5, 200, 100}},
          {24, words({kHalf}), {0, 1, -1, 0, 0, 0}},
          {26, words({kHalf, 400, 100}), {0, 1, -1, 0, 500, -300}},
          {28, words({kOne / 4, 0}), {1, 0, -1, 1, 0, 0}},
          {30, words({0, kOne / 4, 400, 100}), {1, 1, 0, 1, 0, -400}}};
}

std::string shaded_triangle() {
  return glyph_paint(kTriangleGlyph, paint_of(4, color_line(0), words({0, 0, 1000, 0, 0, 1000})));
}

TEST(ColorGlyph, EachTransformIsItsMatrix) {
  const Picture turned = picture_of(matrix_paint(shaded_triangle(), {0, 1, -1, 0, 500, -300}));
  EXPECT_EQ(levels_at(turned, 4, 4), (Levels{64, 0, 191, 255}));
  EXPECT_EQ(levels_at(turned, -4, 4), kClear);
  for (const auto& [format, fields, matrix] : transform_cases()) {
    EXPECT_LE(distance_between(picture_of(paint_of(format, shaded_triangle(), fields)),
                               picture_of(matrix_paint(shaded_triangle(), matrix))),
              1)
        << format;
  }
}

TEST(ColorGlyph, CompositeModesAreCairos) {
  const std::array operators{CAIRO_OPERATOR_CLEAR,      CAIRO_OPERATOR_SOURCE,
                             CAIRO_OPERATOR_DEST,       CAIRO_OPERATOR_OVER,
                             CAIRO_OPERATOR_DEST_OVER,  CAIRO_OPERATOR_IN,
                             CAIRO_OPERATOR_DEST_IN,    CAIRO_OPERATOR_OUT,
                             CAIRO_OPERATOR_DEST_OUT,   CAIRO_OPERATOR_ATOP,
                             CAIRO_OPERATOR_DEST_ATOP,  CAIRO_OPERATOR_XOR,
                             CAIRO_OPERATOR_ADD,        CAIRO_OPERATOR_SCREEN,
                             CAIRO_OPERATOR_OVERLAY,    CAIRO_OPERATOR_DARKEN,
                             CAIRO_OPERATOR_LIGHTEN,    CAIRO_OPERATOR_COLOR_DODGE,
                             CAIRO_OPERATOR_COLOR_BURN, CAIRO_OPERATOR_HARD_LIGHT,
                             CAIRO_OPERATOR_SOFT_LIGHT, CAIRO_OPERATOR_DIFFERENCE,
                             CAIRO_OPERATOR_EXCLUSION,  CAIRO_OPERATOR_MULTIPLY,
                             CAIRO_OPERATOR_HSL_HUE,    CAIRO_OPERATOR_HSL_SATURATION,
                             CAIRO_OPERATOR_HSL_COLOR,  CAIRO_OPERATOR_HSL_LUMINOSITY};
  const std::map<int, Color> sources{{kOchreEntry, {0.8, 0.6, 0.2, 0.8}},
                                     {kGreenEntry, {0, 1, 0, 1}}};
  for (int mode = 0; const cairo_operator_t cairo_operator : operators) {
    for (const auto& source : sources) {
      const Picture picture =
          picture_of(composite_paint(mode, glyph_paint(kLeftHalfGlyph, solid_paint(source.first)),
                                     glyph_paint(kBottomHalfGlyph, solid_paint(kSlateEntry))));
      const auto draw = [&, color = source.second](cairo_t* cairo) {
        cairo_set_source_rgba(cairo, 40 / 255.0, 100 / 255.0, 180 / 255.0, 0.6);
        cairo_rectangle(cairo, 0, 0, 1000, 500);
        cairo_fill(cairo);
        cairo_push_group(cairo);
        cairo_set_source_rgba(cairo, color.red, color.green, color.blue, color.alpha);
        cairo_rectangle(cairo, 0, 0, 500, 1000);
        cairo_fill(cairo);
        cairo_pop_group_to_source(cairo);
        cairo_set_operator(cairo, cairo_operator);
        cairo_paint(cairo);
      };
      EXPECT_LE(distance_from_cairo(picture, draw), 2) << mode;
    }
    ++mode;
  }
}

/// Halfway along an axis, at whose end these deltas apply twice over.
Picture varied_picture(ColrParts parts, const std::vector<int>& deltas, bool is_long = false) {
  parts.variation_store = words({1, 0, 12, 1, 0, 22, 1, 1, 0, kOne, kOne}) +
                          words({std::ssize(deltas), is_long ? 0x8001 : 1, 1, 0});
  for (const std::int64_t delta : deltas)
    parts.variation_store += is_long ? longs({2 * delta}) : words({2 * delta});
  FontTables tables = colr_tables(colr_v1(parts));
  tables["fvar"] = words({1, 0, 16, 2, 1, 20, 0, 8}) + "TEST" + words({0, 0, 0, 0, 100, 0, 0, 1});
  tables["gvar"] = words({1, 0, 1, 0, 0, 36, 7, 0, 0, 36}) + longs({0, 0, 0, 0});
  return picture_of(font_from(tables, {{"TEST", 50}}));
}

TEST(ColorGlyph, VariableTransformsTakeTheirDeltas) {
  for (const auto& [format, fields, matrix] : transform_cases()) {
    std::vector<int> deltas{77};
    for (std::size_t i = 0; i < fields.size(); i += 2)
      deltas.push_back(static_cast<std::int16_t>((fields[i] * 256) + (fields[i + 1] & 255)));
    const std::string paint =
        paint_of(format + 1, shaded_triangle(), std::string(fields.size(), '\0') + longs({1}));
    EXPECT_LE(distance_between(varied_picture({{paint}}, deltas),
                               picture_of(matrix_paint(shaded_triangle(), matrix))),
              1)
        << format;
  }
  const std::string paint =
      paint_of(13, shaded_triangle(), longs({7, 0x10000, 0, 0, 0x10000, 0, 0, 0}).substr(1));
  EXPECT_LE(distance_between(varied_picture({{paint}}, {0, 0, -0x8000, 0, 300 << 16, 0}, true),
                             picture_of(matrix_paint(shaded_triangle(), {1, 0, -0.5, 1, 300, 0}))),
            1);
}

TEST(ColorGlyph, VariableFillsAndClipBoxesTakeTheirDeltas) {
  const std::string line = '\0' + words({2, 0, kRedEntry, kOne, -1, -1, kOne, kBlueEntry, 0, 0, 0});
  const std::vector<int> deltas{-kOne / 2, kOne, 100, 200, 300, 400, 500, 600};
  for (const auto& [format, fields] : {std::pair(4, words({100, 200, 300, 400, 500, 600})),
                                       {6, words({100, 200, 300, 400, 500, 600})},
                                       {8, words({100, 200, 300, 400})}}) {
    // The last field is 300 greater, so that the points of the linear gradient are not in line.
    const std::string base = std::string(fields.size() - 2, '\0') + words({300});
    const std::string sum = fields.substr(0, fields.size() - 2) + words({format == 8 ? 700 : 900});
    EXPECT_LE(distance_between(
                  varied_picture({{square_of(paint_of(format + 1, line, base + longs({2})))}},
                                 deltas, true),
                  picture_of(square_of(paint_of(format, color_line(0, 0, kOne / 2), sum)))),
              1)
        << format;
  }
  // The map's last entry serves every later index.
  const Picture picture = varied_picture({.glyphs = {"\3" + words({kRedEntry, kOne, 0, 0})},
                                          .clip_box = "\2" + words({0, 0, 200, 200, 0, 1}),
                                          .index_map = words({0x0013, 3, 2, 0, 1})},
                                         {100, 300, -kOne / 4});
  EXPECT_EQ(levels_at(picture, 1, 3), (Levels{191, 0, 0, 191}));
  EXPECT_EQ(levels_at(picture, 4, 4), (Levels{191, 0, 0, 191}));
  for (const auto& [x, y] : {std::pair(0, 3), {1, 2}, {5, 4}})
    EXPECT_EQ(levels_at(picture, x, y), kClear);
}

std::string refusal_of(const ColrParts& parts, ErrorCode code = ErrorCode::over_limit) {
  const Font font = font_with(parts);
  EXPECT_EQ(code_of([&] { picture_of(font); }), code);
  return error_of([&] { find_color_glyph(font, kEmojiGlyph); });
}

TEST(ColorGlyph, CyclesAndHugeGlyphsAreOverALimit) {
  const std::string red = square_of(solid_paint(kRedEntry));
  EXPECT_THAT(refusal_of({{"\x0B" + words({kEmojiGlyph})}}), HasSubstr("contains itself"));
  EXPECT_THAT(refusal_of({{layers_paint(0, 1)}, {layers_paint(0, 1)}}),
              HasSubstr("contains itself"));
  EXPECT_THAT(refusal_of({{solid_paint(kRedEntry)}}), HasSubstr("8 em across"));
  EXPECT_THAT(refusal_of({{matrix_paint(red, {9, 0, 0, 1, 0, 0})}}), HasSubstr("8 em across"));
  EXPECT_THAT(refusal_of({{matrix_paint(red, {999, 0, 0, 1, 0, 0})}}), HasSubstr("from the pen"));
  EXPECT_EQ(code_of([&] { draw_color_glyph(font_with({{red}}), kEmojiGlyph, 9000, {}); }),
            ErrorCode::over_limit);

  // Each level uses the next one twice.
  const auto doubled = [](int levels, const std::string& leaf) {
    ColrParts parts{{layers_paint(0, 2)}};
    for (int level = 1; level <= levels; ++level)
      parts.layers.insert(parts.layers.end(), 2,
                          level < levels ? layers_paint(2 * level, 2) : leaf);
    return parts;
  };
  EXPECT_THAT(refusal_of(doubled(40, solid_paint(kRedEntry))), HasSubstr("20000 paints"));
  EXPECT_THAT(refusal_of(doubled(9, red)), HasSubstr("square em of layers"));
  EXPECT_THAT(refusal_of(doubled(9, matrix_paint(red, {99, 0, 0, 1, 0, 0}))),
              HasSubstr("em of outlines"));
  const std::string line = '\0' + words({100}) + std::string(600, '\0');
  EXPECT_THAT(refusal_of(doubled(9, paint_of(8, line, words({0, 0, 0, 0})))),
              HasSubstr("colour stops"));

  std::string deep = red;
  for (std::size_t depth = 2; depth < kMaxColorDepth; ++depth) deep = square_of(deep);
  EXPECT_EQ(levels_at(picture_of(deep), 5, 5), kRed);
  EXPECT_THAT(refusal_of({{square_of(deep)}}), HasSubstr("nested paints"));
}

TEST(ColorGlyph, DamageIsNamed) {
  EXPECT_THAT(refusal_of({{square_of(solid_paint(5))}}, ErrorCode::bad_font),
              HasSubstr("glyph 5 of shapes.ttf is damaged (a colour is not in the palette)"));
  EXPECT_THAT(refusal_of({{layers_paint(0, 1)}}, ErrorCode::bad_font),
              HasSubstr("a layer is missing"));
}

TEST(ColorGlyph, CutOrScrambledTablesAreDrawnOrRefused) {
  ColrParts parts{.glyphs = {layers_paint(0, 12), shaded_triangle()},
                  .clip_box = "\1" + words({0, 0, 900, 900})};
  for (const TransformCase& one : transform_cases())
    parts.layers.push_back(paint_of(one.format, "\x0B" + words({kEmojiGlyph + 1}), one.fields));
  for (const int format : {4, 6, 8}) {
    parts.layers.push_back(
        composite_paint(20 + (format / 2), shaded_triangle(),
                        paint_of(format, color_line(2), words({100, 200, 300, 400, 500, 900}))));
  }
  const std::string table = colr_v1(parts);
  std::map<std::optional<ErrorCode>, int> outcomes;
  const auto attempt = [&](const std::string& bytes) {
    ++outcomes[code_of([&] { picture_of(font_from(colr_tables(bytes))); })];
  };
  for (std::size_t size = 0; size < table.size(); ++size) attempt(table.substr(0, size));
  std::mt19937 random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string bytes = table;
    for (int n = 0; n < 3; ++n) bytes[random() % bytes.size()] = static_cast<char>(random());
    attempt(bytes);
  }
  using testing::Key;
  EXPECT_THAT(outcomes, testing::UnorderedElementsAre(Key(std::nullopt), Key(ErrorCode::bad_font),
                                                      Key(ErrorCode::over_limit)));
}

}  // namespace
}  // namespace isoglyph::test::colr_test
