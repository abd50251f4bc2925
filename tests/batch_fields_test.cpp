// How a LabelBatch gets its fields without stalling a frame.

#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "support/atlas_fixture.hpp"
#include "support/batches.hpp"
#include "support/errors.hpp"

namespace isoglyph::test {
namespace {

/// With no budget, a frame does one piece of work on new glyphs.
BatchFrame frugal_frame(int width, int height) {
  BatchFrame frame = flat_frame(width, height);
  frame.budget_seconds = 0;
  return frame;
}

std::string kanji(char32_t first, char32_t count) {
  std::string text;
  for (char32_t c = first; c < first + count; ++c) text += to_utf8(0x4E00 + c);
  return text;
}

Bitmap drawn_at_once(const Label& label, const BatchFrame& frame,
                     const LabelTransform& transform = {}) {
  LabelBatch batch;
  batch.set_transform(batch.add(label), transform);
  return picture_of(batch, {frame.camera, 0, frame.order, kNoBudget});
}

TEST(BatchFields, ALabelKeepsItsOldTextUntilTheNewIsReady) {
  Label label = label_of("一", kNotoCjk, 30);
  const BatchFrame frame = frugal_frame(400, 100);
  LabelBatch batch;
  const LabelId id = batch.add(label);
  const Bitmap before = picture_of(batch, flat_frame(400, 100));
  label.text = kanji(100, 10);
  batch.set_text(id, label.text);
  int frames = 1;
  for (; frames < 100; ++frames) {
    const BatchList& list = batch.update(frame);
    EXPECT_LE(list.dirty_atlas.size(), 1U);
    if (list.waiting == 0) break;
    EXPECT_EQ(picture_of(list, frame.camera).pixels, before.pixels);
  }
  EXPECT_EQ(frames, 20) << "each glyph has an outline to read and a field to make";
  EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame).pixels);
}

TEST(BatchFields, TheOldTextDoesNotStandInIfItWasHiddenOrIsBeingRevealed) {
  const BatchFrame frame = frugal_frame(400, 100);
  for (const bool was_hidden : {true, false}) {
    LabelBatch batch;
    const LabelId id = batch.add(label_of("Old", kNotoCjk, 30));
    batch.update(flat_frame(400, 100));
    batch.set_visible(id, !was_hidden);
    batch.update(frame);
    batch.set_text(id, kanji(0, 9));
    batch.set_visible(id, true);
    if (!was_hidden) batch.set_reveal(id, 0);
    EXPECT_TRUE(batch.update(frame).passes.empty());
  }
}

TEST(BatchFields, AWarpedCounterKeepsCountingAndLetsOtherLabelsHaveTheirTurn) {
  const BatchFrame frame = frugal_frame(300, 150);
  Label label = label_of("", kRoboto, 30);
  label.warp = {TextWarp::Arc{40}};
  LabelBatch batch;
  const LabelId id = batch.add(label);
  const Label late = label_of("\nQUICK", kRoboto, 30);
  std::set<std::vector<std::uint8_t>> pictures;
  for (int i = 0; i < 120; ++i) {
    batch.set_text(id, label.text = "T" + std::to_string(i));
    ASSERT_EQ(batch.cluster_count(id), label.text.size());
    if (i == 10) batch.add(late);
    pictures.insert(picture_of(batch, frame).pixels);
  }
  EXPECT_GT(pictures.size(), 12U);
  EXPECT_GT(ink_box_of(picture_of(batch, frame)).height, 50) << "the second label is there";
  batch.set_text(id, label.text = "End");
  EXPECT_LE(
      compare(picture_of(batch, flat_frame(300, 150)), render({{label, late}, 300, 150})).worst, 1);
}

