#include "place/kinds.hpp"

namespace isoglyph::placing {
namespace {

struct Hint {
  Kind kind;
  std::string_view words;
};

/// The first that has one of the words wins.
constexpr auto kHints = std::to_array<Hint>(
    {{Kind::town, "region alt state province provincial county 1 2"},
     {Kind::capital, "capital"},
     {Kind::river, "river stream canal creek waterway"},
     {Kind::road,
      "road street highway motorway route path trail track rail railway railroad border boundary "
      "boundaries"},
     {Kind::water,
      "sea ocean marine lake water bay gulf strait sound channel lagoon reservoir river fjord"},
     {Kind::land, "country countries state province kingdom nation county counties land island"},
     {Kind::terrain,
      "region range mtn mountain hill desert forest wood plain plateau valley swamp marsh park "
      "terrain pen peninsula"}});

bool is_one_of(std::string_view word, std::string_view words) {
  return std::ranges::count(split(words, ' '), word) > 0;
}

std::optional<Kind> kind_named_by(std::string_view text, Geometry geometry) {
  std::string plain = to_lower(text);
  std::ranges::replace_if(
      plain, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, ' ');
  for (const Hint& hint : kHints) {
    if (geometry_of(hint.kind) != geometry) continue;
    for (const std::string_view word : split(plain, ' ')) {
      if (is_one_of(word, hint.words) ||
          (word.ends_with('s') && is_one_of(word.substr(0, word.size() - 1), hint.words)))
        return hint.kind;
    }
  }
  return std::nullopt;
}

/// Tables that come from shapefiles often have their keys in capitals.
const std::string* find_key(const Feature& feature, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    for (const auto& [key, value] : feature.properties.get_ref<const nlohmann::json::object_t&>()) {
      if (key.size() == name.size() && !value.is_null() && to_lower(key) == name) return &key;
    }
  }
  return nullptr;
}

std::optional<double> negated_rank_of_class(const Feature& feature) {
  constexpr std::array kClasses{"city", "town", "village", "hamlet"};
  const std::string* key = find_key(feature, {"place", "kind", "class", "type"});
  if (key == nullptr || !feature.properties[*key].is_string()) return std::nullopt;
  const auto found =
      std::ranges::find(kClasses, to_lower(feature.properties[*key].get<std::string>()));
  return found == kClasses.end() ? std::nullopt
                                 : std::optional(static_cast<double>(kClasses.begin() - found));
}

}  // namespace

Kind guess_kind(const Layer& layer, const Feature& feature, Geometry geometry) {
  const std::string* capital = find_key(feature, {"capital"});
  if (geometry == Geometry::point && capital != nullptr &&
      (feature.properties[*capital] == true || feature.properties[*capital] == "yes"))
    return Kind::capital;
  if (geometry == Geometry::line && find_key(feature, {"highway", "railway"}) != nullptr)
    return Kind::road;
  const std::string* key = find_key(feature, {"kind", "featurecla", "class", "natural", "type"});
  std::optional<Kind> kind;
  if (key != nullptr && feature.properties[*key].is_string())
    kind = kind_named_by(feature.properties[*key].get<std::string>(), geometry);
  if (!kind && geometry != Geometry::point) kind = kind_named_by(layer.name, geometry);
  return kind.value_or(
      std::array{Kind::town, Kind::river, Kind::land}.at(static_cast<std::size_t>(geometry)));
}

Importance importance_of(const Feature& feature, const std::optional<std::string>& rank_property) {
  const auto number = [&](const std::string* key) {
    return key != nullptr ? number_in(feature.properties, *key) : std::nullopt;
  };
  const std::optional<double> rank = number(
      rank_property ? &*rank_property : find_key(feature, {"rank", "scalerank", "labelrank"}));
  return {rank ? std::optional(-*rank) : negated_rank_of_class(feature),
          number(find_key(feature, {"population", "pop_max", "pop"}))};
}

}  // namespace isoglyph::placing
