#pragma once

#include "isoglyph/place.hpp"
#include "place/kinds.hpp"

namespace isoglyph::placing {

using Dropped = PlacedMap::Dropped;

inline constexpr std::size_t kMaxNameBytes = 1000;

/// A thing on the map, with all that the rules and the defaults say of its label. One that has no
/// name is still drawn, and kept clear.
struct Subject {
  std::string layer;
  std::string name;
  std::string id{};  ///< See feature_ids.hpp.
  Kind kind = Kind::town;
  /// One of these three.
  Vec2 point{};
  std::vector<Line> lines{};
  std::vector<Area> areas{};
  double share_on_map = 1;  ///< Of the areas.

  Ruling ruling{};
  Importance importance{};
  std::string usual_style{};  ///< That of its kind and rank.
  double priority = 0;
  double symbol_radius = 0;
  double size_factor = 1;  ///< On its style's size, for its rank.

  [[nodiscard]] Geometry geometry() const { return geometry_of(kind); }
  /// Only then may its dot give way to a greater name.
  [[nodiscard]] bool is_ranked() const { return ruling.priority || importance.is_known(); }
};

/// The layers have been projected. The pieces of one name become one subject.
std::vector<Subject> find_subjects(std::vector<Layer> layers, const Rules& rules,
                                   const PlaceOptions& options, std::vector<Dropped>& dropped);

}  // namespace isoglyph::placing
