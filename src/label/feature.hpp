#pragma once

#include <string_view>

#include "isoglyph/label.hpp"

namespace isoglyph {

/// A label's `feature` ends in this if the label draws a point's icon or a road's shield. The rest
/// is the `feature` of the name that goes with it.
inline constexpr std::string_view kIconSuffix = "#icon";

/// The layer of the data that a map's label comes from. Empty for any other label.
inline std::string_view layer_of(const Label& label) {
  const std::size_t slash = label.feature.find('/');
  return std::string_view(label.feature).substr(0, slash == std::string::npos ? 0 : slash);
}

inline std::string_view without_icon_suffix(std::string_view feature) {
  if (feature.ends_with(kIconSuffix)) feature.remove_suffix(kIconSuffix.size());
  return feature;
}

}  // namespace isoglyph
