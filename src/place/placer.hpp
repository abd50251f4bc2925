#pragma once

#include <set>

#include "place/ground.hpp"
#include "place/map_styles.hpp"

namespace isoglyph::placing {

struct Job {
  Box area;  ///< That labels stay within.
  std::span<const Subject> subjects;
  const NamedStyles* styles = nullptr;
  std::span<const Label> kept_labels{};
  std::set<std::string> kept_ids{};     ///< Those that have one of those labels.
  std::set<std::string> omitted_ids{};  ///< Those that are to have none.
  Ground ground{};
  bool draws_dots = false;  ///< Only then can any give way.
  int seed = 0;
};

struct Placement {
  struct Named {
    std::string id;
    std::string style;
    Label label;
  };
  std::vector<Named> labels;  ///< From the highest priority.
  std::vector<PlacedMap::Dropped> dropped;
  std::vector<Scene::Layer> dots;
};

inline constexpr std::array<std::string_view, 3> kDotLayers{"nameless-dots", "dots", "dot-centres"};

Placement place(Job job);

}  // namespace isoglyph::placing
