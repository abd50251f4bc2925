// The C interface of a batch, held to the C++ one. It runs on every system.

#include <cmath>
#include <memory>

#include <gmock/gmock.h>

#include "isoglyph/isoglyph.hpp"
#include "isoglyph/label_batch.h"
#include "render/table.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

class CBatch : public testing::Test {
 protected:
  static constexpr const char* kStyle =
      R"({"preset": "sticker", "font": "DejaVuSans.ttf", "size": 24, "opacity": 1.0001})";

  CBatch() {
    const isoglyph_bytes bytes{font.data(), font.size(), nullptr, nullptr};
    isoglyph_host_options host_options{};
    host_options.struct_size = sizeof host_options;
    host_options.no_system = 1;
    isoglyph_host* host = isoglyph_host_create(&host_options);
    isoglyph_host_add(host, kDejaVu, &bytes);
    const isoglyph_batch_options options{sizeof options, host, 1, 0, nullptr, nullptr};
    owner.reset(batch = isoglyph_batch_create(&options));
    isoglyph_host_destroy(host);
    EXPECT_EQ(isoglyph_batch_add_style(batch, kStyle, &style), 0) << isoglyph_batch_error(batch);
  }

  isoglyph_label_id add(const char* text) {
    isoglyph_label_id label = 0;
    EXPECT_EQ(isoglyph_batch_add(batch, text, style, ISOGLYPH_ALIGN_CENTER, &label), 0);
    return label;
  }
  int change(const std::vector<isoglyph_label_change>& changes) {
    return isoglyph_batch_change(batch, changes.data(), changes.size(),
                                 sizeof(isoglyph_label_change));
  }
  std::vector<std::uint8_t> pixels() {
    const isoglyph_batch_frame frame{sizeof frame,           nullptr, 200,     120, 0,
                                     ISOGLYPH_ORDER_PAINTER, 0.3,     INFINITY};
    std::vector<std::uint8_t> drawn(std::size_t{4} * 200 * 120);
    EXPECT_EQ(isoglyph_batch_update(batch, &frame, &list), 0) << isoglyph_batch_error(batch);
    EXPECT_EQ(isoglyph_batch_draw_cpu(batch, drawn.data(), 200, 120, 0), 0);
    return drawn;
  }

  std::string font = font_bytes(kDejaVu);
  std::unique_ptr<isoglyph_batch, decltype(&isoglyph_batch_destroy)> owner{nullptr,
                                                                           isoglyph_batch_destroy};
  isoglyph_batch* batch = nullptr;
  isoglyph_style_id style = 0;
  const isoglyph_batch_list* list = nullptr;
};

TEST_F(CBatch, DrawsWhatTheCppInterfaceDoes) {
  const isoglyph_label_id first = add("old");
  const isoglyph_label_id second = add("");
  ASSERT_EQ(
      isoglyph_batch_set_label(batch, second, R"({"text": "two lines", "wrapWidth": 90})", style),
      0);
  ASSERT_EQ(
      change({{.label = first,
               .fields = 0x1FFF,
               .position = {100, 60, 0},
               .scale = 1.5F,
               .rotation = 10,
               .opacity = 0.8F,
               .right = {1, 0, 0},
               .down = {0.2F, 1, 0},
               .tint = {1, 1, 0.5F, 1},
               .visible = 1,
               .z_index = 1,
               .clip = {40, 0, 200, 120},
               .clip_space = ISOGLYPH_CLIP_WORLD,
               .reveal = 5.5F,
               .style = style,
               .text = "Critical hit",
               .text_size = 8},
              {.label = second, .fields = ISOGLYPH_CHANGE_POSITION, .position = {60, 50, 0}}}),
      0);
  const isoglyph_cluster_pose pose{0, -0.2F, 1.2F, 5, 0.9F, 1, {0, 1, 0, 1}};
  const isoglyph_animation wave{ISOGLYPH_ANIMATION_WAVE, 0.1F, 1, 8, 1, UINT32_MAX};
  ASSERT_EQ(isoglyph_batch_set_poses(batch, first, &pose, 1, sizeof pose) +
                isoglyph_batch_set_animations(batch, second, &wave, 1, sizeof wave),
            0);

  LabelBatch twin({.atlas_pages = 1, .host = host_of_test_fonts()});
  Style own = load_style("sticker");
  own.font = {kDejaVu};
  own.size = 24;
  const StyleId shared = twin.add_style(own);
  const LabelId a = twin.add("Critical", shared, Label::Align::center);
  const LabelId b = twin.add({.text = "two lines", .wrap_width = 90}, shared);
  twin.set_transform(a, {{100, 60, 0}, 1.5F, 10, {1, 0, 0}, {0.2F, 1, 0}});
  twin.set_opacity(a, 0.8F);
  twin.set_tint(a, {1, 1, 0.5, 1});
  twin.set_z_index(a, 1);
  twin.set_clip(a, LabelClip{40, 0, 200, 120});
  twin.set_reveal(a, 5.5);
  twin.set_poses(a, std::array{ClusterPose{0, -0.2F, 1.2F, 5, 0.9F, Color{0, 1, 0, 1}}});
  twin.set_transform(b, {{60, 50, 0}});
  LetterAnimation own_wave = LetterAnimation::wave();
  own_wave.first_cluster = 1;
  twin.set_animations(b, {&own_wave, 1});
  const BatchList& expected =
      twin.update({pixel_camera(200, 120), 0.3, DrawOrder::painter, INFINITY});
  std::vector<std::uint8_t> drawn(std::size_t{4} * 200 * 120);
  CpuRenderer(1, host_of_test_fonts()).draw(expected, {drawn.data(), 200, 120});
  EXPECT_EQ(pixels(), drawn);
  EXPECT_GT(std::ranges::count(drawn, 255), 1000);
  ASSERT_EQ(list->pass_count, 1U);
  EXPECT_EQ(list->passes[0]->quad_count, expected.passes[0].quad_count);
  EXPECT_THAT(list->passes[0]->uniforms, testing::ElementsAreArray(expected.passes[0].uniforms));
  EXPECT_EQ(list->dirty_atlas_count, expected.dirty_atlas.size());

  isoglyph_layout layout{};
  std::size_t clusters = 0;
  ASSERT_EQ(isoglyph_batch_lay_out(batch, second, &layout) +
                isoglyph_batch_cluster_count(batch, second, SIZE_MAX, &clusters),
            0);
  EXPECT_EQ(layout.line_count, 2U);
  EXPECT_EQ(clusters, 9U);
}