TEST(BatchFields, ALabelGivesUpItsOldFieldsForItsNewOnes) {
  LabelBatch batch({.atlas_pages = 1});
  Label label = label_of(kanji(0, 450), kNotoCjk, 20);
  const LabelId id = batch.add(label);
  const BatchFrame frame = flat_frame(400, 100);
  batch.update(frame);
  batch.set_text(id, label.text = kanji(500, 450));
  EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame).pixels);
}

TEST(BatchFields, TheTableStaysSmallWhileManyLabelsPassThroughTheView) {
  LabelBatch batch({.atlas_pages = 1});
  const StyleId style = batch.add_style(label_of("", kRoboto, 10).style);
  for (int row = 0; row < 8000; ++row)
    batch.set_transform(batch.add(std::string(60, 'o'), style), {{0, static_cast<float>(row), 0}});
  BatchFrame frame = flat_frame(400, 100);
  for (int screen = 0; screen < 80; ++screen, frame.camera.matrix[13] += 2)
    ASSERT_GT(quad_count_of(batch.update(frame)), 1000U);
  EXPECT_LT(batch.update(frame).table.size(), 600'000U)
      << "all the meshes would take 2 million cells";
  EXPECT_GT(quad_count_of(batch.update(flat_frame(400, 100))), 1000U);
}

TEST(BatchFields, AFullTableCostsOnlyTheLabelsThatDoNotFit) {
  LabelBatch batch({.atlas_pages = 1});
  std::vector<LabelId> ids(14);
  for (LabelId& id : ids)
    id = batch.add(label_of(std::string(80'000, 'o'), kRoboto, 10, R"("halo": {})"));
  const BatchList& list = batch.update(flat_frame(400, 100));
  ASSERT_THAT(list.skipped.size(), testing::AllOf(testing::Gt(0U), testing::Lt(5U)));
  EXPECT_THAT(list.skipped[0].message, testing::HasSubstr("too many glyphs"));
  EXPECT_GT(quad_count_of(list), 100'000U);
  for (std::size_t i = 0; i < 6; ++i) batch.remove(ids[i]);
  EXPECT_TRUE(batch.update(flat_frame(400, 100)).skipped.empty());
}

TEST(BatchFields, ALabelThatHasNotBeenMeasuredYetIsNotForgotten) {
  Label label = label_of("On the floor", kRoboto, 40);
  label.curvature = 0.1;
  const LabelTransform floor{{-2, -2, -6}, 0.02F, 0, {1, 0, 0}, {0, 0, 1}};
  BatchFrame frame = deep_frame(300, 200);
  frame.budget_seconds = 0;
  LabelBatch batch;
  batch.set_transform(batch.add(label), floor);
  int frames = 0;
  while (batch.update(frame).waiting > 0) ++frames;
  EXPECT_GT(frames, 10);
  EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame, floor).pixels);
}

TEST(BatchFields, FieldsOfAnotherSizeStandIn) {
  Label label = label_of("Zoom", kRoboto, 20);
  label.x = 2;
  const LabelTransform large{.scale = 6};
  const BatchFrame frame = frugal_frame(400, 300);
  const Bitmap exact = drawn_at_once(label, frame, large);
  LabelBatch batch;
  batch.warm("Zoom", batch.add_style(label.style));
  batch.set_transform(batch.add(label), large);
  const BatchList& first = batch.update(frame);
  EXPECT_EQ(first.waiting, 1U);
  const Difference error = compare(picture_of(first, frame.camera), exact);
  EXPECT_GT(error.worst, 0);
  EXPECT_LT(error.mean, 4);
  EXPECT_EQ(batch.update(frame).waiting, 1U);
  EXPECT_EQ(batch.update(frame).waiting, 0U) << "there are three distinct letters";
  EXPECT_EQ(picture_of(batch, frame).pixels, exact.pixels);
}

TEST(BatchFields, WarmedTextNeedsNoFieldHoweverItIsShown) {
  LabelBatch batch;
  const StyleId style = batch.add_style(label_of("", kRoboto, 24, R"("preset": "neon")").style);
  batch.warm("0123456789__", style);
  batch.warm("0123456789__", style, 4);
  const BatchFrame frame = frugal_frame(400, 300);
  EXPECT_GT(batch.update(frame).dirty_atlas.size(), 20U);
  for (const float scale : {1.0F, 1.5F, 4.0F}) {
    const LabelId id = batch.add("90210", style);
    batch.set_transform(id, {{0, 100, 0}, scale});
    batch.set_opacity(id, 0.5);
    if (scale > 1) batch.set_reveal(id, 2);
    const BatchList& list = batch.update(frame);
    EXPECT_EQ(list.waiting + list.dirty_atlas.size(), 0U) << scale;
  }
}

TEST(BatchFields, TheExecutorMakesThemWhileFramesGoOn) {
  std::vector<std::function<void()>> tasks;
  const Host host(
      {.executor = {[&](std::function<void()> task) { tasks.push_back(std::move(task)); }, 2}});
  const Label label = label_of(kanji(0, 8), kNotoCjk, 30, R"("glow": {"width": 1})");
  const BatchFrame frame = flat_frame(400, 100);
  {
    LabelBatch batch({.use_executor = true, .host = host});
    batch.add(label);
    for (int i = 0; i < 3; ++i) {
      const BatchList& list = batch.update(frame);
      EXPECT_EQ(list.waiting, 1U);
      EXPECT_EQ(list.passes.size() + list.dirty_atlas.size(), 0U);
    }
    EXPECT_GE(tasks.size(), 8U);
    for (const auto& task : std::exchange(tasks, {})) task();
    EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame).pixels);
    EXPECT_TRUE(tasks.empty());

    // Warming does not wait for a task, and a task may outlive its batch.
    const StyleId style = batch.add_style(label.style);
    batch.add(kanji(50, 4), style);
    batch.update(frame);
    batch.warm(kanji(50, 4), style);
    EXPECT_EQ(batch.update(frame).waiting, 0U);
    batch.add(kanji(90, 4), style);
    batch.update(frame);
  }
  for (const auto& task : tasks) task();
}

TEST(BatchFields, TheLibrarysOwnThreadsMakeThemToo) {
  const Label label = label_of(kanji(0, 12), kNotoCjk, 30);
  const BatchFrame frame = flat_frame(450, 100);
  LabelBatch batch({.use_executor = true});
  batch.add(label);
  while (batch.update(frame).waiting > 0) std::this_thread::yield();
  EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame).pixels);
}

