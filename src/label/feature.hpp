#pragma once

#include <string_view>

namespace isoglyph {

/// A label's `feature` ends in this if the label draws a point's icon or a road's shield. The rest
/// is the `feature` of the name that goes with it.
inline constexpr std::string_view kIconSuffix = "#icon";

inline std::string_view without_icon_suffix(std::string_view feature) {
  if (feature.ends_with(kIconSuffix)) feature.remove_suffix(kIconSuffix.size());
  return feature;
}

}  // namespace isoglyph
