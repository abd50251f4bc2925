// How one town chooses its position and its first zoom, at one level.

#include "live/active_ranges.hpp"

// NOLINTBEGIN(misc-no-recursion): `ActiveRanges::run` limits the depth.

namespace isoglyph::live {
namespace {

/// A position that costs 1 more is chosen only if it shows the name this many zooms sooner.
constexpr double kZoomsForCost = 1;
/// On a rotated or pitched map, a name changes its side only if that shows it this many zooms
/// sooner.
constexpr double kZoomsForMoving = 1;
/// The side to keep is the one that the name has with north up, now or within this many levels.
constexpr int kLevelsFollowed = 2;
/// A name avoids covering lower-ranked towns at these multiples of the level's scale, where most of
/// them get their turn.
constexpr ScaleRange kSparedScales{1.7, 5};
constexpr double kSparedPixels = 2;
constexpr double kCoveringHandicap = 0.3;

}  // namespace

class ActiveRanges::TownAttempt {
 public:
  TownAttempt(ActiveRanges& ranges, TownState& state, int level)
      : ranges_(&ranges),
        state_(&state),
        town_(state.town),
        level_(level),
        symbol_(symbol_box_of(*town_->look)),
        last_scale_(std::exp2(town_->zooms.most)),
        first_scale_(std::exp2(std::max<double>(town_->zooms.least, level))) {
    // A major town reserves its position a level early, before the villages round it fill the map.
    const bool looks_ahead = town_->look->object.standing != placing::MapObject::Standing::minor;
    horizon_ = std::min(scale_of(level + (looks_ahead ? 2 : 1)), last_scale_);
  }

  void run() {
    // In a crowd most towns fail here, before their names are measured.
    if (symbol_ && first_scale_ < horizon_) {
      for (const Neighbour& one : towns_near(*symbol_)) {
        if (one.town->is_placed) keep_symbol_off(one);
      }
    }
    if (first_scale_ >= horizon_) return;
    make_options();
    if (options_.empty()) return;
    Box whole = all_boxes_;
    if (symbol_) whole.include(*symbol_);
    std::vector<Neighbour> unknown = towns_near(whole);
    std::erase_if(unknown, [&](const Neighbour& one) {
      if (one.town->is_placed) keep_off(one);
      return one.town->is_placed;
    });
    if (best_option() == nullptr) return;
    spare_later_towns();
    prefer_earlier_side();
    std::ranges::sort(unknown, std::greater(), [](const Neighbour& one) { return one.town->rank; });

    // An option's first scale can only rise. So the best option is final once no unsettled name can
    // be in its way.
    while (Option* best = first_scale_ < horizon_ ? best_option() : nullptr) {
      if (settle_towns_near(*best, unknown) || keep_off_held_towns(*best) ||
          settle_shapes_near(*best))
        continue;
      if (range_of(*best).least >= horizon_) return;
      state_->is_placed = true;
      state_->placement = placement_of(*best);
      state_->scales = range_of(*best);
      state_->name = best->box;
      state_->symbol = symbol_;
      ranges_->held_->note(*state_, ranges_->store_->serial());
      return;
    }
  }

 private:
  struct Option {
    Box box;
    double first_scale = 0;
    double handicap = 1;    ///< Multiplies the first scale, when options are compared.
    double sure_scale = 0;  ///< If the option is free from this scale on, it beats all the others.
    bool is_clear_of_shapes = false;
    bool is_clear_of_held = false;
    /// The town waits for this option, even until a later level.
    bool is_worth_waiting_for = false;
  };

  [[nodiscard]] ScaleRange range_of(const Option& option) const {
    return {std::max(option.first_scale, first_scale_), last_scale_};
  }

  /// The towns that the box may meet, at this scale or a greater one.
  std::vector<Neighbour> towns_near(Box box) {
    box.include(placing::box_at({}));
    return ranges_->towns_near(state_->at, box, first_scale_, state_->rank, level_);
  }

