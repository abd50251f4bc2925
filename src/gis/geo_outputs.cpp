#include "gis/geo_outputs.hpp"

#include <sstream>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "base/numbers.hpp"
#include "base/paths.hpp"
#include "formats/georeference_json.hpp"
#include "gis/access.hpp"
#include "host/files.hpp"
#include "label/feature.hpp"
#include "label/frame.hpp"
#include "label/markup.hpp"
#include "style/color_text.hpp"

namespace isoglyph {
namespace {

/// Seven decimals of a degree are about a centimetre.
constexpr double kStepsPerDegree = 1e7;

const Scene::Georeference& require_georeference(const Scene& scene, std::string_view output) {
  if (!scene.georeference) {
    fail(
        "{} needs to know where the map lies on the Earth; place the scene from data in degrees or "
        "with a CRS, or give it a \"georeference\"",
        output);
  }
  return *scene.georeference;
}

/// A side that the scene does not give is its image's, which is in the middle of the frame.
Vec2 mapped_size(const Scene& scene, const CpuTarget& frame) {
  return {scene.width > 0 ? scene.width : (frame.width / frame.scale) + (2 * frame.left),
          scene.height > 0 ? scene.height : (frame.height / frame.scale) + (2 * frame.top)};
}

/// Where a picture of the scene lies, which has more than the map if it has a page's margins.
Scene::Georeference georeference_of_frame(const Scene& scene, const CpuTarget& frame,
                                          std::string_view output) {
  const auto& [crs, left, bottom, right, top] = require_georeference(scene, output);
  const Vec2 size = mapped_size(scene, frame);
  const Vec2 per_pixel{(right - left) / size.x, (top - bottom) / size.y};
  const Vec2 corner{left + (frame.left * per_pixel.x), top - (frame.top * per_pixel.y)};
  return {crs, corner.x, corner.y - (frame.height / frame.scale * per_pixel.y),
          corner.x + (frame.width / frame.scale * per_pixel.x), corner.y};
}

/// From a scene's pixels to longitude and latitude.
class PixelLocator {
 public:
  explicit PixelLocator(const PreparedScene& prepared)
      : place_(require_georeference(prepared.scene(), "GeoJSON")),
        size_(mapped_size(prepared.scene(), prepared.frame())) {
    if (place_.crs != kDegreesCrs && place_.crs != kWebMercatorCrs)
      transform_ =
          gis_of(prepared.host(), "writing GeoJSON for this CRS").make_transform(place_.crs);
  }

  /// Empty for a pixel that is off the globe.
  [[nodiscard]] std::optional<Vec2> degrees_at(Vec2 pixel) const {
    Vec2 at{place_.left + (pixel.x / size_.x * (place_.right - place_.left)),
            place_.top - (pixel.y / size_.y * (place_.top - place_.bottom))};
    if (transform_) transform_->to_degrees({&at, 1});
    if (place_.crs == kWebMercatorCrs) {
      at = at * (1 / kWebMercatorRadiusMetres);
      at = Vec2{at.x, std::atan(std::sinh(at.y))} * (1 / kDegree);
    }
    if (!std::isfinite(at.x) || !(std::abs(at.y) <= 90)) return std::nullopt;
    return Vec2{rounded(std::remainder(at.x, 360), kStepsPerDegree),
                rounded(at.y, kStepsPerDegree)};
  }

  /// As WKT, which a GIS can turn into a geometry. Longitudes run on past 180 rather than jump.
  [[nodiscard]] nlohmann::json line_through(std::span<const Vec2> pixels) const {
    std::vector<std::string> positions;
    std::optional<double> last;
    for (const Vec2 pixel : pixels) {
      const std::optional<Vec2> at = degrees_at(pixel);
      if (!at) continue;
      last = last ? *last + std::remainder(at->x - *last, 360) : at->x;
      positions.push_back(fmt::format("{:.7f} {:.7f}", *last, at->y));
    }
    if (positions.size() < 2) return nullptr;
    return fmt::format("LINESTRING ({})", fmt::join(positions, ", "));
  }

