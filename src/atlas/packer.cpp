// A skyline packer that fills the lowest gap with the box that suits it best. A font's boxes come
// in few sizes, so it chooses among sizes, not among boxes.

#include "atlas/packer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>
#include <tuple>

#include "base/parallel.hpp"

namespace isoglyph {
namespace {

/// What a box scores in a gap, on top of its height.
struct Taste {
  double width = 0;        ///< For each texel of its width.
  double exact_width = 0;  ///< For filling the gap from side to side, as a share of its height.
  double level_top = 0;    ///< For ending level with a neighbour, likewise.
  double waste = 0;        ///< Taken off for each texel of the gap that others could not use.
};

// The first is within 2% of perfect on thousands of boxes, and keeps like glyphs in one row, where
// they compress well. On a few boxes the others sometimes find more room.
constexpr std::array<Taste, 6> kTastes = {{{0.001, 0, 0.03, 0.03},
                                           {0.3, 1, 1, 1},
                                           {0.3, 0.3, 0.1, 1},
                                           {1, 0.5, 0.2, 0.1},
                                           {1, 2, 0.5, 1},
                                           {3, 4, 2, 1}}};
constexpr std::size_t kFewBoxes = 1000;

/// Boxes of one size: a range of `Stock::order`.
struct Pile {
  int height = 0;
  std::size_t next = 0;
  std::size_t end = 0;
};

struct PilesOfWidth {
  int width = 0;
  int tallest = 0;  ///< The last pile's height, where a scan of the widths finds it at once.
  std::vector<Pile> piles;  ///< Shortest first, and none empty.
};

struct Stock {
  std::vector<std::uint32_t> order;
  std::vector<PilesOfWidth> widths;  ///< Narrowest first, and none empty.
};

/// A stable counting sort. Each size of page that is tried sorts the boxes again.
std::vector<std::uint32_t> sorted_by(int Extent::* side, std::span<const Extent> boxes,
                                     const std::vector<std::uint32_t>& order) {
  int longest = 0;
  for (const Extent box : boxes) longest = std::max(longest, box.*side);
  std::vector<std::size_t> starts(static_cast<std::size_t>(longest) + 2);
  for (const Extent box : boxes) ++starts[static_cast<std::size_t>(box.*side) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<std::uint32_t> sorted(order.size());
  for (const std::uint32_t i : order)
    sorted[starts[static_cast<std::size_t>(boxes[i].*side)]++] = i;
  return sorted;
}

Stock take_stock(std::span<const Extent> boxes) {
  Stock stock;
  stock.order.resize(boxes.size());
  std::iota(stock.order.begin(), stock.order.end(), 0U);
  stock.order = sorted_by(&Extent::width, boxes, sorted_by(&Extent::height, boxes, stock.order));
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Extent box = boxes[stock.order[i]];
    if (stock.widths.empty() || stock.widths.back().width != box.width) {
      stock.widths.push_back({.width = box.width});
    }
    std::vector<Pile>& piles = stock.widths.back().piles;
    if (piles.empty() || piles.back().height != box.height) piles.push_back({box.height, i, i});
    ++piles.back().end;
    stock.widths.back().tallest = box.height;
  }
  return stock;
}

struct Gap {
  int width = 0;
  int room = 0;       ///< Up to the top of the page.
  int left_wall = 0;  ///< How much higher each neighbour is.
  int right_wall = 0;
};

struct Taken {
  std::uint32_t box = 0;
  Extent extent;
};

// Further from the end of a gap than this, some mix of widths will always fit.
constexpr int kLookAheadBoxes = 12;

/// The widths of the boxes that are about as tall as the tallest.
struct WidthRange {
  int least = 0;
  int most = 0;

