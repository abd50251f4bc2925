#include "place/town_candidates.hpp"

#include "place/object_labels.hpp"
#include "place/outside_candidates.hpp"
#include "place/point_candidates.hpp"

namespace isoglyph::placing {
namespace {

/// With more of its name across a border, a town would seem foreign.
constexpr double kMaxAbroadShare = 0.42;
/// For the share of a town's name that lies across a border.
constexpr double kAcrossBorderCost = 1;
/// The extra cost of a name that lies mostly across a border. Only a major town may pay it.
constexpr double kAbroadCost = 4;
/// For a name that a coast cuts in half. It is hard to read, and hides the coast.
constexpr double kAcrossCoastCost = 1.2;
/// Less than this share is only a corner of the name's box.
constexpr double kUnnoticedShare = 0.05;
/// A name may stand this much further from its symbol, to clear a coast or a border.
constexpr double kStepOutEm = 0.35;
constexpr double kStepOutCost = 0.12;
/// If the best place costs more than this, it is on the wrong ground.
constexpr double kGoodPlaceCost = 0.25;
constexpr double kTownShortNameCost = 0.6;
constexpr double kTownLeaderCost = 1.5;
constexpr double kMinLeaderPopulation = 5e5;
/// Among many dots, a long leader is hard to follow.
constexpr double kMaxTownLeaderEm = 2.5;
constexpr double kMaxCityLeaderEm = 5;
constexpr double kSmallerShare = 0.84;
constexpr double kMinSmallerPixels = 9;
constexpr double kSmallerCost = 0.7;
/// For a name that lies wholly along a street. It goes by the square, so crossing one is cheap.
constexpr double kOnStreetCost = 2;
constexpr double kIconAloneCost = 8;

double ground_cost(const GroundShares& shares, bool may_lie_abroad, Candidate& candidate) {
  const double straddling = std::min(shares.at_sea, 1 - shares.at_sea);
  const double cost = (kAcrossBorderCost * shares.in_other_land) +
                      (2 * kAcrossCoastCost * std::max(straddling - kUnnoticedShare, 0.0));
  candidate.is_abroad = shares.in_other_land > kMaxAbroadShare;
  if (!candidate.is_abroad) return cost;
  return may_lie_abroad ? cost + kAbroadCost : std::numeric_limits<double>::infinity();
}

}  // namespace

StreetIndex::StreetIndex(std::span<const MapObject> objects, const Box& map)
    : pieces_(map, {32, 32}, 1U << 14U) {
  constexpr double kLongestPiecePixels = 32;
  for (const MapObject& street : objects) {
    if (street.kind != Kind::street) continue;
    is_empty_ = false;
    for (const Polyline& line : street.lines) {
      for (std::size_t i = 1; i < line.size(); ++i) {
        const int count = static_cast<int>(length(line[i] - line[i - 1]) / kLongestPiecePixels) + 1;
        const Vec2 step = (line[i] - line[i - 1]) * (1.0 / count);
        for (int piece = 0; piece < count; ++piece) {
          const Vec2 from = line[i - 1] + (step * piece);
          const OrientedBox box = box_along(from, from + step, street.width_pixels / 2);
          pieces_.add(box.bounds(), box);
        }
      }
    }
  }
}

double StreetIndex::share_on_streets(std::span<const OrientedBox> boxes) const {
  constexpr auto kPlaces = std::to_array<Vec2>({{-0.8, -0.6},
                                                {-0.8, 0.6},
                                                {-0.25, -0.6},
                                                {-0.25, 0.6},
                                                {0.25, -0.6},
                                                {0.25, 0.6},
                                                {0.8, -0.6},
                                                {0.8, 0.6}});
  if (is_empty_) return 0;
  double count = 0;
  for (const OrientedBox& box : boxes) {
    for (const Vec2 place : kPlaces) {
      const Vec2 point = box.at(place.x, place.y);
      if (pieces_.any(box_at(point),
                      [&](const OrientedBox& piece) { return distance(piece, point) == 0; }))
        ++count;
    }
  }
  return count / static_cast<double>(boxes.size() * kPlaces.size());
}

CandidateSet town_candidates(const MapObject& town, const Symbol& symbol, const LandGrid& lands,
                             const StreetIndex& streets, CandidateFilter filter) {
  const std::uint32_t home = lands.home_of(town.point);
  const bool must_be_named = town.is_great_city() || town.kind == Kind::capital;
  bool has_wrong_ground = false;
  if (!town.overrides.shift_pixels) {
    filter.set_extra_cost([&](Candidate& candidate, std::span<const OrientedBox> boxes) {
      const double on_streets = streets.share_on_streets(boxes);
      double cost = kOnStreetCost * on_streets * on_streets;
      if (!lands.is_empty()) {
        cost += ground_cost(lands.shares_of(boxes, home),
                            town.is_great_city() || (must_be_named && candidate.leader.empty()),
                            candidate);
      }
      has_wrong_ground = has_wrong_ground || cost > kGoodPlaceCost;
      return cost;
    });
  }
  Candidate name = filter.base();
  for (const std::string& text : names_of(town, filter.label())) {
    name.text = text;
    if (town.overrides.shift_pixels) {
      add_over_point(filter, name, symbol.at, 0);
    } else {
      add_around_symbol(filter, name, symbol.at, symbol.radius);
    }
    if (has_wrong_ground) {
      Candidate further = name;
      further.cost += kStepOutCost;
      add_around_symbol(filter, further, symbol.at, symbol.radius + (kStepOutEm * name.size));
    }
    name.cost += kTownShortNameCost;
  }
  // A town that the reader would miss takes a smaller name or a leader, rather than none.
  if (town.standing != MapObject::Standing::minor && !town.overrides.shift_pixels) {
    name = filter.base();
    const double smaller = rounded(kSmallerShare * name.size, 2);
    if (!town.overrides.size && smaller >= kMinSmallerPixels) {
      name.size = smaller;
      name.cost = kSmallerCost;
      add_around_symbol(filter, name, symbol.at, symbol.radius);
    }
    name.cost = kTownLeaderCost;
    if (town.overrides.may_have_leader &&
        (must_be_named || town.importance.population.value_or(0) >= kMinLeaderPopulation))
      add_with_leaders(
          filter, name,
          target_of(symbol, town.is_great_city() ? kMaxCityLeaderEm : kMaxTownLeaderEm));
  }
  filter.add_icon_alone(kIconAloneCost);
  return std::move(filter).finish("its name has nothing to draw");
}

}  // namespace isoglyph::placing
