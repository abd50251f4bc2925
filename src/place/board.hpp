#pragma once

#include <span>
#include <utility>

#include "place/buckets.hpp"
#include "place/solver.hpp"

namespace isoglyph::placing {

/// The items of a puzzle that are placed so far.
class Board {
 public:
  explicit Board(const Puzzle& puzzle)
      : puzzle_(&puzzle),
        choices_(puzzle.items.size(), kNone),
        hiders_(puzzle.hidden.empty() ? 0 : puzzle.items.size()),
        pieces_(puzzle.area, cell_for(puzzle)) {}

  [[nodiscard]] const std::vector<std::uint32_t>& choices() const { return choices_; }
  [[nodiscard]] std::span<const std::uint32_t> hiders_of(std::uint32_t item) const {
    return hiders_.empty() ? std::span<const std::uint32_t>() : hiders_[item];
  }

  /// kNone takes it off.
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

  /// Tests the other items that are in the way of this choice, some more than once, until one
  /// passes.
  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard): some tests only visit.
  bool any_rival(std::uint32_t item, std::uint32_t choice, const Test& test) const {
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

  /// The cheapest that has no rival, or kNone.
  [[nodiscard]] std::uint32_t free_choice(std::uint32_t item) const {
    if (!hiders_of(item).empty()) return kNone;
    const Slice all = puzzle_->items[item].choices;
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
    std::uint32_t tile = kNone;  ///< Or else it fills its bounds.
  };

  /// A few labels to a cell, and a few cells to a label.
  static Vec2 cell_for(const Puzzle& puzzle) {
    Vec2 sum{40, 12};
    double count = 1;
    for (const Puzzle::Item& item : puzzle.items) {
      if (item.choices.size() == 0 || puzzle.choices[item.choices.first].tiles.size() > 0) continue;
      const Box& box = puzzle.choices[item.choices.first].bounds;
      sum = sum + Vec2{box.width(), box.height()};
      ++count;
    }
    return {1.5 * sum.x / count, 2 * sum.y / count};
  }

  [[nodiscard]] std::span<const std::uint32_t> hidden_by(std::uint32_t choice) const {
    const Slice slice = puzzle_->choices[choice].hidden;
    return std::span(puzzle_->hidden).subspan(slice.first, slice.size());
  }

  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard)
  bool any_piece(std::uint32_t number, std::uint32_t item, const Test& test) const {
    const Puzzle::Choice& choice = puzzle_->choices[number];
    if (choice.tiles.size() == 0) return test(Piece{choice.bounds, item});
    for (std::uint32_t tile = choice.tiles.first; tile < choice.tiles.end; ++tile) {
      if (test(Piece{puzzle_->tiles[tile].bounds(), item, tile})) return true;
    }
    return false;
  }

  [[nodiscard]] bool collide(const Piece& a, const Piece& b) const {
    const auto shape = [&](const Piece& piece) {
      return piece.tile == kNone ? tile_of(piece.bounds) : puzzle_->tiles[piece.tile];
    };
    return overlap(a.bounds, b.bounds) && a.item != b.item &&
           ((a.tile & b.tile) == kNone || overlap(shape(a), shape(b)));
  }

  const Puzzle* puzzle_;
  std::vector<std::uint32_t> choices_;
  std::vector<std::vector<std::uint32_t>> hiders_;
  Buckets<Piece> pieces_;
};

}  // namespace isoglyph::placing
