#include "place/solver.hpp"

#include <numeric>
#include <random>

#include <hwy/cache_control.h>

#include "place/board.hpp"

namespace isoglyph::placing {
namespace {

/// As a share of an item's worth: the usual loss that a move may bring in the first round.
constexpr double kFirstTemperature = 0.06;
constexpr double kLeastGain = 1e-6;

/// By priority. Equals are swept from the upper right, the way that labels like best to go, so that
/// each lies close against the last. A long one waits for the shorter ones near it.
std::vector<std::uint32_t> greedy_order(const Puzzle& puzzle) {
  constexpr std::size_t kSteps = 4096;
  const double length = (2 * puzzle.area.width()) + (2 * puzzle.area.height()) + 1;
  std::vector<std::uint32_t> steps(puzzle.items.size(), kSteps);
  std::vector<std::uint32_t> starts(kSteps + 2);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (const Slice all = puzzle.items[i].choices; all.size() > 0) {
      const Box& box = puzzle.choices[all.first].bounds;
      const double swept =
          (puzzle.area.right - box.left) + box.width() + (2 * (box.bottom - puzzle.area.top));
      steps[i] = static_cast<std::uint32_t>(std::clamp(swept / length, 0.0, 1.0) * (kSteps - 1));
    }
    ++starts[steps[i] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(steps.size());
  for (std::uint32_t i = 0; i < steps.size(); ++i) order[starts[steps[i]]++] = i;
  order.resize(starts[kSteps - 1]);
  const auto priority_of = [&](std::uint32_t i) { return puzzle.items[i].priority; };
  if (!std::ranges::is_sorted(order, std::greater(), priority_of))
    std::ranges::stable_sort(order, std::greater(), priority_of);
  return order;
}

/// Places each item that is left out and has room.
void fill(const Puzzle& puzzle, std::span<const std::uint32_t> order, Board& board) {
  // The order jumps about in memory, which on a large map costs more than the tests do.
  constexpr std::size_t kAhead = 6;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + (2 * kAhead) < order.size()) {
      hwy::Prefetch(&puzzle.items[order[i + (2 * kAhead)]]);
      const Slice soon = puzzle.items[order[i + kAhead]].choices;
      for (std::uint32_t choice = soon.first; choice < soon.end; ++choice)
        hwy::Prefetch(&puzzle.choices[choice]);
    }
    if (board.choices()[order[i]] == kNone) board.set(order[i], board.free_choice(order[i]));
  }
}

/// A move puts an item somewhere, and finds other places for those that were in its way. Each of
/// them may in turn push one more aside.
class Mover {
 public:
  Mover(const Puzzle& puzzle, Board& board) : puzzle_(&puzzle), board_(&board) {}

  /// The move stands if it gains this much, or if it brings in an item that only lesser ones keep
  /// out.
  bool attempt(std::uint32_t item, std::uint32_t choice, double least_gain, bool pushes) {
    const std::uint32_t before = board_->choices()[item];
    if (choice == before || value_of(item, choice) - value_of(item, before) < least_gain)
      return false;
    if (!find_rivals(item, choice)) return false;
    steps_.clear();
    gain_ = 0;
    for (const std::uint32_t rival : rivals_) set(rival, kNone);
    set(item, choice);
    const bool drops_greater = std::ranges::any_of(rivals_, [&](std::uint32_t rival) {
      const std::uint32_t dropped = resettle(rival, pushes);
      return dropped != kNone && priority_of(dropped) > priority_of(item);
    });
    const bool has_right =
        before == kNone && (rivals_.empty() || priority_of(rivals_.front()) < priority_of(item));
    if (!drops_greater && (has_right || gain_ >= least_gain)) return true;
    go_back_to(0);
    return false;
  }

 private:
  struct Step {
    std::uint32_t item, before;
  };

  [[nodiscard]] double priority_of(std::uint32_t item) const {
    return puzzle_->items[item].priority;
  }
  [[nodiscard]] double value_of(std::uint32_t item, std::uint32_t choice) const {
    return choice == kNone ? 0 : puzzle_->items[item].worth / (1 + puzzle_->choices[choice].cost);
  }

  /// Fails if so many are as great as the item that the move has little hope.
  bool find_rivals(std::uint32_t item, std::uint32_t choice) {
    rivals_.clear();
    std::uint32_t peers = 0;
    const std::uint32_t most_peers = 2 + (puzzle_->choices[choice].tiles.size() / 4);
    if (board_->any_rival(item, choice, [&](std::uint32_t rival) {
          if (std::ranges::find(rivals_, rival) != rivals_.end()) return false;
          rivals_.push_back(rival);
          return priority_of(rival) >= priority_of(item) && ++peers > most_peers;
        }))
      return false;
    std::ranges::sort(rivals_, {}, [&](std::uint32_t i) { return std::pair(-priority_of(i), i); });
    return true;
  }

  void set(std::uint32_t item, std::uint32_t choice) {
    const std::uint32_t before = board_->choices()[item];
    steps_.push_back({item, before});
    gain_ += value_of(item, choice) - value_of(item, before);
    board_->set(item, choice);
  }

  void go_back_to(std::size_t count) {
    for (; steps_.size() > count; steps_.pop_back()) {
      const auto [item, before] = steps_.back();
      gain_ += value_of(item, before) - value_of(item, board_->choices()[item]);
      board_->set(item, before);
    }
  }

  bool settle(std::uint32_t item) {
    const std::uint32_t choice = board_->free_choice(item);
    if (choice != kNone) set(item, choice);
    return choice != kNone;
  }

