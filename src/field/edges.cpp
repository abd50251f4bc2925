#include "field/edges.hpp"

namespace isoglyph {

Edges edges_of(const Polygon& boundary) {
  Edges edges;
  Lines& lines = edges.lines;
  lines.count = boundary.vertices.size();
  const std::size_t padded = (lines.count + kMaxLanes - 1) / kMaxLanes * kMaxLanes;
  lines.x.assign(padded, kFarAwayTexels);
  lines.y.assign(padded, kFarAwayTexels);
  lines.dx.assign(padded, 1);
  lines.dy.assign(padded, 0);
  lines.half_length.assign(padded, 0);
  lines.color.assign(lines.count, kCyan);
  lines.previous.resize(lines.count);

  std::uint32_t line = 0;
  for_each_line(boundary, [&](const Vertex& from, const Vertex& to) {
    const Vec2 step = to.at - from.at;
    const double size = length(step);
    const Vec2 direction = step * (1 / size);
    lines.x[line] = static_cast<float>((from.at.x + to.at.x) / 2);
    lines.y[line] = static_cast<float>((from.at.y + to.at.y) / 2);
    lines.dx[line] = static_cast<float>(direction.x);
    lines.dy[line] = static_cast<float>(direction.y);
    lines.half_length[line] = static_cast<float>(size / 2);
    lines.previous[static_cast<std::size_t>(&to - boundary.vertices.data())] = line;
    ++line;
  });

  edges.corners.reserve(lines.count / 2);
  for (std::uint32_t leaving = 0; leaving < lines.count; ++leaving) {
    const std::uint32_t arriving = lines.previous[leaving];
    const Vec2 a{lines.dx[arriving], lines.dy[arriving]};
    const Vec2 b{lines.dx[leaving], lines.dy[leaving]};
    const Vertex& vertex = boundary.vertices[leaving];
    // A cusp inside a curve is a corner too.
    if (!vertex.corner && dot(a, b) > 0) continue;
    edges.corners.push_back({static_cast<float>(vertex.at.x), static_cast<float>(vertex.at.y),
                             arriving, leaving, cross(a, b) >= 0 ? -1.0F : 1.0F});
  }
  return edges;
}

}  // namespace isoglyph
