#include <cmath>
#include <numbers>

#include <gmock/gmock.h>

#include "geometry/boundary.hpp"
#include "geometry/flatten.hpp"
#include "geometry/path_data.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"
#include "support/property.hpp"
#include "support/reference.hpp"

namespace isoglyph::test {
namespace {

const double kCornerSine = std::sin(3.0);

Polygon boundary(const Shape& shape) { return boundary_of(shape, {}, kCornerSine); }

std::ptrdiff_t corner_count(const Polygon& polygon) {
  return std::ranges::count_if(polygon.vertices, &Vertex::corner);
}

Outline to_outline(const Polygon& polygon, FillRule rule) {
  Outline outline{{}, {}, rule};
  for (std::size_t ring = 0; ring < polygon.ring_ends.size(); ++ring) {
    for (const Vertex& vertex : polygon.ring(ring)) {
      outline.verbs.push_back(&vertex == polygon.ring(ring).data() ? Verb::move : Verb::line);
      outline.points.push_back({vertex.at.x, vertex.at.y});
    }
  }
  return outline;
}

TEST(Bounds, FollowTheCurvesAndNotTheirControls) {
  const Bounds<Design> quadratic = tight_bounds(path("M0 0 Q5 10 10 0Z"));
  EXPECT_DOUBLE_EQ(quadratic.top, 5);
  const Bounds<Design> cubic = tight_bounds(path("M0 0 C0 8 10 8 10 0Z M99 99Z"));
  EXPECT_DOUBLE_EQ(cubic.top, 6);
  EXPECT_DOUBLE_EQ(cubic.right, 10);
}

TEST(Flatten, StaysWithinItsToleranceAndKeepsAreas) {
  for (const char* data : {"M0 0 Q15 40 30 0Z", "M0 0 C0 30 45 30 30 0Z", "M0 0 Q1 .1 2 0 V-1Z"}) {
    const Outline outline = path(data);
    const Reference truth({outline}, {});
    for_each_line(flatten(outline, {}, kCornerSine), [&](const Vertex& from, const Vertex& to) {
      // The reference's own chords are up to 0.01 off on these large curves.
      EXPECT_LT(std::abs(truth.distance(from.at)), kFlatnessTexels + 0.01) << data;
      EXPECT_LT(std::abs(truth.distance(from.at + ((to.at - from.at) * 0.5))),
                kFlatnessTexels + 0.01);
    });
  }
  // Plain chords would lose 0.16 of this parabola's area.
  EXPECT_NEAR(signed_area(flatten(path("M30 0 Q15 40 0 0Z"), {}, kCornerSine)), 400, 0.01);
}

TEST(Flatten, SpendsNoChordsOnUnevenHandlesAlongAStraightLine) {
  EXPECT_EQ(flatten(path("M0 0 C1 0 2 0 30 0 V9Z"), {}, kCornerSine).vertices.size(), 3U);
  // This one runs past its end, and comes back.
  const Polygon back = flatten(path("M0 0 Q20 0 10 0 V9Z"), {}, kCornerSine);
  EXPECT_NEAR(std::ranges::max(back.vertices, {}, [](const Vertex& v) { return v.at.x; }).at.x,
              40.0 / 3, 2 * kFlatnessTexels);
}

TEST(Flatten, KeepsAnyCurveWithinItsTolerance) {
  expect_property(200, [] {
    const double height = std::array{0.002, 0.02, 0.2}.at(static_cast<std::size_t>(pick(0, 2)));
    const auto point = [&] { return Point<Design>{pick(-20, 100) * 0.1, pick(-20, 20) * height}; };
    const Segment curve{{Point<Design>{}, point(), point(), point()},
                        static_cast<std::size_t>(pick(2, 3))};
    Outline outline;
    outline.move_to({});
    outline.add(curve);
    outline.line_to({0, 50});
    const Polygon polygon = flatten(outline, {}, pick(0, 1) == 0 ? kCornerSine : kNoCorners);
    for (int step = 0; step <= 100; ++step) {
      const Point<Texel> p = to_texels(point_at(curve, step / 100.0), {});
      double nearest = HUGE_VAL;
      for_each_line(polygon, [&](const Vertex& from, const Vertex& to) {
        const Vec2 line = to.at - from.at;
        const double t = std::clamp(dot(p - from.at, line) / (dot(line, line) + 1e-30), 0.0, 1.0);
        nearest = std::min(nearest, length(p - (from.at + (line * t))));
      });
      // Of a curve's two chords, the vertex between them steps out furthest.
      RC_ASSERT(nearest < kFlatnessTexels * 4 / 3);
    }
  });
}

TEST(Flatten, RefusesPointsThatAreNotNumbers) {
  Outline outline = path("M0 0 H1 V1Z");
  outline.points[1].x = std::nan("");
  EXPECT_THAT(error_of([&] { flatten(outline, {}, kCornerSine); }), testing::HasSubstr("(nan, 0)"));
}

TEST(Boundary, JoinsOverlapsAndFindsTheirCorners) {
  const Polygon joined = boundary({path("M0 0H10V10H0Z M5 5H15V15H5Z")});
  EXPECT_EQ(joined.ring_ends.size(), 1U);
  EXPECT_DOUBLE_EQ(signed_area(joined), 175);
  EXPECT_EQ(corner_count(joined), 8);
}

TEST(Boundary, LeavesNoSeamOrCornerWhereShapesAbut) {
  for (const char* data : {"M0 0H10V10H0Z M10 0H20V10H10Z", "M0 0H10V10H0Z M10 0V10H20V0Z",
                           "M0 0H15V10H0Z M5 0H20V10H5Z", "M0 0H20V10H0Z M0 0H20V10H0Z",
                           "M0 0H7Q13 3 9 10H0Z M7 0H20V10H9Q13 3 7 0Z",
                           "M0 0H7L10 10H0Z M7 0H20V10H10L8 3.3333333333Z"}) {
    const Polygon joined = boundary({path(data)});
    EXPECT_EQ(joined.ring_ends.size(), 1U) << data;
    EXPECT_NEAR(signed_area(joined), 200, 1e-3) << data;
    EXPECT_EQ(corner_count(joined), 4) << data;
  }
}

TEST(Boundary, DropsWhatHasNoArea) {
  EXPECT_TRUE(boundary({path("M0 0L5 5Z M1 1Z M0 0H4H9Z")}).vertices.empty());
  EXPECT_TRUE(boundary({path("M0 0H9V9H0Z M0 0V9H9V0Z")}).vertices.empty());
  EXPECT_EQ(corner_count(boundary({path("M0 0H10V5H30H10V10H0Z")})), 4);
}

TEST(Boundary, KeepsShapesThatTouchAtAPointApart) {
  EXPECT_EQ(boundary({path("M0 0H5V5H0Z M5 5H9V9H5Z")}).ring_ends.size(), 2U);
}

TEST(Boundary, SeparateOutlinesMakeAUnionWhateverTheirWindings) {
  EXPECT_DOUBLE_EQ(signed_area(boundary({path("M0 0H10V10H0Z"), path("M5 5V15H15V5Z")})), 175);
}

TEST(Boundary, JoinsThousandsOfShapesInAnyOrder) {
  // Each square overlaps the next in its row. They are listed with neighbours far apart.
  Outline outline;
  for (int i = 0; i < 1600; ++i) {
    const int place = i * 607 % 1600;
    const Point<Design> corner{3.0 * (place % 40), (9 * std::floor(place / 40.0)) + (place % 2)};
    outline.move_to(corner);
    for (const Vec2 step : {Vec2{4, 0}, Vec2{4, 4}, Vec2{0, 4}}) outline.line_to(corner + step);
  }
  const Polygon joined = boundary({outline});
  EXPECT_EQ(joined.ring_ends.size(), 40U);
  EXPECT_DOUBLE_EQ(signed_area(joined), 40 * ((40 * 16) - (39 * 3)));
}

/// Points on a coarse grid, so that lines often coincide, touch and meet three at a time.
Outline tangled_outline() {
  const int grid = pick(2, 9);
  const double unit = pick(1, 3) * 7.0 / grid;
  const auto point = [&] { return Point<Design>{pick(0, grid) * unit, pick(0, grid) * unit}; };
  Outline outline{{}, {}, static_cast<FillRule>(pick(0, 3))};
  for (int contours = pick(1, 4); contours > 0; --contours) {
    outline.move_to(point());
    for (int segments = pick(2, 7); segments > 0; --segments) {
      const Point<Design> first = point();
      const int kind = pick(0, 7);
      if (kind > 1) outline.line_to(first);
      if (kind == 1) outline.quadratic_to(first, point());
      if (kind == 0) {
        const Point<Design> second = point();
        outline.cubic_to(first, second, point());
      }
    }
  }
  return outline;
}

TEST(Boundary, FillsWhatAnyTangleFillsAndBuriesNoLine) {
  expect_property(400, [] {
    const Outline outline = tangled_outline();
    const Reference truth({outline}, {});
    const Polygon result = boundary({outline});
    // Rings with the inside on their left wind -1 round every filled point, and 0 round the rest.
    const Reference filled({to_outline(result, FillRule::negative)}, {});
    const Reference odd({to_outline(result, FillRule::evenodd)}, {});
    for (int i = 1; i < 200; ++i) {
      const Point<Texel> p{std::fmod(i * 4.7549, 21.0), std::fmod(i * 1.5698, 21.0)};
      if (std::abs(truth.distance(p)) < 0.05) continue;
      RC_ASSERT(filled.inside(p) == truth.inside(p));
      RC_ASSERT(odd.inside(p) == truth.inside(p));
    }
    for_each_line(result, [&](const Vertex& from, const Vertex& to) {
      if (length(to.at - from.at) < 1) return;
      RC_ASSERT(std::abs(truth.distance(from.at + ((to.at - from.at) * 0.47))) < 0.25);
    });
  });
}

TEST(PathData, ReadsEveryCommandAsMinifiersWriteIt) {
  const Outline spelled = path(
      "M1 1 L2 1.5 L2.5 1 L4 1 L4 3 Q5 3 5 4 Q5 5 6 5 C7 5 7 6 7 7 C7 8 9 9 10 9 L1 1 M1 1 L0 0");
  const Outline minified = path("m1,1 1 .5.5-.5H+4v2q1 0 1 1t1 1c1 0 1 1 1 2s2 2 3 2zl-1e0-1");
  EXPECT_EQ(minified.verbs, spelled.verbs);
  EXPECT_EQ(minified.points, spelled.points);
}

TEST(PathData, DrawsArcsTheRightWayRound) {
  constexpr double kQuarter = 25 * std::numbers::pi;
  const auto area = [](const char* data) {
    return signed_area(flatten(path(data), {}, kCornerSine));
  };
  EXPECT_NEAR(area("M0 0H10A10 10 0 0 1 0 10Z"), kQuarter, 0.1);
  EXPECT_NEAR(area("M0 0H10A10 10 0 1 0 0 10Z"), -3 * kQuarter, 0.1);
  EXPECT_NEAR(area("M0 0H10a10 10 0 00-10 10Z"), 100 - kQuarter, 0.1);
  EXPECT_NEAR(area("M-10 0A1 1 0 0 1 10 0Z"), 2 * kQuarter, 0.1) << "radii that are too small grow";
  EXPECT_NEAR(area("M0 -20A20 5 90 0 1 0 20Z"), 2 * kQuarter, 0.1);
  EXPECT_NEAR(area("M0 0H10A0 5 0 0 1 0 10Z"), 50, 1e-9);
}

TEST(PathData, SaysWhereItStopped) {
  EXPECT_EQ(parse_path_data("L1 1").error_offset, 0U);
  EXPECT_EQ(parse_path_data("M0 0 L1 x").error_offset, 8U);
  EXPECT_EQ(parse_path_data("M0 0 L1 nan").error_offset, 8U);
  EXPECT_EQ(parse_path_data("M0 0 Z 1 1").error_offset, 7U);
}

}  // namespace
}  // namespace isoglyph::test
