#include "batch/view.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace isoglyph {
namespace {

using Vec3 = std::array<float, 3>;

float dot(const Vec3& a, const Vec3& b) { return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]); }

/// `x` times the first axis, plus `y` times the second.
Vec3 combined(const Vec3& first, float x, const Vec3& second, float y) {
  return {(first[0] * x) + (second[0] * y), (first[1] * x) + (second[1] * y),
          (first[2] * x) + (second[2] * y)};
}

/// One row of a record's clip. `x`, `y` and `offset` give the coordinate from the label's em.
Cell clip_row(float x, float y, float offset, float from, float to) {
  constexpr float kFar = 1e15F;
  from = std::max(from, -kFar);
  to = std::min(to, kFar);
  if (to <= from) return {0, 0, 2, 0};
  // In doubles, since one side may be far away and the other must stay exact.
  const double scale = 2 / (double{to} - from);
  return to_cell(x * scale, y * scale, ((double{offset} - from) * scale) - 1, 0);
}

/// How much one unit across the line of sight adds to this row of a point in clip space.
float camera_scale(const Matrix& matrix, std::size_t row) {
  const Vec3 forward{matrix[3], matrix[7], matrix[11]};
  const Vec3 axis{matrix.at(row), matrix.at(4 + row), matrix.at(8 + row)};
  // A frustum that is off centre, as for one eye of a headset, mixes the depth in.
  const float square = dot(forward, forward);
  const Vec3 across = combined(axis, 1, forward, square > 0 ? -dot(axis, forward) / square : 0);
  return std::sqrt(dot(across, across));
}

}  // namespace

bool write_record(const Appearance& appearance, const Cell& frame, Record& record) {
  const Transform& transform = appearance.transform;
  Vec3 right = transform.right;
  Vec3 down = transform.down;
  const bool faces_camera = appearance.facing != Facing::fixed;
  float cosine = transform.scale;
  float sine = 0;
  if (transform.rotation != 0) {
    const float radians = transform.rotation * static_cast<float>(kDegree);
    cosine *= std::cos(radians);
    sine = transform.scale * std::sin(radians);
  }
  if (faces_camera) {
    right = {std::sqrt(dot(right, right)), 0, 0};
    down = {0, std::sqrt(dot(down, down)), 0};
  }
  // One of the label's pixels along its x and its y, and then one em.
  const Vec3 pixel_x = combined(right, cosine, down, sine);
  const Vec3 pixel_y = combined(right, -sine, down, cosine);
  const Vec3 em_x = combined(pixel_x, frame[0], pixel_y, frame[1]);
  const Vec3 em_y = combined(pixel_x, -frame[1], pixel_y, frame[0]);
  const Vec3 offset = combined(pixel_x, frame[2], pixel_y, frame[3]);
  const Vec3 shifted = combined(transform.position, 1, offset, 1);
  const Vec3& origin = faces_camera ? transform.position : shifted;
  const Cell& tint = appearance.tint;
  record[kAcrossCell] = {em_x[0], em_x[1], em_x[2], offset[0]};
  record[kDownCell] = {em_y[0], em_y[1], em_y[2], offset[1]};
  record[kOriginCell] = {origin[0], origin[1], origin[2], static_cast<float>(appearance.facing)};
  record[kTintCell] = {tint[0], tint[1], tint[2], tint[3] * appearance.opacity};

  if (const std::optional<Clip>& clip = appearance.clip; !clip) {
    record[kClipAcrossCell] = record[kClipDownCell] = {};
  } else if (clip->space == Clip::Space::label) {
    record[kClipAcrossCell] = clip_row(frame[0], -frame[1], frame[2], clip->left, clip->right);
    record[kClipDownCell] = clip_row(frame[1], frame[0], frame[3], clip->top, clip->bottom);
  } else {
    record[kClipAcrossCell] = clip_row(em_x[0], em_y[0], shifted[0], clip->left, clip->right);
    record[kClipDownCell] = clip_row(em_x[1], em_y[1], shifted[1], clip->top, clip->bottom);
  }
  Cell sum{};
  for (const Cell& cell : record) {
    for (std::size_t i = 0; i < 4; ++i) sum[i] += cell[i];
  }
  return std::isfinite(sum[0] + sum[1] + sum[2] + sum[3]);
}

