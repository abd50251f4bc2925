// tests/clients/rich-text.test.js compares carets and selections with Chromium's.

#include <cmath>

#include <gmock/gmock.h>

#include "isoglyph/text_geometry.h"
#include "support/property.hpp"
#include "support/rich_labels.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using enum CaretMove;

TextGeometry geometry_of(const std::string& keys) {
  return Typesetter().text_geometry(rich_label(keys));
}

/// The bytes at which a caret stops, after `from`, until it can go no further.
std::vector<std::size_t> stops_of(const TextGeometry& geometry, Caret from, CaretMove step) {
  std::vector<std::size_t> bytes;
  for (Caret to = geometry.move(from, step); to != from && bytes.size() < 99;
       to = geometry.move(from = to, step))
    bytes.push_back(to.byte);
  return bytes;
}

TextGeometry::Point middle_of(const TextGeometry::CaretShape& shape) {
  return {(shape.top.x + shape.bottom.x) / 2, (shape.top.y + shape.bottom.y) / 2};
}

TEST(Carets, TheyStopAtClustersAndInsideLigatures) {
  const Label label = rich_label(R"("text": "fie\u0301👨‍👩‍👧x")");
  Typesetter typesetter;
  const double ligature = typesetter.lay_out(label).glyphs[0].advance * 40;
  const TextGeometry geometry = typesetter.text_geometry(label);
  EXPECT_THAT(stops_of(geometry, {}, right), ElementsAre(1, 2, 5, 23, 24));
  EXPECT_THAT(stops_of(geometry, {99}, previous), ElementsAre(23, 5, 2, 1, 0));
  EXPECT_DOUBLE_EQ(geometry.shape_of({1}).top.x, ligature / 2);
  EXPECT_DOUBLE_EQ(geometry.shape_of({4}).top.x, ligature);
}

TEST(Carets, ArrowsGoInVisualOrderThroughMixedDirections) {
  const TextGeometry geometry = geometry_of(R"("text": "abאבגcd")");
  EXPECT_THAT(stops_of(geometry, {}, right), ElementsAre(1, 2, 6, 4, 2, 9, 10));
  EXPECT_THAT(stops_of(geometry, {10}, left), ElementsAre(9, 8, 4, 6, 8, 1, 0));
  EXPECT_LT(geometry.shape_of({2, true}).top.x + 50, geometry.shape_of({2, false}).top.x);
  EXPECT_TRUE(geometry.shape_of({2}).is_rtl);
}

TEST(Carets, EmptyTextAndEmptyLinesHaveOne) {
  const TextGeometry empty = geometry_of(R"("text": "", "align": "center", "box": {"width": 200})");
  EXPECT_EQ(empty.caret_at(5, 5), Caret());
  EXPECT_EQ(empty.shape_of({}).top.x, 100);
  EXPECT_GT(empty.shape_of({}).bottom.y, 40);
  const TextGeometry lines = geometry_of(R"("text": "a\r\n\nb\n")");
  EXPECT_THAT(stops_of(lines, {}, right), ElementsAre(1, 3, 4, 5, 6));
  EXPECT_THAT(stops_of(lines, {6}, up), ElementsAre(4, 3, 0));
  EXPECT_EQ(lines.shape_of({3}).line, 1U);
  EXPECT_EQ(lines.caret_at(300, 50).byte, 3U);
  EXPECT_EQ(lines.quads_of(0, 6).size(), 3U);
}

TEST(Carets, AWrapHasTwoEnds) {
  const TextGeometry spaced = geometry_of(R"("text": "one two ", "wrapWidth": 100)");
  EXPECT_EQ(spaced.move({1}, line_end), Caret{3});
  EXPECT_EQ(spaced.caret_at(500, 0), Caret{3});
  EXPECT_EQ(spaced.shape_of(spaced.move({3}, right)).line, 1U);
  EXPECT_THAT(stops_of(spaced, {8}, left), ElementsAre(7, 6, 5, 4, 3, 2, 1, 0));
  EXPECT_GT(spaced.shape_of({8}).top.x, spaced.shape_of({7}).top.x + 5);
  const TextGeometry solid = geometry_of(R"("text": "一二三四", "wrapWidth": 90)");
  EXPECT_EQ(solid.move({}, line_end), (Caret{6, true}));
  EXPECT_EQ(solid.shape_of({6, true}).line, 0U);
  EXPECT_EQ(solid.shape_of({6}).line, 1U);
  EXPECT_THAT(stops_of(solid, {}, right), ElementsAre(3, 6, 9, 12));
}