TEST(BatchFields, AStyleOrAWarpThatChangesInEveryFrameStillShows) {
  const BatchFrame frame = frugal_frame(300, 150);
  for (const bool changes_weight : {true, false}) {
    Label label = label_of("Hello", kInter, 40);
    LabelBatch batch;
    const StyleId style = batch.add_style(label.style);
    const LabelId id = batch.add(label, style);
    std::set<std::vector<std::uint8_t>> pictures;
    for (int i = 0; i < 60; ++i) {
      if (changes_weight)
        label.style.font = {font_path(kInter) + "?wght=" + std::to_string(100 + (10 * i))};
      if (!changes_weight) label.warp = {TextWarp::Arc{1.0 + i}};
      changes_weight ? batch.replace_style(style, label.style) : batch.set_label(id, label, style);
      pictures.insert(picture_of(batch, frame).pixels);
    }
    EXPECT_GT(pictures.size(), 5U);
    for (int i = 0; i < 40; ++i) batch.update(frame);
    EXPECT_EQ(picture_of(batch, frame).pixels, drawn_at_once(label, frame).pixels);
  }
}

TEST(BatchFields, AFullAtlasTakesFieldsFromLabelsOutOfView) {
  LabelBatch batch({.atlas_pages = 1});
  BatchFrame frame = flat_frame(900, 500);
  Label label = label_of("", kNotoCjk, 48);
  label.wrap_width = 800;
  std::vector<LabelId> ids;
  for (char32_t screen = 0; screen < 4; ++screen) {
    label.text = kanji(200 * screen, 200);
    ids.push_back(batch.add(label));
    batch.set_transform(ids.back(), {{2000.0F * static_cast<float>(screen), 0, 0}});
  }
  for (const char32_t screen : {0U, 1U, 3U, 0U, 2U}) {
    frame.camera.matrix[12] = -1 - (2000.0F * static_cast<float>(screen) / 450);
    label.text = kanji(200 * screen, 200);
    const BatchList& list = batch.update(frame);
    EXPECT_TRUE(list.skipped.empty());
    EXPECT_LE(compare(picture_of(list, frame.camera), render({{label}, 900, 500})).worst, 2);
  }
}

