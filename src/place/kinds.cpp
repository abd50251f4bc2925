#include "place/kinds.hpp"

#include <set>

#include "place/properties.hpp"

namespace isoglyph::placing {
namespace {

struct Hint {
  Kind kind;
  std::string_view words;
};

/// The first entry that has one of a text's words gives the kind.
constexpr auto kHints = std::to_array<Hint>(
    {{Kind::town, "region alt state province provincial county 1 2"},
     {Kind::capital, "capital"},
     {Kind::river, "river stream canal creek waterway"},
     {Kind::street, "street avenue"},
     {Kind::road,
      "road highway motorway route path trail track rail railway railroad border boundary "
      "boundaries"},
     {Kind::water,
      "sea ocean marine lake water bay gulf strait sound channel lagoon reservoir river fjord"},
     {Kind::land, "country countries state province kingdom nation county counties land island"},
     {Kind::park, "park garden cemetery"},
     {Kind::terrain,
      "region range mtn mountain hill desert forest wood plain plateau valley swamp marsh "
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

/// OpenStreetMap's classes of the streets in a town, from the greatest down.
constexpr std::array<std::string_view, 8> kStreetClasses{
    "primary",     "secondary",     "tertiary",   "unclassified",
    "residential", "living_street", "pedestrian", "service"};

std::optional<std::size_t> street_class_of(const Feature& feature) {
  const std::string* key = find_key(feature, {"highway"});
  if (key == nullptr) return std::nullopt;
  const std::string name = text_in(feature.properties, {key, 1});
  const auto found = std::ranges::find_if(
      kStreetClasses, [&](std::string_view known) { return name.starts_with(known); });
  if (found == kStreetClasses.end()) return std::nullopt;
  return static_cast<std::size_t>(found - kStreetClasses.begin());
}

const std::string* rank_key_of(const Feature& feature) {
  return find_key(feature, {"rank", "scalerank", "labelrank"});
}
const std::string* population_key_of(const Feature& feature) {
  return find_key(feature, {"population", "pop_max", "pop"});
}

std::optional<double> negated_rank_of_class(const Feature& feature) {
  if (const std::optional<std::size_t> street = street_class_of(feature))
    return -static_cast<double>(*street);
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
    return street_class_of(feature) ? Kind::street : Kind::road;
  const std::string* key =
      find_key(feature, {"kind", "featurecla", "class", "natural", "leisure", "type"});
  std::optional<Kind> kind;
  if (key != nullptr && feature.properties[*key].is_string())
    kind = kind_named_by(feature.properties[*key].get<std::string>(), geometry);
  if (!kind && geometry != Geometry::point) kind = kind_named_by(layer.name, geometry);
  return kind.value_or(
      std::array{Kind::town, Kind::river, Kind::land}.at(static_cast<std::size_t>(geometry)));
}

Importance importance_of(const Feature& feature, const std::optional<std::string>& rank_property) {
  const std::string* rank_key = rank_property ? &*rank_property : rank_key_of(feature);
  const std::string* people_key = population_key_of(feature);
  const std::optional<double> rank =
      rank_key != nullptr ? number_in(feature.properties, *rank_key) : std::nullopt;
  return {rank ? std::optional(-*rank) : negated_rank_of_class(feature),
          people_key != nullptr ? count_in(feature.properties, *people_key) : std::nullopt, !rank};
}

void check_importance(const Layer& layer, const OnWarning& on_warning) {
  std::set<std::string> keys;
  for (const Feature& feature : layer.features) {
    for (const std::string* key : {rank_key_of(feature), population_key_of(feature)}) {
      if (key != nullptr && !feature.properties[*key].is_number()) keys.insert(*key);
    }
  }
  for (const std::string& key : keys) {
    if (const std::string problem = describe_bad_numbers(layer, key); !problem.empty())
      on_warning(problem);
  }
}

std::string guess_short_name(const Feature& feature) {
  const std::string* key =
      find_key(feature, {"short_name", "name_short", "abbreviation", "abbrev", "abbr", "postal"});
  return key != nullptr ? text_in(feature.properties, {key, 1}) : "";
}

}  // namespace isoglyph::placing
