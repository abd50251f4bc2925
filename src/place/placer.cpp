#include "place/placer.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "place/area_candidates.hpp"
#include "place/feature_ids.hpp"
#include "place/line_candidates.hpp"
#include "place/point_candidates.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph::placing {
namespace {

constexpr int kRounds = 60;
constexpr double kDefaultRepeatEm = 55;
/// Subtracted from the priority of a name's repeats, and of an area too small to hold its name.
constexpr double kPriorityPenalty = 25;
/// More points than this in one pixel could not all be named, and each would test all the rest.
constexpr int kMaxInOnePlace = 8;
/// For the share of a town's name that lies across a border, where the town would seem foreign.
constexpr double kAcrossBorderCost = 0.15;
/// A label's weight grows by this much from priority 0 to 100, so major names get the best places.
constexpr double kPriorityWeight = 4;
/// How well an area's name lies matters as much as this many towns do.
constexpr double kAreaWeight = 12;

/// A label to be placed, with its candidates. A line has one request for each repeat of its name.
struct LabelRequest {
  std::uint32_t object = 0;
  std::string id;
  double priority = 0;
  CandidateSet candidates{};
  bool is_kept = false;
};

Label label_for(const MapObject& object, const NamedStyles& styles) {
  Label label{object.name, styles.at(style_name_of(object))};
  label.style.size = object.overrides.size.value_or(
      object.size_factor == 1 ? label.style.size
                              : rounded(label.style.size * object.size_factor, 2));
  if (object.overrides.uppercase.value_or(object.geometry() == Geometry::area))
    label.text = to_upper(label.text, label.style.language);
  return label;
}

/// The symbol of each object. A point has no symbol if too many other points share its pixel.
std::vector<std::optional<Symbol>> symbols_of(const PlacementJob& job) {
  std::vector<std::uint32_t> points;
  for (std::uint32_t i = 0; i < job.objects.size(); ++i) {
    if (job.objects[i].geometry() == Geometry::point) points.push_back(i);
  }
  std::ranges::stable_sort(points, std::greater(),
                           [&](std::uint32_t i) { return job.objects[i].priority; });
  std::vector<std::optional<Symbol>> symbols(job.objects.size());
  std::map<std::pair<int, int>, int> crowds;
  for (const std::uint32_t i : points) {
    const MapObject& object = job.objects[i];
    if (++crowds[{static_cast<int>(object.point.x), static_cast<int>(object.point.y)}] >
        kMaxInOnePlace)
      continue;
    Symbol& symbol =
        symbols[i].emplace(Symbol{.at = object.point, .radius = object.symbol_radius, .object = i});
    if (job.draws_dots && object.is_ranked() && !job.kept_ids.contains(object.id))
      symbol.priority = object.priority;
  }
  return symbols;
}

Obstacles obstacles_of(PlacementJob& job, std::span<const std::optional<Symbol>> by_object) {
  std::vector<Symbol> symbols;
  for (const std::optional<Symbol>& symbol : by_object) {
    if (symbol) symbols.push_back(*symbol);
  }
  std::vector<OrientedBox> boxes;
  LabelMeasurer measurer(*job.host);
  for (const Label& label : job.kept_labels)
    std::ranges::move(with_margins(measurer.boxes_of(label), label.style),
                      std::back_inserter(boxes));
  return {job.area, std::move(symbols), boxes, std::move(job.legibility)};
}

/// Returns at least one request, even for an object that has no name.
std::vector<LabelRequest> requests_of(const PlacementJob& job, std::uint32_t number,
                                      const std::optional<Symbol>& symbol,
                                      const Obstacles& obstacles, const LandGrid& lands,
                                      LabelMeasurer& measurer) {
  const MapObject& object = job.objects[number];
  std::vector<LabelRequest> requests{{number, object.id, object.priority}};
  if (object.name.empty()) return requests;
  const Label label = label_for(object, *job.styles);
  const auto new_filter = [&] {
    return CandidateFilter(obstacles, measurer, label, object.priority, symbol);
  };
  const double reduced_priority =
      object.priority - (object.overrides.priority ? 0 : kPriorityPenalty);
  if (object.geometry() == Geometry::point) {
    CandidateFilter filter = new_filter();
    // A town's name is best on its own side of a border.
    if (const std::uint32_t home = lands.owner_at(object.point); home != kNone)
      filter.set_extra_cost([&, home](std::span<const OrientedBox> boxes) {
        return kAcrossBorderCost * lands.shares_of(boxes, home).in_other_land;
      });
    if (symbol) add_around_symbol(filter, filter.base(), symbol->at, symbol->radius);
    requests[0].candidates = std::move(filter).finish(
        symbol ? "its name has nothing to draw" : "too many points are in the same place");
  } else if (object.geometry() == Geometry::area) {
    AreaCandidates found = area_candidates(object, number, lands, new_filter());
    requests[0].candidates = std::move(found.candidates);
    if (found.is_small)
      requests[0].priority = object.kind == Kind::land
                                 ? std::lerp(object.priority, reduced_priority, 0.4)
                                 : reduced_priority;
  } else {
    requests.clear();
    bool is_repeat = false;
    for (CandidateSet& candidates : line_candidates(
             object.lines,
             object.overrides.repeat_pixels.value_or(kDefaultRepeatEm * label.style.size),
             new_filter)) {
      const double priority = std::exchange(is_repeat, is_repeat || !candidates.list.empty())
                                  ? reduced_priority
                                  : object.priority;
      requests.push_back(
          {number, id_of_repeat(object.id, requests.size()), priority, std::move(candidates)});
    }
  }
  for (LabelRequest& request : requests) {
    request.is_kept = job.kept_ids.contains(request.id);
    if (request.is_kept || job.omitted_ids.contains(request.id))
      request.candidates = {{}, "it was deleted"};
  }
  return requests;
}

/// `first_requests` has the index of each object's first request.
Problem problem_of(const PlacementJob& job, std::span<const LabelRequest> requests,
                   std::span<const std::uint32_t> first_requests) {
  Problem problem{job.area};
  const auto size_of = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
  for (const LabelRequest& request : requests) {
    const std::uint32_t first = size_of(problem.choices);
    for (const CandidateSet::Entry& entry : request.candidates.list) {
      Problem::Choice choice{{},
                             static_cast<float>(entry.candidate.cost),
                             {size_of(problem.boxes)},
                             {size_of(problem.hidden)}};
      for (const OrientedBox& box : entry.boxes) choice.bounds.include(box.bounds());
      if (entry.boxes.size() > 1 || entry.boxes[0].ahead.y != 0)
        std::ranges::copy(entry.boxes, std::back_inserter(problem.boxes));
      for (const std::uint32_t object : entry.hidden)
        problem.hidden.push_back(first_requests[object]);
      choice.boxes.end = size_of(problem.boxes);
      choice.hidden.end = size_of(problem.hidden);
      problem.choices.push_back(choice);
    }
    const double share = std::clamp(request.priority / 100, 0.0, 1.0);
    const double weight =
        (1 + (kPriorityWeight * share * share)) *
        (job.objects[request.object].geometry() == Geometry::area ? kAreaWeight : 1);
    problem.items.push_back(
        {{first, size_of(problem.choices)}, request.priority, static_cast<float>(weight)});
  }
  return problem;
}

bool matches(const Candidate& candidate, const Label& label) {
  const Vec2 at = label.path && !label.path->curve.points.empty()
                      ? Vec2{label.path->curve.points[0].x, label.path->curve.points[0].y}
                      : Vec2{label.x, label.y};
  return at == (candidate.path.empty() ? candidate.position : candidate.path[0]) &&
         candidate.text == label.text && candidate.size == label.style.size &&
         candidate.spacing == label.style.spacing && candidate.align == label.align &&
         candidate.rotation == label.rotation &&
         candidate.offset == (label.path ? label.path->offset : 0);
}

/// Repairs the earlier placement if most of its labels are still valid, and otherwise solves anew.
std::vector<std::uint32_t> choose(const PlacementJob& job, std::span<const LabelRequest> requests,
                                  const Problem& problem) {
  std::vector<std::uint32_t> earlier(requests.size(), kNone);
  std::vector<bool> disturbed(requests.size());
  std::size_t still_valid = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const auto label = job.earlier.find(requests[i].id);
    if (label == job.earlier.end()) continue;
    const std::vector<CandidateSet::Entry>& list = requests[i].candidates.list;
    const auto same = std::ranges::find_if(list, [&](const CandidateSet::Entry& one) {
      return matches(one.candidate, label->second);
    });
    disturbed[i] = same == list.end();
    if (disturbed[i]) continue;
    earlier[i] = problem.items[i].choices.first + static_cast<std::uint32_t>(same - list.begin());
    ++still_valid;
  }
  return 2 * still_valid > job.earlier.size()
             ? repair(problem, earlier, disturbed)
             : solve(problem, kRounds, static_cast<std::uint32_t>(job.seed));
}

