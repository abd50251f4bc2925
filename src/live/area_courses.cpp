#include "live/area_courses.hpp"

#include "place/area_fits.hpp"
#include "place/islands.hpp"
#include "place/object_labels.hpp"
#include "place/spellings.hpp"

namespace isoglyph::live {
namespace {

using placing::Kind;

/// Each area is fitted once, at the scale at which it is as large as a square with this side.
constexpr double kFittedSidePixels = 64;
/// At most zooms, an area's side is about this many em of its name.
constexpr double kUsualSideEm = 11.5;
/// On a screen, a larger area is no longer seen as a whole. Its name gives way to those of its
/// parts.
constexpr double kLargestSidePixels = 1000;
/// A name does not fit if its box is a larger share of the area than this.
constexpr double kMostFilledShare = 0.45;
constexpr double kLetterSquareEm = 0.5;
constexpr std::size_t kUsualCourses = 20;
constexpr std::size_t kTightCourses = 8;
/// The cost of a name that fills its area. Such a course is only for zooms at which no other fits.
constexpr double kTightCost = 0.5;
constexpr double kShortNameCourseCost = 1.2;
/// As the map is zoomed in, a name's spacing grows to this many times that of a printed name.
constexpr double kMoreSpread = 1.25;

Growth growth_of(const NamedArea& area) {
  const placing::Overrides& own = area.look->object.overrides;
  return {.area_side = area.side, .may_shrink = !own.size && own.size_by_zoom.stops.empty()};
}

/// The last zoom is the start of a level, so that the area's name goes just as its parts' names
/// come.
double last_zoom_of(const NamedArea& area, double side) {
  return area.zooms.most < kNoZoom ? area.zooms.most
                                   : std::round(std::log2(kLargestSidePixels / side));
}

class AreaFitting {
 public:
  AreaFitting(const NamedArea& area, Looks& looks)
      : area_(&area),
        looks_(&looks),
        corner_{area.extent.left, area.extent.bottom},
        scale_(kFittedSidePixels / area.side),
        interior_(make_interior()) {
    const placing::Overrides& own = area.look->object.overrides;
    guides_ = guides_of(interior_,
                        {!own.is_level, !own.is_level && placing::stands_upright(area.name), true});
  }

  std::vector<Course> courses() && {
    const double usual = side_pixels() / kUsualSideEm;
    const double largest = std::max(1.8 * interior_.clearance_at(interior_.pole()), 1.2 * usual);
    add(area_->name, usual, 0.4 * usual, 0, kUsualCourses);
    add(area_->name, largest, 1.15 * usual, kTightCost, kTightCourses);
    if (!area_->short_name.empty()) add(area_->short_name, largest, usual, kShortNameCourseCost, 2);
    return std::move(courses_);
  }

 private:
  [[nodiscard]] double side_pixels() const {
    return std::max(std::sqrt(interior_.area()), kFittedSidePixels / 10);
  }

  [[nodiscard]] placing::Interior make_interior() const {
    std::vector<placing::Area> areas = area_->areas;
    for (placing::Area& polygon : areas) {
      for (Polyline& ring : polygon) {
        for (Vec2& point : ring) point = (point - corner_) * scale_;
      }
    }
    const Box everywhere = placing::bounds_around(areas).grown(1e5);
    const placing::MapObject& object = area_->look->object;
    if (object.kind == Kind::terrain)
      return {placing::joined_if_scattered(areas, everywhere.width()), everywhere, true};
    const placing::IslandGroup group =
        placing::main_group_of(areas, kFittedSidePixels / kUsualSideEm);
    if (!group.is_archipelago || object.kind != Kind::land || object.overrides.is_inside)
      return {group.islands, everywhere};
    return {group.islands, everywhere, group.closing_reach(), [](Vec2) { return false; }};
  }

  void add(const std::string& name, double best_size, double min_size, double cost,
           std::size_t count) {
    const Look& look = *area_->look;
    const std::string text = placing::as_written(look.object, name, look.label.style);
    const placing::Obstacles nothing({0, 0, 1, 1}, {}, {}, {});
    placing::CandidateFilter measuring(nothing, looks_->measurer(), look.label_of(text, 1), {});
    const double max_spacing = placing::max_area_spacing_em(look.object);
    const placing::FitRequest request{text, best_size, min_size, max_spacing,
                                      cost, false,     count,    true};
    std::map<std::string, double> drops;
    for (placing::GuideFit& fit : best_fits(measuring, interior_, guides_, request)) {
      LiveLabel live = label_of(*area_);
      const Vec2 middle = fit.path[fit.path.size() / 2];
      live.anchor = corner_ + (middle * (1 / scale_));
      for (const Vec2 point : fit.path) live.path.push_back((point - middle) * (1 / scale_));
      live.offset_pixels = look.object.overrides.shift_pixels.value_or(Vec2());
      if (!drops.contains(fit.text))
        drops[fit.text] = -looks_->measurer().box_of(look.label_of(fit.text, 1)).middle().y;
      live.drop_em = drops[fit.text];
      live.turns_to_column =
          placing::stands_upright(fit.text) && fit.text.find('\n') == std::string::npos;
      live.text = std::move(fit.text);
      Growth growth = growth_of(*area_);
      growth.area_side = side_pixels() / scale_;
      growth.fit_size = fit.size / scale_;
      live.width_em = fit.width_em;
      growth.gaps = fit.gaps;
      growth.max_more_spacing_em = std::max(
          std::min(kMoreSpread * fit.max_more_spacing_em, max_spacing - look.shared.spacing), 0.0);
      live.growth = growth;
      live.zooms = {std::max(live.zooms.least, first_zoom_of(growth)),
                    last_zoom_of(*area_, growth.area_side)};
      live.key = mixed(mixed(mixed(area_->rank.hash, look.hash), live.text), courses_.size());
      courses_.push_back({std::move(live), fit.cost});
    }
  }

  /// Iterates, because the name's size may itself grow with the zoom, though more slowly than the
  /// map.
  [[nodiscard]] double first_zoom_of(const Growth& growth) const {
    double zoom = kLastLevel;
    for (int round = 0; round < 8; ++round)
      zoom = std::log2(growth.least_size(area_->look->shared.sizes.at(zoom)) / growth.fit_size);
    return zoom;
  }

  const NamedArea* area_;
  Looks* looks_;
  Vec2 corner_;
  double scale_;
  placing::Interior interior_;
  placing::Guides guides_;
  std::vector<Course> courses_;
};

}  // namespace

bool may_be_named(const NamedArea& area, int level) {
  // Half the side, because the area's largest piece may be only a part of the area.
  if (!area.zooms.meets_level(level) || level >= last_zoom_of(area, area.side / 2)) return false;
  const double size = growth_of(area).least_size(area.look->shared.sizes.at(level));
  const double letters = character_count(area.short_name.empty() ? area.name : area.short_name);
  const double side = area.side * scale_of(level + 1);
  return kMostFilledShare * side * side > letters * kLetterSquareEm * size * size;
}

const std::vector<Course>& courses_of(const NamedArea& area, Looks& looks) {
  if (!area.courses) area.courses = AreaFitting(area, looks).courses();
  return *area.courses;
}

}  // namespace isoglyph::live