  /// What such boxes must leave over of a gap.
  [[nodiscard]] int waste_in(int gap) const {
    if (gap >= kLookAheadBoxes * most) return 0;
    const int whole = gap / most;
    return (whole + 1) * least <= gap ? 0 : gap - (whole * most);
  }
};

WidthRange widths_of_tallest(const Stock& stock) {
  constexpr int kAboutAsTallTexels = 1;
  int tallest = 0;
  for (const PilesOfWidth& one : stock.widths) tallest = std::max(tallest, one.tallest);
  WidthRange range;
  for (const PilesOfWidth& one : stock.widths) {
    if (one.tallest + kAboutAsTallTexels < tallest) continue;
    range = {range.least == 0 ? one.width : range.least, one.width};
  }
  return range;
}

std::optional<Taken> take_best(Stock& stock, Gap gap, Taste taste) {
  const bool near_end = gap.width < kLookAheadBoxes * stock.widths.back().width;
  const WidthRange next = near_end ? widths_of_tallest(stock) : WidthRange();
  std::optional<double> best_score;
  std::vector<PilesOfWidth>::iterator best_width;
  std::vector<Pile>::iterator best_pile;
  int hopeless = -1;
  auto it = std::ranges::upper_bound(stock.widths, gap.width, {}, &PilesOfWidth::width);
  while (it != stock.widths.begin()) {
    --it;
    // Most widths are too short to win, whatever their bonus.
    if (it->tallest <= hopeless && it->width != gap.width) continue;
    auto pile = it->piles.end() - 1;
    if (pile->height > gap.room) {
      pile = std::ranges::upper_bound(it->piles, gap.room, {}, &Pile::height);
      if (pile == it->piles.begin()) continue;
      --pile;
    }
    const bool level = pile->height == gap.left_wall || pile->height == gap.right_wall;
    const double bonus =
        (it->width == gap.width ? taste.exact_width : 0) + (level ? taste.level_top : 0);
    double score = (pile->height * (1 + bonus)) + (it->width * taste.width);
    if (best_score && score <= *best_score) continue;
    score -= taste.waste * next.waste_in(gap.width - it->width);
    if (!best_score || score > *best_score) {
      std::tie(best_score, best_width, best_pile) = std::tuple(score, it, pile);
      hopeless =
          static_cast<int>(((score - (it->width * taste.width)) / (1 + taste.level_top)) + 1) - 1;
    }
  }
  if (!best_score) return std::nullopt;
  const Taken taken{stock.order[best_pile->next++], {best_width->width, best_pile->height}};
  if (best_pile->next == best_pile->end) best_width->piles.erase(best_pile);
  if (best_width->piles.empty()) {
    stock.widths.erase(best_width);
  } else {
    best_width->tallest = best_width->piles.back().height;
  }
  return taken;
}

/// Gives up once it has wasted more than `spare_area`, from which it takes what it wastes.
void fill_page(Stock& stock, Extent page, int page_number, Taste taste, std::int64_t& spare_area,
               std::vector<Placement>& placements) {
  struct Step {
    int x = 0;
    int y = 0;
  };
  // Each step runs to the next. The first and the last stand for the page's sides.
  std::vector<Step> skyline{{0, page.height + 1}, {0, 0}, {page.width, page.height + 1}};
  int lowest = 0;
  std::ptrdiff_t passed = 0;  // All the steps before this one are higher than `lowest`.
  while (!stock.widths.empty() && spare_area >= 0) {
    auto low = std::ranges::find(skyline.begin() + passed, skyline.end(), lowest, &Step::y);
    if (low == skyline.end()) {
      lowest = std::ranges::min(skyline, {}, &Step::y).y;
      low = std::ranges::find(skyline, lowest, &Step::y);
    }
    passed = low - skyline.begin();
    const auto [x, y] = *low;
    if (y >= page.height) return;
    const Gap gap{low[1].x - x, page.height - y, low[-1].y - y, low[1].y - y};
    const std::optional<Taken> taken = take_best(stock, gap, taste);
    if (!taken) {
      const int rise = std::min({gap.left_wall, gap.right_wall, gap.room});
      low->y += rise;
      spare_area -= std::int64_t{rise} * gap.width;
    } else {
      // Against the higher wall, so that what is left of the gap can join the lower one.
      const int spare = gap.width - taken->extent.width;
      const int left = gap.right_wall > gap.left_wall ? x + spare : x;
      placements[taken->box] = {left, y, page_number};
      if (spare > 0) {
        low = skyline.insert(low + 1, {left == x ? x + taken->extent.width : left, y});
        low -= left == x ? 1 : 0;
      }
      low->y += taken->extent.height;
    }
    if (low[1].y == low->y) skyline.erase(low + 1);
    if (low[-1].y == low->y) skyline.erase(low);
  }
}

std::int64_t area_of(std::span<const Extent> boxes) {
  std::int64_t area = 0;
  for (const Extent box : boxes) area += box.area();
  return area;
}

std::optional<std::vector<Placement>> pack_in_rows(std::span<const Extent> boxes, Extent page,
                                                   int max_pages) {
  const Stock all = take_stock(boxes);
  std::vector<Placement> placements(boxes.size());
  for (const Taste taste :
       std::span(kTastes).first(boxes.size() <= kFewBoxes ? kTastes.size() : 1)) {
    Stock stock = all;
    std::int64_t spare_area = (page.area() * max_pages) - area_of(boxes);
    for (int number = 0; number < max_pages && !stock.widths.empty(); ++number) {
      fill_page(stock, page, number, taste, spare_area, placements);
    }
    if (stock.widths.empty()) return placements;
  }
  return std::nullopt;
}

std::optional<std::vector<Placement>> pack_in_columns(std::span<const Extent> boxes, Extent page,
                                                      int max_pages) {
  std::vector<Extent> turned;
  turned.reserve(boxes.size());
  for (const Extent box : boxes) turned.push_back({box.height, box.width});
  auto placements = pack_in_rows(turned, {page.height, page.width}, max_pages);
  if (placements) {
    for (Placement& placement : *placements) std::swap(placement.x, placement.y);
  }
  return placements;
}

}  // namespace

std::optional<std::vector<Placement>> pack(std::span<const Extent> boxes, Extent page,
                                           int max_pages) {
  if (!std::ranges::all_of(boxes, [&](Extent box) { return page.holds(box); })) return std::nullopt;
  if (area_of(boxes) > page.area() * max_pages) return std::nullopt;

  // Boxes of nearly one size may just miss a whole number of rows, and still make whole columns.
  std::optional<std::vector<Placement>> in_rows;
  std::optional<std::vector<Placement>> in_columns;
  std::atomic<bool> rows_fit = false;
  parallel_for(2, [&](int way) {
    if (way == 0) rows_fit = (in_rows = pack_in_rows(boxes, page, max_pages)).has_value();
    if (way == 1 && !rows_fit) in_columns = pack_in_columns(boxes, page, max_pages);
  });
  return in_rows ? in_rows : in_columns;
}

}  // namespace isoglyph
