#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/interruptible_outputs.hpp"
#include "cli/platform.hpp"
#include "cli/print_placement.hpp"
#include "cli/shared_options.hpp"
#include "host/files.hpp"
#include "image/decode.hpp"
#include "place/view.hpp"
#include "place_file/scene_file.hpp"
#include "print/paper.hpp"

namespace isoglyph::cli {
namespace {

PlaceOptions::Bounds read_bounds(Values& values) {
  const std::vector<std::string_view> parts = split(values.text(), ',');
  std::vector<double> sides;
  for (const std::string_view part : parts) {
    if (const std::optional<double> side = parse_real(trimmed(part))) sides.push_back(*side);
  }
  if (parts.size() != 4 || sides.size() != 4)
    values.reject("four numbers with commas between, as in -11,34,40,66");
  return {sides[0], sides[1], sides[2], sides[3]};
}

int read_map_side(Values& values) {
  const double pixels = std::round(parse_length_pixels(values.text()).value_or(0));
  if (pixels < 1 || pixels > kMaxPictureSide)
    values.reject(fmt::format("a number of pixels from 1 to {}, or a length such as 180mm or 7in",
                              kMaxPictureSide));
  return static_cast<int>(pixels);
}

void read_map_paper(Values& values, PlaceOptions& options) {
  const std::optional<Paper> paper = parse_paper(values.text());
  if (!paper) values.reject(kPaperExamples);
  const Vec2 size{std::round(paper->size_pixels.x), std::round(paper->size_pixels.y)};
  require_drawable_size("the paper", size.x, size.y);
  options.width = std::max(static_cast<int>(size.x), 1);
  options.height = std::max(static_cast<int>(size.y), 1);
  options.fit =
      paper->has_orientation ? PlaceOptions::Fit::widen : PlaceOptions::Fit::turn_or_widen;
}

/// A second layer of one file is another entry for that file.
void choose_source_layer(Values& values, std::vector<PlaceOptions::Layer>& data) {
  std::string name = values.utf8();
  if (data.empty()) fail("--layer goes after the file that has the layer");
  if (!data.back().source_layer.empty()) data.push_back({data.back().file});
  data.back().source_layer = std::move(name);
}

/// With the flag's name where that is not --bounds.
std::string describe_view(const PlacedMap& map) {
  const std::optional<PlaceOptions::Bounds>& b = map.bounds;
  const std::optional<Scene::Georeference>& place = map.scene.georeference;
  std::string name =
      map.projection == PlaceOptions::Projection::crs && place
          ? on_one_line(place->crs, 100) + ", extent"
          : std::string(placing::kProjectionNames.at(static_cast<std::size_t>(map.projection)));
  if (!b) return name;
  return fmt::format("{} {:.10g},{:.10g},{:.10g},{:.10g}", name, b->west, b->south, b->east,
                     b->north);
}

bool parse_place(const Invocation& invocation, std::filesystem::path& scene, PlaceOptions& o,
                 bool& reports) {
  bool has_side = false;
  const auto read_side = [&](Values& values) {
    has_side = true;
    return read_map_side(values);
  };
  const CommandLine command{
      "FILE... --width W --height H -o SCENE.json [FLAGS]",
      "Places the names of points, lines and polygons, and writes a scene. Each file is a layer.\n"
      "A file is GeoJSON or, with GDAL, a shapefile, zip, GeoPackage, TopoJSON, KML, FlatGeobuf or "
      "CSV.\n"
      "If the scene is there, the labels that were changed or pinned stay. With no data, its "
      "last\n"
      "placement runs again. The names that are left out go to standard output, with the reasons.",
      {{"Map",
        {{"o|out|output", "FILE", "The scene.", [&](Values& v) { scene = v.file(); }},
         {"width", "W",
          "In pixels, or in mm, cm, in or pt. Default: the scene's or the image's, or what suits "
          "the height.",
          [&](Values& v) { o.width = read_side(v); }},
         {"height", "H", "Likewise.", [&](Values& v) { o.height = read_side(v); }},
         {"paper", "SIZE",
          "A4, A3-landscape, letter, 200x150mm and the like. The bounds are widened to fill it.",
          [&](Values& v) { read_map_paper(v, o); }},
         {"dpi", "N", "The resolution of the plain map. A pixel of the map is 1/96 inch.",
          [&](Values& v) { o.dpi = v.positive_real(); }},
         {"projection", "NAME",
          "A CRS such as EPSG:3035; one that is fitted to the bounds, such as albers, equal-earth "
          "or "
          "orthographic; mercator or plate-carree; flat, to draw coordinates as they are; or "
          "pixels. "
          "Default: by the background or the data.",
          [&](Values& v) { placing::set_projection(v.utf8(), o); }},
         {"bounds|bbox", "W,S,E,N",
          "What the map shows, in degrees unless it is flat. Default: the background's, or all the "
          "data.",
          [&](Values& v) {
            o.bounds = read_bounds(v);
            o.bounds_are_projected = false;
          }},
         {"extent", "W,S,E,N", "The map's edges in the units of its CRS, in place of --bounds.",
          [&](Values& v) {
            o.bounds = read_bounds(v);
            o.bounds_are_projected = true;
          }},
         {"background", "FILE",
          "A PNG, a JPEG, a WebP or a TIFF. Default: the scene's, or else a plain map, "
          "SCENE.plain.png.",
          [&](Values& v) { o.background = v.file(); }},
         {"dots", "", "Draw the points, for an image that has no symbols.", set_to(o.dots, true)},
         {"no-dots", "", "Do not, even on the plain map.", set_to(o.dots, false)}}},
       {"Data",
        {{"layer", "NAME", "Take only this layer of the file before it. Repeat it for more.",
          [&](Values& v) { choose_source_layer(v, o.data); }},
         {"data-crs", "CRS", "The CRS of the files that state none, such as EPSG:27700.",
          [&](Values& v) { o.data_crs = v.utf8(); }}}},
       {"Names",
        {{"name", "PROPERTY", "The one that has the names. Default: name.",
          [&](Values& v) { o.name_property = v.utf8(); }},
         {"rules", "FILE", "Picks names, priorities, styles and sizes, by layer and by property.",
          [&](Values& v) { o.rules.file = v.file(); }},
         {"seed", "N", "Another gives another map that is about as good. Default: 0.",
          [&](Values& v) { o.seed = v.integer(0, std::numeric_limits<int>::max()); }},
         {"report", "", "List the names that would mislead a reader, and count each kind of fault.",
          set_to(reports, true)},
         threads_option(o.threads)}}},
      [&](const std::string& word) { return o.data.push_back({to_path(word)}), true; }};
  if (!parse(command, invocation)) return false;
  if (has_side && o.fit != PlaceOptions::Fit::stretch)
    fail("--paper gives both the width and the height; drop --width and --height, or --paper");
  return true;
}

}  // namespace

void run_place(const Invocation& invocation) {
  std::filesystem::path scene;
  PlaceOptions options{.on_warning = warn, .host = program_host()};
  bool reports = false;
  if (!parse_place(invocation, scene, options, reports)) return;
  if (scene.empty() || (options.data.empty() && !is_there(scene)))
    fail(
        "give map data and a scene to write, as in: isoglyph place towns.geojson --width 1600 "
        "--height 1200 -o map.json");
  if (const std::string extension = to_lower(scene.extension().string());
      extension == ".png" || extension == ".jpg" || extension == ".svg" ||
      extension == ".geojson" || extension == ".pdf" || extension == ".tif")
    fail(
        "{} would be misnamed: the output is a scene, such as map.json, which isoglyph render "
        "draws",
        scene.string());

  const Stopwatch clock;
  allow_replacing(scene);
  InterruptibleOutputs files;
  PlacedMap map;
  with_threads(program_host(), options.threads,
               [&] { map = placing::place_in_file(scene, options, files); });
  files.commit();
  print_dropped(map.dropped);
  if (reports) print_faults(map.faults);
  const auto off_map = std::ranges::count(map.dropped, PlacedMap::Dropped::Cause::not_on_map,
                                          &PlacedMap::Dropped::cause);
  const std::size_t kept = map.scene.labels.size() - map.placed.size();
  note(fmt::format("Wrote {}: {} placed, {}{} left out{}; {} x {}, {}, in {:.2f} s", scene.string(),
                   counted(map.placed.size(), "label"),
                   kept > 0 ? fmt::format("{} kept, ", kept) : "", map.dropped.size(),
                   off_map > 0 ? fmt::format(" ({} not on the map)", off_map) : "", map.scene.width,
                   map.scene.height, describe_view(map), clock.seconds()));
}

}  // namespace isoglyph::cli