TEST(Carets, UpAndDownKeepTheirGoal) {
  const TextGeometry geometry = geometry_of(R"("text": "HHHH\nH\nHHHH")");
  const Caret second = geometry.move({3}, down);
  EXPECT_EQ(second.byte, 6U);
  EXPECT_EQ(geometry.move(second, down).byte, 8U);
  EXPECT_EQ(geometry.move(second, down, geometry.shape_of({3}).along).byte, 10U);
}

TEST(Carets, WordsAreThoseOfEachScript) {
  const TextGeometry english = geometry_of(R"("text": "Don't pay 3.50, go-between")");
  EXPECT_THAT(stops_of(english, {}, word_right), ElementsAre(5, 9, 14, 18, 26));
  EXPECT_THAT(stops_of(english, {26}, previous_word), ElementsAre(19, 16, 10, 6, 0));
  EXPECT_THAT(stops_of(geometry_of(R"("text": "אב גד")"), {}, word_left), ElementsAre(4, 9));
  EXPECT_THAT(stops_of(geometry_of(R"("text": "東京タワーへ")"), {}, next_word),
              ElementsAre(6, 15, 18));
  EXPECT_THAT(stops_of(geometry_of(R"("text": "ภาษาไทยง่าย")"), {}, next_word),
              ElementsAre(12, 21, 33));
}

TEST(Carets, APointLeadsBackToItsCaretAndArrowsReachEveryPlaceInAnyForm) {
  const std::vector<std::string> words{"office ",
                                       "שלום ",
                                       "لا ",
                                       "12 ",
                                       "क्षि ",
                                       "日本",
                                       "😀",
                                       "\\n",
                                       "[font_size=70]W[/font_size]",
                                       "[ruby=ながい]長[/ruby]"};
  const std::vector<std::string> forms{R"("rotation": 30, "position": [50, 70])",
                                       R"("curvature": 0.04)",
                                       R"("curvature": -0.03, "align": "center")",
                                       R"("warp": {"arc": 40})",
                                       R"("writingMode": "vertical")",
                                       R"("path": "M0 0C300 -200 600 200 2000 0")",
                                       R"("box": {"width": 230}, "align": "justify")"};
  Typesetter typesetter;
  expect_property(200, [&] {
    std::string text;
    for (int i = pick(1, 8); i > 0; --i) text += words.at(static_cast<std::size_t>(pick(0, 9)));
    const TextGeometry geometry = typesetter.text_geometry(
        rich_label(R"("markup": true, "direction": "ltr", "text": ")" + text + "x\", " +
                   forms.at(static_cast<std::size_t>(pick(0, 6)))));
    Caret caret =
        geometry.caret_at(middle_of(geometry.shape_of({})).x, middle_of(geometry.shape_of({})).y);
    while (geometry.move(caret, left) != caret) caret = geometry.move(caret, left);
    std::size_t steps = 0;
    for (; geometry.move(caret, right) != caret; ++steps) {
      const TextGeometry::CaretShape before = geometry.shape_of(caret);
      const TextGeometry::CaretShape shape = geometry.shape_of(caret = geometry.move(caret, right));
      RC_ASSERT(shape.line > before.line || shape.along > before.along);
      const TextGeometry::CaretShape found =
          geometry.shape_of(geometry.caret_at(middle_of(shape).x, middle_of(shape).y));
      RC_ASSERT(found.line == shape.line && std::abs(found.along - shape.along) < 1e-6);
    }
    RC_ASSERT(steps == stops_of(geometry, {}, next).size());
  });
}

TEST(Carets, OnACurveTheyStandBesideTheirLetters) {
  const Label label = rich_label(R"("text": "HHHHHHHH", "curvature": 0.2, "position": [300, 100])");
  Typesetter typesetter;
  const TextGeometry geometry = typesetter.text_geometry(label);
  const Layout::Glyph glyph = typesetter.lay_out(label).glyphs[6];
  const TextGeometry::CaretShape shape = geometry.shape_of({6});
  // The baseline's radius is 200 pixels, and the font's descender is 0.293 em.
  EXPECT_NEAR(std::hypot(shape.bottom.x - 300, shape.bottom.y - 300), 200 - (40 * 0.293), 0.01);
  EXPECT_NEAR(std::atan2(shape.bottom.x - 300, 300 - shape.bottom.y),
              std::atan2(glyph.x, 5 + glyph.y), 0.01);
  EXPECT_GT(shape.top.x - shape.bottom.x, 35);
  EXPECT_EQ(geometry.quads_of(2, 5).size(), 3U);
}

