#include "place/area_candidates.hpp"

#include <numbers>

#include "base/numbers.hpp"
#include "place/area_fits.hpp"
#include "place/islands.hpp"
#include "place/object_labels.hpp"
#include "place/outside_candidates.hpp"
#include "place/point_candidates.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

constexpr std::size_t kMaxAreaCandidates = 75;
/// An area of this many times the size of its smallest name also gets a small, closely spaced name
/// to fall back on.
constexpr double kRoomyArea = 8;
constexpr double kCloseNameSizeShare = 0.75;
constexpr double kCloseNameSpacingEm = 0.2;
/// Candidates come from a series of "resorts": the name inside the area, the short name, a name
/// beside the area, and a leader. With fewer candidates than this, the next resort is tried too.
constexpr std::size_t kEnoughPlaces = 16;

/// Each resort costs this much more than the best candidate so far. That halves the label's value,
/// so the solver takes a later resort only to save a name.
constexpr double kResortCost = 1;
/// For the short name, where the full name could stand as well.
constexpr double kShortNameCost = 0.3;
/// For the share of a name that is on the wrong ground.
constexpr double kMisplacedCost = 1.5;
/// A smaller share of a name is only a corner of its box, and is ignored.
constexpr double kUnseenShare = 0.04;
/// The most of a name that may lie in other lands, for a name that is on its own area.
constexpr double kMaxForeignShare = 0.2;
/// A name seems to belong to another land if that land is within this share of the distance to its
/// own.
constexpr double kNearerShare = 0.8;
/// For each em of a leader that runs through other lands, where it may seem to end.
constexpr double kForeignLeaderCost = 0.12;
/// The largest share of a mountain range's name that may lie at sea.
constexpr double kMaxTerrainAtSea = 0.3;
/// The least of a name that must lie on its own area, for a name that is on it.
constexpr double kMinOwnShare = 0.3;
constexpr double kMinOwnShareOfTerrain = 0.6;
/// A name with a leader may stand in a land that is this many times as large as the name's box. In
/// a smaller land, it would take the place of that land's own name.
constexpr double kMinHostSize = 8;
/// If there is no sea or large land this near, no position outside the area is tried.
constexpr double kOpenGroundEm = 6;
constexpr double kRefused = std::numeric_limits<double>::infinity();

/// Finds the candidates of one area, resort by resort.
class AreaNamer {
 public:
  AreaNamer(const MapObject& object, std::uint32_t number, const LandGrid& lands,
            CandidateFilter& filter)
      : object_(&object),
        lands_(&lands),
        filter_(&filter),
        home_(object.kind == Kind::land ? number : kNone),
        is_sea_(object.kind == Kind::water && !lands.is_lake(number)),
        min_size_(min_size_of(object, filter.base().size)),
        group_(object.kind == Kind::terrain
                   ? IslandGroup{joined_if_scattered(object.areas, lands.width_pixels())}
                   : main_group_of(object.areas, 2 * min_size_)),
        is_archipelago_(group_.is_archipelago && object.kind == Kind::land &&
                        !object.overrides.is_inside),
        interior_(make_interior()),
        names_(names_of(object, filter.label())) {
    Candidate least = filter.base();
    least.text = names_.back();
    least.size = min_size_;
    const Box box = filter.box_of(least);
    least_name_size_ = box.width() * box.height();
  }

  /// Adds candidates inside the area: the full name, and then the short name. Returns whether
  /// either fits.
  bool add_inside() {
    if (object_->kind == Kind::terrain && group_.islands.size() > object_->areas.size()) {
      // The strips that join its pieces may cross the sea.
      filter_->set_extra_cost([this](Candidate&, std::span<const OrientedBox> boxes) {
        const double at_sea = lands_->is_empty() ? 0 : lands_->shares_of(boxes, kNone).at_sea;
        return at_sea > kMaxTerrainAtSea ? kRefused : kMisplacedCost * at_sea;
      });
    }
    const double max_size = filter_->base().size;
    const double best_size = std::clamp(
        rounded(area_name_size(std::sqrt(interior_.area()), max_size), 2), min_size_, max_size);
    if (can_hold(kMinOwnShare)) find_guides();
    for (const std::string& name : names_) {
      if (needs_resort() && can_hold(1)) {
        FitRequest request = request_for(name, next_resort_cost());
        request.best_size = best_size;
        request.max_candidates = kMaxAreaCandidates;
        largest_size_ =
            std::max(largest_size_, add_area_fits(*filter_, interior_, guides_, request));
      }
    }
    if (largest_size_ > 0 && interior_.area() > kRoomyArea * least_name_size_) {
      // The best candidates of a large area all span it, so all may be blocked. A small, closely
      // spaced name can fit in a corner.
      FitRequest request = request_for(names_.front(), next_resort_cost());
      request.best_size = std::max(rounded(kCloseNameSizeShare * largest_size_, 2), min_size_);
      request.max_spacing_em = std::min(request.max_spacing_em, kCloseNameSpacingEm);
      add_area_fits(*filter_, interior_, guides_, request);
    }
    return largest_size_ > 0;
  }

