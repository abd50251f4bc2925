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

/// Fills in the size that the options leave open, from the scene or its lowest image.
void take_size(const Scene& scene, PlaceOptions& options);

/// `on_file` is told of the files that the rules name.
MapData load_map(const PlaceOptions& options, const JsonFile::OnFile& on_file = {});

bool has_image(const Scene::Background& background);
/// Without the dots that placement has drawn.
Ground ground_of(Scene::Background background, const View& view);
/// Warns if the data may not lie where the background's image has it.
void check_image(const Scene::Background& background, const View& view,
                 const PlaceOptions& options);

/// `scene` has the labels that were kept, and the dots.
PlacedMap placed_map(Scene scene, MapData map, Placement placement);

}  // namespace isoglyph::placing
