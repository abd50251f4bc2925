#pragma once

#include "place/placer.hpp"
#include "place/view.hpp"

namespace isoglyph::placing {

/// The data, in the map's pixels, with the rules applied.
struct MapData {
  View view;
  Rules rules;
  std::vector<Subject> subjects;
  std::vector<Dropped> dropped;  ///< Those that are not on the map.

  [[nodiscard]] Box area_for_labels() const { return view.box().grown(-rules.margin_pixels); }
};

/// `on_file` is told of the files that the rules name.
MapData load_map(const PlaceOptions& options, const JsonFile::OnFile& on_file = {});

/// `scene` has the labels that were kept, and the dots.
PlacedMap placed_map(Scene scene, MapData map, Placement placement);

}  // namespace isoglyph::placing
