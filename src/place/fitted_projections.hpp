#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "geometry/point.hpp"

// Projections by name, such as "albers", whose parameters are chosen for what the map shows.

namespace isoglyph::placing {

std::vector<std::string_view> fitted_projection_names();
bool is_fitted_projection(std::string_view name);

/// A CRS for a box of degrees, whose right side may be past 180. `name` must be a fitted one.
std::string fitted_crs(std::string_view name, const Bounds<Design>& degrees);

/// Whether `crs` is what `fitted_crs` gives for this name and some box.
bool is_fit_of(std::string_view name, std::string_view crs);

}  // namespace isoglyph::placing
