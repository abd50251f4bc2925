#include "place/placer.hpp"

#include <numeric>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "place/area_spots.hpp"
#include "place/feature_ids.hpp"
#include "place/line_spots.hpp"
#include "place/point_spots.hpp"
#include "place/spellings.hpp"

namespace isoglyph::placing {
namespace {

constexpr int kRounds = 60;
constexpr double kUsualRepeatEm = 55;
/// Off the priority of a name's repeats, and of an area that is too small to hold its name.
constexpr double kLesserPriority = 25;
/// More points than this in one pixel could not all be named, and each would test all the rest.
constexpr int kMostInOnePlace = 8;

/// One label that is wanted.
struct Wish {
  std::uint32_t subject = 0;
  std::string id;
  double priority = 0;
  Options options{};
  bool is_kept = false;
};

Label label_for(const Subject& subject, const NamedStyles& styles) {
  Label label{subject.name, styles.at(style_name_of(subject))};
  label.style.size = subject.ruling.size.value_or(
      subject.size_factor == 1 ? label.style.size
                               : rounded(label.style.size * subject.size_factor, 2));
  if (subject.ruling.uppercase.value_or(subject.geometry() == Geometry::area))
    label.text = in_capitals(label.text, label.style.language);
  return label;
}

/// By subject. A point that has too many others in its place has none.
std::vector<std::optional<Symbol>> symbols_of(const Job& job) {
  std::vector<std::uint32_t> points;
  for (std::uint32_t i = 0; i < job.subjects.size(); ++i) {
    if (job.subjects[i].geometry() == Geometry::point) points.push_back(i);
  }
  std::ranges::stable_sort(points, std::greater(),
                           [&](std::uint32_t i) { return job.subjects[i].priority; });
  std::vector<std::optional<Symbol>> symbols(job.subjects.size());
  std::map<std::pair<int, int>, int> crowds;
  for (const std::uint32_t i : points) {
    const Subject& subject = job.subjects[i];
    if (++crowds[{static_cast<int>(subject.point.x), static_cast<int>(subject.point.y)}] >
        kMostInOnePlace)
      continue;
    Symbol& symbol = symbols[i].emplace(
        Symbol{.at = subject.point, .radius = subject.symbol_radius, .subject = i});
    if (job.draws_dots && subject.is_ranked() && !job.kept_ids.contains(subject.id))
      symbol.priority = subject.priority;
  }
  return symbols;
}

Obstacles obstacles_of(Job& job, std::span<const std::optional<Symbol>> by_subject) {
  std::vector<Symbol> symbols;
  for (const std::optional<Symbol>& symbol : by_subject) {
    if (symbol) symbols.push_back(*symbol);
  }
  std::vector<Tile> tiles;
  Lettering lettering;
  for (const Label& label : job.kept_labels)
    std::ranges::move(with_margins(lettering.tiles_of(label), label.style),
                      std::back_inserter(tiles));
  return {job.area, std::move(symbols), tiles, std::move(job.ground)};
}

/// At least one.
std::vector<Wish> wishes_of(const Job& job, std::uint32_t number,
                            const std::optional<Symbol>& symbol, const Obstacles& obstacles,
                            const Lands& lands, Lettering& lettering) {
  const Subject& subject = job.subjects[number];
  std::vector<Wish> wishes{{number, subject.id, subject.priority}};
  if (subject.name.empty()) return wishes;
  const Label label = label_for(subject, *job.styles);
  const auto new_sieve = [&] {
    return Sieve(obstacles, lettering, label, subject.priority, symbol);
  };
  const double lesser = subject.priority - (subject.ruling.priority ? 0 : kLesserPriority);
  if (subject.geometry() == Geometry::point) {
    Sieve sieve = new_sieve();
    // A town's name is best on its own side of a border.
    if (const std::uint32_t home = lands.owner_at(subject.point); home != kNone)
      sieve.set_judge([&, home](std::span<const Tile> tiles) {
        return 0.15 * lands.shares_of(tiles, home).abroad;
      });
    if (symbol) offer_round(sieve, sieve.usual(), symbol->at, symbol->radius);
    wishes[0].options = std::move(sieve).finish(symbol ? "its name has nothing to draw"
                                                       : "too many points are in the same place");
  } else if (subject.geometry() == Geometry::area) {
    AreaOptions found = area_options(subject, number, lands, new_sieve());
    wishes[0].options = std::move(found.options);
    if (found.is_small)
      wishes[0].priority =
          subject.kind == Kind::land ? std::lerp(subject.priority, lesser, 0.4) : lesser;
  } else {
    wishes.clear();
    bool is_repeat = false;
    for (Options& options : line_options(
             subject.lines,
             subject.ruling.repeat_pixels.value_or(kUsualRepeatEm * label.style.size), new_sieve)) {
      const double priority =
          std::exchange(is_repeat, is_repeat || !options.list.empty()) ? lesser : subject.priority;
      wishes.push_back(
          {number, id_of_repeat(subject.id, wishes.size()), priority, std::move(options)});
    }
  }
  for (Wish& wish : wishes) {
    wish.is_kept = job.kept_ids.contains(wish.id);
    if (wish.is_kept || job.omitted_ids.contains(wish.id)) wish.options = {{}, "it was deleted"};
  }
  return wishes;
}

/// `first_wishes` has each subject's.
Puzzle puzzle_of(const Job& job, std::span<const Wish> wishes,
                 std::span<const std::uint32_t> first_wishes) {
  Puzzle puzzle{job.area};
  const auto size_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  for (const Wish& wish : wishes) {
    const std::uint32_t first = size_of(puzzle.choices);
    for (const Options::Option& option : wish.options.list) {
      Puzzle::Choice choice{{},
                            static_cast<float>(option.spot.cost),
                            {size_of(puzzle.tiles)},
                            {size_of(puzzle.hidden)}};
      for (const Tile& tile : option.tiles) choice.bounds.include(tile.bounds());
      if (option.tiles.size() > 1 || option.tiles[0].ahead.y != 0)
        std::ranges::copy(option.tiles, std::back_inserter(puzzle.tiles));
      for (const std::uint32_t subject : option.hidden)
        puzzle.hidden.push_back(first_wishes[subject]);
      choice.tiles.end = size_of(puzzle.tiles);
      choice.hidden.end = size_of(puzzle.hidden);
      puzzle.choices.push_back(choice);
    }
    // How well an area's name lies matters as much as several towns do.
    const double share = std::clamp(wish.priority / 100, 0.0, 1.0);
    const double worth = (1 + (4 * share * share)) *
                         (job.subjects[wish.subject].geometry() == Geometry::area ? 12 : 1);
    puzzle.items.push_back(
        {{first, size_of(puzzle.choices)}, wish.priority, static_cast<float>(worth)});
  }
  return puzzle;
}

bool is_as(const Spot& spot, const Label& label) {
  const Vec2 at = label.path && !label.path->curve.points.empty()
                      ? Vec2{label.path->curve.points[0].x, label.path->curve.points[0].y}
                      : Vec2{label.x, label.y};
  return at == (spot.path.empty() ? spot.position : spot.path[0]) && spot.text == label.text &&
         spot.size == label.style.size && spot.spacing == label.style.spacing &&
         spot.align == label.align && spot.rotation == label.rotation &&
         spot.offset == (label.path ? label.path->offset : 0);
}

/// Afresh, unless most of the earlier labels can still stand.
std::vector<std::uint32_t> choose(const Job& job, std::span<const Wish> wishes,
                                  const Puzzle& puzzle) {
  std::vector<std::uint32_t> earlier(wishes.size(), kNone);
  std::vector<bool> disturbed(wishes.size());
  std::size_t standing = 0;
  for (std::size_t i = 0; i < wishes.size(); ++i) {
    const auto label = job.earlier.find(wishes[i].id);
    if (label == job.earlier.end()) continue;
    const std::vector<Options::Option>& list = wishes[i].options.list;
    const auto same = std::ranges::find_if(
        list, [&](const Options::Option& one) { return is_as(one.spot, label->second); });
    disturbed[i] = same == list.end();
    if (disturbed[i]) continue;
    earlier[i] = puzzle.items[i].choices.first + static_cast<std::uint32_t>(same - list.begin());
    ++standing;
  }
  return 2 * standing > job.earlier.size()
             ? mend(puzzle, earlier, disturbed)
             : solve(puzzle, kRounds, static_cast<std::uint32_t>(job.seed));
}

Dropped report_on(const Job& job, std::span<const Wish> wishes, const Solution& solution,
                  std::size_t number) {
  const Wish& wish = wishes[number];
  const Subject& subject = job.subjects[wish.subject];
  Dropped report{subject.layer, subject.name, subject.id, Dropped::Cause::crowded_out};
  if (job.omitted_ids.contains(wish.id) || solution.rivals[number] == kNone) {
    report.cause =
        job.omitted_ids.contains(wish.id) ? Dropped::Cause::omitted : Dropped::Cause::does_not_fit;
    report.reason = wish.options.why_none;
  } else {
    report.reason = fmt::format(
        "{} \"{}\"", solution.is_hidden[number] ? "its dot gave way to" : "it is crowded out by",
        job.subjects[wishes[solution.rivals[number]].subject].name);
  }
  return report;
}

void warn_of_crowded_symbols(const Job& job, std::span<const Wish> wishes) {
  const auto count = std::ranges::count_if(wishes, [&](const Wish& wish) {
    const Subject& subject = job.subjects[wish.subject];
    return subject.geometry() == Geometry::point && subject.is_ranked() && subject.priority >= 60 &&
           wish.options.list.empty() && wish.options.why_none == kNotClearOfSymbols;
  });
  if (count < 3 || job.draws_dots || !job.on_warning) return;
  job.on_warning(
      fmt::format("{} large towns have no room among the symbols of the others. If the image does "
                  "not show those, use --dots, or a rule that skips them",
                  count));
}

}  // namespace

Placement place(Job job) {
  const std::vector<std::optional<Symbol>> symbols = symbols_of(job);
  const Obstacles obstacles = obstacles_of(job, symbols);
  const Lands lands(job.subjects, job.area);
  std::vector<std::vector<Wish>> by_subject(job.subjects.size());
  tbb::enumerable_thread_specific<Lettering> letterings;
  tbb::parallel_for(
      std::uint32_t{0}, static_cast<std::uint32_t>(by_subject.size()), [&](std::uint32_t i) {
        by_subject[i] = wishes_of(job, i, symbols[i], obstacles, lands, letterings.local());
      });
  std::vector<Wish> wishes;
  std::vector<std::uint32_t> firsts{0};
  for (std::vector<Wish>& some : by_subject) {
    std::ranges::move(some, std::back_inserter(wishes));
    firsts.push_back(static_cast<std::uint32_t>(wishes.size()));
  }
  const Puzzle puzzle = puzzle_of(job, wishes, firsts);
  const Solution solution = explained(puzzle, choose(job, wishes, puzzle));

  warn_of_crowded_symbols(job, wishes);

  Placement result{.dots = empty_dot_layers(job.subjects, *job.styles)};
  std::vector<std::uint32_t> order(job.subjects.size());
  std::iota(order.begin(), order.end(), 0);
  const auto priority_of = [&](std::uint32_t i) { return job.subjects[i].priority; };
  std::ranges::stable_sort(order, std::greater(), priority_of);
  for (const std::uint32_t number : order) {
    const Subject& subject = job.subjects[number];
    bool is_named = false;
    std::uint32_t telling = firsts[number];
    for (std::uint32_t i = firsts[number]; i < firsts[number + 1]; ++i) {
      is_named = is_named || wishes[i].is_kept || solution.choices[i] != kNone;
      if (solution.rivals[telling] == kNone && solution.rivals[i] != kNone) telling = i;
      if (solution.choices[i] == kNone) continue;
      Label label = label_for(subject, *job.styles);
      apply(wishes[i].options.list[solution.choices[i] - puzzle.items[i].choices.first].spot,
            label);
      PlacedMap::Placed names{subject.layer, subject.name, wishes[i].id};
      result.labels.push_back({std::move(names), style_name_of(subject), std::move(label)});
    }
    if (!is_named && !subject.name.empty())
      result.dropped.push_back(report_on(job, wishes, solution, telling));
    // A ranked town goes with its name, but not from a crowd of equals in which none could be
    // named.
    const bool is_jammed =
        puzzle.items[firsts[number]].choices.size() == 0 && !job.omitted_ids.contains(subject.id) &&
        std::ranges::equal_range(order, subject.priority, std::greater(), priority_of).size() > 1;
    const bool shows = is_named || is_jammed || !subject.is_ranked();
    if (job.draws_dots && symbols[number] && shows && !solution.is_hidden[firsts[number]])
      add_dot(subject, is_named, result.dots);
  }
  std::erase_if(result.dots, [](const Scene::Layer& layer) { return layer.dots.empty(); });
  return result;
}

}  // namespace isoglyph::placing
