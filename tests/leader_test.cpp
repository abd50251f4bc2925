// A label's leader, in each way that a label is drawn.

#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/geojson.hpp"
#include "support/maps.hpp"

namespace isoglyph::test {
namespace {

using testing::HasSubstr;

constexpr const char* kLeaderScene =
    R"({"width": 300, "height": 200, "background": "white", "labels": [
  {"text": "R.I.", "size": 30, "position": [200, 60], "fill": "navy", "outlines": {"color": "gold"},
   "leader": [[196, 50], [120, 50], [30, 170]]}]})";

Label with_leader(Label label, std::vector<Curve::Point> leader) {
  label.style.size = 30;
  label.leader = std::move(leader);
  return label;
}

TEST(Leader, RunsThroughItsPointsHoweverTheLabelIsTurnedOrBent) {
  const std::vector<Label> labels{
      {.text = "Name", .x = 300, .y = 60},
      {.text = "Name", .x = 300, .y = 60, .rotation = 40, .curvature = 0.2},
      {.text = "Name", .path = TextPath{{{{300, 60}, {420, 90}}}}},
      {.text = "Name", .x = 300, .y = 60, .warp = TextWarp{TextWarp::Arc{40}, TextWarp::Box::ink}},
      {.text = "奈良", .x = 300, .y = 60, .writing_mode = Label::WritingMode::vertical}};
  for (const Label& plain : labels) {
    const Label label = with_leader(plain, {{250, 50}, {150, 50}, {60, 170}});
    std::vector<Vec2> ink = ink_of({label}, false)[0];
    const auto letters = std::ranges::partition(ink, [](Vec2 p) { return p.x < 260; });
    // The letters are just where they were.
    EXPECT_NEAR(static_cast<double>(letters.size()), static_cast<double>(letters_ink(label).size()),
                6);
    ink.erase(letters.begin(), letters.end());
    for (int i = 0; i <= 100; ++i) {
      EXPECT_LT(nearest(ink, {150.0 + i, 50}), 0.8);
      EXPECT_LT(nearest(ink, {150 - (0.9 * i), 50 + (1.2 * i)}), 0.8);
    }
    // It is 250 px long and 2.4 px wide, and its edges touch about one more pixel.
    EXPECT_NEAR(static_cast<double>(ink.size()), 250 * 3.6, 150);
  }
}

TEST(Leader, StaysWhereItIsWhenOnlyTheLabelMoves) {
  const Label label = with_leader({.text = "A", .x = 100, .y = 50}, {{90, 40}, {10, 40}});
  Label moved = label;
  moved.y = 90;
  const auto inks = ink_of({label, moved}, false);
  EXPECT_LT(nearest(inks[1], {20, 40}), 0.8);
  EXPECT_GT(nearest(inks[1], {20, 80}), 30);
}

TEST(Leader, IsTheSameOnTheCpuInOpenGlAndInAnSvg) {
  const Workspace folder;
  folder.write("s.json", kLeaderScene);
  folder.run("render s.json -o cpu.png");
  folder.run("render s.json -o gl.png --gpu");
  folder.run("render s.json -o s.svg");
  ASSERT_EQ(folder.shell("rsvg-convert s.svg -o svg.png").status, 0);
  for (const char* file : {"cpu.png", "gl.png", "svg.png"}) {
    const Bitmap picture = render({.background = {.image = folder.path(file)}});
    for (const auto& [x, y] : {std::pair(150, 49), {150, 50}, {75, 109}}) {
      EXPECT_LT(pixel_at(picture, x, y)[0], 40) << file;
      EXPECT_GT(pixel_at(picture, x, y)[2], 100) << file;
    }
    EXPECT_LT(pixel_at(picture, 150, 51)[2], 60) << file << " has no gold outline";
    EXPECT_EQ(pixel_at(picture, 150, 55), (Pixel{255, 255, 255, 255})) << file;
  }
}

TEST(Leader, MistakesAreNamed) {
  const auto error = [](std::vector<Curve::Point> leader) {
    return error_of([&] { render({{with_leader({.text = "A"}, leader)}, 9, 9}); });
  };
  EXPECT_THAT(error({{1, 2}}), HasSubstr("from 2 to 1000 points"));
  EXPECT_THAT(error({{0, 0}, {1e5, 0}}), HasSubstr("2000 em long"));
  EXPECT_THAT(error({{0, 0}, {std::nan(""), 0}}), HasSubstr("a leader"));
  // A leader with no text, or with no length, draws nothing.
  const Bitmap blank = render({{with_leader({}, {{0, 4}, {9, 4}})}, 9, 9});
  EXPECT_THAT(blank.pixels, testing::Each(0));
  EXPECT_EQ(ink_of({with_leader({.text = "A"}, {{50, 4}, {50, 4}})}, false),
            ink_of({with_leader({.text = "A"}, {})}, false));
}

}  // namespace
}  // namespace isoglyph::test
