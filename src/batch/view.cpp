#include "batch/view.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace isoglyph {
namespace {

using Vec3 = std::array<float, 3>;

float dot(const Vec3& a, const Vec3& b) { return (a[0] * b[0]) + (a[1] * b[1]) + (a[2] * b[2]); }

float length_of(const Vec3& axis) {
  const float square = dot(axis, axis);
  return square == 1 ? 1 : std::sqrt(square);
}

/// `x` times the first axis, plus `y` times the second.
Vec3 combined(const Vec3& first, float x, const Vec3& second, float y) {
  return {(first[0] * x) + (second[0] * y), (first[1] * x) + (second[1] * y),
          (first[2] * x) + (second[2] * y)};
}

/// One row of a record's clip. `x`, `y` and `offset` give the coordinate from the label's em.
Cell clip_row(float x, float y, float offset, float from, float to) {
  // A label that is scaled to nothing, or that stands edge on, has one coordinate all over.
  if (to <= from || (x == 0 && y == 0 && (offset < from || offset > to))) return {0, 0, 2, 0};
  // A side may be very far away, or infinite. It is clamped, or the other side would lose
  // precision.
  constexpr double kFarEm = 4096;
  const double room = kFarEm * (std::abs(x) + std::abs(y));
  const double nearest = std::min(std::max(offset, from), to);
  if (from <= nearest - room && to >= nearest + room) return {};
  const double start = std::max<double>(from, nearest - room);
  const double scale = 2 / (std::min<double>(to, nearest + room) - start);
  return to_cell(x * scale, y * scale, ((offset - start) * scale) - 1, 0);
}

/// A label may lie right on the near or the far plane.
constexpr float kFrustumSlack = 1.000001F;

std::pair<float, float> middle_of(const Box& box) {
  return {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

/// How much a linear function of the label's em changes, from the box's middle to its corners.
float spread(const Box& box, float per_x, float per_y) {
  return ((std::abs(per_x) * (box.right - box.left)) + (std::abs(per_y) * (box.bottom - box.top))) /
         2;
}

/// How much one unit across the line of sight adds to this row of a point in clip space.
float camera_scale(const Matrix& matrix, std::size_t row) {
  const Vec3 forward{matrix[3], matrix[7], matrix[11]};
  const Vec3 axis{matrix.at(row), matrix.at(4 + row), matrix.at(8 + row)};
  // An off-centre frustum, as for one eye of a headset, mixes depth into the row. Remove that part.
  const float square = dot(forward, forward);
  const Vec3 across = combined(axis, 1, forward, square > 0 ? -dot(axis, forward) / square : 0);
  return std::sqrt(dot(across, across));
}

}  // namespace

bool write_record(const Appearance& appearance, const Cell& frame, Cell* record) {
  const LabelTransform& transform = appearance.transform;
  Vec3 right = transform.right;
  Vec3 down = transform.down;
  const bool faces_camera = appearance.facing != LabelFacing::fixed;
  if (faces_camera) {
    right = {length_of(right), 0, 0};
    down = {0, length_of(down), 0};
  }
  // One em along the label's x, and its position, once they are turned and scaled in its plane.
  Cell turned = frame;
  if (transform.rotation != 0) {
    const float radians = transform.rotation * static_cast<float>(kDegree);
    const float cosine = std::cos(radians);
    const float sine = std::sin(radians);
    turned = {(frame[0] * cosine) - (frame[1] * sine), (frame[0] * sine) + (frame[1] * cosine),
              (frame[2] * cosine) - (frame[3] * sine), (frame[2] * sine) + (frame[3] * cosine)};
  }
  const float scale = transform.scale;
  const Vec3 em_x = combined(right, turned[0] * scale, down, turned[1] * scale);
  const Vec3 em_y = combined(right, -turned[1] * scale, down, turned[0] * scale);
  const Vec3 offset = combined(right, turned[2] * scale, down, turned[3] * scale);
  const Vec3 origin = combined(transform.position, 1, offset, faces_camera ? 0 : 1);
  const Cell& tint = appearance.tint;
  const float opacity = tint[3] * appearance.opacity;
  record[kAcrossCell] = {em_x[0], em_x[1], em_x[2], offset[0]};
  record[kDownCell] = {em_y[0], em_y[1], em_y[2], offset[1]};
  record[kOriginCell] = {origin[0], origin[1], origin[2], static_cast<float>(appearance.facing)};
  record[kTintCell] = {tint[0], tint[1], tint[2], opacity};
  float sum = (em_x[0] + em_x[1]) + (em_x[2] + origin[0]) + (origin[1] + origin[2]) +
              (tint[0] + tint[1]) + (tint[2] + opacity);

  const std::optional<LabelClip>& clip = appearance.clip;
  Cell across{};
  Cell downwards{};
  if (clip && clip->space == LabelClip::Space::label) {
    across = clip_row(frame[0], -frame[1], frame[2], clip->left, clip->right);
    downwards = clip_row(frame[1], frame[0], frame[3], clip->top, clip->bottom);
  } else if (clip) {
    const Vec3 shifted = combined(transform.position, 1, offset, 1);
    across = clip_row(em_x[0], em_y[0], shifted[0], clip->left, clip->right);
    downwards = clip_row(em_x[1], em_y[1], shifted[1], clip->top, clip->bottom);
  }
  if (clip) sum += across[2] + downwards[2];
  record[kClipAcrossCell] = across;
  record[kClipDownCell] = downwards;
  return std::isfinite(sum);
}

Viewpoint::Viewpoint(const BatchCamera& camera, int atlas_width, int atlas_height) {
  const auto is_valid = [](float pixels) { return pixels >= 0 && pixels <= 1e6F; };
  if (!is_valid(camera.width) || !is_valid(camera.height))
    fail("a camera's viewport cannot be {:g} by {:g} pixels", camera.width, camera.height);
  // A window that is minimised has no size, and so often a matrix that is not finite.
  if (camera.width == 0 || camera.height == 0) return;
  const Matrix& matrix = camera.matrix;
  has_bad_matrix_ =
      !std::ranges::all_of(matrix, [](float number) { return std::isfinite(number); });
  if (has_bad_matrix_) return;
  half_width_ = camera.width / 2;
  half_height_ = camera.height / 2;
  has_perspective_ = matrix[3] != 0 || matrix[7] != 0 || matrix[11] != 0;
  const float down = camera.clip_y_is_down ? 1 : -1;
  std::ranges::copy(matrix, &uniforms_[kMatrixUniform]);
  uniforms_[kCameraScaleUniform] = camera_scale(matrix, 0);
  uniforms_[kCameraScaleUniform + 1] = camera_scale(matrix, 1) * down;
  uniforms_[kScreenScaleUniform] = 1 / half_width_;
  uniforms_[kScreenScaleUniform + 1] = down / half_height_;
  uniforms_[kTexelUniform] = 1 / static_cast<float>(atlas_width);
  uniforms_[kTexelUniform + 1] = 1 / static_cast<float>(atlas_height);
}

bool Viewpoint::may_see(const Cell* record, const Box& box) const {
  const auto [x, y] = middle_of(box);
  const auto [across, down, origin] = clip_plane_of(record, uniforms_);
  const Cell middle = combined(combined(origin, 1, across, x), 1, down, y);
  for (std::size_t i = 0; i < 3; ++i) {
    const float outside = std::abs(middle[i]) - (middle[3] * kFrustumSlack);
    const float side = std::copysign(1.0F, middle[i]);
    if (!(outside < spread(box, across[3] - (side * across[i]), down[3] - (side * down[i]))))
      return false;
  }
  const std::pair at(x, y);
  return std::all_of(record + kClipAcrossCell, record + kRecordCells, [&](const Cell& row) {
    return std::abs((row[0] * at.first) + (row[1] * at.second) + row[2]) <
           1 + spread(box, row[0], row[1]);
  });
}

bool Viewpoint::sight(const Cell* record, const Box& box, bool is_clipped, Sighting& seen) const {
  const auto [x, y] = middle_of(box);
  const auto [across, down, origin] = clip_plane_of(record, uniforms_);
  const Cell middle = combined(combined(origin, 1, across, x), 1, down, y);
  const float w = middle[3];
  const float limit = w * kFrustumSlack;
  const bool is_middle_in_view =
      std::abs(middle[0]) < limit && std::abs(middle[1]) < limit && std::abs(middle[2]) < limit;
  if ((is_clipped || !is_middle_in_view) && !may_see(record, box)) return false;

  const auto square_pixels = [&](const Cell& axis) {
    return (axis[0] * axis[0] * half_width_ * half_width_) +
           (axis[1] * axis[1] * half_height_ * half_height_);
  };
  float square = 0;
  bool keeps_shapes = false;
  if (across[3] == 0 && down[3] == 0) {
    const float first = square_pixels(across);
    const float second = square_pixels(down);
    const float area = ((across[0] * down[1]) - (across[1] * down[0])) * half_width_ * half_height_;
    keeps_shapes = 2 * std::abs(area) > 0.9999F * (first + second);
    square = std::max(first, second) / (w * w);
  } else {
    // The middle of a label that passes the camera may be behind it.
    const float nearness = 1 / std::max(w, 0.25F * spread(box, across[3], down[3]));
    const auto projected = [&](const Cell& axis) {
      return combined(axis, nearness, middle, -nearness * nearness * axis[3]);
    };
    square = std::max(square_pixels(projected(across)), square_pixels(projected(down)));
  }
  // Text that is this small leaves no mark, and its derivatives would be infinite.
  constexpr float kLeastPixelsPerEm = 0.05F;
  seen = {square, has_perspective_ ? origin[3] : origin[2], keeps_shapes};
  return square >= kLeastPixelsPerEm * kLeastPixelsPerEm;
}

}  // namespace isoglyph
