#pragma once

#include "base/text.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

/// Parses JSON. If it has one value on each line, it becomes a list of them.
nlohmann::json parse_map_json(SourceText& source);

/// `name` is the file's.
Layer layer_of_geojson(nlohmann::json root, const std::string& name);

Layer read_geojson(SourceText source);

}  // namespace isoglyph::placing
