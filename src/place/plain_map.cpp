#include "place/plain_map.hpp"

#include <map>
#include <ranges>

#include "base/numbers.hpp"
#include "base/parallel.hpp"
#include "place/land_grid.hpp"
#include "place/plain_canvas.hpp"

namespace isoglyph::placing {
namespace {

bool lies_on(Vec2 point, const Polyline& line) {
  constexpr double kReachPixels = 0.15;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 way = line[i] - line[i - 1];
    const Vec2 p = point - line[i - 1];
    if (std::abs(p.y) > std::abs(way.y) + kReachPixels) continue;
    const double along = std::clamp(dot(p, way) / (dot(way, way) + 1e-12), 0.0, 1.0);
    if (length(p - (way * along)) < kReachPixels) return true;
  }
  return false;
}

constexpr Paint kPaper{250, 247, 238};
constexpr Paint kBlocks{238, 233, 223};  ///< Between streets.
constexpr Paint kWhite{255, 255, 255};
constexpr Paint kSea{205, 226, 237};
constexpr Paint kBorder{150, 143, 148};
constexpr Paint kRiver{104, 163, 203};
constexpr Paint kRoad{196, 140, 100};
constexpr Paint kKerb{196, 188, 174};
constexpr Paint kTerrain{150, 120, 70};
constexpr Paint kPark{208, 229, 194};
/// Neighbouring lands get different tints.
constexpr auto kTints = std::to_array<Paint>({{250, 243, 219},
                                              {229, 238, 214},
                                              {249, 229, 218},
                                              {237, 230, 241},
                                              {246, 245, 207},
                                              {240, 233, 219}});

using ObjectList = std::vector<const MapObject*>;

/// Each land takes the tint that is rarest along its border so far.
std::vector<Paint> tints_of(const ObjectList& lands, const Box& map) {
  constexpr double kCellPixels = 6;
  using Seen = std::array<bool, kTints.size()>;
  std::map<std::pair<int, int>, Seen> cells;
  std::vector<Paint> tints;
  for (const MapObject* land : lands) {
    std::vector<Seen*> border;
    std::pair<int, int> last{-1, -1};
    for (const Area& area : land->areas) {
      for (const Vec2 p : area.front()) {
        if (!map.contains(box_at(p))) continue;
        const std::pair cell{static_cast<int>(p.x / kCellPixels),
                             static_cast<int>(p.y / kCellPixels)};
        if (std::exchange(last, cell) != cell) border.push_back(&cells[cell]);
      }
    }
    const auto clashes = [&](std::size_t tint) {
      return std::ranges::count_if(
          border, [&](const Seen* seen) { return seen->at(tint % kTints.size()); });
    };
    const std::size_t tint =
        std::ranges::min(std::views::iota(tints.size(), tints.size() + kTints.size()), {},
                         clashes) %
        kTints.size();
    for (Seen* seen : border) seen->at(tint) = true;
    tints.push_back(kTints.at(tint));
  }
  return tints;
}

/// Collects the coats of a plain map, from the lowest up.
class PlainMapPainter {
 public:
  PlainMapPainter(const View& view, double scale) : view_(&view), scale_(scale) {
    for (int turn = -3; turn <= 3 && view.is_in_degrees(); ++turn)
      seams_.push_back(view({180.0 + (360 * turn), 0}).x);
  }

  /// `areas` must outlive the painter.
  void fill(std::span<const Area> areas, Coat coat) {
    fills_.emplace_back(coats_.size(), areas);
    coats_.push_back(std::move(coat));
  }

  void stroke_lines(const ObjectList& objects, const Paint& paint, const auto& width_of) {
    Coat& coat = coats_.emplace_back(Coat{paint});
    for (const MapObject* object : objects) {
      for (const Polyline& line : object->lines) {
        for (std::size_t i = 1; i < line.size(); ++i)
          coat.dashes.push_back(
              {line[i - 1] * scale_, line[i] * scale_, width_of(*object) * scale_});
      }
    }
  }

