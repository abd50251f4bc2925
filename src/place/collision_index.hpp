#pragma once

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
        pieces_(problem.area, cell_for(problem)) {}

  [[nodiscard]] const std::vector<std::uint32_t>& choices() const { return choices_; }
  /// The placed items whose choices hide this item's symbol.
  [[nodiscard]] std::span<const std::uint32_t> hiders_of(std::uint32_t item) const {
    return hiders_.empty() ? std::span<const std::uint32_t>() : hiders_[item];
  }

  /// Moves the item to this choice. A choice of kNone removes the item.
  void set(std::uint32_t item, std::uint32_t choice) {
    if (const std::uint32_t old = std::exchange(choices_[item], choice); old != kNone) {
      any_piece(old, item, [&](const Piece& own) {
        pieces_.remove(own.bounds, [&](const Piece& piece) { return piece.item == item; });
        return false;
      });
      for (const std::uint32_t other : hidden_by(old)) std::erase(hiders_[other], item);
    }
    if (choice == kNone) return;
    any_piece(choice, item, [&](const Piece& own) { return pieces_.add(own.bounds, own), false; });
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
           any_piece(choice, item,
                     [&](const Piece& own) {
                       return pieces_.any(own.bounds, [&](const Piece& other) {
                         return collide(own, other) && test(other.item);
                       });
                     }) ||
           std::ranges::any_of(hidden_by(choice), is_placed);
  }

  /// The item's cheapest choice that has no blocker, or kNone.
  [[nodiscard]] std::uint32_t free_choice(std::uint32_t item) const {
    if (!hiders_of(item).empty()) return kNone;
    const Slice all = problem_->items[item].choices;
    // What is in the way of one choice is often in the way of the next.
    Piece last;
    for (std::uint32_t choice = all.first; choice < all.end; ++choice) {
      const bool is_blocked = any_piece(choice, item, [&](const Piece& own) {
        return collide(own, last) || pieces_.any(own.bounds, [&](const Piece& other) {
          return collide(own, other) && (last = other, true);
        });
      });
      if (!is_blocked && std::ranges::all_of(hidden_by(choice), [&](std::uint32_t other) {
            return choices_[other] == kNone;
          }))
        return choice;
    }
    return kNone;
  }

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

  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard)
  bool any_piece(std::uint32_t number, std::uint32_t item, const Test& test) const {
    const Problem::Choice& choice = problem_->choices[number];
    if (choice.boxes.size() == 0) return test(Piece{choice.bounds, item});
    for (std::uint32_t box = choice.boxes.first; box < choice.boxes.end; ++box) {
      if (test(Piece{problem_->boxes[box].bounds(), item, box})) return true;
    }
    return false;
  }

  [[nodiscard]] bool collide(const Piece& a, const Piece& b) const {
    const auto shape = [&](const Piece& piece) {
      return piece.box == kNone ? to_oriented(piece.bounds) : problem_->boxes[piece.box];
    };
    return overlap(a.bounds, b.bounds) && a.item != b.item &&
           ((a.box & b.box) == kNone || overlap(shape(a), shape(b)));
  }

  const Problem* problem_;
  std::vector<std::uint32_t> choices_;
  std::vector<std::vector<std::uint32_t>> hiders_;
  GridIndex<Piece> pieces_;
};

}  // namespace isoglyph::placing
