#include "field/edges.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {

void list_lines(const Polygon& boundary, Lines& lines) {
  lines.count = boundary.vertices.size();
  lines.ring_ends = boundary.ring_ends;
  lines.color.assign(lines.count, kCyan);
  const std::size_t padded = (lines.count + kMaxLanes - 1) / kMaxLanes * kMaxLanes;
  const auto pad = [&](std::vector<float>& values, float padding) {
    values.resize(padded);
    std::ranges::fill(std::span(values).subspan(lines.count), padding);
    return values.data();
  };
  float* const x = pad(lines.x, kFarAwayTexels);
  float* const y = pad(lines.y, kFarAwayTexels);
  float* const dx = pad(lines.dx, 1);
  float* const dy = pad(lines.dy, 0);
  float* const half_length = pad(lines.half_length, 0);
  float* const start_x = pad(lines.start_x, 0);
  float* const end_x = pad(lines.end_x, 0);

  std::size_t line = 0;
  for_each_line(boundary, [&](const Vertex& from, const Vertex& to) {
    x[line] = static_cast<float>((from.at.x + to.at.x) / 2);
    y[line] = static_cast<float>((from.at.y + to.at.y) / 2);
    dx[line] = static_cast<float>(to.at.x - from.at.x);
    dy[line] = static_cast<float>(to.at.y - from.at.y);
    start_x[line] = static_cast<float>(from.at.x);
    end_x[line] = static_cast<float>(to.at.x);
    ++line;
  });
  // This loop is apart so that the compiler can give it vectors.
  for (std::size_t i = 0; i < line; ++i) {
    const float size = std::sqrt((dx[i] * dx[i]) + (dy[i] * dy[i]));
    dx[i] /= size;
    dy[i] /= size;
    half_length[i] = size / 2;
  }
}

void list_corners(const Polygon& boundary, const Lines& lines, std::vector<Corner>& corners) {
  const float* const dx = lines.dx.data();
  const float* const dy = lines.dy.data();
  // Every vertex is written down, and only a corner is kept, so there is no branch to guess.
  corners.resize(lines.count + 1);
  Corner* next = corners.data();
  std::uint32_t leaving = 0;
  for (const std::size_t end : boundary.ring_ends) {
    for (auto arriving = static_cast<std::uint32_t>(end - 1); leaving < end; arriving = leaving++) {
      next->arriving = arriving;
      next->leaving = leaving;
      // A cusp inside a curve is a corner too.
      const bool is_cusp = (dx[arriving] * dx[leaving]) + (dy[arriving] * dy[leaving]) <= 0;
      next += static_cast<int>(boundary.vertices[leaving].corner) | static_cast<int>(is_cusp);
    }
  }
  corners.resize(static_cast<std::size_t>(next - corners.data()));
  for (Corner& corner : corners) {
    const Point<Texel> at = boundary.vertices[corner.leaving].at;
    const double turn =
        cross({dx[corner.arriving], dy[corner.arriving]}, {dx[corner.leaving], dy[corner.leaving]});
    corner.x = static_cast<float>(at.x);
    corner.y = static_cast<float>(at.y);
    corner.sign = static_cast<float>(turn >= 0 ? -1 : 1);
  }
}

void measure_joints(Lines& lines) {
  lines.past_start.resize(lines.x.size());
  lines.past_end.resize(lines.x.size());
  const float* const dx = lines.dx.data();
  const float* const dy = lines.dy.data();
  const EdgeColor* const color = lines.color.data();
  // Two lines of one colour share the wedge at their joint, which takes the sine of half their
  // turn. A line whose colour ends reaches all round its end.
  const auto joint = [&](std::size_t a, std::size_t b) {
    const float x = dx[a] - dx[b];
    const float y = dy[a] - dy[b];
    const auto color_ends = static_cast<float>(color[a] != color[b]);
    const float sine = std::sqrt((x * x) + (y * y)) / 2;
    return sine + (color_ends * (1 - sine));
  };
  float* const past_start = lines.past_start.data();
  float* const past_end = lines.past_end.data();
  for (std::size_t i = 1; i < lines.count; ++i) past_start[i] = joint(i - 1, i);
  if (lines.count > 0) std::copy_n(past_start + 1, lines.count - 1, past_end);
  std::size_t begin = 0;
  for (const std::size_t end : lines.ring_ends) {
    past_start[begin] = past_end[end - 1] = joint(end - 1, begin);
    begin = end;
  }
}

}  // namespace isoglyph