 private:
  Scene::Georeference place_;
  Vec2 size_;
  std::unique_ptr<CrsTransform> transform_;
};

/// The first line's baseline in pixels, from the left of the text as it reads to its right.
std::vector<Vec2> first_baseline(const Label& label, const Layout& layout) {
  const Affine to_pixels = frame_of(label);
  std::vector<Vec2> points;
  Vec2 end;
  for (const Layout::Glyph& glyph : layout.glyphs) {
    // Marks stand off the baseline.
    if (glyph.line != 0 || glyph.advance == 0) continue;
    const Vec2 start{glyph.x, -glyph.y};
    points.push_back(to_pixels(start));
    end = start +
          (Vec2{std::cos(glyph.angle * kDegree), std::sin(glyph.angle * kDegree)} * glyph.advance);
  }
  if (points.empty()) return {{label.x, label.y}};
  if (is_straight(label) && label.writing_mode == Label::WritingMode::horizontal) points.resize(1);
  points.push_back(to_pixels(end));
  return points;
}

/// The point that is this share of the way along a line.
Vec2 point_along(std::span<const Vec2> line, double share) {
  double left = 0;
  for (std::size_t i = 1; i < line.size(); ++i) left += share * length(line[i] - line[i - 1]);
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Vec2 step = line[i] - line[i - 1];
    if (left <= length(step)) return line[i - 1] + (unit(step) * left);
    left -= length(step);
  }
  return line.back();
}

nlohmann::json feature_of_label(const Label& label, const Layout& layout,
                                const PixelLocator& locator) {
  const std::vector<Vec2> baseline = first_baseline(label, layout);
  const bool is_plain =
      is_straight(label) && !label.box && label.writing_mode == Label::WritingMode::horizontal;
  // The other alignments depend on the text's direction, and the middle suits them all.
  const bool is_left = is_plain && label.align == Label::Align::left;
  const bool is_right = is_plain && label.align == Label::Align::right;
  const auto [anchor, share] = is_left
                                   ? std::pair("left", 0.0)
                                   : std::pair(is_right ? "right" : "center", is_right ? 1 : 0.5);
  const Vec2 way = baseline.back() - baseline.front();
  std::vector<Vec2> leader;
  leader.reserve(label.leader.size());
  for (const Curve::Point& point : label.leader) leader.push_back({point.x, point.y});
  const std::string& id = label.feature;

  nlohmann::json feature{{"type", "Feature"}};
  feature["properties"] = {
      {"text", label.markup ? without_markup(label).text : label.text},
      {"layer", layer_of(label)},
      {"feature", id},
      {"anchor", anchor},
      {"angle", rounded(is_plain ? label.rotation : std::atan2(way.y, way.x) / kDegree, 100)},
      {"size", rounded(label.style.size * layout.scale, 100)},
      {"spacing", rounded(label.style.spacing, 1000)},
      {"font", layout.fonts.empty() ? "" : layout.fonts.front()},
      {"color", to_hex(label.style.fill.color)},
      {"baseline", locator.line_through(baseline)},
      {"leader", locator.line_through(leader)}};
  // On a map of the world, a name may hang over the edge, and its leader points to the globe.
  std::optional<Vec2> at = locator.degrees_at(point_along(baseline, share));
  for (const std::vector<Vec2>& others : {baseline, leader}) {
    for (const Vec2 pixel : others) at = at ? at : locator.degrees_at(pixel);
  }
  feature["geometry"] = nullptr;
  if (at) feature["geometry"] = {{"type", "Point"}, {"coordinates", {at->x, at->y}}};
  return feature;
}

/// The file beside an image in which GDAL looks for the image's CRS.
NamedFiles::value_type crs_file_for(const std::filesystem::path& image, const std::string& crs) {
  pugi::xml_document xml;
  xml.append_child("PAMDataset").append_child("SRS").text() = crs.c_str();
  std::ostringstream text;
  xml.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return {to_path(path_text(image) + ".aux.xml"), text.str()};
}

}  // namespace

NamedFiles geotiff_files_for(const std::filesystem::path& tiff, const Bitmap& bitmap,
                             const Scene& scene, const CpuTarget& frame, double dpi,
                             const Host& host) {
  std::optional<Scene::Georeference> place;
  if (scene.georeference) place = georeference_of_frame(scene, frame, "a GeoTIFF");
  EncodedTiff encoded = gis_of(host, "writing a TIFF").encode_tiff(bitmap, place, dpi);
  NamedFiles files;
  files.emplace_back(tiff, std::move(encoded.bytes));
  if (!scene.georeference) return files;
  NamedFiles::value_type beside = crs_file_for(tiff, scene.georeference->crs);
  if (!encoded.holds_crs || is_plain_file(beside.first)) files.push_back(std::move(beside));
  return files;
}

NamedFiles world_files_for(const std::filesystem::path& image, const Scene& scene,
                           const CpuTarget& frame) {
  const auto [crs, left, bottom, right, top] = georeference_of_frame(scene, frame, "a world file");
  const Vec2 pixel{(right - left) / frame.width, (bottom - top) / frame.height};
  const std::string extension = path_text(image.extension());
  const std::string ending =
      extension.size() < 3 ? ".wld" : extension.substr(0, 2) + extension.back() + 'w';
  // A world file gives the middle of the first pixel, not its corner.
  return {{std::filesystem::path(image).replace_extension(to_path(ending)),
           fmt::format("{}\n0\n0\n{}\n{}\n{}\n", pixel.x, pixel.y, left + (pixel.x / 2),
                       top + (pixel.y / 2))},
          crs_file_for(image, crs)};
}

std::string labels_to_geojson(const PreparedScene& prepared) {
  const PixelLocator locator(prepared);
  Typesetter typesetter({.host = prepared.host()});
  std::vector<std::string> features;
  for (const Label& label : prepared.scene().labels) {
    if (label.feature.ends_with(kIconSuffix)) continue;
    features.push_back(feature_of_label(label, typesetter.lay_out(label), locator).dump());
  }
  return fmt::format("{{\"type\": \"FeatureCollection\", \"features\": [\n{}\n]}}\n",
                     fmt::join(features, ",\n"));
}

}  // namespace isoglyph
