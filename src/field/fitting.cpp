// True distances at the texels do not give the true outline between them: interpolation cuts across
// curves, and rounding to bytes shifts straight edges. So the texels beside the edge are moved by a
// few levels, to the least squared median at points along the outline.
//
// All of a texel's channels move together. The median then moves by just the interpolated shift, so
// the problem is linear, and channels cross where they did, so no speck is made.

#include "field/fitting.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

static const double kStepTexels = getenv("ST") ? atof(getenv("ST")) : 0.4;
/// Where the median is further off than this, the texels cannot draw the shape however they move.
static const float kWorstErrorTexels = getenv("WE") ? (float)atof(getenv("WE")) : 0.3F;
static const float kMostShiftTexels = getenv("MS") ? (float)atof(getenv("MS")) : 0.15F;
/// What a shift costs, beside a point's error.
static const float kStiffness = getenv("SF") ? (float)atof(getenv("SF")) : 0.02F;
static const int kSmoothSweeps = getenv("SW") ? atoi(getenv("SW")) : 3;
static const int kWholeSweeps = getenv("WW") ? atoi(getenv("WW")) : 2;

/// The normal equations. Each texel has its row: with itself, and with the four later ones that it
/// shares a cell with.
class Fit {
 public:
  Fit(ImageView<std::uint8_t> field, Range range, std::vector<FitTexel>& texels)
      : field_(field),
        stride_(field.width + 1),
        edge_level_(static_cast<float>(-255 * range.outer / range.width())),
        levels_per_texel_(static_cast<float>(255 / std::abs(range.width()))) {
    const auto count = static_cast<std::size_t>(stride_ * (field.height + 2) + 2);
    if (texels.size() < count) texels.resize(count);
    first_ = texels.data() + stride_ + 1;
    moving_.reserve(1024);
  }

  template <int Channels>
  void add_point(float x, float y, float weight) {
    const int column = static_cast<int>(x);
    const int row = static_cast<int>(y);
    if (x < 0 || y < 0 || column + 1 >= field_.width || row + 1 >= field_.height) return;
    const float u = x - static_cast<float>(column);
    const float v = y - static_cast<float>(row);
    const std::array shares{(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v};
    const std::uint8_t* low = field_.pixel(column, row);
    const std::uint8_t* high = low + field_.stride;
    const auto channel = [&](int i) {
      return (shares[0] * low[i]) + (shares[1] * low[i + field_.channels]) + (shares[2] * high[i]) +
             (shares[3] * high[i + field_.channels]);
    };
    float level = channel(0);
    if constexpr (Channels == 3) {
      const float green = channel(1);
      level = std::max(std::min(level, green), std::min(std::max(level, green), channel(2)));
    }
    const float error = level - edge_level_;
    if (std::abs(error) > kWorstErrorTexels * levels_per_texel_) return;
    FitTexel* const corner = first_ + (row * stride_) + column;
    const std::array<FitTexel*, 4> four{corner, corner + 1, corner + stride_, corner + stride_ + 1};
    for (std::size_t i = 0; i < 4; ++i) {
      if (four[i]->own == 0) {
        moving_.push_back({four[i], field_.pixel(column + static_cast<int>(i % 2),
                                                 row + static_cast<int>(i / 2))});
        four[i]->own = kStiffness;
      }
      four[i]->own += weight * shares[i] * shares[i];
      four[i]->pull -= weight * shares[i] * error;
    }
    four[0]->right += weight * shares[0] * shares[1];
    four[2]->right += weight * shares[2] * shares[3];
    four[0]->up += weight * shares[0] * shares[2];
    four[1]->up += weight * shares[1] * shares[3];
    // The two diagonals of a cell have the same product.
    four[0]->across += weight * shares[0] * shares[3];
  }

  void solve() {
    const float most = std::floor(kMostShiftTexels * levels_per_texel_);
    const auto best = [&](const FitTexel* t) {
      const FitTexel* up = t + stride_;
      const FitTexel* down = t - stride_;
      const float others = (t->right * t[1].shift) + (t[-1].right * t[-1].shift) +
                           (t->up * up->shift) + (down->up * down->shift) +
                           (t->across * up[1].shift) + (t[-1].across * up[-1].shift) +
                           (down->across * down[1].shift) + (down[-1].across * down[-1].shift);
      return std::clamp((t->pull - others) / t->own, -most, most);
    };
    for (int sweep = 0; sweep < kSmoothSweeps; ++sweep) {
      for (const Moving& one : moving_) one.texel->shift = best(one.texel);
    }
    // Those that weigh most are rounded first, and the others make up for it.
    const float kHeavy = getenv("HV") ? (float)atof(getenv("HV")) : 0.3F;
    std::ranges::stable_partition(moving_,
                                  [&](const Moving& one) { return one.texel->own > kHeavy; });
    for (int sweep = 0; sweep < kWholeSweeps; ++sweep) {
      for (const Moving& one : moving_) one.texel->shift = std::nearbyint(best(one.texel));
    }
    for (const Moving& one : moving_) {
      for (std::uint8_t& level :
           std::span(one.levels, static_cast<std::size_t>(std::min(field_.channels, 3))))
        level = static_cast<std::uint8_t>(
            std::clamp(level + static_cast<int>(one.texel->shift), 0, 255));
    }
    for (const Moving& one : moving_) *one.texel = {};
  }

 private:
  struct Moving {
    FitTexel* texel;
    std::uint8_t* levels;
  };

  ImageView<std::uint8_t> field_;
  std::ptrdiff_t stride_;
  float edge_level_;
  float levels_per_texel_;
  FitTexel* first_;
  std::vector<Moving> moving_;
};

}  // namespace

void fit_edge(const Polygon& boundary, Range range, ImageView<std::uint8_t> field,
              std::vector<FitTexel>& scratch) {
  Fit fit(field, range, scratch);
  for_each_line(boundary, [&](const Vertex& from, const Vertex& to) {
    const Vec2 way = to.at - from.at;
    const double size = length(way);
    const int points = static_cast<int>(std::min(size / kStepTexels, 1e5)) + 1;
    for (int i = 0; i < points; ++i) {
      const Point<Texel> at = from.at + (way * ((i + 0.5) / points));
      const auto x = static_cast<float>(at.x - 0.5);
      const auto y = static_cast<float>(at.y - 0.5);
      field.channels == 1 ? fit.add_point<1>(x, y, static_cast<float>(size / points))
                          : fit.add_point<3>(x, y, static_cast<float>(size / points));
    }
  });
  fit.solve();
}

}  // namespace isoglyph
