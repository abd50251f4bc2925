#pragma once

#include "base/text.hpp"
#include "isoglyph/place.hpp"
#include "place/features.hpp"

namespace isoglyph::placing {

inline constexpr std::size_t kMaxGeoJsonBytes = std::size_t{256} << 20U;

Layer read_geojson(const SourceText& source);

Layer load_layer(const PlaceOptions::Layer& source, const Host& host);

}  // namespace isoglyph::placing
