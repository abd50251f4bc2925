// A stroke is traced along its left side, round the cap, and back along the other. The trace is
// made so that every part that the pen sweeps is wound the same way: overlaps then only add up,
// and the removal of overlaps finds the true edge.

#include "geometry/stroke.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

#include "base/error.hpp"
#include "geometry/path_data.hpp"

namespace isoglyph {
namespace {

using Run = std::vector<Segment>;

constexpr double kToleranceWidths = 2e-4;
constexpr double kWidestPieceCosine = 0.7;
// A join that turns by less than this sine is left out: its own lines would make false corners.
constexpr double kLeastJoinSine = 0.005;
constexpr int kDeepestCut = 10;

class Tracer {
 public:
  explicit Tracer(const Stroke& stroke) : stroke_(&stroke), half_(stroke.width / 2) {}

  void trace(const Run& run, bool closed) {
    Run back;
    for (const Segment& segment : std::views::reverse(run)) back.push_back(reversed(segment));
    start(run.front().start(), start_tangent(run.front()));
    side(run, closed);
    if (closed) {
      start(back.front().start(), start_tangent(back.front()));
    } else {
      cap(run.back().end());
    }
    side(back, closed);
    if (!closed) cap(back.back().end());
  }

  /// A subpath of no length shows as its two caps.
  void dot_at(Point<Design> p, Vec2 heading) {
    if (stroke_->cap == LineCap::butt) return;
    start(p, heading);
    cap(p);
    cap(p);
  }

  Outline finish() && { return std::move(out_); }

 private:
  [[nodiscard]] Point<Design> beside(Point<Design> p, Vec2 heading) const {
    return p + (left_of(heading) * half_);
  }

  void start(Point<Design> p, Vec2 heading) {
    out_.move_to(beside(p, heading));
    heading_ = heading;
  }

  void side(const Run& run, bool closed) {
    for (const Segment& segment : run) {
      turn(segment.start(), start_tangent(segment), stroke_->join);
      follow(segment, 0);
      require_few_points(out_.points.size());
    }
    if (closed) turn(run.front().start(), start_tangent(run.front()), stroke_->join);
    end_swing();
  }

  void cap(Point<Design> p) {
    const Vec2 ahead = heading_ * half_;
    const Point<Design> from = beside(p, heading_);
    const Point<Design> to = beside(p, heading_ * -1);
    if (stroke_->cap == LineCap::round) {
      arc(p + ahead);
      arc(to);
    } else {
      if (stroke_->cap == LineCap::square) lines({from + ahead, to + ahead});
      out_.line_to(to);
    }
    heading_ = heading_ * -1;
  }

  void turn(Point<Design> p, Vec2 heading, LineJoin join) {
    const Vec2 before = std::exchange(heading_, heading);
    const double sine = cross(before, heading);
    const double cosine = dot(before, heading);
    if (cosine > 0 && std::abs(sine) < kLeastJoinSine) return;
    end_swing();
    const Point<Design> to = beside(p, heading);
    if (sine > 0) {
      lines({p, to});
    } else if (join == LineJoin::round) {
      arc(to);
    } else {
      if (join == LineJoin::miter && (1 + cosine) * std::pow(stroke_->miter_limit, 2) >= 2) {
        out_.line_to(p + (left_of(before + heading) * (half_ / (1 + cosine))));
      }
      out_.line_to(to);
    }
  }

  void follow(const Segment& piece, int depth) {  // NOLINT(misc-no-recursion): to kDeepestCut.
    if (piece.degree == 1 || depth == kDeepestCut) {
      const Vec2 heading = unit(piece.end() - piece.start());
      if (heading == Vec2{}) return;
      turn(piece.start(), heading, LineJoin::round);
      end_swing();
      out_.line_to(beside(piece.end(), heading));
      if (piece.degree > 1) turn(piece.end(), end_tangent(piece), LineJoin::round);
    } else if (!add_offset(piece)) {
      follow(part_of(piece, 0, 0.5), depth + 1);
      const Segment second = part_of(piece, 0.5, 1);
      turn(second.start(), start_tangent(second), LineJoin::round);
      follow(second, depth + 1);
    }
  }

  /// False if the piece must be cut first.
  bool add_offset(const Segment& piece) {
    const Vec2 first = start_tangent(piece);
    const Vec2 last = end_tangent(piece);
    const Vec2 chord = piece.end() - piece.start();
    if (std::min({dot(first, last), dot(first, unit(chord)), dot(last, unit(chord))}) <
        kWidestPieceCosine) {
      return false;
    }
    const Point<Design> from = beside(piece.start(), first);
    const Point<Design> to = beside(piece.end(), last);
    const bool swings = dot(to - from, chord) <= 0;
    const Segment cubic = as_cubic(piece);
    const double growth = (swings ? -1 : 1) * length(to - from) / length(chord);
    const Segment offset{{from, from + ((cubic.points[1] - cubic.points[0]) * growth),
                          to + ((cubic.points[2] - cubic.points[3]) * growth), to},
                         3};
    for (const double t : {0.25, 0.5, 0.75}) {
      const Vec2 heading = end_tangent(part_of(piece, 0, t));
      const double error = cross(heading, point_at(offset, t) - point_at(piece, t)) - half_;
      if (std::abs(error) > kToleranceWidths * stroke_->width) return false;
    }
    if (swings) {
      const double reach = std::clamp(dot(chord, last) / cross(first, last), 0.0, half_);
      pivots_.push_back(piece.start() + (left_of(first) * reach));
      swing_.push_back(offset);
    } else {
      end_swing();
      out_.add(offset);
    }
    heading_ = last;
    return true;
  }

