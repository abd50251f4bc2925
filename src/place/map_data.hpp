#pragma once

#include "place/placer.hpp"
#include "place/view.hpp"

namespace isoglyph::placing {

/// The input of a placement: the features in the map's pixels, with the rules applied.
struct MapData {
  View view;
  Rules rules;
  std::vector<MapObject> objects;
  std::vector<Dropped> dropped;    ///< Features that are off the map or have unusable names.
  bool has_ignored_datum = false;  ///< Some layer stated a datum, and it was ignored.

  [[nodiscard]] Box area_for_labels() const { return view.box().grown(-rules.margin_pixels); }
};

/// `on_file` is called for each file that the rules refer to, or that belongs to a file of data.
/// With `ignores_datums`, degrees in any CRS are taken as WGS 84. `more_rules` come after those of
/// the options.
MapData load_map(const PlaceOptions& options, const Host& host,
                 const JsonFile::OnFile& on_file = {}, bool ignores_datums = false,
                 const Rules& more_rules = {});

/// Builds the public result. `scene` must already have the kept labels and the dots.
PlacedMap placed_map(Scene scene, MapData map, PlacementResult placement);

}  // namespace isoglyph::placing
