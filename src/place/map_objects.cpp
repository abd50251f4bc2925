#include "place/map_objects.hpp"

#include <map>
#include <set>

#include <fmt/ranges.h>

#include "place/feature_ids.hpp"
#include "place/islands.hpp"
#include "place/properties.hpp"
#include "place/ranking.hpp"

namespace isoglyph::placing {
namespace {

/// Makes objects of one layer's features.
class ObjectCollector {
 public:
  explicit ObjectCollector(std::vector<MapObject>& objects) : objects_(&objects) {}

  /// Returns whether any part of the feature is on the map.
  bool add(MapObject object, Feature& feature) {
    if (object.geometry() == Geometry::point) {
      for (std::size_t i = 0; i < feature.points.size(); ++i) {
        object.point = feature.points[i];
        object.id = make_id(object.layer, object.name, feature.anchors[i]);
        objects_->push_back(object);
      }
      return !feature.points.empty();
    }
    if (object.geometry() == Geometry::line) {
      object.lines = std::move(feature.lines);
    } else {
      object.areas = std::move(feature.areas);
      double size = 0;
      for (const Area& area : object.areas) size += std::abs(signed_area(area.front()));
      object.share_on_map = feature.whole_area > 0 ? size / feature.whole_area : 1;
    }
    if (object.lines.empty() && object.areas.empty()) return false;
    if (object.name.empty() || !merge(object, feature)) objects_->push_back(std::move(object));
    return true;
  }

 private:
  /// An object, with what a further piece must agree with.
  struct Whole {
    std::size_t number = 0;
    Box box;
    const Feature* first = nullptr;
  };

  /// Lines of one name are one object wherever they are, and areas if they touch. Two counties may
  /// share a name and a border, so lands must agree in all their properties too.
  bool merge(MapObject& piece, const Feature& feature) {
    constexpr std::size_t kMaxLookedAt = 64;
    auto& others = by_name_[{piece.name, piece.geometry(), piece.kind == Kind::shield}];
    const Box box = bounds_around(piece.areas).grown(1);
    for (auto& [number, other_box, first] :
         std::span(others).last(std::min(others.size(), kMaxLookedAt))) {
      if (piece.lines.empty() && !overlap(box, other_box)) continue;
      if (piece.kind == Kind::land &&
          (first->id != feature.id || first->properties != feature.properties))
        continue;
      MapObject& whole = (*objects_)[number];
      other_box.include(box);
      if (whole.importance < piece.importance)
        std::tie(whole.importance, whole.overrides) = std::tie(piece.importance, piece.overrides);
      whole.share_on_map = std::max(whole.share_on_map, piece.share_on_map);
      std::ranges::move(piece.lines, std::back_inserter(whole.lines));
      std::ranges::move(piece.areas, std::back_inserter(whole.areas));
      return true;
    }
    // Only an area's feature is sure to outlive the collector.
    others.push_back({objects_->size(), box, piece.areas.empty() ? nullptr : &feature});
    return false;
  }

