// Counts calls of glibc's malloc, which C++ and all the C libraries go through.

#include <atomic>
#include <cstddef>

#include <gtest/gtest.h>
#include <malloc.h>
#include <isoglyph/isoglyph.hpp>

namespace {
std::atomic<int> allocations = 0;
}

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
  const auto megabytes = [] {
    return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6;
  };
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
