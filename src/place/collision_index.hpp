#pragma once

#include <array>
#include <span>
#include <utility>

#include "place/grid_index.hpp"
#include "place/solver.hpp"

namespace isoglyph::placing {

/// The choices made so far for a problem's items, with a spatial index to find collisions. A
/// "blocker" of a choice is a placed item that the choice overlaps, hides, or is hidden by.
class CollisionIndex {
 public:
  explicit CollisionIndex(const Problem& problem)
      : problem_(&problem),
        choices_(problem.items.size(), kNone),
        hiders_(problem.hidden.empty() ? 0 : problem.items.size()),
        taken_(problem.choices.size()),
        bounds_(problem.boxes.size()),
        pieces_(problem.area, cell_for(problem)),
        zones_(problem.area, {128, 128}) {
    std::ranges::transform(problem.boxes, bounds_.begin(), &OrientedBox::bounds);
  }

  [[nodiscard]] const std::vector<std::uint32_t>& choices() const { return choices_; }
  /// How many boxes have been looked up or stored: a measure of time that is the same on every
  /// machine.
  [[nodiscard]] std::uint64_t work() const { return work_; }
  /// The placed items whose choices hide this item's symbol.
  [[nodiscard]] std::span<const std::uint32_t> hiders_of(std::uint32_t item) const {
    return hiders_.empty() ? std::span<const std::uint32_t>() : hiders_[item];
  }

  /// Moves the item to this choice. A choice of kNone removes the item.
  void set(std::uint32_t item, std::uint32_t choice) {
    if (const std::uint32_t old = std::exchange(choices_[item], choice); old != kNone) {
      taken_[old] = 0;
      any_piece(*this, old, item, [&](const Piece& own, auto& grid) {
        grid.remove(own.bounds, [&](const Piece& piece) { return piece.item == item; });
        return false;
      });
      for (const std::uint32_t other : hidden_by(old)) std::erase(hiders_[other], item);
    }
    if (choice == kNone) return;
    taken_[choice] = 1;
    any_piece(*this, choice, item,
              [&](const Piece& own, auto& grid) { return grid.add(own.bounds, own), false; });
    for (const std::uint32_t other : hidden_by(choice)) hiders_[other].push_back(item);
  }

  /// Returns whether `test` is true for any blocker of this choice. It stops at the first such
  /// blocker, and may test a blocker more than once.
  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard): some tests only visit.
  bool any_blocker(std::uint32_t item, std::uint32_t choice, const Test& test) const {
    const auto is_placed = [&](std::uint32_t other) {
      return choices_[other] != kNone && test(other);
    };
    return std::ranges::any_of(hiders_of(item), test) ||
           std::ranges::any_of(hidden_by(choice), is_placed) ||
           any_piece(*this, choice, item, [&](const Piece& own, const auto& grid) {
             return grid.any(own.bounds, [&](const Piece& other) {
               return collide(own, other) && test(other.item);
             });
           });
  }

  /// The item's cheapest choice that has no blocker, or kNone.
  [[nodiscard]] std::uint32_t free_choice(std::uint32_t item) const {
    if (!hiders_of(item).empty()) return kNone;
    const Slice all = problem_->items[item].choices;
    // What is in the way of one choice is often in the way of the next.
    Piece last;
    for (std::uint32_t choice = all.first; choice < all.end; ++choice) {
      if (!witnesses_.empty() &&
          (is_taken(witnesses_[choice][0]) || is_taken(witnesses_[choice][1])))
        continue;
      const auto is_placed = [&](std::uint32_t other) { return choices_[other] != kNone; };
      const auto is_blocked = [&](const Piece& own, const auto& grid) {
        const bool is_zone = &grid == &zones_;
        if (!is_zone && collide(own, last)) return remember(choice, last.item), true;
        return grid.any(own.bounds, [&](const Piece& other) {
          if (!collide(own, other)) return false;
          if (!is_zone) last = other;
          return remember(choice, other.item), true;
        });
      };
      if (std::ranges::none_of(hidden_by(choice), is_placed) &&
          !any_piece(*this, choice, item, is_blocked))
        return choice;
    }
    return kNone;
  }

