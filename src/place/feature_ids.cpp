#include "place/feature_ids.hpp"

namespace isoglyph::placing {
namespace {

/// The id without the number of its repeat.
std::string_view base_of(std::string_view id) { return id.substr(0, id.find('#', id.rfind('@'))); }

/// Three variants of the id, each with one of its parts left out.
std::array<std::string, 3> partial_ids(std::string_view id) {
  const std::size_t at = std::min(id.rfind('@'), id.size());
  const std::size_t slash = std::min(id.find('/'), at);
  return {fmt::format("{}/{}", id.substr(0, slash), id.substr(at)), std::string(id.substr(slash)),
          fmt::format("{}@", id.substr(0, at))};
}

}  // namespace

std::string make_id(std::string_view layer, std::string_view name, std::optional<Vec2> anchor) {
  return fmt::format("{}/{}@{}", layer, name,
                     anchor ? fmt::format("{:.8g},{:.8g}", anchor->x, anchor->y) : "");
}

std::string id_of_repeat(const std::string& id, std::size_t number) {
  return number == 0 ? id : fmt::format("{}#{}", id, number + 1);
}

std::map<std::string, std::string> current_ids(const std::set<std::string>& stored,
                                               std::span<const MapObject> objects) {
  if (stored.empty()) return {};
  std::set<std::string_view> bases;
  for (const std::string& id : stored) bases.insert(base_of(id));
  std::map<std::string_view, const MapObject*> known;
  std::multimap<std::string, const MapObject*> unclaimed;
  for (const MapObject& object : objects) {
    known.emplace(object.id, &object);
    for (const std::string& id : object.merged_ids) known.emplace(id, &object);
    if (bases.contains(object.id)) continue;
    for (std::string& key : partial_ids(object.id)) unclaimed.emplace(std::move(key), &object);
  }
  std::map<std::string, std::string> current;
  for (const std::string& id : stored) {
    const std::string_view base = base_of(id);
    if (const auto found = known.find(base); found != known.end()) {
      current.emplace(id, found->second->id + id.substr(base.size()));
      continue;
    }
    for (const std::string& key : partial_ids(base)) {
      if (unclaimed.count(key) == 1)
        current.emplace(id, unclaimed.find(key)->second->id + id.substr(base.size()));
    }
  }
  return current;
}

}  // namespace isoglyph::placing