TEST(Links, TheyAreFoundUnderAPointAndAcrossLines) {
  const TextGeometry geometry = geometry_of(
      R"("markup": true, "text": "Go [url=gate]to [b]the[/b] gate[/url] now", "box": {"width": 200})");
  EXPECT_EQ(geometry.text(), "Go to the gate now");
  ASSERT_EQ(geometry.links().size(), 1U);
  const TextGeometry::Link& link = geometry.links()[0];
  EXPECT_EQ(std::tuple(link.target, link.begin, link.end), std::tuple("gate", 3U, 14U));
  const std::vector<TextGeometry::Quad> quads = geometry.quads_of(link.begin, link.end);
  ASSERT_EQ(quads.size(), 2U);
  EXPECT_EQ(geometry.link_at(quads[0][0].x + 1, 20), &link);
  EXPECT_EQ(geometry.link_at(quads[0][0].x - 1, 20), nullptr);
  EXPECT_EQ(geometry.link_at(5, 80), &link);
  EXPECT_EQ(geometry.link_at(5, 300), nullptr);
  EXPECT_EQ(geometry.link_at(-5, 80), nullptr);
}

TEST(Links, OneThatItsBoxHasClippedAwayIsNotHit) {
  const TextGeometry geometry = geometry_of(
      R"("markup": true, "text": "[url=x]one\ntwo", "box": {"width": 200, "height": 70, "overflow": "clip"})");
  EXPECT_NE(geometry.link_at(10, 65), nullptr);
  EXPECT_EQ(geometry.link_at(10, 75), nullptr);
}

TEST(Carets, CGetsThemFromABatchAndTheyOutliveIt) {
  isoglyph_batch* batch = isoglyph_batch_create(nullptr);
  isoglyph_label_id label = 0;
  isoglyph_batch_add(batch, "", 0, ISOGLYPH_ALIGN_START, &label);
  ASSERT_EQ(
      isoglyph_batch_set_label(
          batch, label,
          R"({"markup": true, "tags": {"gap": {"icon": {"width": 2}}}, "box": {"width": 900, "height": 9}})",
          0),
      0);
  const isoglyph_label_change change{.label = label,
                                     .fields = ISOGLYPH_CHANGE_TEXT,
                                     .text = "[url=x]ab[/url][gap]",
                                     .text_size = ISOGLYPH_ZERO_TERMINATED};
  isoglyph_batch_change(batch, &change, 1, sizeof(change));
  EXPECT_EQ(isoglyph_batch_set_box_size(batch, label + 1, 800, 9), -1);
  EXPECT_EQ(isoglyph_batch_set_box_size(batch, label, 800, 9), 0);
  isoglyph_text_geometry* geometry = nullptr;
  EXPECT_EQ(isoglyph_batch_get_text_geometry(batch, label + 1, &geometry), -1);
  ASSERT_EQ(isoglyph_batch_get_text_geometry(batch, label, &geometry), 0);
  isoglyph_batch_destroy(batch);

  const isoglyph_text_contents& contents = *isoglyph_contents_of(geometry);
  EXPECT_STREQ(contents.text, "ab\uFFFC");
  EXPECT_EQ(contents.overflows, 1);
  EXPECT_STREQ(contents.icons[0].name, "gap");
  EXPECT_NEAR(contents.icons[0].quad.corners[1].x - contents.icons[0].quad.corners[0].x, 64, 1e-9);
  EXPECT_EQ(isoglyph_link_at(geometry, 5, 20), contents.links);
  isoglyph_caret caret{};
  EXPECT_EQ(isoglyph_move_caret(geometry, &caret, ISOGLYPH_CARET_LINE_END, nullptr), 0);
  EXPECT_EQ(caret.byte, 5U);
  EXPECT_EQ(isoglyph_move_caret(geometry, &caret, 99, nullptr), -1);
  EXPECT_EQ(isoglyph_caret_at(nullptr, 0, 0, &caret), -1);
  isoglyph_text_geometry_destroy(geometry);
}

}  // namespace
}  // namespace isoglyph::test
