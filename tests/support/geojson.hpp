#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "geometry/point.hpp"
#include "isoglyph/isoglyph.hpp"

namespace isoglyph::test {

/// A text stands for `{"name": text}`.
nlohmann::json feature_of(nlohmann::json properties, const char* type, nlohmann::json coordinates);
nlohmann::json point_of(nlohmann::json properties, double x, double y);
nlohmann::json coordinates_of(const std::vector<Vec2>& line);
nlohmann::json area_of(nlohmann::json properties, const std::vector<Vec2>& ring);
/// Of a list, or of one.
std::string collection_of(const nlohmann::json& features);

/// Towns of every rank, meandering rivers and a patchwork of lands, on 640 x 480 pixels.
nlohmann::json crowded_features(unsigned seed, int towns);

/// In pixels, on 640 x 480.
PlacedMap place_features(const nlohmann::json& features, PlaceOptions options = {},
                         Scene scene = {});

/// For each label, the middles of the pixels that it changes when it is drawn alone.
std::vector<std::vector<Vec2>> ink_of(std::vector<Label> labels, bool with_halos);

/// Fails the test if two labels ink one pixel, or one inks a pixel off the map.
void expect_apart(const Scene& scene);

}  // namespace isoglyph::test
