#pragma once

#include "studio/snapshot.hpp"

// The studio's requests that describe a map's data and its problems.

namespace isoglyph {

/// Each layer of the data, with its file, the number of its features and their properties.
nlohmann::json survey_layers(const Snapshot& scene);

/// A label for each name of the data that is on the map, placed or not, by descending priority.
nlohmann::json survey_names(const Snapshot& scene);

/// What `isoglyph render --report` finds.
nlohmann::json survey_problems(const Snapshot& scene);

}  // namespace isoglyph
