#include "place/plain_map.hpp"

#include <map>
#include <ranges>

#include "base/numbers.hpp"
#include "place/coverage.hpp"

namespace isoglyph::placing {
namespace {

using Paint = std::array<float, 3>;

constexpr Paint kPaper{250, 247, 238};
constexpr Paint kSea{205, 226, 237};
constexpr Paint kBorder{150, 143, 148};
constexpr Paint kRiver{104, 163, 203};
constexpr Paint kRoad{196, 140, 100};
constexpr Paint kTerrain{150, 120, 70};
/// Neighbours get different ones.
constexpr auto kTints = std::to_array<Paint>({{250, 243, 219},
                                              {229, 238, 214},
                                              {249, 229, 218},
                                              {237, 230, 241},
                                              {246, 245, 207},
                                              {240, 233, 219}});

class Canvas {
 public:
  Canvas(const View& view, double scale, const Paint& background)
      : scale_(scale),
        bitmap_{scaled_side(view.width, scale), scaled_side(view.height, scale)},
        marks_(static_cast<std::size_t>(bitmap_.width) * static_cast<std::size_t>(bitmap_.height)) {
    bitmap_.pixels.assign(4 * marks_.size(), 255);
    for (std::size_t i = 0; i < marks_.size(); ++i) blend(i, background, 1);
    // Shapes are often cut there, and the cut is no border.
    for (int turn = -3; turn <= 3 && view.is_in_degrees(); ++turn)
      seams_.push_back(view({180.0 + (360 * turn), 0}).x);
  }

  /// Calls `visit(pixel, share)` for those that the areas touch.
  template <class Visit>
  void cover(std::span<const Area> areas, const Visit& visit) const {
    const Box box = bounds_around(areas);
    const auto [left, right] = span_of(box.left, box.right, bitmap_.width);
    const auto [top, bottom] = span_of(box.top, box.bottom, bitmap_.height);
    const Coverage coverage(areas, Vec2{1.0 * left, 1.0 * top} * (1 / scale_), 1 / scale_,
                            right - left, bottom - top);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        if (const float share = coverage.at(x - left, y - top); share > 0.002F)
          visit(index_of(x, y), share);
      }
    }
  }

  void fill(std::span<const Area> areas, const Paint& paint) {
    cover(areas, [&](std::size_t pixel, float share) { blend(pixel, paint, share); });
  }

  /// Faintly, and not the sea. It shows once `ink` is called.
  void shade(std::span<const Area> areas) {
    cover(areas, [&](std::size_t pixel, float share) {
      if (!is_sea(pixel))
        marks_[pixel] = std::max(marks_[pixel], static_cast<std::uint8_t>(11 * share));
    });
  }

  [[nodiscard]] double share_on_land(std::span<const Area> areas) const {
    double all = 1e-9;
    double on_land = 0;
    cover(areas, [&](std::size_t pixel, float share) {
      all += share;
      if (!is_sea(pixel)) on_land += share;
    });
    return on_land / all;
  }

  /// Lines show once `ink` is called, so that those that run together are no darker.
  void trace(const Polyline& line, bool is_ring, double width) {
    for (std::size_t i = is_ring ? 0 : 1; i < line.size(); ++i) {
      const Vec2 from = line[(i == 0 ? line.size() : i) - 1];
      const Vec2 way = line[i] - from;
      if (is_ring && std::abs(way.x) < 0.05 &&
          std::ranges::any_of(seams_, [&](double x) { return std::abs(x - from.x) < 0.05; }))
        continue;
      const int parts = static_cast<int>(length(way) * scale_ / 8) + 1;
      for (int part = 0; part < parts; ++part)
        trace_short(from + (way * (1.0 * part / parts)), way * (1.0 / parts), width);
    }
  }