  /// Whether a good part of the name could lie on the area.
  [[nodiscard]] bool is_sizeable() const { return can_hold(kMinOwnShare); }

  /// Adds candidates that spill over the area's edge or stand right beside it, and then any with a
  /// leader.
  void add_outside() {
    if (!needs_resort()) return;
    const AreaMask& mask = mask_.emplace(group_.islands);
    const bool is_central = interior_.clearance_at(interior_.centroid()) >=
                            interior_.clearance_at(interior_.pole()) / 2;
    const Vec2 middle = is_central ? interior_.centroid() : interior_.pole();
    // Beside an outlying island, a name would seem to be that island's.
    const std::span<const Area> named =
        std::span(group_.islands)
            .first(is_archipelago_ || object_->kind == Kind::terrain ? group_.islands.size() : 1);
    const Target& target = target_ = target_of(named, middle, mask);
    const double radius = std::sqrt(interior_.area() / std::numbers::pi);
    const auto judge_by = [&](auto cost_of) {
      filter_->set_extra_cost(
          [this, cost_of](Candidate& candidate, std::span<const OrientedBox> boxes) {
            candidate.is_outside = cost_of != &AreaNamer::cost_over;
            return (this->*cost_of)(boxes) + cost_of_leader(candidate);
          });
    };

    if (interior_.is_thin() && !is_archipelago_ && can_hold(kMinOwnShare)) {
      interior_ = Interior(group_.islands, filter_->area(), true);
      find_guides();
    }
    double cost = next_resort_cost();
    judge_by(&AreaNamer::cost_over);
    for_each_name(cost, [&](const Candidate& name) {
      FitRequest request = request_for(name.text, name.cost);
      request.may_overflow = true;
      // A name would hide a shape that is smaller than its letters.
      if (radius > 0.8 * min_size_) add_area_fits(*filter_, interior_, guides_, request);
      if (radius > min_size_ && can_hold(kMinOwnShare))
        add_over_point(*filter_, name, middle, 0.7 * radius);
    });
    const bool has_room = object_->kind != Kind::land ||
                          lands_->has_room_around(interior_.bounds(), kOpenGroundEm * min_size_,
                                                  home_, kMinHostSize * least_name_size_);
    judge_by(&AreaNamer::cost_beside);
    if (has_room && !is_terrain() && !is_sea_)
      for_each_name(cost, [&](const Candidate& name) { add_beside(*filter_, name, target); });

    // A range or a plain has no edge for a leader to point into.
    if (has_room && filter_->harmless_count() < kEnoughPlaces &&
        object_->overrides.may_have_leader && object_->kind != Kind::terrain) {
      cost = next_resort_cost();
      judge_by(&AreaNamer::cost_with_leader);
      Target aim = target;
      aim.middle = point_inside(mask, middle);
      for_each_name(cost, [&](const Candidate& name) { add_with_leaders(*filter_, name, aim); });
    }
    filter_->set_extra_cost({});
  }

 private:
  static double min_size_of(const MapObject& object, double max_size) {
    return object.overrides.size ? max_size : least_area_name_size(max_size);
  }

  void find_guides() {
    const bool is_level = object_->overrides.is_level;
    guides_ = guides_of(interior_, {!is_level, !is_level && stands_upright(names_[0])});
  }

  [[nodiscard]] Interior make_interior() const {
    if (!is_archipelago_) return {group_.islands, filter_->area()};
    return {group_.islands, filter_->area(), group_.closing_reach(), [&](Vec2 point) {
              return lands_->owner_at(point) != kNone && lands_->owner_at(point) != home_;
            }};
  }

  /// The middle of a group of islands may be at sea.
  [[nodiscard]] Vec2 point_inside(const AreaMask& mask, Vec2 middle) const {
    if (mask.contains(middle)) return middle;
    return Interior(std::span(group_.islands).first(1), filter_->area()).pole();
  }

  [[nodiscard]] bool is_terrain() const {
    return object_->kind == Kind::terrain || object_->kind == Kind::park;
  }
  /// Whether the area is large enough for this share of its smallest name, whatever its shape.
  [[nodiscard]] bool can_hold(double share) const {
    // The box of a name on one line has more blank in it than that of a stacked name.
    return interior_.area() > 0.8 * share * least_name_size_;
  }
  [[nodiscard]] bool needs_resort() const {
    return filter_->harmless_count() < kEnoughPlaces ||
           (largest_size_ <= 1.2 * min_size_ && filter_->harmless_count() < 4 * kEnoughPlaces);
  }
  [[nodiscard]] double next_resort_cost() const {
    return filter_->count() == 0 ? 0 : filter_->lowest_cost() + kResortCost;
  }
  [[nodiscard]] FitRequest request_for(const std::string& text, double cost) const {
    return {text, min_size_, min_size_, max_area_spacing_em(*object_), cost};
  }

