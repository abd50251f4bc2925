#pragma once

#include "base/text.hpp"
#include "isoglyph/place.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

inline constexpr std::size_t kMaxGeoJsonBytes = std::size_t{256} << 20U;
inline constexpr std::size_t kMaxFeatures = 1'000'000;

Layer read_geojson(const SourceText& source);

/// Whether an option that takes either holds JSON, and not a file's name.
inline bool is_json_text(std::string_view source) {
  return trimmed(source).starts_with('{') && trimmed(source).ends_with('}');
}

Layer load_layer(const PlaceOptions::Layer& source);

}  // namespace isoglyph::placing
