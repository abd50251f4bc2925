#include "place/placer.hpp"

#include <numeric>

#include "base/parallel.hpp"
#include "place/faults.hpp"
#include "place/label_requests.hpp"
#include "place/object_labels.hpp"

namespace isoglyph::placing {
namespace {

constexpr int kRounds = 48;
/// A label's weight grows by this much from priority 0 to 100, so major names get the best places.
constexpr double kPriorityWeight = 4;
/// The position of an area's name weighs as much as the positions of this many towns' names.
constexpr double kAreaWeight = 5;
constexpr double kGreatTownWeight = 3;
/// More than any area's name can lose by moving, so that the name moves before a major town is
/// lost.
constexpr double kGreatTownBonus = 60;
constexpr double kNotableTownBonus = 8;
/// It grows with the priority, so that a town outweighs the village in its way.
constexpr double kMinorTownBonus = 6;
constexpr double kLandBonus = 40;
constexpr double kWaterBonus = 25;
/// At most this share of a map's towns, and at least one, may be named across a border.
constexpr double kMaxAbroadTowns = 0.015;

Problem::Item item_of(const MapObject& object, double priority, Slice choices) {
  using enum MapObject::Standing;
  const double share = std::clamp(priority / 100, 0.0, 1.0);
  double weight = 1 + (kPriorityWeight * share * share);
  double bonus = 0;
  if (object.geometry() == Geometry::area) {
    weight *= kAreaWeight;
    if (object.kind == Kind::land) bonus = kLandBonus;
    if (object.kind == Kind::water) bonus = kWaterBonus;
  } else if (object.geometry() == Geometry::point && object.standing == minor) {
    bonus = kMinorTownBonus * share * share;
  } else if (object.standing != minor) {
    weight *= object.standing == great ? kGreatTownWeight : 1;
    bonus = object.standing == great ? kGreatTownBonus : kNotableTownBonus;
  }
  return {choices, priority, static_cast<float>(weight), static_cast<float>(bonus)};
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
      std::ranges::copy(entry.zone, std::back_inserter(problem.boxes));
      choice.zone = {choice.boxes.end, size_of(problem.boxes)};
      problem.choices.push_back(choice);
    }
    problem.items.push_back(
        item_of(job.objects[request.object], request.priority, {first, size_of(problem.choices)}));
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
         candidate.rotation == label.rotation && candidate.leader.size() == label.leader.size() &&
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

/// A small land's capital may be named across the border, if no other position is free. If too many
/// towns are, the least important lose those candidates. Returns which requests have lost any.
std::vector<bool> limit_towns_abroad(const PlacementJob& job, const Problem& problem,
                                     std::span<const std::uint32_t> choices,
                                     std::span<LabelRequest> requests) {
  const auto is_abroad = [](const CandidateSet::Entry& one) { return one.candidate.is_abroad; };
  std::vector<std::size_t> abroad;
  double towns = 0;
  for (std::size_t i = 0; i < requests.size(); ++i) {
    if (choices[i] == kNone || job.objects[requests[i].object].geometry() != Geometry::point)
      continue;
    ++towns;
    if (is_abroad(requests[i].candidates.list[choices[i] - problem.items[i].choices.first]))
      abroad.push_back(i);
  }
  const auto importance = [&](std::size_t i) {
    const MapObject& town = job.objects[requests[i].object];
    return std::pair(town.importance.population, town.priority);
  };
  std::ranges::stable_sort(abroad, std::greater(), importance);
  const auto allowed = static_cast<std::size_t>(std::max(kMaxAbroadTowns * (towns - 1), 1.0));
  if (abroad.size() <= allowed) return {};
  std::vector<bool> has_lost(requests.size());
  for (std::size_t i = 0; i < requests.size(); ++i) {
    const MapObject& town = job.objects[requests[i].object];
    CandidateSet& candidates = requests[i].candidates;
    if (town.is_great_city() || town.overrides.priority ||
        std::ranges::count(std::span(abroad).first(allowed), i) > 0)
      continue;
    has_lost[i] = std::erase_if(candidates.list, is_abroad) > 0;
    if (has_lost[i]) candidates.reason_if_empty = "its name would lie abroad";
  }
  return has_lost;
}

/// Solves the requests, and returns the problem together with its solution.
std::pair<Problem, Solution> solve_requests(const PlacementJob& job,
                                            std::span<LabelRequest> requests,
                                            std::span<const std::uint32_t> firsts) {
  Problem problem = problem_of(job, requests, firsts);
  std::vector<std::uint32_t> choices = choose(job, requests, problem);
  if (const std::vector<bool> has_lost = limit_towns_abroad(job, problem, choices, requests);
      !has_lost.empty()) {
    const Problem before = std::exchange(problem, problem_of(job, requests, firsts));
    for (std::size_t i = 0; i < choices.size(); ++i) {
      const std::uint32_t number = choices[i] - before.items[i].choices.first;
      choices[i] =
          choices[i] == kNone || has_lost[i] ? kNone : problem.items[i].choices.first + number;
    }
    choices = repair(problem, choices, has_lost);
  }
  Solution solution = explain(problem, std::move(choices));
  return {std::move(problem), std::move(solution)};
}

Dropped report_on(const PlacementJob& job, std::span<const LabelRequest> requests,
                  const Solution& solution, std::size_t number) {
  const LabelRequest& request = requests[number];
  const MapObject& object = job.objects[request.object];
  Dropped report{object.layer, object.name, object.id, Dropped::Cause::crowded_out};
  if (solution.choices[number] != kNone) {
    report.reason = "only its icon has room";
  } else if (job.omitted_ids.contains(request.id) || solution.blockers[number] == kNone) {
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

/// Adds the candidate's icon or shield, and then its name.
void add_labels(const PlacementJob& job, const LabelRequest& request, const Candidate& candidate,
                PlacementResult& result) {
  const MapObject& object = job.objects[request.object];
  const auto add = [&](Label label, const std::string& id) {
    label.feature = id;
    result.labels.push_back(
        {{object.layer, object.name, id}, style_name_of(object), std::move(label)});
  };
  if (request.icon) {
    Label icon = *request.icon;
    if (object.kind == Kind::shield) {
      icon.x = rounded(icon.x + candidate.position.x, 10);
      icon.y = rounded(icon.y + candidate.position.y, 10);
    }
    add(std::move(icon), icon_id_of(request.id));
  }
  if (candidate.text.empty()) return;
  Label label = label_for(object, *job.styles);
  apply(candidate, label);
  for (const Vec2 point : candidate.leader) label.leader.push_back({point.x, point.y});
  add(std::move(label), request.id);
}

std::vector<PlacedMap::Fault> faults_of(const PlacementJob& job, const LandGrid& lands,
                                        const PlacementResult& result) {
  std::vector<const Label*> labels;
  for (const Label& label : job.kept_labels) labels.push_back(&label);
  for (const PlacementResult::Named& named : result.labels) labels.push_back(&named.label);
  return find_faults(job.objects, lands, labels, *job.host);
}

}  // namespace

PlacementResult place(PlacementJob job) {
  const std::vector<std::optional<Symbol>> symbols = symbols_of(job);
  const LandGrid lands(job.objects, job.area);
  std::vector<std::vector<LabelRequest>> by_object = requests_by_object(job, symbols, lands);
  std::vector<LabelRequest> requests;
  std::vector<std::uint32_t> firsts{0};
  for (std::vector<LabelRequest>& some : by_object) {
    std::ranges::move(some, std::back_inserter(requests));
    firsts.push_back(static_cast<std::uint32_t>(requests.size()));
  }
  Problem problem;
  Solution solution;
  parallel_for(2, [&](int task) {
    if (task == 0) std::tie(problem, solution) = solve_requests(job, requests, firsts);
    if (task == 1 && job.meanwhile) job.meanwhile();
  });

  warn_of_crowded_symbols(job, requests);

  PlacementResult result{.dots = empty_dot_layers(job.objects, *job.styles)};
  std::vector<std::uint32_t> order(job.objects.size());
  std::iota(order.begin(), order.end(), 0);
  const auto priority_of = [&](std::uint32_t i) { return job.objects[i].priority; };
  std::ranges::stable_sort(order, std::greater(), priority_of);
  for (const std::uint32_t number : order) {
    const MapObject& object = job.objects[number];
    bool is_named = false;
    bool has_icon = job.kept_ids.contains(icon_id_of(object.id));
    std::uint32_t reported = firsts[number];
    for (std::uint32_t i = firsts[number]; i < firsts[number + 1]; ++i) {
      is_named = is_named || requests[i].is_kept;
      if (solution.blockers[reported] == kNone && solution.blockers[i] != kNone) reported = i;
      if (solution.choices[i] == kNone) continue;
      const Candidate& candidate =
          requests[i]
              .candidates.list[solution.choices[i] - problem.items[i].choices.first]
              .candidate;
      add_labels(job, requests[i], candidate, result);
      is_named = is_named || !candidate.text.empty();
      has_icon = has_icon || requests[i].icon;
    }
    if (!is_named && !object.name.empty())
      result.dropped.push_back(report_on(job, requests, solution, reported));
    // A ranked town loses its dot when it loses its name. The exception is a town with no
    // candidates among towns of equal priority, or a whole crowd could vanish.
    const bool is_jammed =
        problem.items[firsts[number]].choices.size() == 0 && !job.omitted_ids.contains(object.id) &&
        std::ranges::equal_range(order, object.priority, std::greater(), priority_of).size() > 1;
    const bool shows = is_named || is_jammed || !object.is_ranked();
    if (job.draws_dots && symbols[number] && shows && !has_icon &&
        !solution.is_hidden[firsts[number]])
      add_dot(object, is_named, result.dots);
  }
  std::erase_if(result.dots, [](const Scene::Layer& layer) { return layer.dots.empty(); });
  result.faults = faults_of(job, lands, result);
  return result;
}

}  // namespace isoglyph::placing
