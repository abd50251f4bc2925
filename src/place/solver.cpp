#include "place/solver.hpp"

#include <numeric>
#include <random>

#include <hwy/cache_control.h>

#include "place/collision_index.hpp"

namespace isoglyph::placing {
namespace {

/// As a share of an item's weight: the usual loss that a move may bring in the first round.
constexpr double kFirstTemperature = 0.12;
constexpr double kMinGain = 1e-6;
/// A cost also reduces the bonus a little, so that a major town still prefers its better choices.
constexpr double kBonusCostShare = 0.1;
/// The search may look up this many boxes for each item and round. An ordinary map takes less.
/// Where everything overlaps, as with many routes on one road, each move would test every label.
constexpr double kWorkPerItemAndRound = 40;
/// The budget is raised as if there were this many more items, because a small problem is quick
/// anyway.
constexpr double kSpareItems = 300;

/// The order of the greedy pass, by priority. Equal priorities are swept from the upper right,
/// where labels prefer to go, so that each label packs against the previous one. A long label comes
/// after the shorter labels near it.
std::vector<std::uint32_t> greedy_order(const Problem& problem) {
  constexpr std::size_t kSteps = 4096;
  const double length = (2 * problem.area.width()) + (2 * problem.area.height()) + 1;
  std::vector<std::uint32_t> steps(problem.items.size(), kSteps);
  std::vector<std::uint32_t> starts(kSteps + 2);
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (const Slice all = problem.items[i].choices; all.size() > 0) {
      const Box& box = problem.choices[all.first].bounds;
      const double swept =
          (problem.area.right - box.left) + box.width() + (2 * (box.bottom - problem.area.top));
      steps[i] = static_cast<std::uint32_t>(std::clamp(swept / length, 0.0, 1.0) * (kSteps - 1));
    }
    ++starts[steps[i] + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> order(steps.size());
  for (std::uint32_t i = 0; i < steps.size(); ++i) order[starts[steps[i]]++] = i;
  order.resize(starts[kSteps - 1]);
  const auto priority_of = [&](std::uint32_t i) { return problem.items[i].priority; };
  if (!std::ranges::is_sorted(order, std::greater(), priority_of))
    std::ranges::stable_sort(order, std::greater(), priority_of);
  return order;
}

/// Places each item that is left out and has room.
void fill(const Problem& problem, std::span<const std::uint32_t> order, CollisionIndex& placed) {
  // The order jumps about in memory, which on a large map costs more than the tests do.
  constexpr std::size_t kAhead = 6;
  for (std::size_t i = 0; i < order.size(); ++i) {
    if (i + (2 * kAhead) < order.size()) {
      hwy::Prefetch(&problem.items[order[i + (2 * kAhead)]]);
      const Slice soon = problem.items[order[i + kAhead]].choices;
      for (std::uint32_t choice = soon.first; choice < soon.end; ++choice)
        hwy::Prefetch(&problem.choices[choice]);
    }
    if (placed.choices()[order[i]] == kNone) placed.set(order[i], placed.free_choice(order[i]));
  }
}

/// How hard an item that has lost its place looks for another.
enum class Effort : std::uint8_t {
  free_place,
  push_one,      ///< It may push one more item aside.
  evict_lesser,  ///< Failing that, it may take the places of any number of lesser items.
};

/// A move puts an item at a choice, and finds other choices for the items that were in its way.
class LocalSearch {
 public:
  LocalSearch(const Problem& problem, CollisionIndex& placed)
      : problem_(&problem), placed_(&placed) {
    placed.keep_witnesses();
  }

  /// The move is kept if it gains at least `min_gain`, or if it places an item that only items of
  /// lower priority kept out.
  bool attempt(std::uint32_t item, std::uint32_t choice, double min_gain, Effort effort) {
    const std::uint32_t before = placed_->choices()[item];
    if (choice == before || value_of(item, choice) - value_of(item, before) < min_gain)
      return false;
    if (!find_blockers(item, choice)) return false;
    steps_.clear();
    gain_ = 0;
    for (const std::uint32_t blocker : blockers_) set(blocker, kNone);
    set(item, choice);
    const bool drops_greater = std::ranges::any_of(blockers_, [&](std::uint32_t blocker) {
      const std::uint32_t dropped = relocate(blocker, effort);
      return dropped != kNone && priority_of(dropped) > priority_of(item);
    });
    const bool has_right = before == kNone && (blockers_.empty() ||
                                               priority_of(blockers_.front()) < priority_of(item));
    if (!drops_greater && (has_right || gain_ >= min_gain)) return true;
    go_back_to(0);
    return false;
  }

 private:
  struct Step {
    std::uint32_t item, before;
  };

  [[nodiscard]] double priority_of(std::uint32_t item) const {
    return problem_->items[item].priority;
  }
  [[nodiscard]] double value_of(std::uint32_t item, std::uint32_t choice) const {
    const Problem::Item& own = problem_->items[item];
    if (choice == kNone) return 0;
    const double cost = problem_->choices[choice].cost;
    return (own.weight / (1 + cost)) + (own.bonus / (1 + (kBonusCostShare * cost)));
  }

  /// Returns false if so many blockers have the item's priority or more that the move has little
  /// hope.
  bool find_blockers(std::uint32_t item, std::uint32_t choice) {
    blockers_.clear();
    std::uint32_t peers = 0;
    const std::uint32_t max_peers = 2 + (problem_->choices[choice].boxes.size() / 4);
    if (placed_->any_blocker(item, choice, [&](std::uint32_t blocker) {
          if (std::ranges::find(blockers_, blocker) != blockers_.end()) return false;
          blockers_.push_back(blocker);
          return priority_of(blocker) >= priority_of(item) && ++peers > max_peers;
        }))
      return false;
    std::ranges::sort(blockers_, {},
                      [&](std::uint32_t i) { return std::pair(-priority_of(i), i); });
    return true;
  }

  void set(std::uint32_t item, std::uint32_t choice) {
    const std::uint32_t before = placed_->choices()[item];
    steps_.push_back({item, before});
    gain_ += value_of(item, choice) - value_of(item, before);
    placed_->set(item, choice);
  }

  void go_back_to(std::size_t count) {
    for (; steps_.size() > count; steps_.pop_back()) {
      const auto [item, before] = steps_.back();
      gain_ += value_of(item, before) - value_of(item, placed_->choices()[item]);
      placed_->set(item, before);
    }
  }

  bool place_if_free(std::uint32_t item) {
    const std::uint32_t choice = placed_->free_choice(item);
    if (choice != kNone) set(item, choice);
    return choice != kNone;
  }

  /// Finds a new place for an item. Returns the item that ends up left out, or kNone.
  std::uint32_t relocate(std::uint32_t item, Effort effort) {
    if (place_if_free(item)) return kNone;
    const Slice all = problem_->items[item].choices;
    for (std::uint32_t choice = all.first; effort >= Effort::push_one && choice < all.end;
         ++choice) {
      const std::uint32_t only = placed_->sole_blocker(item, choice);
      if (only == kNone || std::ranges::find(steps_, only, &Step::item) != steps_.end()) continue;
      const std::size_t count = steps_.size();
      set(only, kNone);
      set(item, choice);
      if (place_if_free(only)) return kNone;
      if (priority_of(only) < priority_of(item)) return only;
      go_back_to(count);
    }
    return effort == Effort::evict_lesser ? evict_for(item) : item;
  }

  /// Puts the item where the least is lost. Returns the most important item that is left out, or
  /// kNone.
  std::uint32_t evict_for(std::uint32_t item) {
    const Slice all = problem_->items[item].choices;
    std::vector<std::uint32_t> evicted;
    std::vector<std::uint32_t> others;
    std::uint32_t best = kNone;
    double best_gain = 0;
    for (std::uint32_t choice = all.first; choice < all.end; ++choice) {
      others.clear();
      double gain = value_of(item, choice);
      const bool is_hopeless = placed_->any_blocker(item, choice, [&](std::uint32_t other) {
        if (std::ranges::count(others, other) > 0) return false;
        others.push_back(other);
        gain -= value_of(other, placed_->choices()[other]);
        return gain <= best_gain || priority_of(other) >= priority_of(item) ||
               std::ranges::count(steps_, other, &Step::item) > 0;
      });
      if (!is_hopeless) std::tie(best, best_gain, evicted) = std::tie(choice, gain, others);
    }
    if (best == kNone) return item;
    for (const std::uint32_t other : evicted) set(other, kNone);
    set(item, best);
    std::ranges::sort(evicted, {}, [&](std::uint32_t i) { return std::pair(-priority_of(i), i); });
    std::uint32_t greatest = kNone;
    for (const std::uint32_t other : evicted) {
      if (!place_if_free(other) && greatest == kNone) greatest = other;
    }
    return greatest;
  }

  const Problem* problem_;
  CollisionIndex* placed_;
  std::vector<std::uint32_t> blockers_;
  std::vector<Step> steps_;
  double gain_ = 0;
};

void try_every_choice(const Problem& problem, std::uint32_t item, LocalSearch& search,
                      Effort effort = Effort::push_one) {
  const Slice all = problem.items[item].choices;
  for (std::uint32_t choice = all.first; choice < all.end; ++choice)
    search.attempt(item, choice, kMinGain, effort);
}

/// Repeats until each item has its cheapest free choice, and no item is kept out only by items of
/// lower priority. So a second call changes nothing.
void descend_to_local_optimum(const Problem& problem, std::span<const std::uint32_t> order,
                              CollisionIndex& placed, LocalSearch& search) {
  const auto improve = [&](std::uint32_t item) {
    const Problem::Item& own = problem.items[item];
    const std::uint32_t now = placed.choices()[item];
    const std::uint32_t free = placed.free_choice(item);
    if (free != kNone && (now == kNone || problem.choices[free].cost < problem.choices[now].cost)) {
      placed.set(item, free);
      return true;
    }
    for (std::uint32_t choice = own.choices.first; now == kNone && choice < own.choices.end;
         ++choice) {
      if (!placed.any_blocker(item, choice, [&](std::uint32_t blocker) {
            return problem.items[blocker].priority >= own.priority;
          }))
        return search.attempt(item, choice, 0, Effort::free_place);
    }
    return false;
  };
  constexpr int kMaxPasses = 12;
  for (int pass = 0; pass < kMaxPasses && std::ranges::count_if(order, improve) > 0;) ++pass;
}

}  // namespace

std::vector<std::uint32_t> solve(const Problem& problem, int rounds, std::uint32_t seed) {
  CollisionIndex placed(problem);
  const std::vector<std::uint32_t> order = greedy_order(problem);
  fill(problem, order, placed);
  if (rounds == 0) return placed.choices();

  // The standard fixes this generator's numbers, but not those of its distributions.
  std::mt19937 random(seed);
  LocalSearch search(problem, placed);
  const double budget =
      kWorkPerItemAndRound * rounds * (static_cast<double>(order.size()) + kSpareItems);
  const auto share_spent = [&] { return static_cast<double>(placed.work()) / budget; };
  const int cold_rounds = rounds / 20;
  for (int round = 0; round < rounds - cold_rounds && share_spent() < 1; ++round) {
    const double temperature =
        kFirstTemperature * (1 - std::max(1.0 * round / rounds, share_spent()));
    for (const std::uint32_t item : order) {
      const Slice all = problem.items[item].choices;
      for (std::uint32_t tries = 0; tries * 24 < all.size(); ++tries) {
        const auto number = static_cast<std::uint32_t>(random());
        const double chance = (number >> 16U) / 65536.0;
        search.attempt(item, all.first + (number % all.size()), -2 * temperature * chance * chance,
                       round % 8 == 7 ? Effort::push_one : Effort::free_place);
      }
    }
  }
  // Then every choice is tried, and only gains count.
  for (int round = 0; round < cold_rounds; ++round) {
    for (const std::uint32_t item : order) {
      const bool is_missed = problem.items[item].bonus > 0 && placed.choices()[item] == kNone;
      if (share_spent() < (is_missed ? 3 : 2))
        try_every_choice(problem, item, search,
                         is_missed ? Effort::evict_lesser : Effort::push_one);
    }
  }
  descend_to_local_optimum(problem, order, placed, search);
  return placed.choices();
}

std::vector<std::uint32_t> repair(const Problem& problem, std::span<const std::uint32_t> earlier,
                                  const std::vector<bool>& disturbed) {
  CollisionIndex placed(problem);
  LocalSearch search(problem, placed);
  const std::vector<std::uint32_t> order = greedy_order(problem);
  std::vector<std::uint32_t> displaced;
  for (const std::uint32_t item : order) {
    if (earlier[item] != kNone &&
        !placed.any_blocker(item, earlier[item], [](std::uint32_t) { return true; })) {
      placed.set(item, earlier[item]);
    } else if (earlier[item] != kNone || disturbed[item]) {
      displaced.push_back(item);
    }
  }
  for (const std::uint32_t item : displaced) try_every_choice(problem, item, search);
  descend_to_local_optimum(problem, order, placed, search);
  return placed.choices();
}

Solution explain(const Problem& problem, std::vector<std::uint32_t> choices) {
  CollisionIndex placed(problem);
  for (std::uint32_t item = 0; item < choices.size(); ++item) placed.set(item, choices[item]);
  Solution solution{std::move(choices), std::vector(problem.items.size(), kNone),
                    std::vector<bool>(problem.items.size())};
  for (std::uint32_t item = 0; item < problem.items.size(); ++item) {
    std::uint32_t& greatest = solution.blockers[item];
    const Slice all = problem.items[item].choices;
    if (!placed.hiders_of(item).empty()) {
      greatest = placed.hiders_of(item).front();
      solution.is_hidden[item] = true;
    } else if (solution.choices[item] == kNone && all.size() > 0) {
      placed.any_blocker(item, all.first, [&](std::uint32_t blocker) {
        if (greatest == kNone || problem.items[blocker].priority > problem.items[greatest].priority)
          greatest = blocker;
        return false;
      });
    }
  }
  return solution;
}

}  // namespace isoglyph::placing
