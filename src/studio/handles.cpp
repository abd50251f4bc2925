#include "studio/handles.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "label/frame.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

constexpr double kSnapRadians = 15 * kDegree;
constexpr double kLeastSizePixels = 1;
/// With tighter spacing, the letters overlap too much to be read.
constexpr double kTightestSpacingEm = -0.25;

double angle_of(Vec2 way) { return std::atan2(way.y, way.x); }
double snapped(double radians) { return std::round(radians / kSnapRadians) * kSnapRadians; }

/// Turns and scales all of a label about a point, and then moves it.
Label moved(Label label, const Envelope& envelope, Vec2 pivot, double radians, double factor,
            Vec2 shift) {
  const Vec2 across = Vec2{std::cos(radians), std::sin(radians)} * factor;
  const Affine map = Affine{across, left_of(across), pivot + shift} * translation(pivot * -1);
  if (has_own_place(label)) {
    std::vector<ControlLine> lines = control_lines(label, envelope);
    for (ControlLine& line : lines) std::ranges::transform(line.points, line.points.begin(), map);
    set_control_lines(lines, envelope, label);
  } else {
    const Vec2 position = map({label.x, label.y});
    label.x = position.x;
    label.y = position.y;
    if (radians != 0) label.rotation = std::remainder(label.rotation + (radians / kDegree), 360);
  }
  if (!label.leader.empty()) {
    // Only the leader's first point moves with the label. The others stay at the feature.
    const Vec2 start = map({label.leader[0].x, label.leader[0].y});
    label.leader[0] = {start.x, start.y};
  }
  label.style.size *= factor;
  label.wrap_width *= factor;
  if (label.box) {
    label.box->width *= factor;
    label.box->height *= factor;
  }
  return label;
}

Label resized(const Label& start, const Envelope& envelope, Vec2 shift, bool snaps) {
  const Pose middle = middle_of(start, envelope);
  const Vec2 from = frame_of(start)(envelope.spine[2].at) - middle.at;
  if (length(from) == 0) return start;
  const Vec2 to = from + shift;
  double turn = angle_of(to) - angle_of(from);
  if (snaps) turn = snapped(angle_of(middle.ahead) + turn) - angle_of(middle.ahead);
  const double size = start.style.size;
  const double factor = std::clamp(length(to) / length(from),
                                   std::min(kLeastSizePixels / size, 1.0), kMaxSizePixels / size);
  return moved(start, envelope, middle.at, turn, factor, {});
}

/// The arc that leaves the middle backwards along the text, and ends at a point. In em.
struct HalfArc {
  double curvature = 0;
  double length = 0;
};

HalfArc arc_to(const Pose& middle, Vec2 end, bool snaps) {
  const Vec2 chord = end - middle.at;
  // The arc turns by twice the chord's angle, and by at most half a circle.
  double angle = std::atan2(cross(middle.ahead, chord), std::max(-dot(middle.ahead, chord), 0.0));
  const double arc = length(chord) * (std::abs(angle) < 1e-9 ? 1 : angle / std::sin(angle));
  if (snaps) angle = snapped(4 * angle) / 4;
  return {2 * angle / std::max(arc, 0.1), arc};
}

/// Finds the spacing that gives a text some width, while the text keeps its line breaks.
class Spreader {
 public:
  Spreader(Label label, GeometryBuilder& geometry_builder) : label_(std::move(label)) {
    constexpr double kStepEm = 1e-6;
    label_.curvature = 0;
    label_.warp.reset();
    // The spacing is never exactly 0, so that both layouts have the same ligatures.
    if (label_.style.spacing == 0) label_.style.spacing = kStepEm;
    lines_ = geometry_builder.build(label_).text.layout.lines;
    Label looser = label_;
    looser.style.spacing += kStepEm;
    looser.wrap_width *= 1 + 1e-4;
    const std::vector<Layout::Line> wider = geometry_builder.build(looser).text.layout.lines;
    for (std::size_t i = 0; i < std::min(lines_.size(), wider.size()); ++i)
      gaps_.push_back(std::round((wider[i].width - lines_[i].width) / kStepEm));
  }

