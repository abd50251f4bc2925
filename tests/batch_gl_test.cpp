// Compares a LabelBatch in OpenGL with the CPU renderer.

#include <set>

#include <gmock/gmock.h>

#include "gl/headless.hpp"
#include "support/batches.hpp"
#include "support/gl_pictures.hpp"

namespace isoglyph::test {
namespace {

class BatchGl : public testing::TestWithParam<GlslVersion> {
 protected:
  Bitmap draw(const BatchList& list, const BatchCamera& camera, const GlMap& map = {}) {
    const auto width = static_cast<int>(camera.width);
    const auto height = static_cast<int>(camera.height);
    const Framebuffer target(width, height, GL_RGBA8);
    renderer.draw(list, map);
    return read_back(width, height);
  }
  void expect_as_on_cpu(LabelBatch& batch, const BatchFrame& frame) {
    const BatchList& list = batch.update(frame);
    for (const BatchList::Pass& pass : list.passes) shaders_used.insert(pass.shader);
    expect_alike(draw(list, frame.camera), picture_of(list, frame.camera));
  }

  HeadlessContext context{GetParam()};
  GlRenderer renderer;
  std::set<std::uint32_t> shaders_used;
};

TEST_P(BatchGl, EachShaderMatchesTheCpuAndAllCompileAhead) {
  const Framebuffer untouched(8, 8, GL_RGBA8);
  renderer.compile_batch_shaders();
  EXPECT_EQ(ink_box_of(read_back(8, 8)).width, 0);
  for (const char* text : {"Colonia", "عربي hi"}) {
    for (const char* style :
         {"", R"("preset": "outline")", R"("halo": {"width": 0.1, "color": "#ff08"})",
          R"("preset": "shadow")", R"("preset": "gold")"}) {
      LabelBatch batch;
      const LabelId id = batch.add(label_of(text, kDejaVu, 24, style));
      expect_as_on_cpu(batch, flat_frame(180, 80));
      batch.set_opacity(id, 0.7);
      batch.set_tint(id, {1, 0.5, 0.8, 1});
      batch.set_clip(id, LabelClip{45, 0, 500, 500});
      batch.set_transform(batch.add(label_of("x", kDejaVu, 24)), {{9, 9, 0}});
      expect_as_on_cpu(batch, flat_frame(180, 80, DrawOrder::painter));
    }
  }
  EXPECT_EQ(shaders_used.size(), batch_shader_count() - 1) << "all but the one that reads a map";
}

TEST_P(BatchGl, MatchesTheCpuInEveryStyleWithAnimatedLetters) {
  const Workspace folder;
  const Scene scene = busy_scene(folder);
  LabelBatch batch;
  std::vector<LabelId> ids;
  ids.reserve(scene.labels.size());
  for (const Label& label : scene.labels) ids.push_back(batch.add(label));
  BatchFrame frame = flat_frame(scene.width, scene.height);
  expect_as_on_cpu(batch, frame);
  for (const LabelId id : ids) {
    batch.set_reveal(id, 16.5);
    batch.set_animations(id, std::array{LetterAnimation::wave(), LetterAnimation::fade(6, 0.3F)});
    batch.set_poses(id, std::array{ClusterPose{.scale = 1.5F, .rotation = -15},
                                   ClusterPose{.scale = 0.7F, .fill = Color{0, 1, 1, 1}}});
  }
  frame.order = DrawOrder::painter;
  expect_as_on_cpu(batch, frame);
  keep_picture(draw(batch.update(frame), frame.camera), "batch-animated");
}

TEST_P(BatchGl, EachLabelsOwnPassDrawsWhatThePaintersOrderDoes) {
  const Workspace folder;
  const Scene scene = busy_scene(folder);
  LabelBatch batch;
  std::vector<LabelId> ids{batch.add(label_of("Hidden", kDejaVu, 24))};
  batch.set_visible(ids.front(), false);
  for (const Label& label : scene.labels) ids.push_back(batch.add(label));
  const BatchFrame frame = flat_frame(scene.width, scene.height, DrawOrder::painter);
  BatchList list = batch.update(frame);
  const Bitmap together = picture_of(list, frame.camera);
  std::vector<BatchList::Pass> passes(ids.size());
  std::ranges::transform(ids, passes.begin(), [&](LabelId id) { return batch.pass_of(id); });
  EXPECT_EQ(passes.front().quad_count, 0U);
  list.passes = passes;
  expect_alike(picture_of(list, frame.camera), together);
  expect_alike(draw(list, frame.camera), together);
}

TEST_P(BatchGl, MatchesTheCpuIn3d) {
  LabelBatch batch;
  const Label label = label_of("North Gate", kRoboto, 40, R"("preset": "sticker")");
  batch.set_transform(batch.add(label), {{-2, -1, -0.5F}, 0.02F, 0, {0, 0, -1}, {1, 0, 0}});
  batch.set_transform(batch.add(label), {{-4, 2.5F, -2}, 0.02F, 0, {0.8F, 0, -0.6F}, {0, -1, 0}});
  for (const LabelFacing facing : {LabelFacing::camera, LabelFacing::screen}) {
    const LabelId id = batch.add(label);
    const bool is_screen = facing == LabelFacing::screen;
    batch.set_transform(id, {{is_screen ? 0.0F : -6.0F, 1, -6}, is_screen ? 0.6F : 0.02F, 10});
    batch.set_facing(id, facing);
  }
  const BatchFrame frame = deep_frame(500, 300, 0.2F);
  const Bitmap gl = draw(batch.update(frame), frame.camera);
  keep_picture(gl, "batch-3d");
  // A GPU may take a pixel's derivatives from either row of its square of four.
  const Difference error = compare(gl, picture_of(batch, frame), 16);
  EXPECT_GT(error.inked, 8000);
  EXPECT_LT(error.mean, 1);
  EXPECT_LE(error.over_limit, error.inked / 100) << error.worst;
}

TEST_P(BatchGl, TheDepthTestHidesLabelsBehindAWall) {
  const Framebuffer target(200, 100, GL_RGBA8);
  GLuint depths = 0;
  glGenRenderbuffers(1, &depths);
  glBindRenderbuffer(GL_RENDERBUFFER, depths);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT24, 200, 100);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depths);
  glClear(GL_DEPTH_BUFFER_BIT);
  // The right half has a wall at a distance of 5.
  const BatchFrame frame = deep_frame(200, 100);
  glEnable(GL_SCISSOR_TEST);
  glScissor(100, 0, 100, 100);
  glClearDepthf(0.5F + (0.5F * ((-5 * frame.camera.matrix[10]) + frame.camera.matrix[14]) / 5));
  glClear(GL_DEPTH_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
  glEnable(GL_DEPTH_TEST);

  LabelBatch batch;
  const StyleId style = batch.add_style(label_of("", kDejaVu, 20, R"("halo": {})").style);
  const LabelId id = batch.add("████", style, Label::Align::center);
  for (const LabelFacing facing : {LabelFacing::fixed, LabelFacing::camera, LabelFacing::screen}) {
    for (const float distance : {4.9F, 5.1F}) {
      batch.set_facing(id, facing);
      batch.set_transform(id, {{0, 0, -distance}, facing == LabelFacing::screen ? 1 : 0.1F});
      glClear(GL_COLOR_BUFFER_BIT);
      renderer.draw(batch.update(frame));
      const Bitmap drawn = read_back(200, 100);
      EXPECT_EQ(pixel_at(drawn, 90, 50), (Pixel{0, 0, 0, 255})) << "its halo does not hide it";
      EXPECT_EQ(pixel_at(drawn, 110, 50)[3], distance < 5 ? 255 : 0);
    }
  }
}

TEST_P(BatchGl, MatchesTheCpuInEveryHaloModeOnAnyMap) {
  const Workspace folder;
  const Scene scene = map_scene(folder);
  LabelBatch batch;
  for (const Label& label : scene.labels) batch.set_opacity(batch.add(label), 0.9);
  const auto without = [&](std::span<const std::string> layers) {
    Scene::Background rest = scene.background;
    rest.layers.resize(layers.empty() ? 1 : 2);
    return rest;
  };
  const BatchFrame frame = flat_frame(601, 555);
  const Bitmap ground = render({.background = scene.background});
  Bitmap rest;
  Bitmap expected = blank_bitmap(601, 555);
  CpuRenderer().draw(batch.update(frame), {expected.pixels.data(), 601, 555},
                     {ground.pixels.data(), 601, 555, 0, {0, 0, 601, 555}, [&](auto layers) {
                        return (rest = render({.background = without(layers)})).pixels.data();
                      }});
  GlMap map{texture_of(scene.background), 601, 555, {0, 555, 601, -555}, [&](auto layers) {
              return texture_of(without(layers));
            }};
  for (const bool has_alpha : {false, true}) {
    map.has_alpha = has_alpha;
    expect_alike(draw(batch.update(frame), frame.camera, map), expected);
  }
}

TEST_P(BatchGl, FollowsTwoBatchesThroughGrowthEvictionAndMissedLists) {
  std::array<LabelBatch, 2> batches{LabelBatch({.atlas_pages = 1}), LabelBatch({.atlas_pages = 1})};
  std::array ids{batches[0].add(Label()), batches[1].add(Label())};
  const BatchFrame frame = flat_frame(300, 200);
  for (int step = 0; step < 30; ++step) {
    const auto which = static_cast<std::size_t>(step % 2);
    const Style style{.font = {font_path(kDejaVu)}, .size = 210, .oblique = 1.0 * step};
    batches.at(which).set_label(ids.at(which), {"WXYZabcd", style, 0, 180});
    for (int i = 0; i < 20; ++i) batches.at(which).add(label_of(".", kDejaVu, 9.0 + step));
    if (step % 7 == 0) batches.at(which).update(frame);
    expect_as_on_cpu(batches.at(which), frame);
  }
}

INSTANTIATE_TEST_SUITE_P(Versions, BatchGl,
                         testing::Values(GlslVersion::core_330, GlslVersion::es_300),
                         [](const auto& one) { return one.index == 0 ? "Core33" : "Es30"; });

}  // namespace
}  // namespace isoglyph::test
