#pragma once

#include <array>

#include <isoglyph/isoglyph.hpp>

// The part of window.cpp's game that is not text: a camera, and boxes that fill the depth buffer.

using Vec3 = std::array<float, 3>;

/// Looks down at the middle of the world, whose y is up.
isoglyph::BatchCamera orbit_camera(float yaw_radians, float distance, float width, float height);

/// Fills a rectangle of the window with the clear colour. Its y counts from the bottom.
void draw_panel(int x, int y, int width, int height);

/// Needs a current OpenGL context.
class BoxPainter {
 public:
  BoxPainter();
  void start(const isoglyph::BatchCamera& camera) const;
  /// `foot` is the middle of the box's underside.
  void draw(Vec3 foot, Vec3 size, Vec3 color) const;

 private:
  unsigned program_ = 0;
  unsigned vertex_array_ = 0;
};
