// Times a label of 30 letters while it is dragged: from a new shape to a draw list with new fields.

#include <cstdio>

#include <fmt/format.h>

#include "isoglyph/isoglyph.hpp"
#include "timing.hpp"

namespace isoglyph::bench {
namespace {

constexpr int kSteps = 400;

struct Drag {
  const char* name;
  void (*reshape)(Label& label, double pixels);
};

constexpr auto kDrags = std::to_array<Drag>({
    {"A quad",
     [](Label& l, double by) {
       l.warp = {TextWarp::Quad{{{{0, -by}, {600, 20}, {600, 60}, {0, 80}}}}};
     }},
    {"A trapezoid",
     [](Label& l, double by) {
       l.warp = {TextWarp::Trapezoid{.left = 1.5 + (by / 40), .right = 0.7}};
     }},
    {"An arc", [](Label& l, double by) { l.warp = {TextWarp::Arc{40 + by}}; }},
    {"Two curves",
     [](Label& l, double by) {
       l.warp = {TextWarp::Curves{{{{0, 0}, {300, -40 - by}, {600, 0}}},
                                  {{{0, 50}, {300, 30}, {600, 50}}}}};
     }},
    {"A curvature", [](Label& l, double by) { l.curvature = 0.02 + (by / 400); }},
    {"A path", [](Label& l, double by) { l.path = {{{{0, 0}, {300, -40 - by}, {700, 0}}}}; }},
});

double median_step_ms(const Drag& drag, const char* font) {
  Label label{"The Kingdom of the Seven Swift Lakes", load_style("map")};
  label.style.font = {font};
  Typesetter typesetter;
  std::vector<double> times;
  for (int step = 0; step < kSteps; ++step) {
    drag.reshape(label, 0.1 * step);
    times.push_back(milliseconds([&] { typesetter.prepare({&label, 1}); }));
  }
  return median(times);
}

}  // namespace
}  // namespace isoglyph::bench

int main() try {
  using namespace isoglyph::bench;
  fmt::print("| Dragging | Noto Sans | EB Garamond 12 |\n|---|---|---|\n");
  for (const Drag& drag : kDrags) {
    fmt::print("| {} | {:.2f} ms | {:.2f} ms |\n", drag.name, median_step_ms(drag, "Noto Sans"),
               median_step_ms(drag, "EB Garamond 12"));
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