TEST(BatchFields, AFullAtlasCoarsensALabelAndThenSkipsItUntilThereIsRoom) {
  std::string warnings;
  LabelBatch batch(
      {.atlas_pages = 1, .on_warning = [&](const std::string& one) { warnings += one; }});
  const BatchFrame frame = flat_frame(300, 300);
  const LabelId large = batch.add(label_of(kanji(0, 400), kNotoCjk, 100));
  EXPECT_GT(quad_count_of(batch.update(frame)), 50U);
  EXPECT_THAT(warnings, testing::HasSubstr("coarser fields"));

  const LabelId late = batch.add(label_of(kanji(1000, 400), kNotoCjk, 20));
  const BatchList& full = batch.update(frame);
  ASSERT_EQ(full.skipped.size(), 1U);
  EXPECT_EQ(full.skipped[0].label, late);
  EXPECT_EQ(full.skipped[0].code, ErrorCode::does_not_fit);
  for (int i = 0; i < 70; ++i) ASSERT_TRUE(batch.update(frame).dirty_atlas.empty()) << "it rests";
  batch.remove(large);
  EXPECT_TRUE(batch.update(frame).skipped.empty());
  EXPECT_GT(quad_count_of(batch.update(frame)), 50U);
}

class BakedFallback : public AtlasCommand {};

TEST_F(BakedFallback, ALiveFontDrawsWhatTheAtlasLacks) {
  layout(kDejaVu, "-type mtsdf -size 48 -pxrange 16 -imageout a.png");
  for (const char* text : {"Łódź to Москва", "Hi عربي e\u0302\u0301"}) {
    for (const double curvature : {0.0, 0.08}) {
      // A baked atlas slants a letter together with its outline, and a live font does not.
      Label live = label_of(
          text, kDejaVu, 40,
          curvature == 0 ? R"("outlines": {"width": 0.08, "join": "round"})" : R"("oblique": 9)");
      live.curvature = curvature;
      Label mixed = live;
      mixed.style.font.insert(mixed.style.font.begin(), path("a.json"));
      std::string warnings;
      LabelBatch batch({.on_warning = [&](const std::string& one) { warnings += one; }});
      const LabelId id = batch.add(mixed);
      const Layout layout = batch.lay_out(id);
      EXPECT_EQ(layout.glyphs[text[0] == 'H' ? 0 : 2].font, 0U);
      EXPECT_EQ(layout.glyphs.back().font, 1U);
      const Bitmap drawn = picture_of(batch, flat_frame(480, 260));
      keep_picture(drawn, "batch-baked-fallback");
      EXPECT_EQ(warnings, "");
      EXPECT_LT(compare(drawn, render({{live}, 480, 260})).mean, 3) << text << curvature;
      EXPECT_LE(compare(drawn, render({{mixed}, 480, 260})).worst, 1);
    }
  }
  EXPECT_THAT(
      error_of([&] { Typesetter().lay_out({"a", {.font = {"sans-serif", path("a.json")}}}); }),
      testing::HasSubstr("must come first"));
}

}  // namespace
}  // namespace isoglyph::test
