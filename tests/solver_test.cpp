#include "place/solver.hpp"

#include <gmock/gmock.h>

#include <random>

#include "support/property.hpp"

namespace isoglyph::test {
namespace {

using placing::Box;
using placing::kNone;
using placing::Problem;

void add_item(Problem& puzzle, double priority, const std::vector<Box>& boxes) {
  const auto first = static_cast<std::uint32_t>(puzzle.choices.size());
  for (const Box& box : boxes) puzzle.choices.push_back({box});
  puzzle.items.push_back({{first, static_cast<std::uint32_t>(puzzle.choices.size())}, priority});
}

Problem random_puzzle(unsigned seed, int items, unsigned priorities) {
  std::mt19937 random(seed);
  const auto below = [&](unsigned end) { return static_cast<float>(random() % end); };
  Problem puzzle{{0, 0, 400, 300}};
  for (int i = 0; i < items; ++i) {
    const float x = below(400);
    const float y = below(300);
    const float width = 20 + below(40);
    add_item(puzzle, below(priorities),
             {{x, y - 10, x + width, y},
              {x, y, x + width, y + 10},
              {x - width, y - 10, x, y},
              {x - width, y, x, y + 10}});
  }
  return puzzle;
}

TEST(Solver, LeavesNoOverlapAndNoItemOutThatOnlyLesserOnesKeepOut) {
  expect_property(25, [] {
    const Problem puzzle = random_puzzle(static_cast<unsigned>(pick(0, 9999)), pick(0, 300),
                                         static_cast<unsigned>(pick(1, 5)));
    const std::vector<std::uint32_t> chosen = solve(puzzle, pick(0, 1) * 40, 1);
    const auto meets = [&](std::size_t item, std::uint32_t choice, double least_priority) {
      const Box& a = puzzle.choices[choice].bounds;
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        if (i == item || chosen[i] == kNone || puzzle.items[i].priority < least_priority) continue;
        const Box& b = puzzle.choices[chosen[i]].bounds;
        if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
          return true;
      }
      return false;
    };
    for (std::size_t i = 0; i < chosen.size(); ++i) {
      const Problem::Item& item = puzzle.items[i];
      for (std::uint32_t choice = item.choices.first; choice < item.choices.end; ++choice) {
        if (chosen[i] == choice) RC_ASSERT(!meets(i, choice, 0));
        if (chosen[i] == kNone) RC_ASSERT(meets(i, choice, item.priority));
      }
    }
  });
}

TEST(Solver, MovesAGreaterItemAsideButNeverDropsIt) {
  Problem puzzle{{0, 0, 100, 100}};
  add_item(puzzle, 9, {{0, 0, 90, 10}, {0, 20, 90, 30}});
  for (const float y : {0.0F, 20.0F}) {
    for (const float x : {0.0F, 30.0F, 60.0F}) {
      if (y == 0 || x == 0) add_item(puzzle, 1, {{x, y, x + 20, y + 10}});
    }
  }
  EXPECT_THAT(solve(puzzle, 0, 0), testing::ElementsAre(0, kNone, kNone, kNone, 5));
  EXPECT_THAT(solve(puzzle, 40, 0), testing::ElementsAre(1, 2, 3, 4, kNone));
}

TEST(Solver, AnnealingPlacesMoreAndDependsOnlyOnItsSeed) {
  const Problem puzzle = random_puzzle(1, 400, 1);
  const auto left_out = [&](int rounds) {
    return std::ranges::count(solve(puzzle, rounds, 7), kNone);
  };
  EXPECT_LT(left_out(40), left_out(0) - 10);
  EXPECT_EQ(solve(puzzle, 20, 7), solve(puzzle, 20, 7));
  EXPECT_NE(solve(puzzle, 20, 7), solve(puzzle, 20, 8));
}

}  // namespace
}  // namespace isoglyph::test
