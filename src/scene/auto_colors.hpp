#pragma once

#include <map>

#include "isoglyph/renderers.hpp"
#include "scene/background.hpp"

namespace isoglyph {

struct AutoColors {
  /// The list's, with the colours in place of their samples. Empty if no halo has an `auto` one.
  std::vector<std::array<float, 4>> table;
  std::map<std::size_t, Color> by_label;
};

/// Finds the colour of each `auto` halo beforehand, so that no part of a picture that is drawn in
/// strips depends on a distant one.
AutoColors settle_auto_colors(const DrawList& list, std::span<const FlatLayer> flat_layers,
                              const CpuTarget& frame, const Host& host);

}  // namespace isoglyph
