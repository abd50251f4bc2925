// Letters that appear, move and fade one by one.

#include <set>

#include <gmock/gmock.h>

#include "support/batches.hpp"

namespace isoglyph::test {
namespace {

constexpr const char* kRichEffects =
    R"("fill": "gold", "outlines": {"width": 0.12, "color": "navy"}, "glow": {"width": 0.5, "color": "red"},
       "shadow": {"offset": [0.2, 0.2]})";

class Letters : public testing::Test {
 protected:
  void show(const Label& label) {
    batch.remove(id);
    id = batch.add(label);
  }
  Bitmap picture(double time_seconds = 0) {
    BatchFrame frame = flat_frame(420, 200);
    frame.time_seconds = time_seconds;
    return picture_of(batch, frame);
  }
  Bitmap revealing(double clusters) {
    batch.set_reveal(id, clusters);
    return picture();
  }
  Bitmap posed(const std::vector<ClusterPose>& poses) {
    batch.set_poses(id, poses);
    return picture();
  }

  LabelBatch batch;
  LabelId id = LabelId::none;
};

TEST_F(Letters, AHiddenLetterHidesItsOutlineGlowAndShadow) {
  show(label_of("Run, now\nor HIDE", kDejaVu, 36, kRichEffects));
  EXPECT_EQ(batch.cluster_count(id), 16U);
  EXPECT_EQ(ink_box_of(revealing(0)).width, 0);
  for (const auto& [clusters, text] : {std::pair(6.0, "Run, n"),
                                       {6.9, "Run, n"},
                                       {10.0, "Run, now\no"},
                                       {99.0, "Run, now\nor HIDE"}}) {
    const Bitmap expected = render({{label_of(text, kDejaVu, 36, kRichEffects)}, 420, 200});
    EXPECT_LE(compare(revealing(clusters), expected).worst, 1) << clusters;
  }
}

TEST_F(Letters, RevealingFollowsTheReadingOrderAndKeepsTheShaping) {
  show(label_of("ببب", kNotoArabic, 60));
  const Bitmap whole = picture();
  const InkBox all = ink_box_of(whole);
  // By itself, the first letter would take its isolated form, which is far wider.
  const Bitmap first = revealing(1);
  EXPECT_EQ(ink_box_of(first).left + ink_box_of(first).width, all.left + all.width);
  EXPECT_LT(ink_box_of(first).width, all.width / 3);
  for (std::size_t i = 0; i < whole.pixels.size() / 4; ++i)
    ASSERT_LE(pixel_at(first, i)[3], pixel_at(whole, i)[3] + 1);
  EXPECT_LE(compare(revealing(3), whole).worst, 1);
}

TEST_F(Letters, ALigatureOrAMarkAppearsWithItsLastCluster) {
  show(label_of("ofi e\u0302\u0301x", kRoboto, 60));
  ASSERT_EQ(batch.cluster_count(id), 6U);
  EXPECT_EQ(batch.cluster_count(id, 9), 5U);
  EXPECT_EQ(revealing(2).pixels, revealing(1).pixels);
  EXPECT_GT(ink_box_of(revealing(3)).width, ink_box_of(revealing(2)).width + 20);
  EXPECT_EQ(revealing(4).pixels, revealing(3).pixels);
  EXPECT_EQ(ink_box_of(revealing(5)).top, ink_box_of(revealing(6)).top);
}

TEST_F(Letters, LettersThatTouchPartAndStillShowNoSeam) {
  show(label_of("__ _TT_", kDejaVu, 50, R"("spacing": -0.01)"));
  const Bitmap merged = picture();
  EXPECT_LT(ink_box_of(revealing(1)).width, 30);
  const Difference error = compare(revealing(7), merged, 12);
  EXPECT_LE(error.over_limit, 2) << error.worst;
}

TEST_F(Letters, AFadingLetterIsAMixOfTheLabelWithItAndWithoutIt) {
  show(label_of("WAVY", kDejaVu, 60, kRichEffects));
  const Bitmap all = posed({{}});
  const Bitmap without_one = posed({{}, {.opacity = 0}});
  const Bitmap without_two = posed({{}, {.opacity = 0}, {.opacity = 0}});
  const Bitmap fading = posed({{}, {.opacity = 0.2F}, {.opacity = 0.6F}});
  keep_picture(fading, "batch-fading");
  int worst = 0;
  for (std::size_t i = 0; i < all.pixels.size() / 4; ++i) {
    for (std::size_t c = 0; c < 4; ++c) {
      const double mixed = (0.2 * premultiplied_at(all, i).at(c)) +
                           (0.4 * premultiplied_at(without_one, i).at(c)) +
                           (0.4 * premultiplied_at(without_two, i).at(c));
      worst =
          std::max(worst, static_cast<int>(std::abs(premultiplied_at(fading, i).at(c) - mixed)));
    }
  }
  EXPECT_GT(compare(all, without_one).worst, 200);
  EXPECT_LE(worst, 3);
}

TEST_F(Letters, APoseMovesTurnsScalesAndPaintsALetterWithItsOutline) {
  const char* outlined = R"("fill": "white", "outlines": {"width": 0.08, "color": "navy"})";
  const Label label = label_of("R", kRoboto, 64, outlined);
  show(label);
  const double middle = batch.lay_out(id).glyphs[0].advance / 2;
  for (const double scale : {0.5, 1.5}) {
    const Bitmap drawn = posed({{1, -0.25F, static_cast<float>(scale), 90, 1, Color{1, 0, 0, 1}}});
    // A quarter turn about the pivot takes the pen from its lower left to its upper left.
    Label expected = label;
    expected.x += (middle + 1 - (0.3 * scale)) * 64;
    expected.y += (-0.3 - 0.25 - (middle * scale)) * 64;
    expected.rotation = 90;
    expected.style.size *= scale;
    expected.style.fill.color = {1, 0, 0, 1};
    const Difference error = compare(drawn, render({{expected}, 420, 200}), 16);
    EXPECT_GT(error.inked, 300);
    EXPECT_LE(error.over_limit, error.inked / 100) << scale << ": " << error.worst;
  }
}

TEST_F(Letters, LettersThatAreMovedIntoEachOtherAreOneShape) {
  const char* style =
      R"("fill": "#f008", "outlines": {"width": 0.1, "color": "#00f8"}, "shadow": {})";
  Label tight = label_of("OO", kRoboto, 80, style);
  show(tight);
  tight.style.spacing = -0.3;
  // Only where the two edges cross do separate fields differ from a merged one.
  const Difference error = compare(posed({{}, {.x = -0.3F}}), render({{tight}, 420, 200}), 24);
  EXPECT_LE(error.over_limit, error.inked / 100) << error.worst;
}

TEST_F(Letters, AWaveFollowsTheTimeAndKeepsToItsClusters) {
  show(label_of("I I I", kRoboto, 40));
  LetterAnimation wave = LetterAnimation::wave(0.5F, 2, 8);
  wave.first_cluster = 2;
  wave.cluster_count = 1;
  batch.set_animations(id, {&wave, 1});
  // The third cluster is a quarter of the wave's length behind the first.
  const Bitmap crest = picture(0.25);
  const Bitmap trough = picture(1000.5);
  batch.set_animations(id, {});
  EXPECT_LE(compare(crest, posed({{}, {}, {.y = -0.5F}})).worst, 1);
  EXPECT_LE(compare(trough, posed({{}, {}, {.y = 0.5F}})).worst, 1);
}

TEST_F(Letters, AShakeMovesAJoinedWordInOnePiece) {
  show(label_of("عربي", kNotoArabic, 60));
  const InkBox still = ink_box_of(picture());
  const std::array animations{LetterAnimation::shake(0.3F), LetterAnimation::wave(0.2F)};
  batch.set_animations(id, animations);
  std::set<int> places;
  for (const double time : {0.0, 0.13, 0.52, 7.7, -3.1}) {
    const InkBox box = ink_box_of(picture(time));
    EXPECT_NEAR(box.width, still.width, 1);
    EXPECT_NEAR(box.height, still.height, 1);
    EXPECT_NEAR(box.left, still.left, 19);
    places.insert(box.left);
  }
  EXPECT_GT(places.size(), 3U);
}

TEST_F(Letters, AFadeTrailsTheReveal) {
  show(label_of("HHHHH", kRoboto, 40, kRichEffects));
  const LetterAnimation fade = LetterAnimation::fade(2);
  batch.set_animations(id, {&fade, 1});
  const Bitmap faded = revealing(2.5);
  batch.set_animations(id, {});
  batch.set_reveal(id, 3);
  EXPECT_EQ(faded.pixels, posed({{}, {.opacity = 0.75F}, {.opacity = 0.25F}}).pixels);
}

TEST_F(Letters, OnACurveALetterMovesAlongItsOwnAxes) {
  Label label = label_of("I", kRoboto, 40);
  label.path = {{{{200, 20}, {200, 190}}}};
  label.path->upright = false;
  show(label);
  const InkBox before = ink_box_of(picture());
  const InkBox after = ink_box_of(posed({{.x = 1, .y = -0.5F}}));
  EXPECT_EQ(after.left - before.left, 20);
  EXPECT_EQ(after.top - before.top, 40);
}

TEST_F(Letters, NoiseFollowsTheTimeWithoutANewMesh) {
  const Label label = label_of("Fire", kRoboto, 50, R"("preset": "fire")");
  show(label);
  const Bitmap start = picture(0);
  const Bitmap later = picture(0.4);
  EXPECT_GT(compare(start, later).worst, 50);
  Bitmap expected = blank_bitmap(420, 200);
  CpuRenderer().draw(Typesetter().prepare({&label, 1}, {1, 0.4}),
                     {expected.pixels.data(), 420, 200});
  EXPECT_LE(compare(later, expected).worst, 1);
}

}  // namespace
}  // namespace isoglyph::test