Dropped report_on(const PlacementJob& job, std::span<const LabelRequest> requests,
                  const Solution& solution, std::size_t number) {
  const LabelRequest& request = requests[number];
  const MapObject& object = job.objects[request.object];
  Dropped report{object.layer, object.name, object.id, Dropped::Cause::crowded_out};
  if (job.omitted_ids.contains(request.id) || solution.blockers[number] == kNone) {
    report.cause = job.omitted_ids.contains(request.id) ? Dropped::Cause::omitted
                                                        : Dropped::Cause::does_not_fit;
    report.reason = request.candidates.reason_if_empty;
  } else {
    report.reason = fmt::format(
        "{} \"{}\"", solution.is_hidden[number] ? "its dot gave way to" : "it is crowded out by",
        job.objects[requests[solution.blockers[number]].object].name);
  }
  return report;
}

void warn_of_crowded_symbols(const PlacementJob& job, std::span<const LabelRequest> requests) {
  const auto count = std::ranges::count_if(requests, [&](const LabelRequest& request) {
    const MapObject& object = job.objects[request.object];
    return object.geometry() == Geometry::point && object.is_ranked() && object.priority >= 60 &&
           request.candidates.list.empty() &&
           request.candidates.reason_if_empty == kNotClearOfSymbols;
  });
  if (count < 3 || job.draws_dots || !job.on_warning) return;
  job.on_warning(
      fmt::format("{} large towns have no room among the symbols of the others. If the image does "
                  "not show those, use --dots, or a rule that skips them",
                  count));
}

}  // namespace

