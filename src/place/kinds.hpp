#pragma once

#include "place/rules.hpp"

// What features are, where no rule says: guessed from the words and the properties that are usual.

namespace isoglyph::placing {

/// By the words of its class, or else of its layer's name.
Kind guess_kind(const Layer& layer, const Feature& feature, Geometry geometry);

/// The greater, the more important. Either part may be missing.
struct Importance {
  std::optional<double> negated_rank;
  std::optional<double> population;

  [[nodiscard]] bool is_known() const { return negated_rank || population; }
  friend bool operator<(const Importance& a, const Importance& b) {
    return std::tie(a.negated_rank, a.population) < std::tie(b.negated_rank, b.population);
  }
};

Importance importance_of(const Feature& feature, const std::optional<std::string>& rank_property);

}  // namespace isoglyph::placing