TEST_F(CBatch, OneBadChangeDoesNotStopTheOthers) {
  const isoglyph_label_id gone = add("gone");
  const isoglyph_label_id lost = add("lost");
  const isoglyph_label_id good = add("good");
  ASSERT_EQ(isoglyph_batch_remove(batch, gone), 0);
  EXPECT_EQ(change({{.label = lost, .fields = ISOGLYPH_CHANGE_POSITION, .position = {NAN, 0, 0}},
                    {.label = gone, .fields = ISOGLYPH_CHANGE_OPACITY},
                    {.label = good, .fields = ISOGLYPH_CHANGE_POSITION, .position = {99, 60, 0}}}),
            -1);
  EXPECT_THAT(isoglyph_batch_error(batch), testing::StartsWith("changes[1]: there is no label"));
  EXPECT_EQ(isoglyph_batch_error_code(batch), ISOGLYPH_ERROR_NOT_FOUND);
  EXPECT_GT(std::ranges::count(pixels(), 255), 500);
  ASSERT_EQ(list->skipped_count, 1U);
  EXPECT_EQ(list->skipped[0].label, lost);
  EXPECT_THAT(list->skipped[0].message, testing::HasSubstr("\"lost\" is not drawn"));
}

TEST_F(CBatch, ASkippedLabelIsReportedEvenIfItsTextIsNotUtf8) {
  const isoglyph_label_id lost = add("a\xFF, \xE2\x82");
  ASSERT_EQ(change({{.label = lost, .fields = ISOGLYPH_CHANGE_POSITION, .position = {NAN, 0, 0}}}),
            0);
  pixels();
  ASSERT_NE(list, nullptr);
  ASSERT_EQ(list->skipped_count, 1U);
  EXPECT_THAT(list->skipped[0].message, testing::HasSubstr("\"a\uFFFD, \uFFFD\" is not drawn"));
}

TEST_F(CBatch, WithNoOrderOnlySingleLabelsHavePasses) {
  const isoglyph_label_change moved{
      .label = add("Hill"), .fields = ISOGLYPH_CHANGE_POSITION, .position = {100, 60}};
  ASSERT_EQ(change({moved}), 0);
  const std::vector<std::uint8_t> before = pixels();
  const std::uint32_t quads = list->passes[0]->quad_count + list->passes[1]->quad_count;

  const isoglyph_batch_frame frame{sizeof frame, nullptr, 200, 120, 0, ISOGLYPH_ORDER_NONE};
  ASSERT_EQ(isoglyph_batch_update(batch, &frame, &list), 0);
  EXPECT_EQ(list->pass_count, 0U);
  const isoglyph_batch_pass* pass = nullptr;
  ASSERT_EQ(isoglyph_batch_get_label_pass(batch, moved.label, &pass), 0);
  EXPECT_EQ(pass->quad_count, quads);
  EXPECT_EQ(pixels(), before);
}

