#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "field/field.hpp"

// Reading a field back, as a shader does.

namespace isoglyph {

constexpr double to_unit(std::uint8_t level) { return level / 255.0; }
constexpr double to_unit(float value) { return value; }

template <class T>
constexpr T median_of(T a, T b, T c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// Each channel, interpolated bilinearly and clamped to the edge of the image.
template <class T>
std::array<double, 4> interpolate(ImageView<const T> field, Point<Texel> at) {
  const double x = std::clamp(at.x - 0.5, 0.0, field.width - 1.0);
  const double y = std::clamp(at.y - 0.5, 0.0, field.height - 1.0);
  const int left = static_cast<int>(x);
  const int bottom = static_cast<int>(y);
  const int right = std::min(left + 1, field.width - 1);
  const int top = std::min(bottom + 1, field.height - 1);
  std::array<double, 4> values{};
  for (int channel = 0; channel < field.channels; ++channel) {
    const auto along = [&](int row) {
      const double from = to_unit(field.pixel(left, row)[channel]);
      return from + ((to_unit(field.pixel(right, row)[channel]) - from) * (x - left));
    };
    const double below = along(bottom);
    values[static_cast<std::size_t>(channel)] = below + ((along(top) - below) * (y - bottom));
  }
  return values;
}

/// The signed distance: from the median, if there are several channels.
template <class T>
double distance_at(ImageView<const T> field, Range range, Point<Texel> at) {
  const auto [red, green, blue, alpha] = interpolate(field, at);
  const double value = field.channels < 3 ? red : median_of(red, green, blue);
  return range.outer + (value * range.width());
}

}  // namespace isoglyph
