// How a line or an area chooses its course, at one level.

#include "live/active_ranges.hpp"
#include "live/area_courses.hpp"

// NOLINTBEGIN(misc-no-recursion): `ActiveRanges::run` limits the depth.

namespace isoglyph::live {
namespace {

/// The bonus for a name that stays where it was at the previous level.
constexpr double kStayingBonus = 0.4;
/// The course from before an edit is tried first.
constexpr double kHeldBonus = 100;
/// The cost of each zoom by which a course starts late. It is much higher if the name shows at the
/// previous level, because the name would then disappear for a while.
constexpr double kFirstDelayCost = 1;
constexpr double kLaterDelayCost = 20;
/// A line's name counts as staying if it is this near to where it was. Within `kSamePlacePixels`,
/// it also needs no fade.
constexpr double kStayingEm = 2;
constexpr double kSamePlacePixels = 1.5;
/// The costs of an area's name that covers a major town. A town counts as covered if it is within
/// `kHidingLineEm` for each of the name's lines, plus `kHidingPixels`.
constexpr double kHidingCapitalCost = 1.2;
constexpr double kHidingCityCost = 0.5;
constexpr double kHidingLineEm = 0.65;
constexpr double kHidingPixels = 5;
constexpr std::size_t kMaxTriedCourses = 30;

}  // namespace

class ActiveRanges::ShapeAttempt {
 public:
  ShapeAttempt(ActiveRanges& ranges, ShapeState& state)
      : ranges_(&ranges), state_(&state), level_(state.cell.level), scale_(scale_of(level_)) {}

  void run() {
    ShapeState* parent = ranges_->cells_.parent_of(*state_);
    if (parent != nullptr) ranges_->run({parent});
    if (parent != nullptr && parent->label &&
        (state_->area != nullptr || is_in_cell(parent->label->anchor)))
      before_ = parent_label_ = &*parent->label;
    if (const LiveLabel* held = ranges_->held_->find(*state_)) before_ = held_ = held;

    if (state_->area != nullptr) find_great_towns();
    std::vector<Course> own;
    if (state_->line != nullptr) own = courses_of_line();
    std::vector<std::pair<double, const Course*>> order;
    for (const Course& course :
         state_->area != nullptr ? courses_of(*state_->area, looks()) : own) {
      if (course.label.zooms.meets_level(level_)) order.emplace_back(cost_of(course), &course);
    }
    std::ranges::stable_sort(order, {}, &std::pair<double, const Course*>::first);
    order.resize(std::min(order.size(), kMaxTriedCourses));
    for (const auto& [cost, course] : order) {
      const LiveLabel& label = course->label;
      if (state_->line != nullptr && !stays(label) && is_near_repeat(label.anchor)) continue;
      Footprint footprint(label, level_, ranges_->frame_, looks());
      const auto is_blocked = [&] {
        return meets_shape(label.anchor, footprint) || meets_town(label.anchor, footprint) ||
               meets_held_town(label.anchor, footprint);
      };
      if (footprint.is_empty() || is_blocked()) continue;
      footprint.complete(looks());
      if (is_blocked()) continue;
      state_->label = label;
      state_->footprint = std::move(footprint);
      ranges_->held_->note(*state_);
      return;
    }
  }

 private:
  Looks& looks() { return ranges_->store_->looks(); }
  [[nodiscard]] bool is_in_cell(Vec2 at) const {
    return cell_at(at, level_, kShapeCellPixels) == state_->cell;
  }

  std::vector<Course> courses_of_line() {
    std::vector<Course> courses =
        line_courses(*state_->line, state_->pieces, state_->cell,
                     before_ != nullptr ? std::optional(before_->anchor) : std::nullopt, looks());
    for (Course& course : courses) {
      LiveLabel& label = course.label;
      const bool is_same = stays(label) && (label.side_em == 0 || held_ != nullptr) &&
                           label.look == before_->look &&
                           length(label.anchor - before_->anchor) * scale_ < kSamePlacePixels;
      label.key =
          is_same
              ? before_->key
              : mixed(mixed(mixed(mixed(state_->rank.hash, state_->line->look->hash), label.text),
                            label.anchor),
                      label.side_em > 0 ? 1 : 0);
    }
    return courses;
  }

  [[nodiscard]] bool stays(const LiveLabel& label) const {
    if (before_ == nullptr) return false;
    if (state_->area != nullptr) return label.key == before_->key;
    return label.text == before_->text && label.side_em * before_->side_em >= 0 &&
           length(label.anchor - before_->anchor) * scale_ <
               kStayingEm * state_->line->look->largest_size;
  }

  /// Finds the major towns in the area. They choose later, and the area's name should leave them
  /// room.
  void find_great_towns() {
    const int level = std::max(level_ - 1, ranges_->store_->world().first_level());
    for_each_cell(ranges_->store_->world(), state_->area->extent, level, kTownCellPixels,
                  [&](const GridCell& cell, double shift) {
                    for (const TownState* town : ranges_->cells_.towns_in(cell).list) {
                      if (town->town->look->object.standing == placing::MapObject::Standing::great)
                        great_towns_.emplace_back(
                            town->at + Vec2{shift, 0},
                            town->town->look->object.kind == placing::Kind::capital
                                ? kHidingCapitalCost
                                : kHidingCityCost);
                    }
                  });
  }

