#include "place/placer.hpp"

#include <numeric>

#include <oneapi/tbb/enumerable_thread_specific.h>
#include <oneapi/tbb/parallel_for.h>

#include "place/area_spots.hpp"
#include "place/line_spots.hpp"
#include "place/point_spots.hpp"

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
  if (subject.ruling.capitals.value_or(subject.geometry() == Geometry::area))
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
                            Lettering& lettering) {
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
    if (symbol) offer_round(sieve, sieve.usual(), symbol->at, symbol->radius);
    wishes[0].options = std::move(sieve).finish(symbol ? "its name has nothing to draw"
                                                       : "too many points are in the same place");
  } else if (subject.geometry() == Geometry::area) {
    AreaOptions found = area_options(subject, new_sieve());
    wishes[0].options = std::move(found.options);
    if (found.is_small) wishes[0].priority = lesser;
  } else {
    wishes.clear();
    bool is_repeat = false;
    for (Options& options : line_options(
             subject.lines,
             subject.ruling.repeat_pixels.value_or(kUsualRepeatEm * label.style.size), new_sieve)) {
      const double priority =
          std::exchange(is_repeat, is_repeat || !options.list.empty()) ? lesser : subject.priority;
      wishes.push_back(
          {number,
           wishes.empty() ? subject.id : fmt::format("{}@{}", subject.id, wishes.size() + 1),
           priority, std::move(options)});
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

std::string reason_for(const Job& job, std::span<const Wish> wishes, const Solution& solution,
                       std::size_t number) {
  if (solution.rivals[number] == kNone) return wishes[number].options.why_none;
  const std::string& rival = job.subjects[wishes[solution.rivals[number]].subject].name;
  return solution.is_hidden[number] ? fmt::format("its dot gave way to \"{}\"", rival)
                                    : fmt::format("it is crowded out by \"{}\"", rival);
}

void add_dot(const Subject& subject, bool is_named, std::vector<Scene::Layer>& layers) {
  constexpr double kNamelessShare = 0.6;
  constexpr double kLeastRingPixels = 2.5;
  constexpr double kRingPixels = 1.2;
  const Vec2 at = rounded(subject.point);
  const double radius = subject.symbol_radius;
  if (radius == 0) return;
  layers[is_named ? 1 : 0].dots.push_back(
      {at.x, at.y, is_named ? radius : rounded(std::min(kNamelessShare * radius, 1.4), 10)});
  if (is_named && radius > kLeastRingPixels && subject.kind != Kind::capital)
    layers[2].dots.push_back({at.x, at.y, rounded(radius - kRingPixels, 10)});
}

}  // namespace

Placement place(Job job) {
  const std::vector<std::optional<Symbol>> symbols = symbols_of(job);
  const Obstacles obstacles = obstacles_of(job, symbols);
  std::vector<std::vector<Wish>> by_subject(job.subjects.size());
  tbb::enumerable_thread_specific<Lettering> letterings;
  tbb::parallel_for(std::uint32_t{0}, static_cast<std::uint32_t>(by_subject.size()),
                    [&](std::uint32_t i) {
                      by_subject[i] = wishes_of(job, i, symbols[i], obstacles, letterings.local());
                    });
  std::vector<Wish> wishes;
  std::vector<std::uint32_t> firsts{0};
  for (std::vector<Wish>& some : by_subject) {
    std::ranges::move(some, std::back_inserter(wishes));
    firsts.push_back(static_cast<std::uint32_t>(wishes.size()));
  }
  const Puzzle puzzle = puzzle_of(job, wishes, firsts);
  const Solution solution =
      explained(puzzle, solve(puzzle, kRounds, static_cast<std::uint32_t>(job.seed)));

  Placement result;
  for (const auto& [name, color] :
       {std::pair(kDotLayers[0], "#78716c"), {kDotLayers[1], "#292524"}, {kDotLayers[2], "#fff"}})
    result.dots.push_back({std::string(name), parse_color(color)});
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
      result.labels.push_back({wishes[i].id, style_name_of(subject), std::move(label)});
    }
    if (!is_named && !subject.name.empty())
      result.dropped.push_back(
          {subject.layer, subject.name, reason_for(job, wishes, solution, telling)});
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