  [[nodiscard]] bool has_gaps() const {
    return std::ranges::any_of(gaps_, [](double count) { return count > 0; });
  }

  /// Sets the spacing so that the widest line is `width_em` wide, if possible. A label that wraps
  /// also gets that width to wrap at.
  void widen(Label& label, double width_em) const {
    double more = kMaxSpacingEm;
    for (std::size_t i = 0; i < gaps_.size(); ++i) {
      if (gaps_[i] > 0) more = std::min(more, (width_em - lines_[i].width) / gaps_[i]);
    }
    if (more == kMaxSpacingEm) return;
    const double before = label_.style.spacing;
    label.style.spacing =
        std::clamp(before + more, std::min(before, kTightestSpacingEm), kMaxSpacingEm);
    if (label_.wrap_width == 0) return;
    double widest = 0;
    for (std::size_t i = 0; i < gaps_.size(); ++i)
      widest = std::max(widest, lines_[i].width + (gaps_[i] * (label.style.spacing - before)));
    // A little wider, to allow for rounding when the scene is saved.
    label.wrap_width = (widest * 1.002 * label.style.size) + 0.1;
  }

 private:
  Label label_;
  std::vector<Layout::Line> lines_;
  std::vector<double> gaps_;
};

/// The pointer gives the circle directly. How much text covers an arc of that circle depends on the
/// direction of the bend and on the script, so the text's width is found by iteration.
Label spaced_and_curved(const Label& start, const LabelGeometry& set, Vec2 shift, bool snaps,
                        GeometryBuilder& geometry_builder) {
  constexpr int kMostTrials = 8;
  const Envelope first = envelope_of(set);
  const HalfArc wanted =
      arc_to(first.spine[1], first.spine[0].at + inverse(frame_of(start)).linear(shift), snaps);
  const Spreader spreader(start, geometry_builder);
  const double slack = first.box.width() - set.text.layout.width;
  Label label = start;
  Envelope envelope;
  const auto shortfall_at = [&](double width) {
    spreader.widen(label, width);
    if (label.warp) {
      const double degrees = wanted.curvature * std::max(width + slack, 0.0) / kDegree;
      label.warp->shape = TextWarp::Arc{std::clamp(degrees, -360.0, 360.0)};
    } else {
      label.curvature = wanted.curvature;
    }
    envelope = envelope_of(geometry_builder.build(label));
    return wanted.length - arc_to(envelope.spine[1], envelope.spine[0].at, false).length;
  };
  // Start too short, because the layout lessens the curvature of a text that is too long for its
  // circle.
  double width = std::max(wanted.length - 0.25, 0.0);
  double shortfall = shortfall_at(width);
  double growth = 2;
  for (int trial = 0; trial < kMostTrials && std::abs(shortfall) > 1e-6; ++trial) {
    const double step = shortfall * growth;
    const double gained = shortfall - shortfall_at(width += step);
    shortfall -= gained;
    growth = gained * step > 0 ? std::clamp(step / gained, 0.1, 4.0) : 2;
  }
  return with_middle_at(middle_of(start, first), label, envelope);
}

/// The box's far corner, in em from the label's position. A side of 0 is as long as the text.
Vec2 corner_of(const TextBox& box, double size, const Envelope& envelope) {
  return {box.width > 0 ? box.width / size : envelope.box.right,
          box.height > 0 ? box.height / size : -envelope.box.bottom};
}

Label with_corner_moved(Label label, const Envelope& envelope, Vec2 shift) {
  const double size = label.style.size;
  TextBox& box = label.box ? *label.box : label.box.emplace();
  const Vec2 step = inverse(frame_of(label)).linear(shift);
  const Vec2 corner = (corner_of(box, size, envelope) + step) * size;
  if (std::abs(step.x) > 1e-9) box.width = std::max(corner.x, 1.0);
  if (std::abs(step.y) > 1e-9) box.height = std::max(corner.y, 1.0);
  return label;
}

}  // namespace

Label moved_by(Vec2 shift, const Label& label, const Envelope& envelope) {
  return moved(label, envelope, {}, 0, 1, shift);
}

