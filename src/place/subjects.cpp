#include "place/subjects.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "place/standing.hpp"

namespace isoglyph::placing {
namespace {

/// On one line, with single spaces. Empty if it has none.
std::string name_in(const nlohmann::json& properties, std::span<const std::string> keys) {
  for (const std::string& key : keys) {
    const auto found = properties.find(key);
    if (found == properties.end()) continue;
    if (found->is_number_float()) return fmt::format("{}", found->get<double>());
    if (found->is_number()) return found->dump();
    if (!found->is_string()) continue;
    const std::string text = on_one_line(found->get<std::string>());
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    if (!words.empty()) return fmt::format("{}", fmt::join(words, " "));
  }
  return "";
}

std::string describe_missing_name(const Layer& layer, const std::string& property) {
  const std::vector<std::string_view> known = properties_of(layer);
  if (known.empty())
    return fmt::format("{}: no feature has the property \"{}\", or any other", layer.file,
                       property);
  return fmt::format(
      "{}: no feature has the property \"{}\"; the properties there are {}. Choose one with "
      "--name, or with \"name\" in a rule",
      layer.file, property, on_one_line(fmt::format("{}", fmt::join(known, ", ")), 2000));
}

Box box_round(const std::vector<Area>& areas) {
  Box box;
  for (const Area& area : areas) box.include(bounds_of(area.front()));
  return box;
}

/// Makes subjects of one layer's features.
class Gatherer {
 public:
  Gatherer(std::vector<Subject>& subjects, std::map<std::string, int>& ids)
      : subjects_(&subjects), ids_(&ids) {}

  /// Returns whether any of it is on the map.
  bool add(Subject subject, Feature& feature) {
    if (subject.geometry() == Geometry::point) {
      // A point off the map uses up a number too, so that ids do not change with the bounds.
      if (feature.points.empty()) next_id(subject);
      for (const Vec2 point : feature.points) push(subject).point = point;
      return !feature.points.empty();
    }
    if (subject.geometry() == Geometry::line) {
      subject.lines = std::move(feature.lines);
    } else {
      subject.areas = std::move(feature.areas);
      double size = 0;
      for (const Area& area : subject.areas) size += std::abs(signed_area(area.front()));
      subject.share_on_map = feature.whole_area > 0 ? size / feature.whole_area : 1;
    }
    if (subject.lines.empty() && subject.areas.empty()) return false;
    if (subject.name.empty() || !merge(subject)) push(std::move(subject));
    return true;
  }

 private:
  std::string next_id(const Subject& subject) {
    std::string id = fmt::format("{}/{}", subject.layer, subject.name);
    while (++(*ids_)[id] > 1) id = fmt::format("{}#{}", id, (*ids_)[id]);
    return id;
  }

  Subject& push(Subject subject) {
    subject.id = next_id(subject);
    return subjects_->emplace_back(std::move(subject));
  }

  /// Lines of one name are one subject wherever they are, and areas if they touch.
  bool merge(Subject& piece) {
    constexpr std::size_t kMostLookedAt = 64;
    auto& others = by_name_[{piece.name, piece.geometry()}];
    const Box box = box_round(piece.areas).grown(1);
    for (auto& [number, other_box] :
         std::span(others).last(std::min(others.size(), kMostLookedAt))) {
      if (piece.lines.empty() && !overlap(box, other_box)) continue;
      Subject& whole = (*subjects_)[number];
      other_box.include(box);
      if (whole.importance < piece.importance)
        std::tie(whole.importance, whole.ruling) = std::tie(piece.importance, piece.ruling);
      whole.share_on_map = std::max(whole.share_on_map, piece.share_on_map);
      std::ranges::move(piece.lines, std::back_inserter(whole.lines));
      std::ranges::move(piece.areas, std::back_inserter(whole.areas));
      return true;
    }
    others.emplace_back(subjects_->size(), box);
    return false;
  }

  std::vector<Subject>* subjects_;
  std::map<std::string, int>* ids_;
  std::map<std::pair<std::string, Geometry>, std::vector<std::pair<std::size_t, Box>>> by_name_;
};

/// Those that it has on the map, or else the one under which it is reported.
std::vector<Geometry> geometries_of(const Feature& feature) {
  std::vector<Geometry> all;
  if (!feature.points.empty()) all.push_back(Geometry::point);
  if (!feature.lines.empty()) all.push_back(Geometry::line);
  if (!feature.areas.empty()) all.push_back(Geometry::area);
  if (all.empty()) all.push_back(feature.given_geometry.value_or(Geometry::point));
  return all;
}

/// Returns the name property that it looked for, if no feature has that.
std::optional<std::string> gather(Layer& layer, const Rules& rules,
                                  const std::string& name_property, Gatherer gatherer,
                                  std::vector<PlacedMap::Dropped>& dropped) {
  std::optional<std::string> missing;
  bool has_names = false;
  std::set<std::string> shown_lines;
  std::vector<std::pair<PlacedMap::Dropped, bool>> left_out;
  for (Feature& feature : layer.features) {
    for (const Geometry geometry : geometries_of(feature)) {
      Ruling ruling = ruling_for(rules, layer, feature, geometry);
      if (ruling.skip) continue;
      const std::vector keys =
          ruling.name_properties.empty() ? std::vector{name_property} : ruling.name_properties;
      missing = keys.front();
      for (const std::string& key : keys) has_names = has_names || feature.properties.contains(key);
      Subject subject{layer.name, name_in(feature.properties, keys)};
      if (subject.name.size() > kMaxNameBytes) {
        dropped.push_back({layer.name, on_one_line(std::exchange(subject.name, ""), 40),
                           fmt::format("its name is over the limit of {} bytes", kMaxNameBytes)});
      }
      subject.kind = ruling.kind ? *ruling.kind : guess_kind(layer, feature, geometry);
      subject.importance = importance_of(feature, ruling.rank_property);
      subject.ruling = std::move(ruling);
      const std::string name = subject.name;
      const bool is_shown = gatherer.add(std::move(subject), feature);
      const bool is_piece = geometry == Geometry::line || !feature.given_geometry;
      if (is_shown && geometry == Geometry::line) shown_lines.insert(name);
      if (!is_shown && !name.empty())
        left_out.push_back(
            {{layer.name, name,
              feature.given_geometry ? "it is outside the map" : "it has no geometry"},
             is_piece});
    }
  }
  for (auto& [one, is_piece] : left_out) {
    if (!is_piece || shown_lines.insert(one.name).second) dropped.push_back(std::move(one));
  }
  return has_names ? std::nullopt : missing;
}

}  // namespace

std::vector<Subject> find_subjects(std::vector<Layer> layers, const Rules& rules,
                                   const PlaceOptions& options,
                                   std::vector<PlacedMap::Dropped>& dropped) {
  std::vector<Subject> subjects;
  std::map<std::string, int> ids;
  std::vector<std::string> problems;
  for (Layer& layer : layers) {
    if (const auto missing =
            gather(layer, rules, options.name_property.empty() ? "name" : options.name_property,
                   {subjects, ids}, dropped))
      problems.push_back(describe_missing_name(layer, *missing));
  }
  if (problems.size() == layers.size()) fail("{}", fmt::join(problems, "\n"));
  if (options.on_warning) std::ranges::for_each(problems, options.on_warning);
  settle_standing(subjects);
  return subjects;
}

}  // namespace isoglyph::placing
