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

bool parse_place(const Invocation& invocation, std::filesystem::path& scene, PlaceOptions& o, bool& reports) {
  const CommandLine command{
      "FILE.geojson... --width W --height H -o SCENE.json [FLAGS]",
      "Places the names of points, lines and polygons, and writes a scene. Each file is a layer.\n"
      "If the scene is there, the labels that were changed or pinned stay. With no GeoJSON, its "
      "last\n"
      "placement runs again. The names that are left out go to standard output, with the reasons.",
      {{"Map",
        {{"o|out|output", "FILE", "The scene.", [&](Values& v) { scene = v.file(); }},
         {"width", "W", "In pixels. Default: the scene's or the image's, or what suits the height.",
          [&](Values& v) { o.width = v.integer(1, kMaxPictureSide); }},
         {"height", "H", "Likewise.", [&](Values& v) { o.height = v.integer(1, kMaxPictureSide); }},
         {"projection", "NAME",
          "pixels; mercator or plate-carree, for degrees; or flat, for projected coordinates. "
          "Default: by the data.",
          [&](Values& v) {
            using enum PlaceOptions::Projection;
            o.projection = v.choice<PlaceOptions::Projection>(
                {{"auto", automatic},
                 {"pixels", pixels},
                 {"mercator|web-mercator", mercator},
                 {"plate-carree|plate-carrée|equirectangular", plate_carree},
                 {"flat", flat}});
          }},
         {"bounds|bbox", "W,S,E,N",
          "The coordinates of the map's edges. Default: those that fit the data.",
          [&](Values& v) { o.bounds = read_bounds(v); }},
         {"background", "FILE",
          "A PNG or a JPEG. Default: the scene's, or else a plain drawing, SCENE.plain.png.",
          [&](Values& v) { o.background = v.file(); }},
         {"dots", "", "Draw the points, for an image that has no symbols.", set_to(o.dots, true)},
         {"no-dots", "", "Do not, even on the plain drawing.", set_to(o.dots, false)}}},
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
  return parse(command, invocation);
}

}  // namespace

void run_place(const Invocation& invocation) {
  std::filesystem::path scene;
  PlaceOptions options{.on_warning = warn, .host = program_host()};
  bool reports = false;
  if (!parse_place(invocation, scene, options, reports)) return;
  if (scene.empty() || (options.data.empty() && !is_there(scene)))
    fail(
        "give GeoJSON and a scene to write, as in: isoglyph place towns.geojson --width 1600 "
        "--height 1200 -o map.json");
  if (const std::string extension = to_lower(scene.extension().string());
      extension == ".png" || extension == ".jpg" || extension == ".svg" || extension == ".geojson")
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
  const std::optional<PlaceOptions::Bounds>& b = map.bounds;
  const std::size_t kept = map.scene.labels.size() - map.placed.size();
  note(fmt::format(
      "Wrote {}: {} placed, {}{} left out; {} x {}, {}{}, in {:.2f} s", scene.string(),
      counted(map.placed.size(), "label"), kept > 0 ? fmt::format("{} kept, ", kept) : "",
      map.dropped.size(), map.scene.width, map.scene.height,
      placing::kProjectionNames.at(static_cast<std::size_t>(map.projection)),
      b ? fmt::format(" {:.10g},{:.10g},{:.10g},{:.10g}", b->west, b->south, b->east, b->north)
        : "",
      clock.seconds()));
}

}  // namespace isoglyph::cli
