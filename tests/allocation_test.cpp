// Counts calls of glibc's malloc, which C++ and all the C libraries go through.

#include <atomic>
#include <cstddef>

#include <gtest/gtest.h>
#include <malloc.h>
#include <isoglyph/isoglyph.hpp>

namespace {
std::atomic<int> allocations = 0;

double megabytes() { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; }
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-*)
extern "C" {
void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);

void* malloc(std::size_t size) noexcept {
  ++allocations;
  return __libc_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
  ++allocations;
  return __libc_calloc(count, size);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-*)

TEST(Redrawing, UnchangedTextAllocatesNothing) {
  std::vector<isoglyph::Label> labels;
  for (const char* preset : {"map", "gold", "fire", "neon"}) {
    labels.push_back({"A label that is long enough to wrap, بالعربية too",
                      isoglyph::load_style(preset), 10, 40});
    labels.back().wrap_width = 300;
    labels.back().spans = {{2, 7, {"serif"}, isoglyph::Color{1, 0, 0, 1}}};
  }
  labels.resize(7, labels[0]);
  labels[1].curvature = labels[4].curvature = 0.05;
  labels[4].style.halo.mode = isoglyph::Style::Halo::Mode::blur;
  labels[5].style.halo.auto_color = true;
  labels[5].path = {{.data = "M0 99 Q200 0 400 99"}};
  labels[6].warp = {isoglyph::TextWarp::Arc{40}};
  std::vector<std::uint8_t> pixels(std::size_t{4} * 400 * 300);
  isoglyph::Typesetter typesetter;
  isoglyph::CpuRenderer renderer(1);
  const auto allocations_in_frame = [&](double time) {
    const int before = allocations;
    for (isoglyph::Label& label : labels) label.rotation = label.x += 1;
    renderer.draw(typesetter.prepare(labels, {.time_seconds = time}), {pixels.data(), 400, 300});
    return allocations - before;
  };
  EXPECT_GT(allocations_in_frame(0), 100);
  for (int frame = 1; frame < 20; ++frame) EXPECT_EQ(allocations_in_frame(frame), 0);
}

TEST(Typesetter, LetsGoOfOldFontsAndLayouts) {
  isoglyph::Typesetter typesetter;
  const isoglyph::Label steady{"Steady"};
  isoglyph::Label label{"Hi"};
  const double start = megabytes();
  for (int i = 0; i < 300; ++i) {
    label.style.font = {"/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf?wght=" +
                        std::to_string(100 + i)};
    typesetter.prepare(std::array{label, steady});
  }
  EXPECT_LT(megabytes() - start, 70);
  label.style.font = {"sans-serif"};
  for (int i = 0; i < 150'000; ++i) {
    label.text = "Score " + std::to_string(i);
    typesetter.lay_out(label);
  }
  EXPECT_LT(megabytes() - start, 70);
  EXPECT_TRUE(typesetter.prepare({&steady, 1}).dirty.empty());
}

TEST(LabelBatch, SettersNeverAllocateAndNorDoesASteadyFrame) {
  isoglyph::LabelBatch batch;
  const isoglyph::StyleId style = batch.add_style(isoglyph::load_style("sticker"));
  std::vector<isoglyph::LabelId> ids(50);
  for (isoglyph::LabelId& id : ids) id = batch.add("", style);
  batch.set_animations(ids[0], std::array{isoglyph::LetterAnimation::wave()});
  std::vector<std::uint8_t> pixels(std::size_t{4} * 64 * 64);
  isoglyph::CpuRenderer renderer(1);
  int in_setters = 0;
  int in_frames = 0;
  for (int frame = 0; frame < 400; ++frame) {
    const std::string text =
        "A score of more than fifteen bytes: " + std::to_string(100 + (frame * 7 % 100));
    int before = allocations;
    for (const isoglyph::LabelId id : ids) {
      const auto step = static_cast<float>(frame % 10);
      if (id != ids[0] || frame == 0) batch.set_text(id, text);
      batch.set_transform(id, {{step, 30, 0}, 0.2F * (1 + step), step});
      batch.set_tint(id, {1, step / 10, 1, 1});
      batch.set_opacity(id, 1 - (step / 10));
      batch.set_visible(id, frame % 5 != 4);
    }
    in_setters += allocations - before;
    before = allocations;
    const auto& list = batch.update(
        {isoglyph::pixel_camera(64, 64), frame / 60.0, isoglyph::DrawOrder::far_to_near, 1e9});
    if (frame % 25 == 0) renderer.draw(list, {pixels.data(), 64, 64});
    if (frame >= 300) in_frames += allocations - before;
  }
  EXPECT_EQ(in_setters, 0);
  EXPECT_EQ(in_frames, 0);
}

TEST(LabelBatch, MemoryStaysLevelThroughChurn) {
  isoglyph::LabelBatch batch({.atlas_pages = 1});
  const isoglyph::StyleId style = batch.add_style(isoglyph::load_style("outline"));
  std::vector<isoglyph::LabelId> ids(101);
  double early = 0;
  for (std::size_t frame = 0; frame < 100'000; ++frame) {
    if (frame == 20'000) early = megabytes();
    isoglyph::LabelId& id = ids[frame * 37 % ids.size()];
    batch.remove(id);
    // In time, every label's slot has held one of the long texts.
    id = batch.add(frame % 1000 == 0 ? std::string(2000, 'x') : std::to_string(frame * frame),
                   style);
    batch.set_transform(
        id, {{static_cast<float>(frame % 300), 50, 0}, 0.3F * static_cast<float>(frame % 17)});
    batch.update({isoglyph::pixel_camera(200, 100)});
  }
  EXPECT_LT(megabytes() - early, 0.3);
}

TEST(LabelBatch, LetsGoOfTheFontsOfAnAnimatedWeight) {
  isoglyph::LabelBatch batch({.atlas_pages = 1});
  isoglyph::Style style;
  const isoglyph::StyleId id = batch.add_style(style);
  batch.set_transform(batch.add("Hi", id), {{0, 50, 0}});
  double early = 0;
  for (int weight = 100; weight < 900; ++weight) {
    if (weight == 200) early = megabytes();
    style.font = {"Inter?wght=" + std::to_string(weight)};
    batch.replace_style(id, style);
    ASSERT_EQ(batch.update({isoglyph::pixel_camera(200, 100), 0, {}, 1e9}).dirty_atlas.size(), 2U);
  }
  EXPECT_LT(megabytes() - early, 2);
}
