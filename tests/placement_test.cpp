// Labels on arcs and paths, and in warps.

#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "label/frame.hpp"
#include "label/label_geometry.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace isoglyph::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Layout layout_of(const Label& label) { return Typesetter().lay_out(label); }

Label curved(const std::string& text, double curvature, const char* font = kRoboto,
             double size = 40) {
  Label label = label_of(text, font, size);
  label.x = 300;
  label.y = 200;
  label.align = Label::Align::center;
  label.curvature = curvature;
  return label;
}

Label on_path(const std::string& text, TextPath path, double size = 20) {
  Label label = label_of(text, kRoboto, size);
  label.path = std::move(path);
  return label;
}

Label warped(const std::string& text, const TextWarp& warp, const std::string& style = "") {
  Label label = label_of(text, kRoboto, 40, style);
  label.x = 60;
  label.y = 220;
  label.warp = warp;
  return label;
}

Bitmap picture_of(const Label& label, double scale = 1) {
  return render({{label}, 600, 400}, {.scale = scale});
}

std::vector<std::string> warnings_of(const Label& label) {
  std::vector<std::string> warnings;
  Typesetter({.on_warning = [&](const std::string& one) {
    warnings.push_back(one);
  }}).prepare({&label, 1});
  return warnings;
}

/// Where a point of a glyph's own em lands, with y up.
Vec2 point_on(const Layout::Glyph& glyph, double x, double y) {
  const Vec2 ahead{std::cos(to_radians(glyph.angle)), -std::sin(to_radians(glyph.angle))};
  return Vec2{glyph.x, glyph.y} + (ahead * x) + (left_of(ahead) * y);
}

/// Of the pixels that are more than half covered. Those that meet at a corner count as joined.
int count_blobs(const Bitmap& bitmap) {
  std::vector<int> alpha = alpha_of(bitmap);
  int count = 0;
  for (int start = 0; start < std::ssize(alpha); ++start) {
    count += alpha[static_cast<std::size_t>(start)] > 127 ? 1 : 0;
    for (std::vector<int> open{start}; !open.empty();) {
      const int at = open.back();
      open.pop_back();
      if (at < 0 || at >= std::ssize(alpha) || alpha[static_cast<std::size_t>(at)] <= 127) continue;
      alpha[static_cast<std::size_t>(at)] = 0;
      for (int i = 0; i < 9; ++i) open.push_back(at + (((i / 3) - 1) * bitmap.width) + (i % 3) - 1);
    }
  }
  return count;
}

Bounds<Design> ink_of(const Bitmap& bitmap) {
  Bounds<Design> ink;
  for (int y = 0; y < bitmap.height; ++y) {
    for (int x = 0; x < bitmap.width; ++x) {
      if (pixel_at(bitmap, x, y)[3] > 127)
        ink.include(Bounds<Design>{1.0 * x, 1.0 * y, x + 1.0, y + 1.0});
    }
  }
  return ink;
}

TEST(Placement, ShortAndTallLettersShareABaseline) {
  for (const double curvature : {0.0, 1e-3, -1e-3}) {
    for (const char* text : {"xxx", "HEL"})
      EXPECT_EQ(ink_of(picture_of(curved(text, curvature))).top, 200) << text;
    const Label descending = curved("Hgy", curvature);
    EXPECT_NEAR(layout_of(descending).glyphs[0].y, 0, 1e-3);
    EXPECT_GT(ink_of(picture_of(descending)).top, 206);
  }
}

TEST(Curvature, KeepsTheGapsOnTheBaselineInAnArchAndOnTheAscenderLineInASag) {
  const Layout straight = layout_of(curved("HHHHHHHH", 0));
  const double advance = straight.glyphs[0].advance;
  for (const double curvature : {0.05, 0.4, -0.05, -0.4}) {
    const std::vector<Layout::Glyph> glyphs = layout_of(curved("HHHHHHHH", curvature)).glyphs;
    const double height = curvature > 0 ? 0 : straight.top;
    const double radius = std::abs(1 / curvature) - height;
    for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) {
      EXPECT_NEAR(length(point_on(glyphs[i], advance / 2, 0) - Vec2{0, -1 / curvature}),
                  std::abs(1 / curvature), 1e-3);
      EXPECT_NEAR(to_radians(glyphs[i + 1].angle - glyphs[i].angle),
                  std::copysign(advance / radius, curvature), 1e-6);
      const auto gap_at = [&](double y) {
        return point_on(glyphs[i + 1], 0, y).x - point_on(glyphs[i], advance, y).x;
      };
      // The boxes' corners there never cross, and part only as a tangent does from its arc.
      EXPECT_GE(gap_at(height), -1e-4) << curvature;
      EXPECT_LE(gap_at(height), 1e-4 + (std::pow(advance, 3) / (11 * radius * radius)))
          << curvature;
      EXPECT_GT(gap_at(straight.top - height), 0.02) << curvature;
    }
  }
}