TEST_F(CBatch, OnePassGivesALabelOneLayerThatOnlyOtherRenderersDraw) {
  const auto features_of_passes = [&](std::size_t struct_size) {
    isoglyph_host* host = isoglyph_host_create(nullptr);
    const isoglyph_bytes bytes{font.data(), font.size(), nullptr, nullptr};
    isoglyph_host_add(host, kDejaVu, &bytes);
    const isoglyph_batch_options options{.struct_size = struct_size, .host = host, .one_pass = 1};
    owner.reset(batch = isoglyph_batch_create(&options));
    isoglyph_host_destroy(host);
    EXPECT_EQ(isoglyph_batch_add_style(
                  batch, R"({"font": "DejaVuSans.ttf", "shadow": {}, "bevel": {}})", &style),
              0);
    change({{.label = add("Hill"), .fields = ISOGLYPH_CHANGE_POSITION, .position = {100, 60}}});
    const isoglyph_batch_frame frame{sizeof frame, nullptr, 200, 120, 0, 0, 0, INFINITY};
    EXPECT_EQ(isoglyph_batch_update(batch, &frame, &list), 0);
    std::vector<int> features;
    for (const isoglyph_batch_pass* pass : std::span(list->passes, list->pass_count))
      features.push_back(static_cast<int>(pass->features) & (core::kShadow | core::kBevel));
    return features;
  };
  // A program from before the option has a shorter struct.
  EXPECT_THAT(features_of_passes(offsetof(isoglyph_batch_options, one_pass)),
              testing::ElementsAre(core::kShadow, core::kBevel));
  EXPECT_THAT(features_of_passes(sizeof(isoglyph_batch_options)),
              testing::ElementsAre(core::kShadow | core::kBevel));
  std::array<std::uint8_t, 4> pixel{};
  EXPECT_EQ(isoglyph_batch_draw_cpu(batch, pixel.data(), 1, 1, 0), -1);
  EXPECT_EQ(isoglyph_batch_error_code(batch), ISOGLYPH_ERROR_UNSUPPORTED);
}

TEST_F(CBatch, RefusesBadArguments) {
  std::uint8_t pixel[4] = {};  // NOLINT(*-avoid-c-arrays)
  EXPECT_EQ(isoglyph_batch_draw_cpu(batch, pixel, 1, 1, 0), -1);
  EXPECT_EQ(isoglyph_batch_update(batch, nullptr, nullptr), -1);
  const isoglyph_batch_frame unsized{};
  EXPECT_EQ(isoglyph_batch_update(batch, &unsized, nullptr), -1);
  EXPECT_EQ(change({{.label = add("a"), .fields = 2 * ISOGLYPH_CHANGE_TEXT}}), -1);
  EXPECT_EQ(isoglyph_batch_update(nullptr, nullptr, nullptr), -1);
  EXPECT_EQ(isoglyph_batch_change(batch, nullptr, 1, sizeof(isoglyph_label_change)), -1);
  EXPECT_EQ(isoglyph_batch_change(batch, nullptr, 0, 0), -1);
  EXPECT_EQ(change({{.label = add("a"), .fields = ISOGLYPH_CHANGE_FACING, .facing = 3}}), -1);
  EXPECT_EQ(isoglyph_batch_add_style(batch, R"({"size": "big"})", &style), -1);
  EXPECT_EQ(isoglyph_batch_warm(batch, "abc", style, 1) + isoglyph_batch_remove_style(batch, style),
            0);
  EXPECT_EQ(isoglyph_batch_replace_style(batch, style, "gold"), -1);
  const isoglyph_batch_options options{sizeof options, nullptr, 999, 0, nullptr, nullptr};
  EXPECT_EQ(isoglyph_batch_create(&options), nullptr);

  const char* vertex = nullptr;
  const char* fragment = nullptr;
  const std::uint32_t count = isoglyph_batch_shader_count();
  EXPECT_EQ(isoglyph_batch_get_shader(batch, count, ISOGLYPH_GLSL_330, &vertex, &fragment), -1);
  ASSERT_EQ(isoglyph_batch_get_shader(batch, count - 1, ISOGLYPH_GLSL_ES_300, &vertex, &fragment),
            0);
  EXPECT_THAT(fragment, testing::StartsWith("#version 300 es"));
}

}  // namespace
}  // namespace isoglyph::test
