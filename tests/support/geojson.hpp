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
nlohmann::json square_of(nlohmann::json properties, double x, double y, double half);
nlohmann::json rectangle_of(nlohmann::json properties, double left, double top, double right,
                            double bottom);
/// Of a list, or of one.
std::string collection_of(const nlohmann::json& features);

/// Towns of every rank, meandering rivers and a patchwork of lands, on 640 x 480 pixels.
nlohmann::json crowded_features(unsigned seed, int towns);

/// In pixels, on 640 x 480.
PlacedMap place_features(const nlohmann::json& features, PlaceOptions options = {},
                         Scene scene = {});

/// For each label, the middles of the pixels that it changes when it is drawn alone.
std::vector<std::vector<Vec2>> ink_of(std::vector<Label> labels, bool with_halos);

/// The pixels of the letters alone, with no halo and no leader.
std::vector<Vec2> letters_ink(Label label);

double nearest(const std::vector<Vec2>& ink, Vec2 point);
/// With y down, so its `bottom` is the upper side.
Bounds<Design> box_round(const std::vector<Vec2>& ink);
bool encloses(const std::vector<Vec2>& ring, Vec2 p);

std::vector<std::string> texts_of(const PlacedMap& map);
/// The first label of the feature that has this name. It throws if there is none.
const Label& label_of(const PlacedMap& map, const std::string& name);

/// Fails the test if two labels ink one pixel, or one inks a pixel off the map.
void expect_apart(const Scene& scene);

}  // namespace isoglyph::test
