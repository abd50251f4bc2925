#pragma once

#include "base/text.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

inline constexpr std::size_t kMaxGeoJsonBytes = std::size_t{256} << 20U;
inline constexpr std::size_t kMaxFeatures = 1'000'000;

/// It is named by the text's own "name", if it has one.
Layer read_geojson(const SourceText& source);

/// Whether an option that takes either holds JSON, and not a file's name.
inline bool is_json_text(std::string_view source) {
  return trimmed(source).starts_with('{') && trimmed(source).ends_with('}');
}

/// A file, which gives the layer its name, or else GeoJSON text.
Layer load_layer(const std::string& source);

}  // namespace isoglyph::placing
