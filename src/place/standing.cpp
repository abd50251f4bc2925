#include "place/standing.hpp"

#include <map>

#include "geometry/track.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kLongLinePixels = 300;

struct Tier {
  const char* style;
  double least_priority, most_priority;
  double symbol_radius = 0;
};

constexpr Tier kCapital{"capital", 72, 98, 3.6};
constexpr Tier kMetropolis{"metropolis", 80, 90, 3.4};
constexpr Tier kCity{"city", 60, 70, 2.7};
constexpr Tier kTown{"town", 30, 45, 2.1};
constexpr Tier kVillage{"village", 10, 30, 1.7};
/// From Kind::river on.
constexpr auto kOtherTiers = std::to_array<Tier>({{"river", 32, 70},
                                                  {"road", 25, 45},
                                                  {"land", 82, 96},
                                                  {"water", 70, 90},
                                                  {"terrain", 45, 72}});

/// `place` counts from 0 for the greatest. A map of ten times the towns has about three times the
/// cities.
Tier tier_of_town(double place, double count) {
  if (place < std::min(0.5 * std::sqrt(count), 0.12 * count)) return kMetropolis;
  if (place < std::min(3.5 * std::sqrt(count), 0.3 * count)) return kCity;
  return place < 0.7 * count ? kTown : kVillage;
}

/// `share` is 0 for the greatest, and 1 for the least.
void take_tier(Subject& subject, Tier tier, double share) {
  if (subject.kind == Kind::capital) tier = kCapital;
  if (subject.geometry() != Geometry::point)
    tier = kOtherTiers.at(static_cast<std::size_t>(subject.kind) - 2);
  subject.usual_style = tier.style;
  // However great a river is, a short piece of it is not.
  double length = subject.lines.empty() ? kLongLinePixels : 0;
  for (const Line& line : subject.lines) length += length_of(line);
  subject.priority = subject.ruling.priority.value_or(
      std::lerp(tier.least_priority, tier.most_priority,
                (1 - share) * std::min(length / kLongLinePixels, 1.0)));
  subject.symbol_radius = subject.ruling.symbol_radius.value_or(tier.symbol_radius);
  if (subject.geometry() == Geometry::line && !subject.ruling.style && share < 0.3)
    subject.size_factor = 1.15;
}

/// From 0.5 for the greatest. Equals share the middle of their places.
template <class Key>
std::vector<double> places_by(std::span<Subject* const> group, const Key& key_of) {
  std::vector<decltype(key_of(nullptr))> keys;
  std::ranges::transform(group, std::back_inserter(keys), key_of);
  std::sort(keys.begin(), keys.end());
  std::vector<double> places;
  for (const Subject* subject : group) {
    const auto [first, last] = std::equal_range(keys.begin(), keys.end(), key_of(subject));
    places.push_back(static_cast<double>(keys.end() - last) +
                     (static_cast<double>(last - first) / 2));
  }
  return places;
}

}  // namespace

void settle_standing(std::span<Subject> subjects) {
  std::map<std::pair<std::string_view, Geometry>, std::vector<Subject*>> groups;
  for (Subject& subject : subjects) {
    take_tier(subject, kTown, 0.5);
    if (subject.importance.is_known())
      groups[{subject.layer, subject.geometry()}].push_back(&subject);
  }
  for (const auto& [key, group] : groups) {
    const std::vector<double> by_rank =
        places_by(group, [](const Subject* one) { return one->importance; });
    const std::vector<double> by_people =
        places_by(group, [](const Subject* one) { return one->importance.population; });
    const auto count = static_cast<double>(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
      // Ranks are often made for a small scale, where a large city next to a larger one counts for
      // little. So its people may raise it, unless a rule has named the rank.
      const double place = group[i]->ruling.rank_property
                               ? by_rank[i]
                               : std::min(by_rank[i], (1.5 * by_people[i]) + 0.5);
      // Among thousands of towns, the first hundred still differ much.
      const double share = place / count;
      take_tier(*group[i], tier_of_town(place, count),
                key.second == Geometry::point ? std::sqrt(share) : share);
    }
  }
}

}  // namespace isoglyph::placing
