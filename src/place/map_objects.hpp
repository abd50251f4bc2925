#pragma once

#include "isoglyph/place.hpp"
#include "place/kinds.hpp"

namespace isoglyph::placing {

using Dropped = PlacedMap::Dropped;

inline constexpr std::size_t kMaxNameBytes = 1000;

/// A town, river, country or other thing to label, with the settings for its label. It may be
/// merged from several GeoJSON features. An object with no name is still drawn, and is still an
/// obstacle.
struct MapObject {
  std::string layer;
  std::string name;
  std::string id{};  ///< See feature_ids.hpp.
  Kind kind = Kind::town;
  /// Only one of `point`, `lines` and `areas` is used, as `geometry()` says.
  Vec2 point{};
  std::vector<Polyline> lines{};
  std::vector<Area> areas{};
  double share_on_map = 1;  ///< The share of the areas that is left after clipping.

  /// The ids of the islands that were merged into this object.
  std::vector<std::string> merged_ids{};
  std::string short_name{};
  Overrides overrides{};
  Importance importance{};
  std::string default_style{};  ///< The name of the style for the object's kind and rank.
  double priority = 0;
  /// As `priority`, but with ties broken by rank. A name may hide a dot of lower symbol priority.
  double symbol_priority = 0;
  double symbol_radius = 0;
  double size_factor = 1;   ///< Multiplies the style's size, to show the object's rank.
  double width_pixels = 0;  ///< Of a line. 0 is a hairline.
  /// How far other names should move so that this name is on the map at all. Comments call a
  /// `great` town a major town.
  enum class Standing : std::uint8_t { minor, notable, great };
  Standing standing = Standing::minor;

  [[nodiscard]] Geometry geometry() const { return geometry_of(kind); }
  [[nodiscard]] bool is_great_city() const {
    return geometry() == Geometry::point && importance.population.value_or(0) >= 1e6;
  }
  /// Only a ranked object's dot may be hidden by a more important label.
  [[nodiscard]] bool is_ranked() const { return overrides.priority || importance.is_known(); }
};

/// The feature's short name, if it has one that is shorter than the object's name.
std::string short_name_of(const Feature& feature, const MapObject& object);
/// The numbers that a road's shields show: one, or several as in "E12;45".
std::vector<std::string> shield_numbers_of(const Feature& feature, const Shield& shield);
/// A message for a layer in which no feature has a name in `property`. With `has_flag`, it
/// offers --name.
std::string describe_missing_name(const Layer& layer, const std::string& property, bool is_there,
                                  bool has_flag);

/// Turns projected features into objects. Lines of the same name merge into one object, and so do
/// areas of the same name that touch, and the neighbouring islands of one land.
std::vector<MapObject> collect_objects(std::vector<Layer> layers, const Rules& rules,
                                       const PlaceOptions& options, double zoom,
                                       std::vector<Dropped>& dropped);

}  // namespace isoglyph::placing
