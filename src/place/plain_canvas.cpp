#include "place/plain_canvas.hpp"

#include <cstring>

#include "base/parallel.hpp"

namespace isoglyph::placing {
namespace {

/// Few enough rows to stay in the processor's cache while every coat is painted on them.
constexpr int kBandRows = 64;

using PixelBytes = std::array<std::uint8_t, 4>;

PixelBytes bytes_of(const Paint& paint) {
  return {static_cast<std::uint8_t>(paint[0]), static_cast<std::uint8_t>(paint[1]),
          static_cast<std::uint8_t>(paint[2]), 255};
}

/// Some rows of the picture.
class Band {
 public:
  explicit Band(Bitmap& picture)
      : picture_(&picture), marks_(static_cast<std::size_t>(picture.width) * kBandRows) {}

  void start(int top, const Paint& background) {
    top_ = top;
    end_ = std::min(top + kBandRows, picture_->height);
    fill(0, index_of(0, end_), background);
  }

  void paint(const Coat& coat) {
    const auto run_at = [&](int row) {
      return std::ranges::lower_bound(coat.runs, row, {}, &CoveredRun::row);
    };
    for (const CoveredRun& run : std::span(run_at(top_), run_at(end_))) {
      const std::size_t from = index_of(run.from, run.row);
      const std::size_t end = index_of(run.end, run.row);
      if (run.share * coat.opacity == 1 && !coat.spared) {
        fill(from, end, coat.paint);
      } else {
        blend(from, end, coat, run.share);
      }
    }
    for (const Dash& dash : coat.dashes) {
      if (std::max(dash.from.y, dash.to.y) + dash.width + 1 >= top_ &&
          std::min(dash.from.y, dash.to.y) - dash.width - 1 <= end_)
        mark(dash);
    }
    for (const std::size_t i : marked_)
      blend(i, i + 1, coat, static_cast<float>(std::exchange(marks_[i], 0)) / 255);
    marked_.clear();
  }

 private:
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((std::ptrdiff_t{y - top_} * picture_->width) + x);
  }
  [[nodiscard]] std::uint8_t* pixels() const {
    return picture_->pixels.data() + (std::ptrdiff_t{4} * top_ * picture_->width);
  }

  void fill(std::size_t from, std::size_t end, const Paint& paint) {
    const PixelBytes bytes = bytes_of(paint);
    std::uint8_t* const first = pixels();
    for (std::size_t i = from; i < end; ++i) std::memcpy(first + (4 * i), bytes.data(), 4);
  }

  void blend(std::size_t from, std::size_t end, const Coat& coat, float share) {
    const PixelBytes spared = coat.spared ? bytes_of(*coat.spared) : PixelBytes();
    std::uint8_t* const first = pixels();
    // Neighbours mostly have the same colour, and then get the same result.
    PixelBytes before{};
    PixelBytes after{};
    for (std::size_t i = from; i < end; ++i) {
      if (std::memcmp(first + (4 * i), before.data(), 4) != 0) {
        std::memcpy(before.data(), first + (4 * i), 4);
        after = before;
        for (std::size_t c = 0; c < 3 && before != spared; ++c) {
          const float level = before[c];
          after[c] = static_cast<std::uint8_t>(
              std::lrint(level + (share * coat.opacity * (coat.paint[c] - level))));
        }
      }
      std::memcpy(first + (4 * i), after.data(), 4);
    }
  }

  void mark(const Dash& dash) {
    const double reach = (dash.width / 2) + 0.5;
    const Vec2 way = dash.to - dash.from;
    const double per_length = 1 / (dot(way, way) + 1e-12);
    const auto pixel_at = [](double place, int least, int most) {
      return static_cast<int>(std::clamp(place, 1.0 * least, 1.0 * most));
    };
    const int end_row = pixel_at(std::max(dash.from.y, dash.to.y) + reach + 0.5, top_, end_);
    for (int y = pixel_at(std::min(dash.from.y, dash.to.y) - reach + 0.5, top_, end_); y < end_row;
         ++y) {
      // Only the part of the dash that is within reach of this row counts.
      const auto x_at = [&](double side) {
        const double t = way.y == 0 ? side : (y + 0.5 + (side * reach) - dash.from.y) / way.y;
        return dash.from.x + (way.x * std::clamp(t, 0.0, 1.0));
      };
      const auto [left, right] = std::minmax({x_at(-1), x_at(1)});
      const int end = pixel_at(right + reach + 0.5, 0, picture_->width);
      for (int x = pixel_at(left - reach + 0.5, 0, picture_->width); x < end; ++x) {
        const Vec2 p = Vec2{x + 0.5, y + 0.5} - dash.from;
        const double away = length(p - (way * std::clamp(dot(p, way) * per_length, 0.0, 1.0)));
        const auto level = static_cast<std::uint8_t>(
            255 * std::clamp(reach - away, 0.0, std::min(dash.width, 1.0)));
        std::uint8_t& known = marks_[index_of(x, y)];
        if (known == 0 && level > 0) marked_.push_back(index_of(x, y));
        known = std::max(known, level);
      }
    }
  }

  Bitmap* picture_;
  int top_ = 0;
  int end_ = 0;
  std::vector<std::uint8_t> marks_;  ///< How much of each pixel the current coat's dashes cover.
  std::vector<std::size_t> marked_;
};

}  // namespace

Bitmap paint_coats(std::span<const Coat> coats, const Paint& background, int width, int height) {
  Bitmap picture{width, height};
  picture.pixels.resize(4 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  run_workers(batch_count(static_cast<std::size_t>(height), kBandRows), [&](WorkQueue& queue) {
    Band band(picture);
    while (const std::optional<std::size_t> number = queue.next()) {
      band.start(static_cast<int>(*number) * kBandRows, background);
      for (const Coat& coat : coats) band.paint(coat);
    }
  });
  return picture;
}

}  // namespace isoglyph::placing
