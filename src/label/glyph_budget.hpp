#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>

namespace isoglyph {

/// The time that one frame may spend on glyphs that are new.
class GlyphBudget {
 public:
  explicit GlyphBudget(double seconds) : seconds_left_(seconds) {}

  /// Runs `work` and returns true, unless it would probably overrun the budget. The frame's first
  /// piece of work always runs, so that a label never waits for ever.
  bool spend(const auto& work) {
    if (has_started_ && longest_seconds_ >= seconds_left_) return false;
    has_started_ = true;
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    seconds_left_ -= taken.count();
    longest_seconds_ = std::max(longest_seconds_, taken.count());
    return true;
  }
  [[nodiscard]] bool is_endless() const { return std::isinf(seconds_left_) && seconds_left_ > 0; }

 private:
  double seconds_left_;
  double longest_seconds_ = 0;
  bool has_started_ = false;
};

/// As `spend`, but with no budget the work always runs.
bool within(GlyphBudget* budget, const auto& work) {
  if (budget != nullptr) return budget->spend(work);
  work();
  return true;
}

}  // namespace isoglyph
