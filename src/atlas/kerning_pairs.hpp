#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "atlas/atlas.hpp"

namespace isoglyph {

/// A list of this many pairs is about 3 MB of JSON. Large fonts have twenty times as many.
inline constexpr std::size_t kDefaultMaxKerningPairs = 50'000;

struct KerningPair {
  const AtlasGlyph* first = nullptr;
  const AtlasGlyph* second = nullptr;
  int units = 0;
};

/// The number of pairs whose kerning is not 0.
std::size_t count_kerning_pairs(const AtlasFont& font);

/// Those pairs, sorted by their glyph indices. If there are over `max_pairs`, the list has all the
/// pairs among as many of the lowest code points as it can.
std::vector<KerningPair> list_kerning_pairs(const AtlasFont& font, std::size_t max_pairs);

}  // namespace isoglyph
