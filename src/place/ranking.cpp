#include "place/ranking.hpp"

#include <map>

#include "geometry/track.hpp"

namespace isoglyph::placing {
namespace {

using Standing = MapObject::Standing;

constexpr double kLongLinePixels = 300;
/// A city of a million people comes before every river and range, whatever its rank.
constexpr double kGreatCityPriority = 76;
/// Such a city's dot gives way only to the most important lands and capitals.
constexpr double kGreatCityDotPriority = 91;
constexpr double kNotablePopulation = 4e5;
/// The widths of the most and the least important streets.
constexpr double kWideStreetPixels = 15;
constexpr double kNarrowStreetPixels = 11;
/// On a small scale, streets are narrowed until they cover no more of their extent than this.
constexpr double kMaxPavedShare = 0.3;

struct Tier {
  const char* style;
  double min_priority, max_priority;
  double symbol_radius = 0;
  Standing standing = Standing::minor;
};

constexpr Tier kCapital{"capital", 72, 98, 3.6, Standing::great};
constexpr Tier kMetropolis{"metropolis", 80, 90, 3.4, Standing::great};
constexpr Tier kCity{"city", 60, 70, 2.7, Standing::notable};
constexpr Tier kTown{"town", 30, 45, 2.1};
constexpr Tier kVillage{"village", 10, 30, 1.7};
/// From Kind::river on.
constexpr auto kOtherTiers = std::to_array<Tier>({{"river", 32, 70},
                                                  {"road", 25, 45},
                                                  {"street", 46, 58},
                                                  {"shield", 58, 68},
                                                  {"land", 82, 96},
                                                  {"water", 70, 90},
                                                  {"terrain", 45, 72},
                                                  {"park", 45, 60}});

/// `rank` is 0 for the largest town. A map with ten times the towns has three times the cities.
Tier tier_of_town(double rank, double count) {
  if (rank < std::min(0.5 * std::sqrt(count), 0.12 * count)) return kMetropolis;
  if (rank < std::min(3.5 * std::sqrt(count), 0.3 * count)) return kCity;
  return rank < 0.7 * count ? kTown : kVillage;
}

/// `share` is 0 for the most important object, and 1 for the least.
void apply_tier(MapObject& object, Tier tier, double share) {
  if (object.kind == Kind::capital) tier = kCapital;
  if (object.geometry() != Geometry::point)
    tier = kOtherTiers.at(static_cast<std::size_t>(object.kind) - 2);
  object.default_style = tier.style;
  // A short piece of even a major river gets a low priority.
  double length = object.lines.empty() ? kLongLinePixels : 0;
  for (const Polyline& line : object.lines) length += length_of(line);
  object.priority = object.overrides.priority.value_or(std::lerp(
      tier.min_priority, tier.max_priority, (1 - share) * std::min(length / kLongLinePixels, 1.0)));
  object.symbol_radius = object.overrides.symbol_radius.value_or(tier.symbol_radius);
  object.standing = tier.standing;
  if (object.standing == Standing::minor && object.geometry() == Geometry::point &&
      object.importance.population.value_or(0) >= kNotablePopulation)
    object.standing = Standing::notable;
  if (object.is_great_city()) {
    object.standing = Standing::great;
    const double millions = object.importance.population.value_or(0) / 1e6;
    if (!object.overrides.priority)
      object.priority = std::max(object.priority, kGreatCityPriority + (5 * (1 - (1 / millions))));
  }
  object.symbol_priority = object.priority - (1e-6 * share);
  if (object.is_great_city() && !object.overrides.priority)
    object.symbol_priority =
        std::max(object.symbol_priority, kGreatCityDotPriority + (object.priority / 100));
  object.width_pixels = object.overrides.width_pixels.value_or(
      object.kind == Kind::street ? std::lerp(kWideStreetPixels, kNarrowStreetPixels, share) : 0);
  if (object.geometry() == Geometry::line && object.kind != Kind::shield &&
      !object.overrides.style && share < 0.3)
    object.size_factor = 1.15;
}

void narrow_crowded_streets(std::span<MapObject> objects) {
  const auto has_default_width = [](const MapObject& object) {
    return object.kind == Kind::street && !object.overrides.width_pixels;
  };
  Box extent;
  double paved = 0;
  for (const MapObject& object : objects) {
    for (const Polyline& line : object.lines) {
      if (!has_default_width(object)) break;
      extent.include(bounds_of(line).grown(10 * kWideStreetPixels));
      paved += length_of(line) * object.width_pixels;
    }
  }
  for (MapObject& object : objects) {
    if (has_default_width(object) && paved > 0)
      object.width_pixels *=
          std::min(kMaxPavedShare * extent.width() * extent.height() / paved, 1.0);
  }
}

/// The rank of each object, from 0.5 for the largest key. Ties share the mean of their ranks.
template <class Key>
std::vector<double> ranks_by(std::span<MapObject* const> group, const Key& key_of) {
  std::vector<decltype(key_of(nullptr))> keys;
  std::ranges::transform(group, std::back_inserter(keys), key_of);
  std::sort(keys.begin(), keys.end());
  std::vector<double> ranks;
  for (const MapObject* object : group) {
    const auto [first, last] = std::equal_range(keys.begin(), keys.end(), key_of(object));
    ranks.push_back(static_cast<double>(keys.end() - last) +
                    (static_cast<double>(last - first) / 2));
  }
  return ranks;
}

}  // namespace

void rank_alone(MapObject& object) {
  const Importance& importance = object.importance;
  // Both shares are 0 for the greatest. Ranks are taken to run from 0 to about 10, as those of
  // Natural Earth and OpenMapTiles do.
  constexpr double kRanksInClass = 3;
  const double rank = -importance.negated_rank.value_or(0);
  const bool is_town = object.geometry() == Geometry::point;
  const double steps =
      std::max(importance.is_class && is_town ? kRanksInClass * (rank + 1) : rank, 0.0);
  const double by_rank = std::min(steps / 12, 1 - (1 / (steps + 2)));
  const double by_people = std::clamp(
      (7.5 - std::log10(std::max(importance.population.value_or(1), 1.0))) / 5, 0.0, 1.0);
  double share = importance.negated_rank ? by_rank : 0.5;
  if (importance.population && !object.overrides.rank_property)
    share = importance.negated_rank ? (by_rank + by_people) / 2 : by_people;

  constexpr std::array kTiers{kMetropolis, kCity, kTown, kVillage};
  constexpr std::array kFirstShares{0.0, 0.22, 0.42, 0.68, 1.0};
  std::size_t tier = 0;
  while (tier + 1 < kTiers.size() && share >= kFirstShares.at(tier + 1)) ++tier;
  if (is_town && object.kind != Kind::capital)
    share = (share - kFirstShares.at(tier)) / (kFirstShares.at(tier + 1) - kFirstShares.at(tier));
  apply_tier(object, kTiers.at(tier), share);
}

void rank_objects(std::span<MapObject> objects) {
  std::map<std::pair<std::string_view, Geometry>, std::vector<MapObject*>> groups;
  for (MapObject& object : objects) {
    apply_tier(object, kTown, 0.5);
    if (object.importance.is_known()) groups[{object.layer, object.geometry()}].push_back(&object);
  }
  for (const auto& [key, group] : groups) {
    const std::vector<double> by_rank =
        ranks_by(group, [](const MapObject* one) { return one->importance; });
    const std::vector<double> by_people =
        ranks_by(group, [](const MapObject* one) { return one->importance.population; });
    const auto count = static_cast<double>(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
      // Ranks are often made for a small scale, where a large city next to a larger one counts for
      // little. So the population may raise a city's rank, unless a rule has named the rank's
      // property.
      const double rank = group[i]->overrides.rank_property
                              ? by_rank[i]
                              : std::min(by_rank[i], (1.5 * by_people[i]) + 0.5);
      // Among thousands of towns, the first hundred still differ much.
      const double share = rank / count;
      apply_tier(*group[i], tier_of_town(rank, count),
                 key.second == Geometry::point ? std::sqrt(share) : share);
      // A map's first three towns are always major, however few towns it has.
      if (key.second == Geometry::point && rank < 3) group[i]->standing = Standing::great;
    }
  }
  narrow_crowded_streets(objects);
}

}  // namespace isoglyph::placing
