#include "place/label_requests.hpp"

#include "base/parallel.hpp"
#include "place/area_candidates.hpp"
#include "place/feature_ids.hpp"
#include "place/line_candidates.hpp"
#include "place/object_labels.hpp"
#include "place/town_candidates.hpp"

namespace isoglyph::placing {
namespace {

/// Subtracted from the priority of a name's repeats, and of an area too small to hold its name.
constexpr double kPriorityPenalty = 25;
/// More points than this in one pixel could not all be named, and testing them would take quadratic
/// time.
constexpr int kMaxInOnePlace = 8;
/// Even a leader is better than hiding a city of a million people.
constexpr double kHidingCityCost = 3;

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

/// All that the candidates of any object depend on.
struct Surroundings {
  const PlacementJob* job;
  const Obstacles* obstacles;
  const LandGrid* lands;
  const StreetIndex* streets;
};

double reduced_priority_of(const MapObject& object) {
  return object.priority - (object.overrides.priority ? 0 : kPriorityPenalty);
}

/// A small area loses priority. A land loses less than other areas, because a reader misses it
/// more.
double priority_of(const MapObject& area, const AreaCandidates& found) {
  if (!found.is_small) return area.priority;
  if (area.kind != Kind::land) return reduced_priority_of(area);
  return std::lerp(area.priority, reduced_priority_of(area), found.is_sizeable ? 0.1 : 0.6);
}

std::vector<LabelRequest> requests_of_repeats(const MapObject& line, std::uint32_t number,
                                              std::vector<CandidateSet> repeats) {
  std::vector<LabelRequest> requests;
  double priority = line.priority;
  for (CandidateSet& candidates : repeats) {
    requests.push_back(
        {number, id_of_repeat(line.id, requests.size()), priority, std::move(candidates)});
    if (!requests.back().candidates.list.empty()) priority = reduced_priority_of(line);
  }
  return requests;
}

std::vector<LabelRequest> requests_of(const Surroundings& map, std::uint32_t number,
                                      std::optional<Symbol> symbol, LabelMeasurer& measurer) {
  const PlacementJob& job = *map.job;
  const MapObject& object = job.objects[number];
  const bool is_point = object.geometry() == Geometry::point;
  std::vector<LabelRequest> requests{{number, object.id, object.priority}};
  if (object.name.empty() && (object.overrides.icon.empty() || !is_point)) return requests;
  const Label label = label_for(object, *job.styles);
  FilterOptions options{.priority = object.symbol_priority,
                        .own = symbol,
                        .more_gap_pixels = object.overrides.gap_pixels.value_or(0),
                        .shift_pixels = object.overrides.shift_pixels.value_or(Vec2()),
                        .has_zone = object.geometry() == Geometry::area};
  const bool icon_is_settled = job.kept_ids.contains(icon_id_of(object.id)) ||
                               job.omitted_ids.contains(icon_id_of(object.id));
  const std::optional<IconLabel> icon =
      is_point && icon_is_settled ? std::nullopt : icon_label_for(object, label, measurer);
  if (icon) (is_point ? options.icon : options.shield) = icon->box;
  const auto new_filter = [&] { return CandidateFilter(*map.obstacles, measurer, label, options); };
  if (is_point && !symbol) {
    requests[0].candidates.reason_if_empty = "too many points are in the same place";
  } else if (is_point) {
    // A name touches a square icon sooner than a round symbol of the same width.
    if (icon) symbol->radius = 1.1 * std::max(icon->box.half.x, icon->box.half.y);
    requests[0].candidates =
        town_candidates(object, *symbol, *map.lands, *map.streets, new_filter());
  } else if (object.geometry() == Geometry::area) {
    AreaCandidates found = area_candidates(object, number, *map.lands, new_filter());
    requests[0].priority = priority_of(object, found);
    requests[0].candidates = std::move(found.candidates);
  } else {
    requests = requests_of_repeats(object, number, line_candidates(object, new_filter));
  }
  for (LabelRequest& request : requests) {
    if (icon) request.icon = std::make_shared<const Label>(icon->label);
    request.is_kept = job.kept_ids.contains(request.id);
    if (request.is_kept || job.omitted_ids.contains(request.id))
      request.candidates = {{}, "it was deleted"};
  }
  return requests;
}

}  // namespace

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
    symbol.is_great = object.standing == MapObject::Standing::great;
    symbol.hiding_cost = object.is_great_city() ? kHidingCityCost : 0;
    if (job.draws_dots && object.is_ranked() && !job.kept_ids.contains(object.id))
      symbol.priority = object.symbol_priority;
  }
  return symbols;
}

std::vector<std::vector<LabelRequest>> requests_by_object(
    PlacementJob& job, std::span<const std::optional<Symbol>> symbols, const LandGrid& lands) {
  const Obstacles obstacles = obstacles_of(job, symbols);
  const StreetIndex streets(job.objects, job.area);
  std::vector<std::vector<LabelRequest>> by_object(job.objects.size());
  run_workers(by_object.size(), [&](WorkQueue& queue) {
    LabelMeasurer measurer(*job.host);
    while (const std::optional<std::size_t> i = queue.next()) {
      by_object[*i] = requests_of({&job, &obstacles, &lands, &streets},
                                  static_cast<std::uint32_t>(*i), symbols[*i], measurer);
    }
  });
  return by_object;
}

}  // namespace isoglyph::placing
