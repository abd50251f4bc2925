#include "text/stored_atlas.hpp"

namespace isoglyph {

double StoredFont::kerning(std::uint32_t first, std::uint32_t second) const {
  if (const auto pair = kerning_pairs.find({first, second}); pair != kerning_pairs.end())
    return pair->second;
  if (!first_class.contains(first) || !second_class.contains(second)) return 0;
  const auto cell = class_kerning.find({first_class.at(first), second_class.at(second)});
  return cell == class_kerning.end() ? 0 : cell->second;
}

}  // namespace isoglyph