  [[nodiscard]] double cost_of_hiding(const LiveLabel& label) const {
    if (!label.growth) return 0;
    const double zoom = std::max<double>(level_, label.zooms.least);
    const double lines = 1 + static_cast<double>(std::ranges::count(label.text, '\n'));
    const double size = label.growth->size_at(zoom, state_->area->look->shared.sizes.at(zoom));
    const double reach = ((kHidingLineEm * lines * size) + kHidingPixels) / std::exp2(zoom);
    double cost = 0;
    for (const auto& [at, own_cost] : great_towns_) {
      const auto is_near = [offset = at - label.anchor, reach](Vec2 a, Vec2 b) {
        const double share = std::clamp(dot(offset - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
        return length(a + ((b - a) * share) - offset) < reach;
      };
      if (std::ranges::adjacent_find(label.path, is_near) != label.path.end()) cost += own_cost;
    }
    return cost;
  }

  [[nodiscard]] double staying_bonus_of(const LiveLabel& label) const {
    if (held_ != nullptr && label.key == held_->key) return kHeldBonus;
    return stays(label) ? kStayingBonus : 0;
  }

  [[nodiscard]] double cost_of(const Course& course) const {
    const double delay = std::max(course.label.zooms.least - level_, 0.0);
    return course.cost + cost_of_hiding(course.label) +
           (delay * (parent_label_ != nullptr ? kLaterDelayCost : kFirstDelayCost)) -
           staying_bonus_of(course.label);
  }

  /// The previous level's names count too, because each one continues in the cell that it is in.
  bool is_near_repeat(Vec2 at) {
    const double reach = least_repeat_pixels(*state_->line, level_) / scale_;
    bool is_near = false;
    for (const int level : {level_ - 1, level_}) {
      if (level <= ranges_->store_->world().first_level()) continue;
      for_each_cell(ranges_->store_->world(), extent_at(at).grown(reach), level, kShapeCellPixels,
                    [&](const GridCell& cell, double shift) {
                      ShapeState* other =
                          is_near ? nullptr : ranges_->cells_.line_in(cell, state_->line->group);
                      if (other == nullptr || (level == level_ && other->rank <= state_->rank))
                        return;
                      ranges_->run({other});
                      is_near = other->label && &*other->label != parent_label_ &&
                                length(other->label->anchor + Vec2{shift, 0} - at) < reach;
                    });
    }
    return is_near;
  }

  bool meets_shape(Vec2 at, const Footprint& footprint) {
    const std::vector<ShiftedShape> near =
        ranges_->cells_.shapes_near(ranges_->extent_around(at, footprint.bounds(), scale_), level_);
    return std::ranges::any_of(near, [&](const ShiftedShape& one) {
      const auto& [other, shift] = one;
      if (!other->goes_before(state_->turn(), state_->rank)) return false;
      ranges_->run({other});
      return other->label &&
             footprint.overlaps(other->footprint,
                                ranges_->frame_.linear(other->label->anchor + Vec2{shift, 0} - at));
    });
  }

  [[nodiscard]] bool meets(const Footprint& footprint, const TownState& town, Vec2 apart) const {
    return footprint.last_overlap(town.name_at(level_), apart, town.scales) > 0 ||
           (town.symbol && footprint.last_overlap(*town.symbol, apart, town.scales) > 0);
  }

  bool meets_held_town(Vec2 at, const Footprint& footprint) {
    bool is_met = false;
    Box reach = footprint.bounds();
    // At an earlier level the footprint is smaller.
    reach.include(placing::box_at({}));
    for (const int level : ranges_->held_->levels()) {
      if (level < state_->turn() || level > level_) continue;
      ranges_->for_each_held_near(state_->named(), at, reach, level,
                                  [&](const TownState& town, Vec2 apart) {
                                    is_met = is_met || meets(footprint, town, apart);
                                  });
    }
    return is_met;
  }

  bool meets_town(Vec2 at, const Footprint& footprint) {
    std::vector<Neighbour> near =
        ranges_->towns_near(at, footprint.bounds(), scale_, state_->rank, state_->turn());
    std::ranges::sort(near, std::greater(), [](const Neighbour& one) {
      return std::pair(one.town->is_placed, one.town->rank);
    });
    return std::ranges::any_of(near, [&](const Neighbour& one) {
      const TownState& town = *one.town;
      if (!town.is_placed &&
          footprint.last_overlap(placing::box_at({}, town.reach), one.apart, {0, kNoZoom}) == 0)
        return false;
      ranges_->run({one.town, one.level});
      return town.is_placed && town.settled_level <= one.level && meets(footprint, town, one.apart);
    });
  }

  ActiveRanges* ranges_;
  ShapeState* state_;
  int level_;
  double scale_;
  std::vector<std::pair<Vec2, double>> great_towns_;  ///< Each with the cost of hiding it.
  const LiveLabel* parent_label_ = nullptr;           ///< The name at the level before.
  const LiveLabel* held_ = nullptr;                   ///< The name at this level, before an edit.
  const LiveLabel* before_ = nullptr;  ///< `held_` if there is one, and otherwise `parent_label_`.
};

void ActiveRanges::try_shape(ShapeState& shape) { ShapeAttempt(*this, shape).run(); }

}  // namespace isoglyph::live

// NOLINTEND(misc-no-recursion)