TEST(Curvature, PassesThroughZeroWithNoJump) {
  for (const auto& [text, font] :
       {std::pair("Waffle Vale\nÅre", kRoboto), {"بسم الله", kNotoArabic}}) {
    const Bitmap straight = picture_of(curved(text, 0, font));
    for (const double curvature : {1e-300, 1e-5, -1e-5}) {
      const Difference error = compare(picture_of(curved(text, curvature, font)), straight, 40);
      EXPECT_LT(error.mean, 2.5) << text;
      EXPECT_LE(error.over_limit, error.inked / 200) << text;
    }
  }
}

TEST(Curvature, EachLetterIsRigidAndCarriesItsMarks) {
  const Label label = curved("Tq̣̂ WAVE", -0.3, kNotoSans);
  const Layout straight = layout_of(curved(label.text, 0, kNotoSans));
  const Layout bent = layout_of(label);
  for (const std::size_t mark : {2U, 3U}) {
    const Vec2 wanted = point_on(bent.glyphs[1], straight.glyphs[mark].x - straight.glyphs[1].x,
                                 straight.glyphs[mark].y);
    EXPECT_LT(length(point_on(bent.glyphs[mark], 0, 0) - wanted), 1e-9);
  }
  // Cairo turns each glyph by itself.
  Label roomy = label;
  roomy.x = 150;
  roomy.y = 100;
  const Difference error = compare(alpha_of(draw(roomy)), exact_coverage(roomy), 48);
  EXPECT_GT(error.inked, 1500);
  EXPECT_LT(error.mean, 5);
  EXPECT_LT(error.over_limit, error.inked / 100);
}

TEST(Curvature, JoinedScriptsStayJoined) {
  for (const auto& [text, font] : {std::pair("سلطلسع", kNotoArabic), {"कमलनयन", kNotoDevanagari}}) {
    ASSERT_EQ(count_blobs(picture_of(curved(text, 0, font), 3)), 1);
    for (const double curvature : {0.45, -0.45})
      EXPECT_EQ(count_blobs(picture_of(curved(text, curvature, font), 3)), 1) << text;
    Label label = curved(text, 0, font);
    label.path = TextPath{{{{200, 150}, {300, 230}, {400, 150}}}};
    EXPECT_EQ(count_blobs(picture_of(label, 3)), 1) << text;
  }
}

TEST(Curvature, StopsAtAFullCircle) {
  for (const double curvature : {3.0, -1e6}) {
    const Label label = curved("HHHHHHHHHHHH", curvature, kRoboto, 30);
    EXPECT_THAT(warnings_of(label),
                ElementsAre(HasSubstr("\"HHHHHHHHHHHH\" would pass a full circle")));
    EXPECT_EQ(count_blobs(picture_of(label)), 12);
    EXPECT_GT(length(point_on(layout_of(label).glyphs[0], 0, 0) -
                     point_on(layout_of(label).glyphs[6], 0, 0)),
              2.5);
  }
}

TEST(Curvature, AGradientTurnsWithEachLetter) {
  Label label = curved("IIIIIIIIIIIIIIIIIIII", 0.5);
  label.style.fill = {.gradient = {{0.45, {1, 0, 0, 1}}, {0.45, {0, 0, 1, 1}}}};
  for (const bool gpu : {false, true}) {
    const Bitmap bitmap = render({{label}, 600, 400}, {.gpu = gpu});
    for (const Layout::Glyph& glyph : layout_of(label).glyphs) {
      const auto pixel_on = [&](double height) {
        const Vec2 at = point_on(glyph, glyph.advance / 2, height) * 40;
        return pixel_at(bitmap, static_cast<int>(300 + at.x), static_cast<int>(200 - at.y));
      };
      EXPECT_EQ(pixel_on(0.55)[0], 255);
      EXPECT_EQ(pixel_on(0.15)[2], 255);
    }
  }
}

