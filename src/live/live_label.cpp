#include "live/live_label.hpp"

#include "base/paths.hpp"
#include "formats/style_json.hpp"
#include "geometry/track.hpp"
#include "place/area_fits.hpp"
#include "place/line_positions.hpp"

namespace isoglyph::live {
namespace {

/// A path goes on straight for this far past the ends of its name.
constexpr double kPathMarginEm = 1.5;
constexpr double kLeastSmoothingEm = 0.8;

/// As an area grows, its name's letters grow first. After that, their spacing grows.
void grow(const Growth& growth, double width_em, double zoom, double path_pixels, Style& style) {
  style.size = std::clamp(path_pixels / width_em, growth.least_size(style.size),
                          growth.size_at(zoom, style.size));
  const double lack_em = (path_pixels / style.size) - width_em;
  // The spacing is never exactly 0, so that the ligatures are the same at each zoom.
  style.spacing +=
      1e-6 + std::clamp(lack_em / std::max(growth.gaps, 1.0), 0.0, growth.max_more_spacing_em);
}

}  // namespace

Style style_of(const LabelLook& look, const Host& host) {
  Style style;
  const JsonFile file{.name = "the rules", .folder = to_path(look.folder), .host = host};
  read_style(JsonDocument({file.name, look.style}).root(file), style);
  return style;
}

Label blank_label(const LabelLook& look, const Host& host) {
  Label label{"", style_of(look, host)};
  if (!look.language.empty()) label.style.language = look.language;
  label.style.size = look.sizes.stops.front().y;
  label.style.spacing = look.spacing;
  label.align = Label::Align::center;
  if (!look.is_bold && !look.is_italic && !look.highlight) return label;
  Label::Span& span = label.spans.emplace_back();
  if (look.is_bold) span.weight = 700;
  if (look.is_italic) span.italic = true;
  span.highlight = look.highlight;
  return label;
}

double Growth::least_size(double full_size) const {
  return may_shrink ? placing::least_area_name_size(full_size) : full_size;
}

double Growth::size_at(double zoom, double full_size) const {
  const double scale = std::exp2(zoom);
  return std::clamp(
      std::min(placing::area_name_size(area_side * scale, full_size), fit_size * scale),
      least_size(full_size), full_size);
}

Reading reading_of(const LiveLabel& live, const LocalView& view) {
  if (live.path.empty()) return {};
  const std::size_t end = live.path.size() / 6;
  const Vec2 way =
      view.offset_of(live.path[live.path.size() - 1 - end]) - view.offset_of(live.path[end]);
  if (live.turns_to_column && std::abs(way.y) > std::abs(way.x)) return {way.y < 0, true};
  // A name that is nearly vertical reads upwards, or its neighbours would face both ways.
  return {way.x < placing::kNearlyVertical * way.y, false};
}

void set_in_view(const LiveLabel& live, const LabelLook& look, const LocalView& view,
                 Label& label) {
  Style& style = label.style;
  style.size = look.sizes.at(view.zoom);
  style.spacing = look.spacing;
  label.align = live.align;
  const Vec2 position = live.offset_pixels + (live.offset_em * style.size);
  label.x = position.x;
  label.y = position.y;
  const Reading reading = reading_of(live, view);
  label.writing_mode =
      reading.is_column ? Label::WritingMode::vertical : Label::WritingMode::horizontal;
  label.path.reset();
  if (live.path.empty()) return;

  Polyline points;
  for (const Vec2 point : live.path) points.push_back(view.offset_of(point) + live.offset_pixels);
  if (reading.is_reversed) std::ranges::reverse(points);
  const double path_pixels = length_of(points);
  if (live.growth) grow(*live.growth, live.width_em, view.zoom, path_pixels, style);
  // Enough to round the corners between the points.
  const double smoothing_em = std::max(
      0.6 * path_pixels / static_cast<double>(points.size() - 1) / style.size, kLeastSmoothingEm);
  const double name_pixels = style.size * live.width_em;
  const double more = (std::max(name_pixels - path_pixels, 0.0) / 2) + (kPathMarginEm * style.size);
  points.insert(points.begin(), points[0] + (unit(points[0] - points[1]) * more));
  points.push_back(points.back() + (unit(points.back() - points[points.size() - 2]) * more));
  TextPath& path = label.path.emplace();
  for (const Vec2 point : points) path.curve.points.push_back({point.x, point.y});
  path.offset =
      (reading.is_reversed ? -live.side_em : live.side_em) - (reading.is_column ? 0 : live.drop_em);
  path.upright = false;
  path.smoothing = smoothing_em;
}

}  // namespace isoglyph::live