  void ink(const Paint& paint) {
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      if (marks_[i] > 0) blend(i, paint, static_cast<float>(std::exchange(marks_[i], 0)) / 255);
    }
  }

  Bitmap finish() && { return std::move(bitmap_); }

 private:
  [[nodiscard]] bool is_sea(std::size_t pixel) const {
    return bitmap_.pixels[4 * pixel] == static_cast<int>(kSea[0]);
  }
  [[nodiscard]] std::size_t index_of(int x, int y) const {
    return static_cast<std::size_t>((std::ptrdiff_t{y} * bitmap_.width) + x);
  }
  [[nodiscard]] std::pair<int, int> span_of(double from, double to, int size) const {
    return {static_cast<int>(std::clamp((from * scale_) - 1, 0.0, 1.0 * size)),
            static_cast<int>(std::clamp((to * scale_) + 2, 0.0, 1.0 * size))};
  }

  void blend(std::size_t pixel, const Paint& paint, float share) {
    for (std::size_t i = 0; i < 3; ++i) {
      std::uint8_t& level = bitmap_.pixels[(4 * pixel) + i];
      level = static_cast<std::uint8_t>(std::lrint(
          static_cast<float>(level) + (share * (paint.at(i) - static_cast<float>(level)))));
    }
  }

  void trace_short(Vec2 from, Vec2 way, double width) {
    Box box = box_at(from).grown(width / 2);
    box.include(box_at(from + way).grown(width / 2));
    const auto [left, right] = span_of(box.left, box.right, bitmap_.width);
    const auto [top, bottom] = span_of(box.top, box.bottom, bitmap_.height);
    for (int y = top; y < bottom; ++y) {
      for (int x = left; x < right; ++x) {
        const Vec2 p = (Vec2{x + 0.5, y + 0.5} * (1 / scale_)) - from;
        const double away =
            length(p - (way * std::clamp(dot(p, way) / (dot(way, way) + 1e-12), 0.0, 1.0)));
        const double share =
            std::clamp((((width / 2) - away) * scale_) + 0.5, 0.0, std::min(width * scale_, 1.0));
        std::uint8_t& mark = marks_[index_of(x, y)];
        mark = std::max(mark, static_cast<std::uint8_t>(255 * share));
      }
    }
  }

  double scale_;
  Bitmap bitmap_;
  std::vector<std::uint8_t> marks_;
  std::vector<double> seams_;
};

/// Each takes the tint that is rarest along its border so far.
void fill_lands(std::span<const MapObject* const> lands, const Box& map, Canvas& canvas) {
  constexpr double kCellPixels = 6;
  using Seen = std::array<bool, kTints.size()>;
  std::map<std::pair<int, int>, Seen> cells;
  std::size_t next = 0;
  for (const MapObject* land : lands) {
    std::vector<Seen*> border;
    for (const Area& area : land->areas) {
      for (const Vec2 p : area.front()) {
        if (map.contains(box_at(p)))
          border.push_back(
              &cells[{static_cast<int>(p.x / kCellPixels), static_cast<int>(p.y / kCellPixels)}]);
      }
    }
    const auto clashes = [&](std::size_t tint) {
      return std::ranges::count_if(
          border, [&](const Seen* seen) { return seen->at(tint % kTints.size()); });
    };
    const std::size_t tint =
        std::ranges::min(std::views::iota(next, next + kTints.size()), {}, clashes) % kTints.size();
    ++next;
    for (Seen* seen : border) seen->at(tint) = true;
    canvas.fill(land->areas, kTints.at(tint));
  }
}

}  // namespace

Bitmap draw_plain_map(std::span<const MapObject> objects, const View& view, double scale) {
  std::map<Kind, std::vector<const MapObject*>> all;
  for (const MapObject& object : objects) all[object.kind].push_back(&object);
  // With nothing else to show the land, regions do.
  if (all[Kind::land].empty()) std::swap(all[Kind::land], all[Kind::terrain]);
  const bool has_land = !all[Kind::land].empty();
  Canvas canvas(view, scale, has_land ? kSea : kPaper);
  fill_lands(all[Kind::land], view.box(), canvas);
  for (const MapObject* region : all[Kind::terrain]) canvas.shade(region->areas);
  canvas.ink(kTerrain);
  // A sea's outline is often rough, and would drown the coast. A lake lies on the land.
  for (const MapObject* water : all[Kind::water]) {
    if (!has_land || canvas.share_on_land(water->areas) > 0.6) canvas.fill(water->areas, kSea);
  }
  for (const auto& [kind, paint] :
       {std::pair(Kind::land, kBorder), {Kind::river, kRiver}, {Kind::road, kRoad}}) {
    for (const MapObject* object : all[kind]) {
      for (const Polyline& line : object->lines)
        canvas.trace(line, false, object->size_factor > 1 ? 1.2 : 0.85);
      for (const Area& area : object->areas) {
        for (const Polyline& ring : area) canvas.trace(ring, true, 0.65);
      }
    }
    canvas.ink(paint);
  }
  return std::move(canvas).finish();
}

}  // namespace isoglyph::placing