Pose middle_of(const Label& label, const Envelope& envelope) {
  const Affine frame = frame_of(label);
  return {frame(envelope.spine[1].at), unit(frame.linear(envelope.spine[1].ahead))};
}

Label with_middle_at(const Pose& wanted, const Label& label, const Envelope& envelope) {
  const Pose now = middle_of(label, envelope);
  return moved(label, envelope, now.at, angle_of(wanted.ahead) - angle_of(now.ahead), 1,
               wanted.at - now.at);
}

std::optional<Vec2> place_of(const Grip& grip, const Label& label, const Envelope& envelope) {
  const std::vector<ControlLine> lines = control_lines(label, envelope);
  if (grip.kind == Grip::Kind::left && (!lines.empty() || label.box)) return std::nullopt;
  if (grip.kind == Grip::Kind::leader) {
    if (grip.point >= label.leader.size()) return std::nullopt;
    return Vec2{label.leader[grip.point].x, label.leader[grip.point].y};
  }
  if (grip.kind == Grip::Kind::corner) {
    if (!label.box || !is_straight(label)) return std::nullopt;
    return frame_of(label)(corner_of(*label.box, label.style.size, envelope));
  }
  if (grip.kind != Grip::Kind::point)
    return frame_of(label)(envelope.spine.at(static_cast<std::size_t>(grip.kind)).at);
  if (grip.line >= lines.size() || grip.point >= lines[grip.line].points.size())
    return std::nullopt;
  return lines[grip.line].points[grip.point];
}

Label dragged(const Label& start, const Grip& grip, Vec2 shift, bool snaps,
              GeometryBuilder& geometry_builder) {
  const LabelGeometry set = geometry_builder.build(start);
  const Envelope envelope = envelope_of(set);
  if (!place_of(grip, start, envelope)) fail("this label has no such handle");
  check_point("a drag", {shift.x, shift.y});
  if (shift == Vec2{}) return start;
  if (grip.kind == Grip::Kind::left)
    return spaced_and_curved(start, set, shift, snaps, geometry_builder);
  if (grip.kind == Grip::Kind::right) return resized(start, envelope, shift, snaps);
  if (snaps) (std::abs(shift.x) < std::abs(shift.y) ? shift.x : shift.y) = 0;
  if (grip.kind == Grip::Kind::middle) return moved_by(shift, start, envelope);
  if (grip.kind == Grip::Kind::corner) return with_corner_moved(start, envelope, shift);
  Label label = start;
  if (grip.kind == Grip::Kind::leader) {
    label.leader[grip.point].x += shift.x;
    label.leader[grip.point].y += shift.y;
    return label;
  }

  std::vector<ControlLine> lines = control_lines(start, envelope);
  Vec2& point = lines[grip.line].points[grip.point];
  point = point + shift;
  set_control_lines(lines, envelope, label);
  return label;
}

std::string_view why_not_followed(const Label& start, const Grip& grip, Vec2 shift,
                                  const Label& result, GeometryBuilder& geometry_builder) {
  constexpr double kNearEm = 0.1;
  if (grip.kind != Grip::Kind::left && grip.kind != Grip::Kind::right) return "";
  const auto handle_of = [&](const Label& label) {
    return place_of(grip, label, envelope_of(geometry_builder.build(label))).value_or(Vec2());
  };
  if (length(handle_of(start) + shift - handle_of(result)) < kNearEm * result.style.size) return "";
  if (grip.kind == Grip::Kind::left) {
    return Spreader(start, geometry_builder).has_gaps()
               ? "The letters can be spaced and curved no further."
               : "This text has no gaps to space: letters that join stay joined.";
  }
  const double size = result.style.size;
  if (size <= kLeastSizePixels * 1.001 || size >= kMaxSizePixels * 0.999)
    return "The label is at the limit of its size.";
  return start.path && start.path->upright ? "The label has turned over to stay upright. Turn off "
                                             "Keep upright to turn it further."
                                           : "The label can follow no further.";
}

}  // namespace isoglyph
