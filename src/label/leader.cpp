#include "label/leader.hpp"

#include <cmath>

#include "label/frame.hpp"

namespace isoglyph {

std::vector<Vec2> leader_in_em(const Label& label) {
  std::vector<Vec2> points(label.leader.size());
  const Affine to_em = inverse(frame_of(label));
  for (std::size_t i = 0; i < points.size(); ++i)
    points[i] = to_em({label.leader[i].x, label.leader[i].y});
  return points;
}

void add_leader(const Label& label, Parts& parts, Arrangement& arrangement) {
  // Pieces have one of a few lengths, so that all the leaders of a map share a few fields.
  constexpr double kLongestLeaderPieceEm = 2;
  constexpr double kHalf = kLeaderThicknessEm / 2;
  const std::vector<Vec2> points = leader_in_em(label);
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double whole = length(points[i] - points[i - 1]);
    if (whole < kHalf) continue;
    const Vec2 ahead = (points[i] - points[i - 1]) * (1 / whole);
    double piece = kLongestLeaderPieceEm;
    while (piece > whole) piece /= 2;
    const int count = static_cast<int>(std::ceil(whole / piece));
    for (int step = 0; step < count; ++step) {
      // Square caps make the pieces overlap, and fill the corners.
      Part part{.count = 0, .ink = {-kHalf, -kHalf, piece + kHalf, kHalf}};
      part.slant = 0;
      part.kind = Part::Kind::leader;
      parts.list.push_back(part);
      const Vec2 start = points[i - 1] + (ahead * std::min(step * piece, whole - piece));
      arrangement.parts.push_back({{ahead, left_of(ahead) * -1, start}});
    }
  }
}

}  // namespace isoglyph
