#include "atlas/dimensions.hpp"

#include <algorithm>
#include <bit>

namespace isoglyph {
namespace {

/// The extents that a constraint allows, numbered from 1 in order of area.
struct Ladder {
  Constraint constraint;

  [[nodiscard]] int multiple() const {
    if (constraint == Constraint::square4) return 4;
    return constraint == Constraint::square2 ? 2 : 1;
  }
  [[nodiscard]] int top() const {
    constexpr int kPowers = std::bit_width(unsigned{kMaxAtlasSide});
    if (constraint == Constraint::pots) return kPowers;
    return constraint == Constraint::potr ? (2 * kPowers) - 1 : kMaxAtlasSide / multiple();
  }
  [[nodiscard]] Extent at(int rung) const {
    if (constraint == Constraint::pots) return {(1 << rung) / 2, (1 << rung) / 2};
    if (constraint == Constraint::potr) return {1 << (rung / 2), 1 << ((rung - 1) / 2)};
    return {rung * multiple(), rung * multiple()};
  }
};

}  // namespace

Extent raised(Extent extent, Constraint constraint) {
  if (constraint == Constraint::none) return extent;
  const auto power = [](int side) {
    return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side)));
  };
  if (constraint == Constraint::potr) return {power(extent.width), power(extent.height)};
  const int step = Ladder{constraint}.multiple();
  const int longer = std::max(extent.width, extent.height);
  const int side =
      constraint == Constraint::pots ? power(longer) : (longer + step - 1) / step * step;
  return {side, side};
}

Extent lowered(Extent extent, Constraint constraint) {
  if (constraint == Constraint::none) return extent;
  const auto power = [](int side) {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(side)));
  };
  if (constraint == Constraint::potr) return {power(extent.width), power(extent.height)};
  const int step = Ladder{constraint}.multiple();
  const int shorter = std::min(extent.width, extent.height);
  const int side = constraint == Constraint::pots ? power(shorter) : shorter / step * step;
  return {side, side};
}

std::optional<Extent> smallest_extent(Constraint constraint, std::int64_t least_area,
                                      const std::function<bool(Extent)>& fits) {
  const Ladder ladder{constraint};
  int failed = 0;
  while (failed < ladder.top() && ladder.at(failed + 1).area() < least_area) ++failed;

  // The answer is nearly always within a few rungs, so gallop from below.
  int fitted = 0;
  for (int step = 1; fitted == 0; step *= 2) {
    if (failed == ladder.top()) return std::nullopt;
    const int rung = std::min(failed + step, ladder.top());
    (fits(ladder.at(rung)) ? fitted : failed) = rung;
  }
  while (fitted - failed > 1) {
    const int rung = (failed + fitted) / 2;
    (fits(ladder.at(rung)) ? fitted : failed) = rung;
  }
  return ladder.at(fitted);
}

std::optional<double> largest_size(double guess, bool whole,
                                   const std::function<bool(double)>& fits) {
  constexpr double kSmallest = 1e-3;
  constexpr double kLargest = 1e7;
  constexpr double kPrecision = 1.001;
  double fitted = guess;
  while (!fits(fitted)) {
    fitted /= 2;
    if (fitted < kSmallest) return std::nullopt;
  }
  double failed = 2 * fitted;
  while (failed < kLargest && fits(failed)) {
    fitted = failed;
    failed *= 2;
  }
  while (failed > fitted * kPrecision) {
    const double size = (fitted + failed) / 2;
    (fits(size) ? fitted : failed) = size;
  }
  if (!whole) return fitted;
  for (auto size = static_cast<int>(failed); size > 0; --size) {
    if (fits(size)) return size;
  }
  return std::nullopt;
}

}  // namespace isoglyph
