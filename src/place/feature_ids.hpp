#pragma once

#include <map>
#include <optional>
#include <set>

#include "place/map_objects.hpp"

// A feature id is the value of a label's `feature` key, such as "towns/Lisboa@-9.15,38.72". Its
// parts are the layer, the name, and the feature's first coordinates in the file. The ids of the
// repeats of a line's name end in "#2", "#3" and so on.

namespace isoglyph::placing {

std::string make_id(std::string_view layer, std::string_view name, std::optional<Vec2> anchor);
std::string id_of_repeat(const std::string& id, std::size_t number);

/// Maps the ids that a scene has stored to the ids of the same objects in the current data. An id
/// still matches after one of its three parts has changed, provided that only one object matches.
/// An id that matches no object is left out.
std::map<std::string, std::string> current_ids(const std::set<std::string>& stored,
                                               std::span<const MapObject> objects);

}  // namespace isoglyph::placing