  std::vector<MapObject>* objects_;
  std::map<std::tuple<std::string, Geometry, bool>, std::vector<Whole>> by_name_;
};

/// What was seen of a layer's names.
struct Naming {
  std::optional<std::string> property;  ///< The first property in which a name was looked for.
  bool has_property = false;
  bool has_name = false;
};

/// A name that cannot be used is reported, and its feature has none.
MapObject object_of(const Layer& layer, const Feature& feature, std::span<const std::string> keys,
                    Naming& naming, std::vector<Dropped>& dropped) {
  MapObject object{layer.name, text_in(feature.properties, keys)};
  const std::optional<Vec2> anchor =
      feature.anchors.empty() ? std::nullopt : std::optional(feature.anchors.back());
  const auto refuse = [&](const std::string& name, const std::string& why) {
    dropped.push_back({layer.name, on_one_line(name, 40), make_id(layer.name, "", anchor),
                       Dropped::Cause::bad_name, why});
  };
  for (const std::string& key : keys) {
    naming.property = naming.property.value_or(key);
    if (!feature.properties.contains(key)) continue;
    naming.has_property = true;
    if (object.name.empty() && feature.properties[key].is_structured())
      refuse(feature.properties[key].dump(), "its name is not a text or a number");
  }
  naming.has_name = naming.has_name || !object.name.empty();
  if (object.name.size() > kMaxNameBytes)
    refuse(std::exchange(object.name, ""),
           fmt::format("its name is over the limit of {} bytes", kMaxNameBytes));
  object.id = make_id(layer.name, object.name, anchor);
  return object;
}

void collect_shields(const MapObject& road, const Feature& feature, ObjectCollector& collector) {
  const std::optional<Shield>& shield = road.overrides.shield;
  if (!shield || road.geometry() != Geometry::line || feature.lines.empty()) return;
  for (const std::string& number : shield_numbers_of(feature, *shield)) {
    Feature copy{.lines = feature.lines};
    collector.add({.layer = road.layer,
                   .name = number,
                   .id = make_id(road.layer, "shield " + number, feature.anchors.back()),
                   .kind = Kind::shield,
                   .overrides = {.repeat_pixels = road.overrides.repeat_pixels, .shield = shield},
                   .importance = road.importance},
                  copy);
  }
}

Naming collect_layer(Layer& layer, const Rules& rules, const std::string& name_property,
                     double zoom, ObjectCollector collector, std::vector<Dropped>& dropped) {
  Naming naming;
  std::set<std::string> shown_lines;
  std::vector<std::pair<Dropped, bool>> left_out;
  for (Feature& feature : layer.features) {
    for (const Geometry geometry : geometries_of(feature)) {
      Overrides overrides = overrides_for(rules, layer, feature, geometry);
      settle_at_zoom(zoom, overrides);
      if (overrides.skip) continue;
      MapObject object =
          object_of(layer, feature, overrides.name_properties.value_or(std::vector{name_property}),
                    naming, dropped);
      object.kind = overrides.kind ? *overrides.kind : guess_kind(layer, feature, geometry);
      object.importance = importance_of(feature, overrides.rank_property);
      object.overrides = std::move(overrides);
      object.short_name = short_name_of(feature, object);
      collect_shields(object, feature, collector);
      // A layer that has only icons or shields lacks nothing.
      if (object.overrides.shield || !object.overrides.icon.empty())
        naming.has_property = naming.has_name = true;
      Dropped report{layer.name, object.name, object.id, Dropped::Cause::not_on_map,
                     feature.given_geometry ? "it is outside the map" : "it has no geometry"};
      if (collector.add(std::move(object), feature)) {
        if (geometry == Geometry::line) shown_lines.insert(report.name);
      } else if (!report.name.empty()) {
        left_out.emplace_back(std::move(report),
                              geometry == Geometry::line || !feature.given_geometry);
      }
    }
  }
  for (auto& [one, may_be_piece] : left_out) {
    if (!may_be_piece || shown_lines.insert(one.name).second) dropped.push_back(std::move(one));
  }
  return naming;
}

}  // namespace

std::string short_name_of(const Feature& feature, const MapObject& object) {
  const auto& keys = object.overrides.short_name_properties;
  const std::string name = keys ? text_in(feature.properties, *keys) : guess_short_name(feature);
  return name.size() < object.name.size() ? name : "";
}

std::vector<std::string> shield_numbers_of(const Feature& feature, const Shield& shield) {
  constexpr std::size_t kMaxShieldBytes = 40;
  // Each number gets a copy of the road.
  constexpr std::size_t kMaxShieldsOnRoad = 16;
  const std::string all = text_in(feature.properties, shield.properties);
  std::vector<std::string> numbers;
  for (const std::string_view part : split(all, ';')) {
    const std::string_view number = trimmed(part);
    if (!number.empty() && number.size() <= kMaxShieldBytes) numbers.emplace_back(number);
    if (numbers.size() == kMaxShieldsOnRoad) break;
  }
  return numbers;
}

std::string describe_missing_name(const Layer& layer, const std::string& property, bool is_there,
                                  bool has_flag) {
  const std::vector<std::string_view> known = properties_of(layer);
  const std::string problem = fmt::format("{}: no feature has {} \"{}\"", layer.file,
                                          is_there ? "a value for" : "the property", property);
  if (known.empty()) return problem + ", or any other";
  return fmt::format("{}; the properties there are {}. Choose one with {}\"name\" in a rule",
                     problem, on_one_line(fmt::format("{}", fmt::join(known, ", ")), 2000),
                     has_flag ? "--name, or with " : "");
}

std::vector<MapObject> collect_objects(std::vector<Layer> layers, const Rules& rules,
                                       const PlaceOptions& options, double zoom,
                                       std::vector<Dropped>& dropped) {
  std::vector<MapObject> objects;
  std::vector<std::string> problems;
  bool has_any = false;
  for (Layer& layer : layers) {
    if (options.on_warning) check_importance(layer, options.on_warning);
    const Naming naming =
        collect_layer(layer, rules, options.name_property.empty() ? "name" : options.name_property,
                      zoom, ObjectCollector(objects), dropped);
    has_any = has_any || naming.has_property;
    if (naming.property && !naming.has_name)
      problems.push_back(describe_missing_name(layer, *naming.property, naming.has_property, true));
  }
  if (!has_any && !problems.empty()) fail("{}", fmt::join(problems, "\n"));
  if (options.on_warning) std::ranges::for_each(problems, options.on_warning);
  merge_islands(objects);
  rank_objects(objects);
  return objects;
}

}  // namespace isoglyph::placing