  /// Returns the item that is left out for it, which may be itself, or kNone.
  std::uint32_t resettle(std::uint32_t item, bool pushes) {
    if (settle(item)) return kNone;
    const Slice all = puzzle_->items[item].choices;
    for (std::uint32_t choice = all.first; pushes && choice < all.end; ++choice) {
      std::uint32_t only = kNone;
      if (board_->any_rival(item, choice,
                            [&](std::uint32_t rival) {
                              return std::exchange(only, only == kNone ? rival : only) != kNone &&
                                     rival != only;
                            }) ||
          std::ranges::find(steps_, only, &Step::item) != steps_.end())
        continue;
      const std::size_t count = steps_.size();
      set(only, kNone);
      set(item, choice);
      if (settle(only)) return kNone;
      if (priority_of(only) < priority_of(item)) return only;
      go_back_to(count);
    }
    return item;
  }

  const Puzzle* puzzle_;
  Board* board_;
  std::vector<std::uint32_t> rivals_;
  std::vector<Step> steps_;
  double gain_ = 0;
};

void try_every_choice(const Puzzle& puzzle, std::uint32_t item, Mover& mover) {
  const Slice all = puzzle.items[item].choices;
  for (std::uint32_t choice = all.first; choice < all.end; ++choice)
    mover.attempt(item, choice, kLeastGain, true);
}

/// Until each item has its cheapest free choice, and none is kept out by lesser ones alone. So a
/// second call changes nothing.
void come_to_rest(const Puzzle& puzzle, std::span<const std::uint32_t> order, Board& board,
                  Mover& mover) {
  const auto improve = [&](std::uint32_t item) {
    const Puzzle::Item& own = puzzle.items[item];
    const std::uint32_t now = board.choices()[item];
    const std::uint32_t free = board.free_choice(item);
    if (free != kNone && (now == kNone || puzzle.choices[free].cost < puzzle.choices[now].cost)) {
      board.set(item, free);
      return true;
    }
    for (std::uint32_t choice = own.choices.first; now == kNone && choice < own.choices.end;
         ++choice) {
      if (!board.any_rival(item, choice, [&](std::uint32_t rival) {
            return puzzle.items[rival].priority >= own.priority;
          }))
        return mover.attempt(item, choice, 0, false);
    }
    return false;
  };
  constexpr int kMostPasses = 12;
  for (int pass = 0; pass < kMostPasses && std::ranges::count_if(order, improve) > 0;) ++pass;
}

}  // namespace

std::vector<std::uint32_t> solve(const Puzzle& puzzle, int rounds, std::uint32_t seed) {
  Board board(puzzle);
  const std::vector<std::uint32_t> order = greedy_order(puzzle);
  fill(puzzle, order, board);
  if (rounds == 0) return board.choices();

  // The standard fixes this generator's numbers, but not those of its distributions.
  std::mt19937 random(seed);
  Mover mover(puzzle, board);
  const int cold_rounds = rounds / 20;
  for (int round = 0; round < rounds - cold_rounds; ++round) {
    const double temperature = kFirstTemperature * (1 - (1.0 * round / rounds));
    for (const std::uint32_t item : order) {
      const Slice all = puzzle.items[item].choices;
      for (std::uint32_t tries = 0; tries * 24 < all.size(); ++tries) {
        const auto number = static_cast<std::uint32_t>(random());
        const double chance = (number >> 16U) / 65536.0;
        mover.attempt(item, all.first + (number % all.size()), -2 * temperature * chance * chance,
                      round % 8 == 7);
      }
    }
  }
  // Then every choice is tried, and only gains count.
  for (int round = 0; round < cold_rounds; ++round) {
    for (const std::uint32_t item : order) try_every_choice(puzzle, item, mover);
  }
  come_to_rest(puzzle, order, board, mover);
  return board.choices();
}

std::vector<std::uint32_t> mend(const Puzzle& puzzle, std::span<const std::uint32_t> earlier,
                                const std::vector<bool>& disturbed) {
  Board board(puzzle);
  Mover mover(puzzle, board);
  const std::vector<std::uint32_t> order = greedy_order(puzzle);
  std::vector<std::uint32_t> homeless;
  for (const std::uint32_t item : order) {
    if (earlier[item] != kNone &&
        !board.any_rival(item, earlier[item], [](std::uint32_t) { return true; })) {
      board.set(item, earlier[item]);
    } else if (earlier[item] != kNone || disturbed[item]) {
      homeless.push_back(item);
    }
  }
  for (const std::uint32_t item : homeless) try_every_choice(puzzle, item, mover);
  come_to_rest(puzzle, order, board, mover);
  return board.choices();
}

Solution explained(const Puzzle& puzzle, std::vector<std::uint32_t> choices) {
  Board board(puzzle);
  for (std::uint32_t item = 0; item < choices.size(); ++item) board.set(item, choices[item]);
  Solution solution{std::move(choices), std::vector(puzzle.items.size(), kNone),
                    std::vector<bool>(puzzle.items.size())};
  for (std::uint32_t item = 0; item < puzzle.items.size(); ++item) {
    std::uint32_t& greatest = solution.rivals[item];
    const Slice all = puzzle.items[item].choices;
    if (!board.hiders_of(item).empty()) {
      greatest = board.hiders_of(item).front();
      solution.is_hidden[item] = true;
    } else if (solution.choices[item] == kNone && all.size() > 0) {
      board.any_rival(item, all.first, [&](std::uint32_t rival) {
        if (greatest == kNone || puzzle.items[rival].priority > puzzle.items[greatest].priority)
          greatest = rival;
        return false;
      });
    }
  }
  return solution;
}

}  // namespace isoglyph::placing