  void make_options() {
    forms_of(*town_, ranges_->store_->looks());
    state_->reach = reach_of(*town_);
    options_.resize(placement_count(*town_));
    for (Option& option : options_) {
      const auto [box, cost] = box_at_level(*town_, placement_of(option), level_);
      option = {box, 0, 1 + (std::numbers::ln2 * kZoomsForCost * cost)};
      all_boxes_.include(box);
    }
  }

  [[nodiscard]] Placement placement_of(const Option& option) const {
    return static_cast<Placement>(&option - options_.data());
  }

  /// Adds a handicap to each option for the lower-ranked towns that it covers, and for how long.
  void spare_later_towns() {
    const double first = std::exp2(std::max<double>(town_->zooms.least, level_));
    const ScaleRange range{first * kSparedScales.least, first * kSparedScales.most};
    const Box dot = placing::box_at({}).grown(kSparedPixels);
    Box near = all_boxes_;
    near.include(dot);
    ranges_->for_each_town_near(
        state_->at, near, range.least, level_, [&](const TownState& other, Vec2 apart) {
          if (other.rank >= state_->rank || last_overlap(all_boxes_, dot, apart, range) == 0)
            return;
          for (Option& option : options_) {
            if (const double last = last_overlap(option.box, dot, apart, range); last > 0)
              option.handicap *= 1 + (kCoveringHandicap * (1 - (range.least / last)));
          }
        });
  }

  [[nodiscard]] bool is_great() const {
    return town_->look->object.standing == placing::MapObject::Standing::great;
  }

  void prefer(Placement placement, bool is_worth_waiting_for) {
    options_[placement].handicap = std::exp2(-kZoomsForMoving);
    options_[placement].is_worth_waiting_for = is_worth_waiting_for;
  }

  void prefer_earlier_side() {
    if (const HeldTown* held = ranges_->held_->find(*town_)) {
      prefer(held->placement, true);
      options_[held->placement].sure_scale =
          std::max(ranges_->held_->seen_scale(), held->first_scale) * (1 + 1e-6);
      return;
    }
    if (ranges_->north_up_ == nullptr) return;
    TownState& upright = ranges_->north_up_->cells_.state_of(*town_);
    const int last = std::min(level_ + kLevelsFollowed, kLastLevel);
    ranges_->north_up_->settle(upright, last);
    if (!upright.is_placed || upright.settled_level > last) return;
    // Lower-ranked towns take the room of a town that waits. So a major town does not wait if it
    // already shows with north up.
    prefer(upright.placement, !is_great() || upright.settled_level > level_);
  }

  [[nodiscard]] double last_overlap_with(const Box& box, const Neighbour& other,
                                         bool is_symbol) const {
    const TownState& town = *other.town;
    const ScaleRange both{std::max(first_scale_, town.scales.least),
                          std::min(last_scale_, town.scales.most)};
    const double last =
        last_overlap(box, town.name_at(std::max(other.level, level_)), other.apart, both);
    // Points in one place share a symbol.
    if (!town.symbol || (is_symbol && other.apart == Vec2())) return last;
    return std::max(last, last_overlap(box, *town.symbol, other.apart, both));
  }

  void keep_symbol_off(const Neighbour& other) {
    if (!symbol_) return;
    // A name's margin covers its own symbol, so it cannot block a symbol at the same point.
    if (other.apart != Vec2())
      first_scale_ = std::max(first_scale_, last_overlap_with(*symbol_, other, true));
  }

  void keep_off(const Neighbour& other) {
    keep_symbol_off(other);
    if (last_overlap_with(all_boxes_, other, false) == 0) return;
    for (Option& option : options_) {
      option.first_scale =
          std::max(option.first_scale, last_overlap_with(option.box, other, other.apart == Vec2()));
    }
  }