  /// Adds to the last coat.
  void stroke_rings(std::span<const Area> areas, double width) {
    for (const Area& area : areas) {
      for (const Polyline& ring : area) {
        Vec2 from = ring.back();
        for (const Vec2 to : ring) {
          if (!is_on_seam(from, to))
            coats_.back().dashes.push_back({from * scale_, to * scale_, width * scale_});
          from = to;
        }
      }
    }
  }
  void start_coat(const Paint& paint) { coats_.push_back({paint}); }

  Bitmap finish(const Paint& background) && {
    const CellGrid grid{
        {}, 1 / scale_, scaled_side(view_->width, scale_), scaled_side(view_->height, scale_)};
    parallel_for(fills_.size(), [&](std::size_t i) {
      coats_[fills_[i].first].runs = coverage_of(fills_[i].second, grid);
    });
    return paint_coats(coats_, background, grid.width, grid.height);
  }

 private:
  /// Shapes are often cut at the antimeridian, and the cut is no border.
  [[nodiscard]] bool is_on_seam(Vec2 from, Vec2 to) const {
    for (const Polyline& line : view_->antimeridian) {
      if (lies_on(from, line) && lies_on(to, line)) return true;
    }
    return std::abs(to.x - from.x) < 0.05 &&
           std::ranges::any_of(seams_, [&](double x) { return std::abs(x - from.x) < 0.05; });
  }

  const View* view_;
  double scale_;
  std::vector<double> seams_;
  std::vector<Coat> coats_;
  std::vector<std::pair<std::size_t, std::span<const Area>>> fills_;
};

}  // namespace

Bitmap draw_plain_map(std::span<const MapObject> objects, const View& view, double scale) {
  std::map<Kind, ObjectList> all;
  for (const MapObject& object : objects) all[object.kind].push_back(&object);
  const bool has_streets = !all[Kind::street].empty();
  // If the data has no lands and no streets, its regions are painted as the land.
  if (all[Kind::land].empty() && !has_streets) std::swap(all[Kind::land], all[Kind::terrain]);
  const bool has_land = !all[Kind::land].empty();
  const Paint& bare_land = has_streets ? kBlocks : kPaper;
  const Paint& ground = has_land ? kSea : bare_land;

  PlainMapPainter painter(view, scale);
  painter.fill(view.world, {ground});
  const std::vector<Paint> tints = tints_of(all[Kind::land], view.box());
  for (std::size_t i = 0; i < tints.size(); ++i)
    painter.fill(all[Kind::land][i]->areas, {tints[i]});
  for (const MapObject* region : all[Kind::terrain])
    painter.fill(region->areas, {.paint = kTerrain, .opacity = 0.04F, .spared = kSea});
  for (const MapObject* park : all[Kind::park]) painter.fill(park->areas, {kPark});
  if (!all[Kind::water].empty()) {
    const LandGrid lands(objects, view.box(), 2e5);
    for (const MapObject* water : all[Kind::water]) {
      if (lands.is_empty() || lands.is_lake(static_cast<std::uint32_t>(water - objects.data())))
        painter.fill(water->areas, {kSea});
    }
  }
  painter.start_coat(kBorder);
  for (const MapObject* land : all[Kind::land]) painter.stroke_rings(land->areas, 0.65);
  painter.stroke_rings(view.world, 0.65);
  const auto width_of = [](const MapObject& line) {
    return std::max(line.width_pixels, line.size_factor > 1 ? 1.2 : 0.85);
  };
  painter.stroke_lines(all[Kind::river], kRiver, width_of);
  painter.stroke_lines(all[Kind::street], kKerb,
                       [&](const MapObject& street) { return width_of(street) + 1.5; });
  painter.stroke_lines(all[Kind::street], kWhite, width_of);
  painter.stroke_lines(all[Kind::road], kRoad, width_of);
  return std::move(painter).finish(view.world.empty() ? ground : kWhite);
}

}  // namespace isoglyph::placing
