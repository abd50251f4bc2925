// Our side of bench/place.js, which says what is measured. It reads a job as JSON from standard
// input, and prints the result.

#include "isoglyph/place.hpp"

#include <iostream>
#include <numbers>

#include <nlohmann/json.hpp>

#include "place/grid_index.hpp"
#include "place/solver.hpp"
#include "timing.hpp"

namespace {

using namespace isoglyph;
using namespace isoglyph::placing;
using nlohmann::json;

struct Name {
  Vec2 at, half;
};

/// A box at each anchor, a pixel from its point.
Problem anchored(const std::vector<Name>& names, const std::vector<Vec2>& anchors, const Box& area,
                 bool avoids_points) {
  std::optional<GridIndex<Box>> points;
  if (avoids_points) {
    points.emplace(area, Vec2{64, 32});
    for (const Name& name : names) points->add(box_at(name.at), box_at(name.at));
  }
  Problem problem{area};
  problem.items.reserve(names.size());
  problem.choices.reserve(names.size() * anchors.size());
  for (const Name& name : names) {
    const auto first = static_cast<std::uint32_t>(problem.choices.size());
    for (const Vec2 way : anchors) {
      const double gap = way.x * way.y == 0 ? 1 : std::numbers::sqrt2 / 2;
      const Box box = box_at(
          name.at + Vec2{way.x * (gap + name.half.x), way.y * (gap + name.half.y)}, name.half);
      if (area.contains(box) &&
          !(points && points->any(box, [&](const Box& point) { return overlap(box, point); })))
        problem.choices.push_back({box});
    }
    problem.items.push_back({{first, static_cast<std::uint32_t>(problem.choices.size())}});
  }
  return problem;
}

json time_boxes(const json& job) {
  std::vector<Name> names;
  for (const json& one : job["names"])
    names.push_back({{one["x"], one["y"]}, Vec2{one["width"], one["height"]} * 0.5});
  std::vector<Vec2> anchors;
  for (const json& one : job["anchors"]) anchors.push_back({one[0], one[1]});
  const Box area{0, 0, job["width"], job["height"]};
  Problem problem{area};
  std::vector<std::uint32_t> choices;
  std::vector<double> times(job["runs"].get<std::size_t>());
  for (double& time : times) {
    problem = {};
    time = bench::milliseconds([&] {
      problem = anchored(names, anchors, area, job["avoidsPoints"]);
      choices = solve(problem, job["rounds"], 0);
    });
  }
  json boxes = json::array();
  for (const std::uint32_t choice : choices) {
    if (choice == kNone) continue;
    const Box& box = problem.choices[choice].bounds;
    boxes.push_back({box.left, box.top, box.right, box.bottom});
  }
  return {{"ms", bench::median(times)}, {"boxes", boxes}};
}

json time_full_rules(const json& job) {
  const PlaceOptions options{.data = {{.text = job["geojson"]}},
                             .width = job["width"],
                             .height = job["height"],
                             .projection = PlaceOptions::Projection::pixels,
                             .dots = true,
                             .threads = 1};
  std::size_t placed = 0;
  std::vector<double> times(job["runs"].get<std::size_t>());
  for (double& time : times)
    time = bench::milliseconds([&] { placed = place_labels({}, options).scene.labels.size(); });
  return {{"ms", bench::median(times)}, {"placed", placed}};
}

}  // namespace

int main() try {
  const json job = json::parse(std::cin);
  std::cout << (job.contains("geojson") ? time_full_rules(job) : time_boxes(job)) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
