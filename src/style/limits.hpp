#pragma once

#include "isoglyph/label.hpp"

namespace isoglyph {

inline constexpr double kMaxSizePixels = 65536;
inline constexpr double kMaxWidthEm = 2;
inline constexpr double kMaxSpacingEm = 100;
inline constexpr double kMostTrapezoidFactor = 20;
inline constexpr std::size_t kMaxStops = 256;  ///< Or outlines.

/// Fails, naming the key as a style file has it, if a value is outside its limits.
void check_style(const Style& style);
void check_point(std::string_view key, Curve::Point point);
void check_place(double x, double y, double rotation);
/// Its style too.
void check_label(const Label& label);

}  // namespace isoglyph