TEST(Curvature, BendsABakedAtlasToo) {
  const Workspace folder;
  folder.run("atlas -font " + font_path(kRoboto) +
             " -type mtsdf -size 48 -pxrange 6 -imageout a.png -json a.json");
  Label baked = curved("Lisboa Vale", -0.2);
  baked.style.font = {folder.path("a.json")};
  EXPECT_LT(compare(picture_of(baked), picture_of(curved(baked.text, -0.2))).mean, 4);
  baked.curvature = 0;
  baked.warp = TextWarp{TextWarp::Arc{30}};
  EXPECT_THAT(error_of([&] { layout_of(baked); }), HasSubstr("is a baked atlas"));
}

TEST(Path, RiversideRoadTakesTheCornerInOrderWithNoInkOverlapping) {
  const Label straight = label_of("Riverside Road", kRoboto, 16);
  const int blobs = count_blobs(render(scene_of(straight), {.scale = 6}));
  ASSERT_EQ(blobs, 15);
  for (const double offset : {0, 1, -1}) {
    const Label label = on_path(straight.text, {{{{0, 0}, {60, 0}, {60, 60}}}, offset}, 16);
    EXPECT_EQ(count_blobs(render({{label}}, {.scale = 6})), blobs) << offset;
    const std::vector<Layout::Glyph> glyphs = layout_of(label).glyphs;
    for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) {
      const Vec2 step = point_on(glyphs[i + 1], 0, 0) - point_on(glyphs[i], 0, 0);
      EXPECT_GT(dot(step, point_on(glyphs[i], 1, 0) - point_on(glyphs[i], 0, 0)),
                0.8 * glyphs[i].advance);
      EXPECT_THAT(glyphs[i + 1].angle - glyphs[i].angle,
                  testing::AllOf(testing::Gt(-1e-6), testing::Lt(22)));
    }
    EXPECT_NEAR(glyphs.front().y, offset, 0.1);
    EXPECT_LT(glyphs.front().angle, 22);
    EXPECT_GT(glyphs.back().angle, 68);
  }
}

TEST(Path, AStraightOneIsAPositionAndARotation) {
  for (const Label::Align align : {Label::Align::left, Label::Align::center, Label::Align::right}) {
    Label plain = label_of("Two\nlines", kRoboto, 20);
    plain.align = align;
    plain.x = 100 + (200 * static_cast<int>(align)) + 6;
    plain.y = 50 + (150 * static_cast<int>(align)) - 8;
    plain.rotation = std::atan2(3, 4) * 180 / std::numbers::pi;
    // Text that is turned over stays at its end of the path, so only its middle is the same.
    for (const Curve& curve :
         {Curve{{{100, 50}, {104, 53}, {104, 53}, {500, 350}}},
          Curve{.data = align == Label::Align::center ? "M500,350l-400-300" : "M100,50l400 300"}}) {
      Label label = on_path(plain.text, {curve, 0.5});
      label.align = align;
      EXPECT_LE(compare(picture_of(label), picture_of(plain)).worst, 1);
    }
  }
}

TEST(Path, ACircleGivesWhatACurvatureDoes) {
  for (const double sign : {1, -1}) {
    Label label =
        on_path("Round the bay", {{.data = fmt::format("M180 {0} A120 120 0 0 {1:d} 420 {0}",
                                                       200 + (sign * 120), sign > 0)}});
    label.align = Label::Align::center;
    const Layout expected = layout_of(curved(label.text, sign / 6, kRoboto, 20));
    const Layout found = layout_of(label);
    for (std::size_t i = 0; i < found.glyphs.size(); ++i)
      EXPECT_LT(length(point_on(found.glyphs[i], 0, 0) - Vec2{15, -10} -
                       point_on(expected.glyphs[i], 0, 0)),
                0.02);
  }
}

