#pragma once

#include <set>

#include "place/dots.hpp"
#include "place/ground.hpp"

namespace isoglyph::placing {

struct Job {
  Box area;  ///< That labels stay within.
  std::span<const Subject> subjects;
  const NamedStyles* styles = nullptr;
  std::span<const Label> kept_labels{};
  std::set<std::string> kept_ids{};        ///< Those that have one of those labels.
  std::set<std::string> omitted_ids{};     ///< Those that are to have none.
  std::map<std::string, Label> earlier{};  ///< By id: the labels of a run to stay close to.
  Ground ground{};
  bool draws_dots = false;  ///< Only then can any give way.
  int seed = 0;
  OnWarning on_warning{};
};

struct Placement {
  struct Named {
    PlacedMap::Placed names;
    std::string style;
    Label label;
  };
  std::vector<Named> labels;  ///< From the highest priority.
  std::vector<Dropped> dropped;
  std::vector<Scene::Layer> dots;
};

Placement place(Job job);

}  // namespace isoglyph::placing