  /// The blocker of a choice that has exactly one, and otherwise kNone.
  [[nodiscard]] std::uint32_t sole_blocker(std::uint32_t item, std::uint32_t choice) const {
    if (!witnesses_.empty() && is_taken(witnesses_[choice][0]) && is_taken(witnesses_[choice][1]))
      return kNone;
    std::uint32_t only = kNone;
    int count = 0;
    const bool has_two = any_blocker(item, choice, [&](std::uint32_t other) {
      if (other != only) remember(choice, other);
      return std::exchange(only, other) != other && ++count > 1;
    });
    return has_two ? kNone : only;
  }

  /// From now on, remembers what blocked each choice. That pays when choices are tried many times.
  void keep_witnesses() { witnesses_.resize(problem_->choices.size(), {kNone, kNone}); }

 private:
  struct Piece {
    Box bounds;
    std::uint32_t item = kNone;
    std::uint32_t box = kNone;  ///< An index into Problem::boxes, or kNone if `bounds` is exact.
  };

  /// A cell size at which a cell holds a few labels, and a label covers a few cells.
  static Vec2 cell_for(const Problem& problem) {
    Vec2 sum{40, 12};
    double count = 1;
    for (const Problem::Item& item : problem.items) {
      if (item.choices.size() == 0 || problem.choices[item.choices.first].boxes.size() > 0)
        continue;
      const Box& box = problem.choices[item.choices.first].bounds;
      sum = sum + Vec2{box.width(), box.height()};
      ++count;
    }
    return {1.5 * sum.x / count, 2 * sum.y / count};
  }

  [[nodiscard]] std::span<const std::uint32_t> hidden_by(std::uint32_t choice) const {
    const Slice slice = problem_->choices[choice].hidden;
    return std::span(problem_->hidden).subspan(slice.first, slice.size());
  }

  /// Calls `test` with each of the choice's boxes, and the grid that the box belongs in.
  template <class Self, class Test>
  static bool any_piece(Self& self, std::uint32_t number, std::uint32_t item, const Test& test) {
    const Problem::Choice& choice = self.problem_->choices[number];
    const auto any_in = [&](Slice boxes, auto& grid) {
      for (std::uint32_t box = boxes.first; box < boxes.end; ++box, ++self.work_) {
        if (test(Piece{self.bounds_[box], item, box}, grid)) return true;
      }
      return false;
    };
    ++self.work_;
    return (choice.boxes.size() == 0 ? test(Piece{choice.bounds, item}, self.pieces_)
                                     : any_in(choice.boxes, self.pieces_)) ||
           any_in(choice.zone, self.zones_);
  }

  [[nodiscard]] bool is_taken(std::uint32_t choice) const {
    return choice != kNone && taken_[choice] != 0;
  }
  void remember(std::uint32_t choice, std::uint32_t blocker) const {
    if (witnesses_.empty() || witnesses_[choice][0] == choices_[blocker]) return;
    witnesses_[choice] = {choices_[blocker], witnesses_[choice][0]};
  }

  [[nodiscard]] bool collide(const Piece& a, const Piece& b) const {
    return overlap(a.bounds, b.bounds) && a.item != b.item &&
           ((a.box & b.box) == kNone || shapes_overlap(a, b));
  }
  [[nodiscard]] bool shapes_overlap(const Piece& a, const Piece& b) const {
    const auto shape = [&](const Piece& piece) {
      return piece.box == kNone ? to_oriented(piece.bounds) : problem_->boxes[piece.box];
    };
    return overlap(shape(a), shape(b));
  }

  const Problem* problem_;
  std::vector<std::uint32_t> choices_;
  std::vector<std::vector<std::uint32_t>> hiders_;
  std::vector<std::uint8_t> taken_;  ///< For each choice, whether its item has it now.
  /// For each choice, the last two choices that were seen to block it. While either is taken, no
  /// box need be tested.
  mutable std::vector<std::array<std::uint32_t, 2>> witnesses_;
  std::vector<Box> bounds_;  ///< Of each of Problem::boxes.
  GridIndex<Piece> pieces_;
  GridIndex<Piece> zones_;
  mutable std::uint64_t work_ = 0;
};

}  // namespace isoglyph::placing
