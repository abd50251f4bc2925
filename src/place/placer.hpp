#pragma once

#include <set>

#include "place/dots.hpp"
#include "place/legibility_map.hpp"

namespace isoglyph::placing {

struct PlacementJob {
  Box area;  ///< Labels must stay inside this box.
  std::span<const MapObject> objects;
  const NamedStyles* styles = nullptr;
  std::span<const Label> kept_labels{};    ///< Labels that must not move, which are obstacles.
  std::set<std::string> kept_ids{};        ///< The feature ids of the kept labels.
  std::set<std::string> omitted_ids{};     ///< The feature ids that must get no label.
  std::map<std::string, Label> earlier{};  ///< An earlier result to stay close to, by feature id.
  LegibilityMap legibility{};
  bool draws_dots = false;  ///< A label may hide a dot only if placement draws the dots.
  int seed = 0;
  OnWarning on_warning{};
  /// Other work, which runs beside the solver, since the solver uses only one thread.
  std::function<void()> meanwhile{};
  const Host* host = nullptr;  ///< Must be set.
};

struct PlacementResult {
  struct Named {
    PlacedMap::Placed names;
    std::string style;
    Label label;
  };
  std::vector<Named> labels;  ///< The highest priority comes first.
  std::vector<Dropped> dropped;
  std::vector<Scene::Layer> dots;
  std::vector<PlacedMap::Fault> faults{};
};

PlacementResult place(PlacementJob job);

}  // namespace isoglyph::placing