  Option* best_option() {
    Option* best = nullptr;
    double least = kNoZoom;
    for (Option& option : options_) {
      const double scale = range_of(option).least;
      const double score = scale <= option.sure_scale ? 0 : scale * option.handicap;
      if ((scale < horizon_ || option.is_worth_waiting_for) && score < least)
        std::tie(best, least) = std::pair(&option, score);
    }
    return best;
  }

  /// Settles the neighbours that could be in an option's way, until one is. Returns whether one
  /// was.
  bool settle_towns_near(const Option& option, std::vector<Neighbour>& unknown) {
    Box whole = option.box;
    if (symbol_) whole.include(*symbol_);
    const ScaleRange range = range_of(option);
    for (Neighbour& one : unknown) {
      if (one.town == nullptr ||
          last_overlap(whole, placing::box_at({}, one.town->reach), one.apart, range) == 0)
        continue;
      ranges_->run({one.town, one.level});
      if (one.town->is_placed && one.town->settled_level <= one.level) keep_off(one);
      one.town = nullptr;
      if (range_of(option).least > range.least) return true;
    }
    return false;
  }

  /// As `settle_towns_near`, for the towns that keep their room from before an edit.
  bool keep_off_held_towns(Option& option) {
    if (std::exchange(option.is_clear_of_held, true)) return false;
    const double before = range_of(option).least;
    const std::set<int>& levels = ranges_->held_->levels();
    for (auto level = levels.lower_bound(level_); level != levels.end(); ++level) {
      const Box name = box_at_level(*town_, placement_of(option), *level).box;
      ranges_->for_each_held_near(
          *town_, state_->at, placing::box_at({}, state_->reach), *level,
          [&](TownState held, Vec2 apart) {
            const Neighbour other{&held, apart, *level};
            option.first_scale =
                std::max(option.first_scale, last_overlap_with(name, other, apart == Vec2()));
            if (symbol_ && apart != Vec2())
              option.first_scale =
                  std::max(option.first_scale, last_overlap_with(*symbol_, other, true));
          });
    }
    return range_of(option).least > before;
  }

  /// As `settle_towns_near`, for lines and areas.
  bool settle_shapes_near(Option& option) {
    if (std::exchange(option.is_clear_of_shapes, true)) return false;
    const double before = range_of(option).least;
    for (int level = level_ + kAreaLead; level >= level_; --level) {
      const ScaleRange range = range_of(option);
      if (range.least >= scale_of(level + 1)) continue;
      const Box name = box_at_level(*town_, placement_of(option), level).box;
      Box whole = name;
      if (symbol_) whole.include(*symbol_);
      const Extent extent =
          ranges_->extent_around(state_->at, whole, std::max(range.least, scale_of(level)));
      for (const auto& [shape, shift] : ranges_->cells_.shapes_near(extent, level)) {
        if (!shape->goes_before(level_, state_->rank)) continue;
        ranges_->run({shape});
        if (!shape->label) continue;
        const Vec2 apart =
            ranges_->frame_.linear(state_->at - shape->label->anchor - Vec2{shift, 0});
        option.first_scale =
            std::max(option.first_scale, shape->footprint.last_overlap(name, apart, range));
        if (symbol_)
          option.first_scale =
              std::max(option.first_scale, shape->footprint.last_overlap(*symbol_, apart, range));
      }
    }
    return range_of(option).least > before;
  }

  ActiveRanges* ranges_;
  TownState* state_;
  const Town* town_;
  int level_;
  std::optional<Box> symbol_;
  double last_scale_;
  double first_scale_;  ///< Below this scale, the town's symbol has no room.
  double horizon_ = 0;  ///< A name that could show only from this scale on waits for a later level.
  std::vector<Option> options_;
  Box all_boxes_;
};

void ActiveRanges::try_town(TownState& town, int level) { TownAttempt(*this, town, level).run(); }

}  // namespace isoglyph::live

// NOLINTEND(misc-no-recursion)
