#include "place/legibility_map.hpp"

#include <cstring>

#include "base/parallel.hpp"
#include "style/contrast.hpp"

namespace isoglyph::placing {
namespace {

constexpr double kMaxLegibilityPixels = 1 << 22U;
/// A harder edge is no worse to read across.
constexpr int kHardEdgeLevels = 80;
/// A line that runs the whole length of a small label gives about this mean edge strength.
constexpr double kBusyLevels = 12;
/// From this contrast ratio on, more contrast does not help.
constexpr double kGoodContrast = 6;
/// For a background full of edges, which break up the shapes of letters.
constexpr double kBusyCost = 0.7;
/// For a background as bright as the letters. It is a little less, since a halo makes up for it.
constexpr double kFaintCost = 0.6;

using Rgb = std::array<int, 3>;

Rgb over_white(const std::uint8_t* pixel) {
  const auto level = [&](int i) { return 255 - ((255 - pixel[i]) * pixel[3] / 255); };
  return {level(0), level(1), level(2)};
}

inline int step_between(const std::uint8_t* first, const std::uint8_t* second) {
  if (std::memcmp(first, second, 4) == 0) return 0;
  const Rgb a = over_white(first);
  const Rgb b = over_white(second);
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

}  // namespace

double LegibilityMap::scale_for(int width, int height) {
  return std::min(std::sqrt(kMaxLegibilityPixels / width / height), 1.0);
}

LegibilityMap::LegibilityMap(const Bitmap& picture, int map_width)
    : width_(picture.width),
      height_(picture.height),
      scale_(1.0 * picture.width / map_width),
      sums_(static_cast<std::size_t>(width_ + 1) * static_cast<std::size_t>(height_ + 1)) {
  std::array<std::array<float, 256>, 3> light{};
  for (std::size_t level = 0; level < 256; ++level) {
    const double v = static_cast<double>(level) / 255;
    light[0].at(level) = static_cast<float>(255 * isoglyph::luminance_of({v, 0, 0}));
    light[1].at(level) = static_cast<float>(255 * isoglyph::luminance_of({0, v, 0}));
    light[2].at(level) = static_cast<float>(255 * isoglyph::luminance_of({0, 0, v}));
  }
  const auto luminance_at = [&](const std::uint8_t* pixel) {
    const Rgb color = over_white(pixel);
    float sum = 0;
    for (std::size_t i = 0; i < 3; ++i) sum += light[i][static_cast<std::size_t>(color[i])];
    return static_cast<std::uint32_t>(sum);
  };
  const auto row_of_sums = [&](int y) { return sums_.data() + (std::ptrdiff_t{y} * (width_ + 1)); };
  const std::ptrdiff_t stride = std::ptrdiff_t{4} * width_;
  parallel_for(height_, [&](int y) {
    const std::uint8_t* pixel = picture.pixels.data() + (y * stride);
    const std::uint8_t* left = pixel;
    std::uint32_t luminance = luminance_at(pixel);
    Sums row;
    for (Sums& sums : std::span(row_of_sums(y + 1) + 1, static_cast<std::size_t>(width_))) {
      const int across = step_between(pixel, left);
      if (across > 0) luminance = luminance_at(pixel);
      row.luminance += luminance;
      row.edges += static_cast<std::uint32_t>(
          std::min(across + step_between(pixel, y > 0 ? pixel - stride : pixel), kHardEdgeLevels));
      sums = row;
      left = std::exchange(pixel, pixel + 4);
    }
  });
  for (int y = 1; y < height_; ++y) {
    const Sums* above = row_of_sums(y);
    Sums* sums = row_of_sums(y + 1);
    for (int x = 1; x <= width_; ++x)
      sums[x] = {above[x].luminance + sums[x].luminance, above[x].edges + sums[x].edges};
  }
}

double LegibilityMap::cost_of(const Box& box, double fill_luminance) const {
  const auto span = [&](double from, double to, int size) {
    const int first = static_cast<int>(std::clamp(from * scale_, 0.0, size - 1.0));
    return std::pair(first,
                     static_cast<int>(std::clamp(std::ceil(to * scale_), first + 1.0, 1.0 * size)));
  };
  const std::pair<int, int> x = span(box.left, box.right, width_);
  const std::pair<int, int> y = span(box.top, box.bottom, height_);
  const auto mean = [&](std::uint32_t Sums::* member) {
    const auto at = [&](int column, int row) {
      return sums_[static_cast<std::size_t>((std::ptrdiff_t{row} * (width_ + 1)) + column)].*member;
    };
    return 1.0 *
           (at(x.second, y.second) + at(x.first, y.first) - at(x.first, y.second) -
            at(x.second, y.first)) /
           ((x.second - x.first) * (y.second - y.first));
  };
  const double edges = mean(&Sums::edges);
  const double contrast = contrast_of_luminances(mean(&Sums::luminance) / 255, fill_luminance);
  const double faintness = std::max(kGoodContrast - contrast, 0.0) / (kGoodContrast - 1);
  return (kBusyCost * edges / (edges + kBusyLevels)) + (kFaintCost * faintness * faintness);
}

double LegibilityMap::cost_of(std::span<const OrientedBox> boxes, double fill_luminance) const {
  if (sums_.empty()) return 0;
  double cost = 0;
  double extent = 1e-9;
  for (const OrientedBox& box : boxes) {
    // About a letter at a time, since a mean would hide a dark patch.
    const int pieces = static_cast<int>(std::clamp(box.half.x / (box.half.y + 1), 1.0, 16.0));
    for (int i = 0; i < pieces; ++i) {
      const OrientedBox piece{
          box.at((((2.0 * i) + 1) / pieces) - 1, 0), {box.half.x / pieces, box.half.y}, box.ahead};
      cost += piece.half.x * cost_of(piece.bounds().grown(1), fill_luminance);
    }
    extent += box.half.x;
  }
  return cost / extent;
}

double luminance_of(const Style::Fill& fill) {
  if (fill.gradient.empty()) return isoglyph::luminance_of(fill.color);
  double sum = 0;
  for (const Style::Stop& stop : fill.gradient) sum += isoglyph::luminance_of(stop.color);
  return sum / static_cast<double>(fill.gradient.size());
}

}  // namespace isoglyph::placing
