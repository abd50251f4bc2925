#include "live/map_view.hpp"

#include "base/error.hpp"

namespace isoglyph::live {
namespace {

/// Names are shown between these depths. The middle of the viewport has a depth of 1.
constexpr double kFarthestDepth = 3.2;
constexpr double kNearestNamedDepth = 0.25;
constexpr double kMaxViewportPixels = 16384;
constexpr double kMaxCentre = 1e10;
/// The zoom and the frame are rounded to these steps, which hide a matrix's rounding errors.
constexpr double kZoomSteps = 4096;
constexpr double kFrameSteps = 1024;
constexpr double kLeastPerspective = 1e-5;
/// The cosine of the steepest pitch that is solved for.
constexpr double kLeastForeshortening = 0.08;

/// The most that the map stretches any direction.
double greatest_stretch(const Affine& map) {
  const Vec2 a = map.x_axis;
  const Vec2 b = map.y_axis;
  return (length({a.x + b.y, a.y - b.x}) + length({a.x - b.y, a.y + b.x})) / 2;
}

/// Distances across the screen scale with 1 / depth, and distances up the screen with its square. A
/// power between the two leaves a few names too close together, and the selector hides those.
constexpr double kDepthPower = 1.3;

double zoom_change_at(double depth) { return -kDepthPower * std::log2(depth); }
double depth_of_zoom_change(double change) { return std::exp2(-change / kDepthPower); }

void check(const MapCamera& camera) {
  const auto is_within = [](double value, double least, double most) {
    return value >= least && value <= most;
  };
  if (!is_within(camera.width, 0, kMaxViewportPixels) ||
      !is_within(camera.height, 0, kMaxViewportPixels))
    fail("a map's viewport cannot be {:g} by {:g} pixels; a side is at most {:g}", camera.width,
         camera.height, kMaxViewportPixels);
  if (camera.matrix) return;
  if (!std::isfinite(camera.x + camera.y + camera.zoom + camera.bearing))
    fail("the map's camera has a number that is not finite");
  if (!is_within(camera.pitch, -90, 90) || !is_within(camera.field_of_view, 0, 150))
    fail(
        "a map's camera needs a pitch from -90 to 90 and a field of view from 0 to 150, not {:g} "
        "and "
        "{:g}",
        camera.pitch, camera.field_of_view);
}

}  // namespace

MapView::MapView(const MapCamera& camera, World world)
    : half_{camera.width / 2, camera.height / 2},
      repeats_world_(camera.repeats_world && world.is_earth()) {
  check(camera);
  if (camera.matrix) {
    take_matrix(*camera.matrix, world);
  } else {
    centre_ = world.from_data({camera.x, camera.y});
    const Vec2 right =
        Vec2{std::cos(camera.bearing * kDegree), std::sin(camera.bearing * kDegree)} *
        std::exp2(camera.zoom);
    const Vec2 down = left_of(right);
    const double pitch = camera.pitch * kDegree;
    linear_ = {{right.x, down.x * std::cos(pitch)}, {right.y, down.y * std::cos(pitch)}};
    depth_ = down * (-std::sin(pitch) * std::tan(camera.field_of_view * kDegree / 2) / half_.y);
  }
  const double scale = greatest_stretch(linear_);
  zoom_ = rounded(std::log2(scale), kZoomSteps);
  const auto tidy = [&](Vec2 axis) {
    return Vec2{rounded(axis.x / scale, kFrameSteps), rounded(axis.y / scale, kFrameSteps)};
  };
  frame_ = {tidy(linear_.x_axis), tidy(linear_.y_axis)};
  if (length(depth_) * length(half_) < kLeastPerspective * scale) depth_ = {};
  // A window that is minimised has no size, and so often a matrix that is not finite.
  const bool sees_map = half_.y > 0 && length(centre_) < kMaxCentre &&
                        std::isfinite(length(depth_)) && zoom_ > world.first_level() - 2 &&
                        zoom_ < kLastLevel + 8 &&
                        std::abs(cross(frame_.x_axis, frame_.y_axis)) >= kLeastForeshortening;
  if (!sees_map) *this = {};
}

void MapView::take_matrix(const std::array<double, 16>& matrix, World world) {
  const Vec2 unit_size =
      world.is_earth() ? Vec2{1, 1} * (1 / placing::kEarthPixels) : world.from_data({1, 1});
  const Affine to_clip{Vec2{matrix[0], matrix[1]} * unit_size.x,
                       Vec2{matrix[4], matrix[5]} * unit_size.y,
                       {matrix[12], matrix[13]}};
  const Vec2 to_depth{matrix[3] * unit_size.x, matrix[7] * unit_size.y};
  centre_ = inverse(to_clip).offset;
  const double depth = dot(to_depth, centre_) + matrix[15];
  // The camera looks above the horizon.
  if (!(depth > 0)) half_ = {};
  linear_ = scaling(half_.x / depth, -half_.y / depth) * Affine{to_clip.x_axis, to_clip.y_axis};
  depth_ = to_depth * (1 / depth);
}

bool MapView::is_same_as(const MapView& other) const {
  return centre_ == other.centre_ && half_ == other.half_ && is_same(linear_, other.linear_) &&
         depth_ == other.depth_ && repeats_world_ == other.repeats_world_;
}

std::optional<LocalView> MapView::near(Vec2 point) const {
  const Vec2 offset = point - centre_;
  if (!is_pitched()) return LocalView{half_ + linear_.linear(offset), linear_, {}, zoom_};
  const double depth = 1 + dot(depth_, offset);
  if (depth < kNearestNamedDepth || depth > kFarthestDepth) return std::nullopt;
  const Vec2 seen = linear_.linear(offset) * (1 / depth);
  return LocalView{half_ + seen,
                   {(linear_.x_axis - (seen * depth_.x)) * (1 / depth),
                    (linear_.y_axis - (seen * depth_.y)) * (1 / depth)},
                   depth_ * (1 / depth),
                   zoom_ + zoom_change_at(depth)};
}

Extent MapView::extent_of_level(int level, double margin) const {
  const double next = level < kLastLevel ? level + 1 : kNoZoom;
  if (is_empty() || (!is_pitched() && (zoom_ < level || zoom_ >= next))) return {};
  // On the screen, 1 / depth is linear.
  const double least = 1 / std::min(depth_of_zoom_change(level - zoom_), kFarthestDepth);
  const double most = 1 / std::max(depth_of_zoom_change(next - zoom_), kNearestNamedDepth);
  if (least > most) return {};
  const Affine to_world = inverse(linear_);
  const Vec2 reach = half_ + Vec2{margin, margin};
  const std::array corners{reach, Vec2{-reach.x, reach.y}, reach * -1, Vec2{reach.x, -reach.y}};
  Extent extent;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Vec2 from = to_world.linear(corners.at(i));
    const Vec2 way = to_world.linear(corners.at((i + 1) % corners.size())) - from;
    const double start = 1 - dot(depth_, from);
    const double change = -dot(depth_, way);
    if (std::max(start, start + change) < least * (1 - 1e-9) ||
        std::min(start, start + change) > most)
      continue;
    // The ends of the part of this edge that has the level.
    for (const double end : {0.0, 1.0}) {
      const double nearness = std::clamp(start + (end * change), least, most);
      const double share = std::abs(change) > 1e-9 ? (nearness - start) / change : end;
      extent.include(extent_at(centre_ + ((from + (way * share)) * (1 / nearness))));
    }
  }
  return extent;
}

double MapView::nearest_shift(double x) const {
  return repeats_world_
             ? placing::kEarthPixels * std::round((centre_.x - x) / placing::kEarthPixels)
             : 0;
}

void MapView::keep_near(const MapView& other) {
  if (repeats_world_) centre_.x += other.nearest_shift(centre_.x);
}

}  // namespace isoglyph::live
