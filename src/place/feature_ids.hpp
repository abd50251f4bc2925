#pragma once

#include <map>
#include <optional>
#include <set>

#include "place/subjects.hpp"

// A scene's `feature`, as in "towns/Lisboa@-9.15,38.72": the layer, the name, and the first of the
// file's coordinates. A line's later names end in "#2" and so on.

namespace isoglyph::placing {

std::string make_id(std::string_view layer, std::string_view name, std::optional<Vec2> anchor);
std::string id_of_repeat(const std::string& id, std::size_t number);

/// The ids that these stored ones have now. One still finds its subject when any one of its three
/// parts has changed, if no other subject would do as well. Those that find none are left out.
std::map<std::string, std::string> current_ids(const std::set<std::string>& stored,
                                               std::span<const Subject> subjects);

}  // namespace isoglyph::placing
