#pragma once

#include <memory>

#include "live/looks.hpp"

// What a live map keeps of its features, in the world's coordinates. In this folder:
//
// - A "town" is any point feature, and a "shape" is a line or an area.
// - A "course" is one candidate position for a shape's name.
// - A "look" is the style and the settings that the rules give to a feature.
// - A "level" is a zoom level, as world.hpp defines it.

namespace isoglyph::live {

struct StoredFeature;

/// What towns, lines and areas have in common.
struct Named {
  const StoredFeature* feature = nullptr;
  const Look* look = nullptr;
  std::string name;
  Rank rank;
  ZoomRange zooms;
};

/// A town's name on one line, or on two.
struct TownForm {
  std::string text;
  Box ink_em;  ///< The box round the letters, when they are centred on the origin.
  double cost = 0;
};

/// Any point.
struct Town : Named {
  Vec2 at{};
  /// Measured when they are first needed. A name that draws nothing has an empty list.
  mutable std::unique_ptr<const std::vector<TownForm>> forms{};
};

/// Stays the same while the town's name and look do.
inline std::uint64_t identity_of(const Town& town) {
  return mixed(mixed(town.rank.hash, town.name), town.look->hash);
}

/// A short part of a line. Pieces of the same `group` are joined wherever they meet.
struct LinePiece : Named {
  std::uint64_t group = 0;
  std::string short_name{};
  Polyline points{};
  Extent extent{};
};

/// One candidate position for the name of a line or an area.
struct Course {
  LiveLabel label;
  double cost = 0;
};

/// A feature's polygons, or those of several features that have one name and touch.
struct NamedArea : Named {
  std::uint64_t group = 0;
  std::string short_name{};
  std::vector<placing::Area> areas{};
  Extent extent{};
  double side = 0;  ///< The side of a square that has the same area as the polygons.
  /// Found when they are first needed. They serve every zoom.
  mutable std::optional<std::vector<Course>> courses{};
};

struct StoredFeature {
  struct Shapes {
    std::vector<LinePiece> lines;
    std::optional<NamedArea> area;
  };

  const std::string* layer = nullptr;
  const std::string* id = nullptr;
  std::vector<Town> towns{};
  std::unique_ptr<Shapes> shapes{};
  std::uint64_t serial = 0;  ///< Features are numbered as they are put.
  bool is_pinned = false;
  /// A pinned point takes no part in placement, so moving it costs nothing. The exception is a
  /// point that was shown when it was pinned. It stays in the tree until it is changed, so that the
  /// names round it do not move.
  bool has_towns_in_tree = false;
};

/// A label for a town, a line or an area, with no text or position yet.
inline LiveLabel label_of(const Named& named) {
  return {.layer = *named.feature->layer,
          .id = *named.feature->id,
          .name = named.name,
          .look = named.look->number,
          .zooms = named.zooms};
}

/// How many characters a name has.
inline double character_count(std::string_view name) {
  return static_cast<double>(std::ranges::count_if(
      name, [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }));
}

}  // namespace isoglyph::live