PlacementResult place(PlacementJob job) {
  const std::vector<std::optional<Symbol>> symbols = symbols_of(job);
  const Obstacles obstacles = obstacles_of(job, symbols);
  const LandGrid lands(job.objects, job.area);
  std::vector<std::vector<LabelRequest>> by_object(job.objects.size());
  run_workers(by_object.size(), [&](WorkQueue& queue) {
    LabelMeasurer measurer(*job.host);
    while (const std::optional<std::size_t> i = queue.next()) {
      by_object[*i] =
          requests_of(job, static_cast<std::uint32_t>(*i), symbols[*i], obstacles, lands, measurer);
    }
  });
  std::vector<LabelRequest> requests;
  std::vector<std::uint32_t> firsts{0};
  for (std::vector<LabelRequest>& some : by_object) {
    std::ranges::move(some, std::back_inserter(requests));
    firsts.push_back(static_cast<std::uint32_t>(requests.size()));
  }
  const Problem problem = problem_of(job, requests, firsts);
  const Solution solution = explain(problem, choose(job, requests, problem));

  warn_of_crowded_symbols(job, requests);

  PlacementResult result{.dots = empty_dot_layers(job.objects, *job.styles)};
  std::vector<std::uint32_t> order(job.objects.size());
  std::iota(order.begin(), order.end(), 0);
  const auto priority_of = [&](std::uint32_t i) { return job.objects[i].priority; };
  std::ranges::stable_sort(order, std::greater(), priority_of);
  for (const std::uint32_t number : order) {
    const MapObject& object = job.objects[number];
    bool is_named = false;
    std::uint32_t reported = firsts[number];
    for (std::uint32_t i = firsts[number]; i < firsts[number + 1]; ++i) {
      is_named = is_named || requests[i].is_kept || solution.choices[i] != kNone;
      if (solution.blockers[reported] == kNone && solution.blockers[i] != kNone) reported = i;
      if (solution.choices[i] == kNone) continue;
      Label label = label_for(object, *job.styles);
      apply(requests[i]
                .candidates.list[solution.choices[i] - problem.items[i].choices.first]
                .candidate,
            label);
      PlacedMap::Placed names{object.layer, object.name, requests[i].id};
      result.labels.push_back({std::move(names), style_name_of(object), std::move(label)});
    }
    if (!is_named && !object.name.empty())
      result.dropped.push_back(report_on(job, requests, solution, reported));
    // A ranked town loses its dot when it loses its name. The exception is a town with no
    // candidates among towns of equal priority, or a whole crowd could vanish.
    const bool is_jammed =
        problem.items[firsts[number]].choices.size() == 0 && !job.omitted_ids.contains(object.id) &&
        std::ranges::equal_range(order, object.priority, std::greater(), priority_of).size() > 1;
    const bool shows = is_named || is_jammed || !object.is_ranked();
    if (job.draws_dots && symbols[number] && shows && !solution.is_hidden[firsts[number]])
      add_dot(object, is_named, result.dots);
  }
  std::erase_if(result.dots, [](const Scene::Layer& layer) { return layer.dots.empty(); });
  return result;
}

}  // namespace isoglyph::placing
