#include "demo/sheet.hpp"

#include <array>
#include <future>
#include <utility>

namespace map {

Color mix(const Color& a, const Color& b, double share) {
  const auto part = [&](double from, double to) { return from + ((to - from) * share); };
  return {part(a.red, b.red), part(a.green, b.green), part(a.blue, b.blue), part(a.alpha, b.alpha)};
}

Sheet::Sheet(int scale)
    : scale_(scale),
      bitmap_{kWidth * scale, kHeight * scale},
      coverage_(Grid::kCells * static_cast<std::size_t>(scale * scale)) {
  bitmap_.pixels.resize(4 * coverage_.size());
}

void Sheet::blend(std::size_t pixel, const Color& color) {
  if (color.alpha < 0.002) return;
  std::uint8_t* bytes = &bitmap_.pixels[4 * pixel];
  const double alpha = color.alpha + (bytes[3] / 255.0 * (1 - color.alpha));
  const Color sum =
      mix({bytes[0] / 255.0, bytes[1] / 255.0, bytes[2] / 255.0}, color, color.alpha / alpha);
  for (const double part : {sum.red, sum.green, sum.blue, alpha})
    *bytes++ = static_cast<std::uint8_t>(std::lrint(255 * std::clamp(part, 0.0, 1.0)));
}

void Sheet::paint(const std::function<Color(Point)>& color_at) {
  constexpr int kWorkers = 4;
  const auto paint_rows = [&](int first) {
    for (int y = first; y < bitmap_.height; y += kWorkers) {
      for (int x = 0; x < bitmap_.width; ++x)
        blend(static_cast<std::size_t>((std::ptrdiff_t{y} * bitmap_.width) + x),
              color_at({(x + 0.5) / scale_, (y + 0.5) / scale_}));
    }
  };
  std::array<std::future<void>, kWorkers> workers;
  for (int first = 0; std::future<void> & worker : workers)
    worker = std::async(std::launch::async, paint_rows, first++);
}

void Sheet::gather(Point middle, double radius, const std::function<double(Point)>& coverage_at) {
  const auto pixel = [&](double place, int size) {
    return std::clamp(static_cast<int>(place * scale_), 0, size - 1);
  };
  for (int y = pixel(middle.y - radius - 1, bitmap_.height);
       y <= pixel(middle.y + radius + 1, bitmap_.height); ++y) {
    for (int x = pixel(middle.x - radius - 1, bitmap_.width);
         x <= pixel(middle.x + radius + 1, bitmap_.width); ++x) {
      float& covered = coverage_[static_cast<std::size_t>((std::ptrdiff_t{y} * bitmap_.width) + x)];
      covered = std::max(covered,
                         static_cast<float>(coverage_at({(x + 0.5) / scale_, (y + 0.5) / scale_})));
    }
  }
}

void Sheet::stroke(Point from, Point to, double width) {
  gather(between(from, to, 0.5), (distance(from, to) + width) / 2,
         [&](Point p) { return cover(distance(p, from, to), width); });
}

void Sheet::stroke_dashed(std::span<const Point> line, double width, double dash, double gap) {
  double along = 0;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const double length = distance(line[i - 1], line[i]);
    const int steps = static_cast<int>(4 * length) + 1;
    for (int step = 0; step < steps; ++step, along += length / steps) {
      if (std::fmod(along, dash + gap) < dash)
        stroke(between(line[i - 1], line[i], 1.0 * step / steps),
               between(line[i - 1], line[i], (step + 1.0) / steps), width);
    }
  }
}

void Sheet::fill_triangle(Point a, Point b, Point c) {
  gather(a, std::max(distance(a, b), distance(a, c)), [&](Point p) {
    const auto depth = [&](Point from, Point to) {
      return (((to.x - from.x) * (p.y - from.y)) - ((to.y - from.y) * (p.x - from.x))) /
             distance(from, to);
    };
    return cover(std::min({depth(a, b), depth(b, c), depth(c, a)}));
  });
}

void Sheet::ink(const Color& color) {
  for (std::size_t pixel = 0; pixel < coverage_.size(); ++pixel) {
    if (coverage_[pixel] > 0)
      blend(pixel, {color.red, color.green, color.blue,
                    color.alpha * std::exchange(coverage_[pixel], 0.0F)});
  }
}

void Sheet::save_swatches(const std::filesystem::path& path) const {
  constexpr int kLeft = 395;
  constexpr int kTop = 442;
  constexpr int kGap = 10;
  constexpr int kColumn = 200;
  constexpr int kRow = 112;
  constexpr int kCaption = 24;
  isoglyph::Bitmap page{(kGap + (5 * kColumn)) * scale_, (kGap + (2 * kRow)) * scale_};
  for (int y = 0; y < page.height; ++y) {
    for (int x = 0; x < page.width; ++x) {
      const int across = (x % (kColumn * scale_)) - (kGap * scale_);
      const int down = (y % (kRow * scale_)) - (kGap * scale_);
      const auto from =
          bitmap_.pixels.begin() + (4 * ((std::ptrdiff_t{(kTop * scale_) + down} * bitmap_.width) +
                                         std::ptrdiff_t{(kLeft * scale_) + across}));
      page.pixels.insert(page.pixels.end(), from, from + 4);
      if (across < 0 || down < 0 || down >= (kRow - kCaption) * scale_) page.pixels.back() = 0;
    }
  }
  isoglyph::save_png(page, path);
}

}  // namespace map