TEST(Path, KeepsTheTextUprightWhereItLies) {
  // It runs to the right as a whole, and to the left in the middle.
  TextPath path{{{{0, 0}, {400, 0}, {400, 100}, {100, 100}, {100, 200}, {500, 200}}}, 0.2, 0.55};
  const Layout upright = layout_of(on_path("Vale", path));
  path.upright = false;
  const Layout as_drawn = layout_of(on_path("Vale", path));
  EXPECT_NEAR(upright.glyphs[0].angle, 0, 1e-6);
  EXPECT_NEAR(upright.glyphs[0].y, -4.8, 1e-6);
  EXPECT_NEAR(std::abs(as_drawn.glyphs[0].angle), 180, 1e-6);
  EXPECT_NEAR(as_drawn.glyphs[0].y, -5.2, 1e-6);
  EXPECT_NEAR(upright.left, as_drawn.left, 1e-6);
}

TEST(Path, TextThatIsTurnedOverStaysAtItsShareOfThePath) {
  for (const std::optional<double> at : {std::optional<double>(), {0.0}}) {
    const Layout layout =
        layout_of(on_path("Nile", {.curve = {{{280, 100}, {20, 100}}}, .at = at}));
    EXPECT_NEAR(layout.left + layout.width, 14, 1e-6);
    EXPECT_NEAR(layout.glyphs[0].angle, 0, 1e-6);
  }
}

TEST(Path, TextStaysAtABendThatItCannotFollow) {
  for (const auto& [curve, tip] :
       {std::pair(Curve{{{30, 170}, {280, 150}, {270, 60}, {40, 50}}}, Vec2{275, 105}),
        {{{{20, 60}, {21, 62}, {200, 70}, {20, 80}}}, {200, 70}}}) {
    Label label = on_path("HHHHHHHHHHH", {curve}, 24);
    label.align = Label::Align::center;
    EXPECT_LT(length((point_on(layout_of(label).glyphs[5], 0.35, 0) * 24) - Vec2{tip.x, -tip.y}),
              36);
    EXPECT_THAT(warnings_of(label), testing::Each(HasSubstr("swings wide")));
  }
}

TEST(Path, SpreadFillsItButPartsNoJoinedLetters) {
  const TextPath path{.curve = {.data = "M40 200 Q300 100 560 200"}, .spread = true};
  const std::vector<Layout::Glyph> glyphs = layout_of(on_path("HHHHH", path)).glyphs;
  EXPECT_LT(length(point_on(glyphs[0], 0, 0) - Vec2{2, -10}), 0.02);
  EXPECT_LT(length(point_on(glyphs[4], glyphs[4].advance, 0) - Vec2{28, -10}), 0.02);
  EXPECT_NEAR(point_on(glyphs[2], glyphs[4].advance / 2, 0).x, 15, 0.02);
  EXPECT_THAT(warnings_of(on_path("HHHHH", path)), IsEmpty());

  Label arabic = on_path("سلطلسع سلطلسع", path, 40);
  arabic.style.font = {font_path(kNotoArabic)};
  const Bitmap bitmap = picture_of(arabic, 2);
  EXPECT_EQ(count_blobs(bitmap), 2);
  EXPECT_GT(ink_of(bitmap).width(), 1000);
  arabic.text = "سلطلسع";
  const Layout word = layout_of(arabic);
  EXPECT_NEAR(word.left + (word.width / 2), 7.5, 0.02);
}

TEST(Path, TextThatIsTooLongRunsStraightOn) {
  const Label label =
      on_path("Longer than its path", {.curve = {{{100, 100}, {130, 100}}}, .spread = true});
  EXPECT_THAT(warnings_of(label), ElementsAre(HasSubstr("runs past the end of its path")));
  EXPECT_LE(compare(picture_of(label), picture_of({label.text, label.style, 100, 100})).worst, 1);
}

