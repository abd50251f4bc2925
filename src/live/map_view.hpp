#pragma once

#include "geometry/affine.hpp"
#include "live/world.hpp"

namespace isoglyph::live {

constexpr bool is_same(const Affine& a, const Affine& b) {
  return a.x_axis == b.x_axis && a.y_axis == b.y_axis;
}

/// How the world near one point appears on the screen.
struct LocalView {
  Vec2 origin;      ///< That point, in pixels of the viewport.
  Affine linear;    ///< From an offset in the world to one in pixels, close to the point.
  Vec2 depth{};     ///< An offset's dot product with this vector is the relative change of depth.
  double zoom = 0;  ///< The zoom at this point. On a pitched map, it is lower further away.

  /// In pixels from `origin`.
  [[nodiscard]] Vec2 offset_of(Vec2 world_offset) const {
    constexpr double kNearestDepth = 0.2;
    return linear.linear(world_offset) *
           (1 / std::max(1 + dot(depth, world_offset), kNearestDepth));
  }
};

/// How one camera sees the world. It is plain bytes, so that it can be sent to a worker.
class MapView {
 public:
  MapView() = default;
  /// Fails for a camera with a number that is not finite or is out of range.
  MapView(const MapCamera& camera, World world);

  [[nodiscard]] bool is_empty() const { return half_.x == 0; }
  [[nodiscard]] Box viewport() const { return placing::box_at(half_, half_); }
  [[nodiscard]] double zoom() const { return zoom_; }
  [[nodiscard]] bool is_pitched() const { return depth_ != Vec2(); }
  [[nodiscard]] bool repeats_world() const { return repeats_world_; }
  /// The rotation and the foreshortening in the middle of the viewport, with no scale. It is
  /// rounded, so that neither a pan nor a zoom changes it.
  [[nodiscard]] const Affine& frame() const { return frame_; }
  [[nodiscard]] bool is_same_as(const MapView& other) const;

  /// Empty for a point that is too far away, or too near, to be named.
  [[nodiscard]] std::optional<LocalView> near(Vec2 point) const;
  /// The part of the world that is within `margin` pixels of the viewport, and is seen at a level.
  /// It may be empty.
  [[nodiscard]] Extent extent_of_level(int level, double margin) const;

  /// The shift that takes `x` to the copy of the Earth nearest to the middle of the viewport.
  [[nodiscard]] double nearest_shift(double x) const;
  /// Moves the view by whole copies of the Earth, to be near `other`. A map jumps by one copy when
  /// it is panned across the antimeridian, and its labels must not jump with it.
  void keep_near(const MapView& other);

 private:
  void take_matrix(const std::array<double, 16>& matrix, World world);

  Vec2 centre_;
  Vec2 half_;
  Affine linear_;
  Vec2 depth_;
  Affine frame_;
  double zoom_ = 0;
  bool repeats_world_ = false;
};

}  // namespace isoglyph::live
