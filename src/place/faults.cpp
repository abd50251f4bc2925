#include "place/faults.hpp"

#include <unordered_map>

#include "base/parallel.hpp"
#include "place/feature_ids.hpp"
#include "place/islands.hpp"
#include "place/label_measurer.hpp"

namespace isoglyph::placing {
namespace {

using FaultKind = PlacedMap::Fault::Kind;

/// A coast cuts a name if the name has more than this share on each side.
constexpr double kCutShare = 0.25;

std::optional<FaultKind> fault_of(const MapObject& object, std::uint32_t number, const Label& label,
                                  const LandGrid& lands, LabelMeasurer& measurer) {
  const bool is_town = object.geometry() == Geometry::point;
  const bool is_terrain = object.kind == Kind::terrain || object.kind == Kind::park;
  if ((!label.leader.empty() && !is_town) ||
      (!is_town && !is_terrain && object.kind != Kind::land) || (lands.is_empty() && !is_terrain))
    return std::nullopt;
  Label letters = label;
  letters.leader.clear();
  const std::vector<OrientedBox> boxes = measurer.boxes_of(letters);
  if (boxes.empty()) return std::nullopt;
  if (is_town) {
    const GroundShares shares = lands.shares_of(boxes, lands.home_of(object.point));
    if (shares.in_other_land > 0.5) return FaultKind::town_abroad;
    if (std::min(shares.at_sea, 1 - shares.at_sea) > kCutShare) return FaultKind::town_across_coast;
    return std::nullopt;
  }
  const AreaMask mask(object.kind == Kind::terrain
                          ? joined_if_scattered(object.areas, lands.width_pixels())
                          : object.areas);
  const GroundShares shares = lands.shares_of(boxes, is_terrain ? kNone : number, &mask);
  if (is_terrain && shares.own_along_middle < 0.5) return FaultKind::terrain_off_feature;
  if (!is_terrain && shares.in_other_land > 0.5) return FaultKind::land_in_neighbour;
  return std::nullopt;
}

}  // namespace

std::vector<PlacedMap::Fault> find_faults(std::span<const MapObject> objects, const LandGrid& lands,
                                          std::span<const Label* const> labels, const Host& host) {
  std::unordered_map<std::string_view, const Label*> by_feature;
  std::set<std::string> stored;
  for (const Label* label : labels) stored.insert(label->feature);
  const std::map<std::string, std::string> ids = current_ids(stored, objects);
  for (const Label* label : labels) {
    if (const auto id = ids.find(label->feature); id != ids.end())
      by_feature.emplace(id->second, label);
  }
  std::vector<std::optional<FaultKind>> kinds(objects.size());
  run_workers(objects.size(), [&](WorkQueue& queue) {
    LabelMeasurer measurer(host);
    while (const std::optional<std::size_t> i = queue.next()) {
      const MapObject& object = objects[*i];
      if (const auto found = by_feature.find(object.id); found != by_feature.end()) {
        measurer.clear_cache();
        kinds[*i] =
            fault_of(object, static_cast<std::uint32_t>(*i), *found->second, lands, measurer);
      } else if (object.is_great_city() && !object.name.empty()) {
        kinds[*i] = FaultKind::million_city_left_out;
      }
    }
  });
  std::vector<PlacedMap::Fault> faults;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    if (const std::optional<FaultKind>& kind = kinds[i]) faults.push_back({*kind, objects[i].id});
  }
  return faults;
}

}  // namespace isoglyph::placing
