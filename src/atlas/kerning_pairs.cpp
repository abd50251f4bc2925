#include "atlas/kerning_pairs.hpp"

#include <algorithm>
#include <numeric>

namespace isoglyph {
namespace {

/// The places of the glyphs that kern at all: lowest code point first, those with none last.
std::vector<std::size_t> by_importance(const AtlasFont& font, const KerningTable& table) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < font.glyphs.size(); ++i) {
    if (table.first_class[i] != 0 || table.second_class[i] != 0) places.push_back(i);
  }
  std::ranges::stable_sort(places, {}, [&](std::size_t i) {
    const char32_t code_point = font.glyphs[i].character.code_point;
    return std::pair(code_point == 0, code_point);
  });
  return places;
}

std::size_t count_that_fit(const KerningTable& table, const std::vector<std::size_t>& places,
                           std::size_t max_pairs) {
  std::size_t pairs = 0;
  for (std::size_t count = 0; count < places.size(); ++count) {
    const std::size_t added = places[count];
    pairs += table.between(added, added) != 0 ? 1U : 0U;
    for (const std::size_t other : std::span(places).first(count)) {
      pairs += table.between(added, other) != 0 ? 1U : 0U;
      pairs += table.between(other, added) != 0 ? 1U : 0U;
    }
    if (pairs > max_pairs) return count;
  }
  return places.size();
}

}  // namespace

std::size_t count_kerning_pairs(const AtlasFont& font) {
  if (!font.kerning || font.kerning->units.empty()) return 0;
  const KerningTable& table = *font.kerning;
  std::vector<std::size_t> members(table.units.front().size());
  for (const std::uint32_t second : table.second_class) ++members[second];
  std::vector<std::size_t> pairs_of_class;
  pairs_of_class.reserve(table.units.size());
  for (const std::vector<int>& row : table.units) {
    pairs_of_class.push_back(
        std::transform_reduce(row.begin(), row.end(), members.begin(), std::size_t{0}, std::plus(),
                              [](int units, std::size_t count) { return units != 0 ? count : 0; }));
  }
  std::size_t pairs = 0;
  for (const std::uint32_t first : table.first_class) pairs += pairs_of_class[first];
  return pairs;
}

std::vector<KerningPair> list_kerning_pairs(const AtlasFont& font, std::size_t max_pairs) {
  if (!font.kerning) return {};
  const KerningTable& table = *font.kerning;
  std::vector<std::size_t> places = by_importance(font, table);
  places.resize(count_that_fit(table, places, max_pairs));
  std::ranges::stable_sort(places, {},
                           [&](std::size_t i) { return font.glyphs[i].character.glyph; });

  std::vector<KerningPair> pairs;
  for (const std::size_t first : places) {
    for (const std::size_t second : places) {
      const int units = table.between(first, second);
      if (units != 0) pairs.push_back({&font.glyphs[first], &font.glyphs[second], units});
    }
  }
  return pairs;
}

}  // namespace isoglyph
