#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "atlas/arrange.hpp"
#include "atlas/bake.hpp"

namespace isoglyph {

enum class Damage : std::uint8_t {
  speck_or_hole,  ///< Wrongly filled, over half a texel from the true edge.
  lost_edge,      ///< A stroke is broken or gone, or a gap has closed.
};

struct DamagedGlyph {
  const AtlasFont* font = nullptr;
  const AtlasGlyph* glyph = nullptr;
  Damage damage = Damage::speck_or_hole;
  /// A size at which it was baked again and found whole, if any up to kLargestCheckedGrowth was.
  std::optional<double> safe_texels_per_em;
};

inline constexpr double kLargestCheckedGrowth = 8;

/// Rebuilds each glyph from the pages, as a shader would, and compares it with its outline.
template <class T>
std::vector<DamagedGlyph> check_atlas(const Atlas& atlas, std::span<const Image<T>> pages,
                                      const ArrangeOptions& arrangement, const FieldOptions& field,
                                      const Progress& progress = {});

}  // namespace isoglyph
