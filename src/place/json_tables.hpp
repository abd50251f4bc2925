#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

// A small file of these formats can describe gigabytes, which GDAL would allocate before it gave us
// a single feature. So the size is worked out from the JSON first.

namespace isoglyph::placing {

/// `name` is the file's.
void require_topojson_within_limits(const nlohmann::json& root, const std::string& name);
void require_esri_json_within_limits(const nlohmann::json& root, const std::string& name);

}  // namespace isoglyph::placing
