#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "geometry/affine.hpp"

// The small languages of SVG's attributes. Each reader gives nothing if its text is malformed.

namespace isoglyph::svg {

/// In user units. `whole` is what 100% stands for.
std::optional<double> parse_length(std::string_view text, double whole);
std::optional<std::vector<double>> parse_lengths(std::string_view text, double whole);

/// A list such as "translate(4 4) rotate(45deg)".
std::optional<Affine> parse_transform(std::string_view text);

/// Fits a view box into a viewport whose corner is the origin, as `preserveAspectRatio` says.
Affine fit_view_box(const Bounds<Design>& view_box, Vec2 viewport, std::string_view aspect_ratio);

}  // namespace isoglyph::svg