FrameUniforms frame_uniforms(const Camera& camera, int atlas_width, int atlas_height) {
  if (!(camera.width >= 0 && camera.width <= 1e6F && camera.height >= 0 && camera.height <= 1e6F))
    fail("a camera's viewport cannot be {:g} by {:g} pixels", camera.width, camera.height);
  FrameUniforms frame{};
  // A window that is minimised has no size, and so often a matrix that is not finite.
  if (camera.width == 0 || camera.height == 0) return frame;
  if (!std::ranges::all_of(camera.matrix, [](float number) { return std::isfinite(number); }))
    fail("the camera's matrix has a number that is not finite");
  const float down = camera.clip_y_is_down ? 1 : -1;
  std::ranges::copy(camera.matrix, &frame[kMatrixUniform]);
  frame[kCameraScaleUniform] = camera_scale(camera.matrix, 0);
  frame[kCameraScaleUniform + 1] = camera_scale(camera.matrix, 1) * down;
  frame[kScreenScaleUniform] = 2 / camera.width;
  frame[kScreenScaleUniform + 1] = 2 / camera.height * down;
  frame[kTexelUniform] = 1 / static_cast<float>(atlas_width);
  frame[kTexelUniform + 1] = 1 / static_cast<float>(atlas_height);
  return frame;
}

Sighting sighting_of(const Record& record, const Box& box, const FrameUniforms& frame) {
  const float x = (box.left + box.right) / 2;
  const float y = (box.top + box.bottom) / 2;
  const float half_width = (box.right - box.left) / 2;
  const float half_height = (box.bottom - box.top) / 2;
  const auto spread = [&](float per_x, float per_y) {
    return (std::abs(per_x) * half_width) + (std::abs(per_y) * half_height);
  };
  const auto [across, down, origin] = clip_plane_of(record.data(), frame);
  Cell middle;
  for (std::size_t i = 0; i < 4; ++i) middle[i] = origin[i] + (across[i] * x) + (down[i] * y);

  // How far the box reaches to the inner side of the side of the frustum that it is least inside.
  float inside = middle[3] + spread(across[3], down[3]);
  for (std::size_t i = 0; i < 3; ++i) {
    // A label may lie right on the near or the far plane.
    const float slack = i == 2 ? 1e-6F * std::abs(middle[3]) : 0;
    inside = std::min(
        {inside, middle[3] - middle[i] + spread(across[3] - across[i], down[3] - down[i]) + slack,
         middle[3] + middle[i] + spread(across[3] + across[i], down[3] + down[i]) + slack});
  }
  for (const Cell& row : {record[kClipAcrossCell], record[kClipDownCell]}) {
    const float at = (row[0] * x) + (row[1] * y) + row[2];
    inside = std::min(inside, 1 + spread(row[0], row[1]) - std::abs(at));
  }
  if (!(inside > 0)) return {};

  // The middle of a label that passes the camera may be behind it.
  const float nearness = 1 / std::max(middle[3], 0.25F * spread(across[3], down[3]));
  const auto square_pixels = [&](const Cell& axis) {
    const float dx = (axis[0] - (middle[0] * nearness * axis[3])) / frame[kScreenScaleUniform];
    const float dy = (axis[1] - (middle[1] * nearness * axis[3])) / frame[kScreenScaleUniform + 1];
    return (dx * dx) + (dy * dy);
  };
  const float pixels = std::sqrt(std::max(square_pixels(across), square_pixels(down))) * nearness;
  const bool has_perspective = frame[3] != 0 || frame[7] != 0 || frame[11] != 0;
  // Text that is this small leaves no mark, and its derivatives would be infinite.
  constexpr float kLeastPixelsPerEm = 0.05F;
  return {pixels >= kLeastPixelsPerEm, pixels, has_perspective ? origin[3] : origin[2]};
}

}  // namespace isoglyph