TEST(Path, MistakesGetTheirCause) {
  const auto mistake_in = [](const Curve& curve) {
    return error_of([&] { layout_of(on_path("a", {curve})); });
  };
  EXPECT_THAT(mistake_in({{{1, 2}}}), HasSubstr("path needs two points or more, and has one"));
  EXPECT_THAT(mistake_in({{{1, 2}, {1, 2}}}), HasSubstr("path has no length"));
  EXPECT_THAT(mistake_in({.data = "M1 2"}), HasSubstr("path has no length"));
  EXPECT_THAT(mistake_in({{{1, 2}, {std::nan(""), 2}}}), HasSubstr("path must be from"));
  EXPECT_THAT(mistake_in({.data = "M0 0 L9 9 X"}), HasSubstr("not SVG path data from byte 10"));
  EXPECT_THAT(mistake_in({.data = "M0 0 H9 M5 5 H9"}), HasSubstr("several pieces"));
  EXPECT_THAT(mistake_in({std::vector<Curve::Point>(100'001)}), HasSubstr("over the limit"));
  Label both = on_path("a", {{.data = "M0 0H99"}});
  both.curvature = 0.1;
  EXPECT_THAT(error_of([&] { layout_of(both); }), HasSubstr("one of curvature, path and warp"));
}

TEST(Path, AnyScribbleLeavesNeighboursApartAndInOrder) {
  Typesetter typesetter;
  expect_property(150, [&] {
    TextPath path{
        .offset = pick(-15, 15) / 10.0, .upright = pick(0, 1) == 1, .spread = pick(0, 3) == 0};
    const int span = pick(1, 6) * pick(1, 60);
    path.curve.points = {{0, 0}, {1, 1}};
    for (int i = pick(0, 8); i > 0; --i)
      path.curve.points.push_back({1.0 * pick(-span, span), 1.0 * pick(-span, span)});
    Label label = on_path("HHHHHHHH", path);
    label.align = static_cast<Label::Align>(pick(0, 2));
    const std::vector<Layout::Glyph>& glyphs = typesetter.lay_out(label).glyphs;
    for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) {
      const Vec2 ahead = point_on(glyphs[i], 1, 0) - point_on(glyphs[i], 0, 0);
      // Letters that are spread this far may have a whole bend between them.
      if (length(point_on(glyphs[i + 1], 0.35, 0.35) - point_on(glyphs[i], 0.35, 0.35)) > 1.1)
        continue;
      // The H's stems are from 0.08 to 0.63, and 0.71 high.
      for (const double y : {0.0, 0.71})
        RC_ASSERT(dot(point_on(glyphs[i + 1], 0.08, y) - point_on(glyphs[i], 0.63, y), ahead) >
                  0.05);
    }
  });
}

TEST(Warp, AnArcIsEvenAboutItsMiddleHoweverItIsAligned) {
  const std::vector<Layout::Glyph> glyphs = layout_of(warped("HHHH", {TextWarp::Arc{80}})).glyphs;
  EXPECT_NEAR(glyphs[0].angle, -40, 0.1);
  EXPECT_NEAR(glyphs[2].angle, 0, 0.1);
}

TEST(Warp, TheHaloIsAsWideAllRoundHoweverUnevenTheStretch) {
  for (const TextWarp& warp :
       {TextWarp{TextWarp::Trapezoid{.left = 5, .right = 0.4}},
        TextWarp{TextWarp::Quad{{{{40, 30}, {560, 190}, {540, 215}, {60, 380}}}}},
        TextWarp{TextWarp::Arc{-100}}}) {
    const Label label = warped("The Wastes", warp, R"("halo": {"width": 0.3})");
    GeometryBuilder geometry_builder;
    LabelGeometry set = geometry_builder.build(label);
    Shape shape;
    for (const Shape& part : geometry_builder.outlines(set, label))
      shape.insert(shape.end(), part.begin(), part.end());
    const Reference reference(shape, {});
    const Bitmap bitmap = picture_of(label);
    int on_the_rim = 0;
    double total_error = 0;
    for (int y = 0; y < bitmap.height; ++y) {
      for (int x = 0; x < bitmap.width; ++x) {
        const int alpha = pixel_at(bitmap, x, y)[3];
        if (alpha < 96 || alpha > 160) continue;
        ++on_the_rim;
        const double error = std::abs(reference.distance({x + 0.5, y + 0.5}) + 12);
        ASSERT_LT(error, 1) << x << ", " << y;
        total_error += error;
      }
    }
    EXPECT_GT(on_the_rim, 100);
    EXPECT_LT(total_error / on_the_rim, 0.12);
  }
}

TEST(Warp, AQuadThatIsOnlyLargerIsALargerSize) {
  Label plain = label_of("Quad é", kRoboto, 120);
  plain.x = 50;
  plain.y = 200;
  const Layout box = layout_of(plain);
  const double right = 50 + (120 * box.width);
  const double top = 200 - (120 * box.top);
  const double bottom = top + (120 * box.height);
  for (const TextWarp& warp :
       {TextWarp{TextWarp::Quad{{{{50, top}, {right, top}, {right, bottom}, {50, bottom}}}}},
        TextWarp{TextWarp::Curves{{{{50, top}, {90, top}, {right, top}}},
                                  {{{right, bottom}, {50, bottom}}}}}}) {
    const Difference error = compare(picture_of(warped(plain.text, warp)), picture_of(plain), 24);
    EXPECT_LT(error.mean, 1);
    EXPECT_LE(error.over_limit, error.inked / 500);
  }
}

TEST(Warp, InkFillsTheBandBetweenTwoCurves) {
  const Bitmap bitmap =
      picture_of(warped("█", {TextWarp::Curves{{{{100, 200}, {300, 100}, {500, 200}}},
                                               {.data = "M100 300 Q300 400 500 300"}},
                              TextWarp::Box::ink}));
  const Bounds<Design> ink = ink_of(bitmap);
  EXPECT_NEAR(ink.left, 100, 1);
  EXPECT_NEAR(ink.right, 500, 1);
  EXPECT_NEAR(ink.bottom, 100, 1);
  EXPECT_NEAR(ink.top, 350, 1);
}

TEST(Warp, AnArcTurnsByItsAngleAndBendsTheLetters) {
  Label label = warped("EEEEEEEE", {TextWarp::Arc{90}});
  label.align = Label::Align::center;
  const std::vector<Layout::Glyph> glyphs = layout_of(label).glyphs;
  EXPECT_NEAR(glyphs[0].angle, -45, 0.01);
  EXPECT_LT(length(point_on(glyphs[4], 0, 0)), 1e-9);
  EXPECT_NEAR(glyphs[6].angle, 22.5, 0.01);
  label.warp = TextWarp{TextWarp::Arc{0}};
  EXPECT_LT(compare(picture_of(label),
                    picture_of({label.text, label.style, label.x, label.y, label.align}))
                .mean,
            1);
}

TEST(Warp, BadShapesGetAMessage) {
  const auto in_quad = [](const TextWarp::Quad& quad) { return warped("Vale", {quad}); };
  const auto mistake_in = [&](const TextWarp::Quad& quad) {
    return error_of([&] { layout_of(in_quad(quad)); });
  };
  EXPECT_THAT(mistake_in({{{{0, 0}, {99, 0}, {0, 50}, {99, 50}}}}),
              HasSubstr("the sides of warp.quad cross"));
  EXPECT_THAT(mistake_in({{{{0, 0}, {99, 50}, {99, 0}, {0, 50}}}}),
              HasSubstr("the sides of warp.quad cross"));
  EXPECT_THAT(mistake_in({{{{0, 0}, {50, 0}, {99, 0}, {70, 0}}}}), HasSubstr("no area"));
  EXPECT_THAT(mistake_in({{{{0, 0}, {1e8, 0}, {1e8, 9}, {0, 9}}}}),
              HasSubstr("give a larger size"));
  EXPECT_THAT(warnings_of(in_quad({{{{99, 0}, {0, 0}, {0, 50}, {99, 50}}}})),
              Contains(HasSubstr("mirrored")));
  EXPECT_THAT(warnings_of(in_quad({{{{0, 0}, {99, 0}, {20, 9}, {0, 50}}}})),
              Contains(HasSubstr("folds")));
}

TEST(Warp, EachShapeGetsItsOwnFields) {
  Typesetter typesetter({.max_atlas_pages = 1});
  for (int step = 0; step < 40; ++step) {
    const Label label =
        warped("Dragged", {TextWarp::Trapezoid{.left = 1 + (0.1 * step)}}, R"("halo": {})");
    Bitmap bitmap{600, 400, std::vector<std::uint8_t>(std::size_t{4} * 600 * 400)};
    CpuRenderer(1).draw(typesetter.prepare({&label, 1}), {bitmap.pixels.data(), 600, 400});
    ASSERT_LE(compare(bitmap, picture_of(label)).worst, 1) << step;
  }
}

}  // namespace
}  // namespace isoglyph::test