  /// In a bend tighter than the pen, the pen's end swings backwards about a pivot. The fan beyond
  /// the pivots would be wound the wrong way, so it is gone round in reverse.
  void end_swing() {
    if (swing_.empty()) return;
    const auto cut_across = [&] {
      for (const Point<Design> pivot : pivots_) out_.line_to(pivot);
      out_.line_to(swing_.back().end());
    };
    cut_across();
    for (const Segment& segment : std::views::reverse(swing_)) out_.add(reversed(segment));
    cut_across();
    swing_.clear();
    pivots_.clear();
  }

  void arc(Point<Design> to) { arc_to(out_, {.radii = {half_, half_}}, to); }

  void lines(std::initializer_list<Point<Design>> points) {
    for (const Point<Design> p : points) out_.line_to(p);
  }

  const Stroke* stroke_;
  double half_;
  Vec2 heading_;
  Run swing_;
  std::vector<Point<Design>> pivots_;
  Outline out_;
};

/// A subpath's length, and its parts by length.
class Ruler {
 public:
  explicit Ruler(const Run& run) : run_(&run) {
    for (const Segment& segment : run) {
      for (int step = 0; step < kSteps; ++step) {
        const Vec2 chord =
            point_at(segment, (step + 1.0) / kSteps) - point_at(segment, 1.0 * step / kSteps);
        marks_.push_back(marks_.back() + length(chord));
      }
    }
  }

  [[nodiscard]] double total() const { return marks_.back(); }

  void append_part(double from, double to, Run& out) const {
    const double first = place_of(from);
    const double last = place_of(to);
    for (auto i = static_cast<std::size_t>(first); static_cast<double>(i) < last; ++i) {
      const auto base = static_cast<double>(i);
      const Segment part =
          part_of((*run_)[i], std::max(first - base, 0.0), std::min(last - base, 1.0));
      if (start_tangent(part) != Vec2{}) out.push_back(part);
    }
  }

  [[nodiscard]] std::pair<Point<Design>, Vec2> pose_at(double along) const {
    const double place = place_of(along);
    const auto index = std::min(static_cast<std::size_t>(place), run_->size() - 1);
    const Segment& segment = (*run_)[index];
    const double t = place - static_cast<double>(index);
    return {point_at(segment, t),
            t < 0.5 ? start_tangent(part_of(segment, t, 1)) : end_tangent(part_of(segment, 0, t))};
  }

 private:
  static constexpr int kSteps = 64;

  /// The index of a segment, plus the parameter in it.
  [[nodiscard]] double place_of(double along) const {
    const auto after = std::upper_bound(marks_.begin() + 1, marks_.end() - 1, along);
    const double share = *after > after[-1] ? (along - after[-1]) / (*after - after[-1]) : 0;
    return (static_cast<double>(after - marks_.begin() - 1) + std::min(share, 1.0)) / kSteps;
  }

  const Run* run_;
  std::vector<double> marks_{0};
};

void trace_dashes(const Run& run, bool closed, const Stroke& stroke, Tracer& tracer) {
  const Ruler ruler(run);
  // An odd number of lengths takes two rounds to repeat.
  const double period = 2 * std::reduce(stroke.dashes.begin(), stroke.dashes.end());
  if (ruler.total() / period * static_cast<double>(stroke.dashes.size()) > kMaxDashes) {
    fail(ErrorCode::over_limit, "a stroke has over the limit of {} dashes; make them longer",
         kMaxDashes);
  }
  std::vector<std::pair<double, double>> dashes;
  double along = (period * std::floor(stroke.dash_offset / period)) - stroke.dash_offset;
  for (std::size_t i = 0; along < ruler.total(); ++i) {
    const double from = std::exchange(along, along + stroke.dashes[i % stroke.dashes.size()]);
    if (i % 2 == 0 && (along > 0 || from == 0)) {
      dashes.emplace_back(std::max(from, 0.0), std::min(along, ruler.total()));
    }
  }
  const bool wraps = closed && !dashes.empty() && dashes.front().first == 0 &&
                     dashes.back().second == ruler.total();
  if (wraps && dashes.size() == 1) {
    tracer.trace(run, true);
    return;
  }
  for (const auto& [from, to] : std::span(dashes).subspan(wraps ? 1 : 0)) {
    Run dash;
    ruler.append_part(from, to, dash);
    if (wraps && to == ruler.total()) ruler.append_part(0, dashes.front().second, dash);
    if (dash.empty()) {
      const auto [point, heading] = ruler.pose_at(from);
      tracer.dot_at(point, heading);
    } else {
      tracer.trace(dash, false);
    }
  }
}

}  // namespace

Outline outline_of_stroke(const Outline& path, const std::vector<bool>& closed,
                          const Stroke& stroke) {
  Tracer tracer(stroke);
  const bool dashed = std::reduce(stroke.dashes.begin(), stroke.dashes.end()) > 0;
  auto verb = path.verbs.begin();
  auto point = path.points.begin();
  for (const bool is_closed : closed) {
    Outline subpath;
    subpath.move_to(*point++);
    for (++verb; verb != path.verbs.end() && *verb != Verb::move; ++verb) {
      subpath.verbs.push_back(*verb);
      for (int i = 0; i < static_cast<int>(*verb); ++i) subpath.points.push_back(*point++);
    }
    Run run;
    for_each_subpath(subpath, false,
                     [&](std::span<const Segment> all) { run.assign(all.begin(), all.end()); });
    if (run.empty()) {
      if (subpath.verbs.size() > 1) tracer.dot_at(subpath.points.front(), {1, 0});
    } else if (dashed) {
      trace_dashes(run, is_closed, stroke, tracer);
    } else {
      tracer.trace(run, is_closed);
    }
  }
  return std::move(tracer).finish();
}

}  // namespace isoglyph