  void for_each_name(double cost, const auto& add) const {
    Candidate candidate = filter_->base();
    candidate.size = min_size_;
    for (const std::string& name : names_) {
      candidate.text = name;
      candidate.cost = cost + (&name == names_.data() ? 0 : kShortNameCost);
      add(candidate);
    }
  }

  [[nodiscard]] GroundShares shares_of(std::span<const OrientedBox> boxes) const {
    return lands_->shares_of(boxes, home_, target_.mask);
  }

  [[nodiscard]] double cost_over(std::span<const OrientedBox> boxes) const {
    const GroundShares shares = shares_of(boxes);
    if (is_terrain()) {
      return shares.own_along_middle < kMinOwnShareOfTerrain
                 ? kRefused
                 : kMisplacedCost * (1 - shares.own) / 2;
    }
    const bool may_lie_on_land = object_->kind == Kind::water && !is_sea_;
    const double foreign = may_lie_on_land ? 0 : shares.in_other_land;
    if (foreign > kMaxForeignShare || (shares.own < kMinOwnShare && !is_archipelago_))
      return kRefused;
    // A name that lies even slightly in a neighbour is hardly better than a name with a leader.
    return (kMisplacedCost * foreign) + (foreign > kUnseenShare ? kResortCost / 2 : 0);
  }

  [[nodiscard]] double cost_beside(std::span<const OrientedBox> boxes) const {
    // A lake's name has nowhere to go but the land.
    if (object_->kind == Kind::water) return 0;
    if (shares_of(boxes).in_other_land > kUnseenShare) return kRefused;
    // A reader takes a name to belong to the nearest land.
    OrientedBox whole = boxes.front();
    for (const OrientedBox& box : boxes) whole = box_around(whole, box, {1, 0});
    for (const Vec2 at : {Vec2{-0.8, 0}, {0, -0.8}, {0, 0.8}, {0.8, 0}}) {
      const Vec2 point = whole.at(at.x, at.y);
      double to_own = kRefused;
      for (const Vec2 own : target_.outline) to_own = std::min(to_own, length(own - point));
      if (lands_->has_other_land_near(point, kNearerShare * to_own, home_)) return kRefused;
    }
    return 0;
  }

  [[nodiscard]] double cost_of_leader(const Candidate& candidate) const {
    if (candidate.leader.empty()) return 0;
    const OrientedBox line = box_along(candidate.leader.front(), candidate.leader.back(), 0.5);
    return kForeignLeaderCost * shares_of({&line, 1}).in_other_land * 2 * line.half.x / min_size_;
  }

  [[nodiscard]] double cost_with_leader(std::span<const OrientedBox> boxes) const {
    if (object_->kind == Kind::park) return 0;
    const GroundShares shares = shares_of(boxes);
    if (is_sea_ && shares.in_other_land > kMaxForeignShare) return kRefused;
    double size = 0;
    for (const OrientedBox& box : boxes) size += 4 * box.half.x * box.half.y;
    if (shares.in_other_land > kUnseenShare && shares.smallest_other < kMinHostSize * size)
      return kRefused;
    return kMisplacedCost * shares.in_other_land / 2;
  }

  const MapObject* object_;
  const LandGrid* lands_;
  CandidateFilter* filter_;
  std::uint32_t home_;
  bool is_sea_;
  double min_size_;
  IslandGroup group_;
  bool is_archipelago_;
  Interior interior_;
  std::vector<std::string> names_;
  Guides guides_;
  Target target_;
  std::optional<AreaMask> mask_;  ///< Made when the name does not fit.
  double least_name_size_ = 0;    ///< In square pixels.
  double largest_size_ = 0;
};

}  // namespace

AreaCandidates area_candidates(const MapObject& object, std::uint32_t number, const LandGrid& lands,
                               CandidateFilter filter) {
  if (!(filter.box_of(filter.base()).width() > 0))
    return {std::move(filter).finish("its name has nothing to draw")};
  AreaNamer namer(object, number, lands, filter);
  const bool fits = namer.add_inside();
  if (!fits && object.share_on_map < 0.5)
    return {std::move(filter).finish("too little of it is on the map")};
  if (!object.overrides.is_inside && object.share_on_map >= 0.5) namer.add_outside();
  return {std::move(filter).finish("its name does not fit inside it"), !fits, namer.is_sizeable()};
}

}  // namespace isoglyph::placing
