#include "live/active_ranges.hpp"

// NOLINTBEGIN(misc-no-recursion): `run` limits the depth.

namespace isoglyph::live {
namespace {

constexpr int kMaxDepth = 40;

}  // namespace

Deadline::Deadline(double seconds) {
  constexpr double kForEverSeconds = 1e6;
  if (seconds < kForEverSeconds)
    end_ = std::chrono::steady_clock::now() +
           std::chrono::microseconds(std::llround(std::max(seconds, 0.0) * 1e6));
}

void Deadline::check() {
  constexpr unsigned kStepsBetweenLooks = 8;
  if (end_ && ++steps_ % kStepsBetweenLooks == 0 && std::chrono::steady_clock::now() > *end_)
    throw OutOfTime();
}

void ActiveRanges::finish(const Task& task) {
  while (true) {
    depth_ = 0;
    try {
      run(postponed_.empty() ? task : postponed_.back());
      if (postponed_.empty()) return;
      postponed_.pop_back();
    } catch (const TooDeep& first) {
      postponed_.push_back(first.task);
    }
  }
}

void ActiveRanges::run(const Task& task) {
  TownState* const* town = std::get_if<TownState*>(&task.state);
  if (town != nullptr ? (*town)->is_placed || (*town)->settled_level >= task.level
                      : std::get<ShapeState*>(task.state)->is_settled)
    return;
  if (++depth_ > kMaxDepth) throw TooDeep(task);
  if (town == nullptr) {
    try_shape(*std::get<ShapeState*>(task.state));
    std::get<ShapeState*>(task.state)->is_settled = true;
    deadline_->check();
  }
  while (town != nullptr && !(*town)->is_placed && (*town)->settled_level < task.level) {
    try_town(**town, (*town)->settled_level + 1);
    ++(*town)->settled_level;
    deadline_->check();
  }
  --depth_;
}

Extent ActiveRanges::extent_around(Vec2 at, Box box, double scale) const {
  box.include(placing::box_at({}));
  const Vec2 middle = at + (to_world_.linear(box.middle()) * (1 / scale));
  const Vec2 half = half_extent(to_world_, {box.width(), box.height()}) * (0.5 / scale);
  return {middle.x - half.x, middle.y - half.y, middle.x + half.x, middle.y + half.y};
}

void ActiveRanges::for_each_held_near(const Named& name, Vec2 at, const Box& box, int level,
                                      const std::function<void(const TownState&, Vec2)>& visit) {
  const OrientedBox own = placing::to_oriented(box);
  const Extent extent = extent_around(
      at, placing::box_at(own.middle, own.half + store_->longest_reach()), scale_of(level));
  for_each_cell(
      store_->world(), extent, level, kTownCellPixels, [&](const GridCell& cell, double shift) {
        for (const HeldTown* held : held_->towns_in(cell)) {
          const Town& town = *held->town;
          const Vec2 apart = frame_.linear(town.at + Vec2{shift, 0} - at);
          const ScaleRange scales{held->first_scale, std::exp2(town.zooms.most)};
          if (!held->excludes(name) ||
              last_overlap(box, placing::box_at({}, store_->longest_reach()), apart, scales) == 0)
            continue;
          forms_of(town, store_->looks());
          visit({.at = town.at,
                 .town = &town,
                 .is_placed = true,
                 .placement = held->placement,
                 .scales = scales,
                 .name = box_at_level(town, held->placement, level).box,
                 .symbol = symbol_box_of(*town.look)},
                apart);
        }
      });
}

std::vector<ActiveRanges::Neighbour> ActiveRanges::towns_near(Vec2 at, const Box& box, double scale,
                                                              const Rank& rank, int level) {
  std::vector<Neighbour> near;
  for_each_town_near(at, box, scale, level, [&](TownState& town, Vec2 apart) {
    const int last = town.rank > rank ? level : level - 1;
    // Leave out a town that has been tried at every level up to `last` and is not placed there.
    if (town.is_placed ? town.settled_level <= last : town.settled_level < last)
      near.push_back({&town, apart, last});
  });
  return near;
}

}  // namespace isoglyph::live

// NOLINTEND(misc-no-recursion)
