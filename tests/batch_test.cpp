// A LabelBatch's pictures: transforms, order and clipping.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/batches.hpp"
#include "support/gl_pictures.hpp"

namespace isoglyph::test {
namespace {

constexpr const char* kSticker = R"("preset": "sticker")";

Bitmap drawn_by_typesetter(const std::vector<Label>& labels, int width, int height) {
  return render({labels, width, height});
}

void expect_within(int levels, const Bitmap& drawn, const Bitmap& expected) {
  const Difference error = compare(drawn, expected);
  EXPECT_GT(error.inked, 100);
  EXPECT_LE(error.worst, levels);
}

TEST(Batch, DrawsWhatATypesetterDoesInEveryStyle) {
  const Workspace folder;
  Scene scene = busy_scene(folder);
  scene.labels[5].curvature = 0.05;
  scene.labels[6].warp = {TextWarp::Arc{50}};
  scene.labels[7].path = {{.data = "M300 700 Q500 500 900 700"}};
  LabelBatch batch;
  std::vector<LabelId> ids;
  ids.reserve(scene.labels.size());
  for (const Label& label : scene.labels) ids.push_back(batch.add(label));
  const BatchFrame frame = flat_frame(scene.width, scene.height);
  EXPECT_EQ(batch.update(frame).passes.size(), 2U);
  const Bitmap expected = render(scene);
  expect_alike(picture_of(batch, frame), expected);

  // A clip that cuts nothing sends each label through the CPU's other kernel.
  for (const LabelId id : ids) batch.set_clip(id, LabelClip{-9, -9, 9000, 9000});
  expect_alike(picture_of(batch, frame), expected);
}

TEST(Batch, DrawsALeaderEvenIfItsTextIsOutOfView) {
  Label label = label_of("R.I.", kRoboto, 30);
  label.x = 700;
  label.y = 60;
  label.leader = {{696, 50}, {20, 50}};
  LabelBatch batch;
  const LabelId id = batch.add(label);
  expect_within(2, picture_of(batch, flat_frame(200, 100)), drawn_by_typesetter({label}, 200, 100));
  label.leader[1].y = 90;
  batch.set_label(id, label);
  expect_within(2, picture_of(batch, flat_frame(200, 100)), drawn_by_typesetter({label}, 200, 100));
}

TEST(Batch, DrawsHalosThatReadTheMapAsATypesetterDoes) {
  const Workspace folder;
  const Scene scene = map_scene(folder);
  const Bitmap map = render({.background = scene.background});
  Bitmap without;
  const CpuMap cpu_map{
      map.pixels.data(), 601, 555, 0, {0, 0, 601, 555}, [&](std::span<const std::string> layers) {
        Scene::Background rest = scene.background;
        rest.layers.resize(layers.empty() ? 1 : 2);
        return (without = render({.background = rest})).pixels.data();
      }};
  for (const Label& label : scene.labels) {
    // The batch gets each arch at half its size, and doubles it.
    Label given = label;
    const bool is_doubled = label.curvature != 0;
    if (is_doubled) std::tie(given.x, given.y, given.style.size) = std::tuple(75, label.y / 2, 17);
    LabelBatch batch;
    batch.set_transform(batch.add(given), {.scale = is_doubled ? 2.0F : 1.0F});
    Bitmap drawn = blank_bitmap(601, 555);
    Bitmap expected = drawn;
    CpuRenderer().draw(batch.update(flat_frame(601, 555)), {drawn.pixels.data(), 601, 555},
                       cpu_map);
    CpuRenderer().draw(Typesetter().prepare({&label, 1}), {expected.pixels.data(), 601, 555},
                       cpu_map);
    expect_alike(drawn, expected);
  }
}

TEST(Batch, ATransformMovesTurnsAndScalesALabel) {
  Label label = label_of("Turned", kRoboto, 20, kSticker);
  label.x = 10;
  label.y = 0;
  LabelBatch batch;
  batch.set_transform(batch.add(label), {{40, 40, 0}, 2, 90});
  label = {label.text, label.style, 40, 60, label.align, 90};
  label.style.size = 40;
  expect_within(2, picture_of(batch, flat_frame(200, 320)), drawn_by_typesetter({label}, 200, 320));
}

TEST(Batch, OpacityFadesALabelAsAWholeAndATintMultipliesIt) {
  for (const char* style : {kSticker, R"("preset": "shadow")", R"("preset": "map")"}) {
    const Label label = label_of("Fade", kRoboto, 48, style);
    const BatchFrame frame = flat_frame(260, 120);
    LabelBatch batch;
    const LabelId id = batch.add(label);
    const Bitmap whole = picture_of(batch, frame);
    batch.set_opacity(id, 0.5);
    batch.set_tint(id, {1, 0.5, 0, 0.8});
    const Bitmap faded = picture_of(batch, frame);
    int worst = 0;
    for (std::size_t i = 0; i < whole.pixels.size() / 4; ++i) {
      const std::array factors{0.4, 0.2, 0.0, 0.4};
      for (std::size_t c = 0; c < 4; ++c) {
        const double expected = premultiplied_at(whole, i).at(c) * factors.at(c);
        worst = std::max(worst,
                         static_cast<int>(std::abs(premultiplied_at(faded, i).at(c) - expected)));
      }
    }
    EXPECT_LE(worst, 2) << style;
    batch.set_opacity(id, 1);
    batch.set_tint(id, {1, 1, 1, 1});
    EXPECT_EQ(picture_of(batch, frame).pixels, whole.pixels);
  }
}

TEST(Batch, UploadsOnlyWhatChanged) {
  LabelBatch batch;
  const StyleId style = batch.add_style(label_of("", kRoboto, 20, kSticker).style);
  std::vector<LabelId> ids(500);
  for (std::size_t i = 0; i < ids.size(); ++i)
    ids[i] = batch.add("Label " + std::to_string(i), style);
  BatchFrame frame = flat_frame(200, 200);
  const std::uint64_t revision = batch.update(frame).revision;
  const auto dirty_cells = [&] {
    const BatchList& list = batch.update(frame);
    EXPECT_TRUE(list.dirty_atlas.empty());
    int cells = 0;
    for (const BatchList::Rect& rect : list.dirty_table) cells += rect.width * rect.height;
    return cells;
  };
  EXPECT_EQ(dirty_cells(), 0);
  batch.set_transform(ids[7], {});
  batch.set_text(ids[7], "Label 7");
  frame.time_seconds = 3;
  frame.camera.matrix[12] += 0.01F;
  EXPECT_EQ(dirty_cells(), 0) << "the same values, and a camera that pans";
  EXPECT_EQ(batch.update(frame).revision, revision);
  batch.set_transform(ids[7], {{5, 5, 0}, 1.2F, 30});
  EXPECT_THAT(dirty_cells(), testing::AnyOf(64, 128));
  batch.set_text(ids[7], "Label 9");
  EXPECT_LE(dirty_cells(), 256);

  const auto set_all = [&](double reveal) {
    batch.set_text(ids[7], "Cut \xE6");
    batch.set_poses(ids[7], std::array{ClusterPose{.y = 0.1F}});
    batch.set_animations(ids[7], std::array{LetterAnimation::fade(3)});
    batch.set_reveal(ids[7], reveal);
    batch.set_tint(ids[7], {1, 0, 0});
  };
  set_all(8);
  batch.update(frame);
  set_all(9.5);
  EXPECT_EQ(dirty_cells(), 0) << "the same again, and a reveal that is past the end";
  set_all(6.5);
  EXPECT_GT(dirty_cells(), 0);
}

TEST(Batch, ALabelOutOfViewGetsNoQuadsNoFieldsAndNoLayout) {
  std::string warnings;
  LabelBatch batch({.on_warning = [&](const std::string& one) { warnings += one; }});
  const Label label = label_of("Far \U0010FFFD", kRoboto, 20, R"("systemFallback": false)");
  const LabelId id = batch.add(label);
  batch.set_transform(id, {{50'000, 0, 0}});
  BatchFrame frame = flat_frame(200, 100);
  EXPECT_TRUE(batch.update(frame).passes.empty());
  EXPECT_EQ(warnings, "") << "a layout would have found the missing character";
  batch.set_transform(id, {{260, 0, 0}});
  EXPECT_TRUE(batch.update(frame).passes.empty());
  EXPECT_EQ(batch.update(frame).atlas_rows_used, 0);

  frame.camera.matrix[12] -= 2 * 260 / 200.0F;
  expect_within(1, picture_of(batch, frame), drawn_by_typesetter({label}, 200, 100));
  batch.set_visible(id, false);
  EXPECT_TRUE(batch.update(frame).passes.empty());
}

TEST(Batch, NothingThatReachesIntoViewIsCulled) {
  Label label =
      label_of("W", kRoboto, 40, R"("glow": {"width": 1.5}, "shadow": {"offset": [2, 0]})");
  for (const double x : {-135.0, -85.0, 250.0}) {
    label.x = x;
    LabelBatch batch;
    batch.add(label);
    const Difference error =
        compare(picture_of(batch, flat_frame(200, 100)), drawn_by_typesetter({label}, 200, 100));
    EXPECT_LE(error.worst, 1) << x;
  }
}

TEST(Batch, TheOrderDecidesWhoseEffectsCoverWhom) {
  const Label under = label_of("■", kDejaVu, 40, R"("fill": "red")");
  Label over = label_of("I", kDejaVu, 40, R"("halo": {"width": 1})");
  over.x += 40;
  LabelBatch batch;
  const LabelId under_id = batch.add(under);
  const LabelId over_id = batch.add(over);
  const auto pixel_in = [&](DrawOrder order) {
    return pixel_at(picture_of(batch, flat_frame(200, 120, order)), 90, 70);
  };
  constexpr Pixel kRed{255, 0, 0, 255};
  constexpr Pixel kWhite{255, 255, 255, 255};
  EXPECT_EQ(pixel_in(DrawOrder::effects_first), kRed);
  EXPECT_EQ(pixel_in(DrawOrder::painter), kWhite);
  EXPECT_EQ(pixel_in(DrawOrder::far_to_near), kWhite) << "at one depth, the older comes first";
  batch.set_transform(over_id, {{0, 0, 0.5F}});
  EXPECT_EQ(pixel_in(DrawOrder::far_to_near), kRed);
  batch.set_z_index(under_id, -1);
  for (const DrawOrder order :
       {DrawOrder::effects_first, DrawOrder::painter, DrawOrder::far_to_near})
    EXPECT_EQ(pixel_in(order), kWhite);
  batch.set_z_index(under_id, 1);
  EXPECT_EQ(pixel_in(DrawOrder::painter), kRed);
}

TEST(Batch, ThousandsOfLabelsIn3dShareOneDrawCallFromFarToNear) {
  LabelBatch batch;
  std::vector<StyleId> styles;
  for (const char* fill : {"red", "lime"})
    styles.push_back(batch.add_style(
        label_of("", kDejaVu, 20, fmt::format(R"("fill": "{}", "halo": {{}})", fill)).style));
  for (int i = 0; i < 2000; ++i) {
    const LabelId id = batch.add("█", styles[i == 1234 ? 1 : 0], Label::Align::center);
    const auto distance = static_cast<float>(i == 1234 ? 2 : 3 + (i * 37 % 90));
    batch.set_transform(id, {{0, -0.2F, -distance}, 0.05F});
    batch.set_facing(id, LabelFacing::camera);
  }
  const BatchFrame frame = deep_frame(100, 100);
  const BatchList& list = batch.update(frame);
  ASSERT_EQ(list.passes.size(), 1U);
  EXPECT_EQ(list.passes[0].quad_count, 4000U);
  EXPECT_EQ(pixel_at(picture_of(list, frame.camera), 50, 48), (Pixel{0, 255, 0, 255}));
}

TEST(Batch, ALabelThatFacesTheCameraHasAWorldSizeOrAScreenSize) {
  Label label = label_of("HH", kRoboto, 40);
  label.x = label.y = 0;
  label.align = Label::Align::center;
  Label flat = label;
  flat.x = 150;
  flat.y = 100;
  const Bitmap expected = drawn_by_typesetter({flat}, 300, 200);
  LabelBatch batch;
  const LabelId id = batch.add(label);
  // The camera is turned to look along -x, so it would see a fixed label edge on.
  const BatchFrame frame = deep_frame(300, 200, 1.57079633F);
  const auto picture_at = [&](float distance, float scale) {
    batch.set_transform(id, {{-distance, 0, 0}, scale, 0, {1, 0, 0}, {0, -1, 0}});
    return picture_of(batch, frame);
  };
  batch.set_facing(id, LabelFacing::screen);
  for (const float distance : {1.0F, 50.0F}) expect_within(1, picture_at(distance, 1), expected);
  EXPECT_EQ(ink_box_of(picture_at(-5, 1)).width, 0) << "behind the camera";
  EXPECT_EQ(ink_box_of(picture_at(101, 1)).width, 0) << "past the far plane";
  // At a distance of 4, one unit is a quarter of the 100 pixels from the middle to the top.
  batch.set_facing(id, LabelFacing::camera);
  expect_within(1, picture_at(4, 0.04F), expected);
  EXPECT_NEAR(ink_box_of(picture_at(8, 0.04F)).width, ink_box_of(expected).width / 2.0, 1.1);
  batch.set_facing(id, LabelFacing::fixed);
  EXPECT_EQ(ink_box_of(picture_at(4, 0.04F)).width, 0);
}

TEST(Batch, ALabelInPerspectiveIsWhatAFinerPictureAveragesTo) {
  LabelBatch batch;
  const LabelId id = batch.add(label_of("HOHOHOH", kRoboto, 100));
  // It lies on the floor, and its start passes under the camera.
  batch.set_transform(id, {{-2, -2.5F, 2.5F}, 0.018F, 0, {0, 0, -1}, {1, 0, 0}});
  const Bitmap picture = picture_of(batch, deep_frame(300, 200));
  keep_picture(picture, "batch-floor");
  const std::vector<int> fine = alpha_of(picture_of(batch, deep_frame(1200, 800)));
  std::vector<int> averaged(std::size_t{300} * 200);
  for (std::size_t i = 0; i < fine.size(); ++i)
    averaged[(i / 4800 * 300) + (i % 1200 / 4)] += fine[i];
  for (int& sum : averaged) sum /= 16;
  const Difference error = compare(alpha_of(picture), averaged, 48);
  EXPECT_GT(error.inked, 1000);
  EXPECT_LT(error.mean, 4);
  EXPECT_LT(error.over_limit, error.inked / 50);
}

TEST(Batch, AClipCutsALabelInTheWorldOrInItsOwnPixels) {
  const BatchFrame frame = flat_frame(300, 150);
  LabelBatch batch;
  const LabelId id = batch.add(label_of("Scroll", kRoboto, 30, kSticker));
  batch.set_transform(id, {{10, -20, 0}, 2});
  const Bitmap whole = picture_of(batch, frame);
  const Bitmap expected = bitmap_of(300, 150, [&](int x, int y) {
    return x >= 130 && x < 220 && y >= 70 && y < 96 ? pixel_at(whole, x, y) : Pixel();
  });
  for (const LabelClip& clip :
       {LabelClip{130, 70, 220, 96}, LabelClip{60, 45, 105, 58, LabelClip::Space::label}}) {
    batch.set_clip(id, clip);
    expect_within(2, picture_of(batch, frame), expected);
  }
  const float infinity = std::numeric_limits<float>::infinity();
  batch.set_clip(id, LabelClip{-infinity, 70, infinity, infinity});
  const InkBox open_sided = ink_box_of(picture_of(batch, frame));
  EXPECT_EQ(open_sided.top, 70);
  EXPECT_NEAR(open_sided.width, ink_box_of(whole).width, 3);
  for (const LabelClip& clip : {LabelClip{0, 400, 300, 500}, LabelClip{200, 70, 130, 96}}) {
    batch.set_clip(id, clip);
    EXPECT_TRUE(batch.update(frame).passes.empty());
  }
  batch.set_clip(id, std::nullopt);
  EXPECT_EQ(picture_of(batch, frame).pixels, whole.pixels);
}

TEST(Batch, LabelsFollowTheirSharedStyleUntilItIsRemoved) {
  Label label = label_of("Shared", kRoboto, 30);
  LabelBatch batch;
  const StyleId style = batch.add_style(label.style);
  const LabelId id = batch.add("Old", style);
  batch.set_label(id, {.text = label.text, .x = label.x, .y = label.y});
  const BatchFrame frame = flat_frame(300, 120);
  batch.update(frame);
  for (const char* keys : {R"("fill": "red")", R"("spacing": 0.2, "preset": "gold")"}) {
    label.style = label_of("", kLato, 40, keys).style;
    EXPECT_TRUE(batch.replace_style(style, label.style));
    expect_within(1, picture_of(batch, frame), drawn_by_typesetter({label}, 300, 120));
  }
  label.style.size = 25;
  batch.replace_style(style, label.style);
  EXPECT_TRUE(batch.remove_style(style));
  batch.add_style({.size = 99});
  EXPECT_FALSE(batch.replace_style(style, {}));
  expect_within(1, picture_of(batch, frame), drawn_by_typesetter({label}, 300, 120));
}

TEST(Batch, AHandleStopsWorkingOnceItsLabelIsRemoved) {
  LabelBatch batch;
  const LabelId old = batch.add("Old", StyleId::none);
  batch.set_opacity(old, 0);
  EXPECT_TRUE(batch.remove(old));
  const LabelId fresh = batch.add(label_of("New", kRoboto, 20));
  EXPECT_FALSE(batch.contains(old) || batch.set_text(old, "x") || batch.set_opacity(old, 0) ||
               batch.remove(old) || batch.contains(LabelId::none));
  EXPECT_EQ(batch.lay_out(fresh).glyphs.size(), 3U);
  EXPECT_GT(ink_box_of(picture_of(batch, flat_frame(100, 60))).width, 30);
}

}  // namespace
}  // namespace isoglyph::test
