#include "place/scene_file.hpp"

#include "place/geojson.hpp"
#include "place/map_data.hpp"
#include "place/placed_json.hpp"
#include "place/plain_map.hpp"
#include "place/record.hpp"
#include "scene/bitmap_files.hpp"
#include "scene/json_rewrite.hpp"

namespace isoglyph::placing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// A background of this name is placement's own, and is drawn anew each time.
constexpr std::string_view kDrawingEnding = ".plain.png";
/// A smaller map is drawn at twice its size, so that it stays sharp when it is enlarged.
constexpr double kMostDoubledPixels = 5e6;
constexpr double kMostDrawingPixels = 4e7;

constexpr std::string_view kBlankScene = R"({
  "version": 1, "width": 0, "height": 0,
  "place": {
  },
  "styles": {
  },
  "labels": [
  ],
  "background": [
  ]
}
)";

/// Takes out the dots and the drawing that an earlier run has put there. Returns the number that
/// the drawing had.
std::optional<std::ptrdiff_t> remove_own_layers(json& background) {
  json& all = background.contains("layers") ? background["layers"] : background;
  if (!all.is_array()) return std::nullopt;
  auto& layers = all.get_ref<json::array_t&>();
  std::erase_if(layers, [](const json& layer) {
    return layer.contains("dots") && layer.contains("name") && layer["name"].is_string() &&
           is_dot_layer(layer["name"]);
  });
  const auto drawing = std::ranges::find_if(layers, [](const json& layer) {
    return layer.is_string() && layer.get<std::string>().ends_with(kDrawingEnding);
  });
  if (drawing == layers.end()) return std::nullopt;
  const std::ptrdiff_t number = drawing - layers.begin();
  layers.erase(drawing);
  return number;
}

json& layers_in(json& background) {
  if (background.is_string()) background = json::array({background});
  json& layers = background.is_object() ? background["layers"] : background;
  if (layers.is_null()) layers = json::array();
  return layers;
}

/// With data of its own, a command is complete. Without, it only changes the last one.
PlaceOptions combined(PlaceOptions given, const PlaceOptions& last) {
  if (!given.data.empty()) return given;
  given.data = last.data;
  if (given.rules.empty()) given.rules = last.rules;
  if (given.name_property.empty()) given.name_property = last.name_property;
  if (given.projection == Projection::automatic) given.projection = last.projection;
  if (!given.bounds && given.projection == last.projection) given.bounds = last.bounds;
  if (!given.seed) given.seed = last.seed;
  given.dots = given.dots || (last.dots && given.background.empty());
  return given;
}

/// A style that was changed in the scene is kept.
void merge_styles(const json& made, const OnWarning& on_warning, Record& record, json& styles) {
  for (const auto& [name, style] : made.items()) {
    std::string& stamp = record.style_stamps[name];
    if (!styles.contains(name) || stamp_of(styles[name]) == stamp) {
      styles[name] = style;
    } else if (!stamp.empty() && stamp != stamp_of(style) && on_warning) {
      on_warning(
          fmt::format("the style \"{}\" was changed in the scene, so it is kept; remove it there "
                      "to take the rules'",
                      name));
    }
    stamp = stamp_of(style);
  }
}

Bitmap drawing_of(const MapData& map) {
  const double pixels = 1.0 * map.view.width * map.view.height;
  const bool doubles =
      pixels <= kMostDoubledPixels && std::max(map.view.width, map.view.height) <= 8192;
  return draw_plain_map(map.subjects, map.view,
                        doubles ? 2 : std::min(std::sqrt(kMostDrawingPixels / pixels), 1.0));
}

/// One placement in one scene's JSON.
class Revision {
 public:
  Revision(const fs::path& path, json scene, const PlaceOptions& given,
           const JsonFile::OnFile& on_file)
      : path_(path),
        file_{path.string(), path.parent_path(), {}, on_file},
        json_(std::move(scene)) {
    if (!json_.is_object() || json_.contains("features") || json_.contains("rules"))
      fail("{} is not a scene, so it is not written over", file_.name);
    for (const char* side : {"width", "height"}) {
      if (json_.value(side, json()) == 0) json_.erase(side);
    }
    drawing_number_ = remove_own_layers(json_["background"]);
    if (!given.background.empty()) {
      drawing_number_.reset();
      const PictureReader opened(given.background);
      json_["background"] = json::array({path_from(file_.folder, given.background)});
    }
    scene_ = read_scene({json_, file_}, styles_);
    if (!drawing_number_ && !has_image(scene_.background))
      drawing_number_ = std::ssize(layers_in(json_["background"]));
    record_ = read_record({json_, {file_.name, file_.folder, given.on_warning, on_file}});
    last_ = record_.options;
    record_.options = combined(given, last_);
    if (record_.options.data.empty())
      fail("{} records no placement to run again; name the GeoJSON files", file_.name);
    json& labels = json_["labels"];
    if (labels.is_null()) labels = json::array();
    std::erase_if(labels.get_ref<json::array_t&>(),
                  [](const json& label) { return !stays(label); });
    for (const json& label : labels) {
      if (label.contains("feature")) kept_ids_.insert(label["feature"].get<std::string>());
    }
  }

  [[nodiscard]] const json& scene_json() const { return json_; }

  SceneUpdate run() {
    const PlaceOptions& options = record_.options;
    const bool is_plain = drawing_number_.has_value();
    MapData map = load_in_view();
    merge_styles(styles_for(map.subjects, map.rules, styles_, file_.folder), options.on_warning,
                 record_, json_["styles"]);
    if (json_["styles"].is_null()) json_["styles"] = json::object();
    scene_ = read_scene({json_, file_}, styles_ = {});

    SceneUpdate update{
        "",
        {{}, scene_.labels.size(), std::move(map.dropped), map.view.projection, map.view.bounds}};
    const View& view = map.view;
    Placement placement = place(
        {map.area_for_labels(), map.subjects, &styles_, scene_.labels, kept_ids_, record_.omitted,
         is_plain ? Ground(draw_plain_map(map.subjects, view,
                                          Ground::scale_for(view.width, view.height)),
                           view.width)
                  : ground_of(scene_.background, view),
         is_plain || options.dots, options.seed.value_or(0)});
    if (drawing_number_) {
      update.drawing = fs::path(path_).replace_extension(kDrawingEnding);
      update.drawing_png = encode_png(drawing_of(map));
      json& layers = layers_in(json_["background"]);
      layers.insert(layers.begin() + *drawing_number_, path_from(file_.folder, update.drawing));
      scene_.background.layers.insert(scene_.background.layers.begin() + *drawing_number_,
                                      {.image = update.drawing});
    }
    for (Scene::Layer& layer : placement.dots) {
      layers_in(json_["background"]).push_back(to_json(layer));
      scene_.background.layers.push_back(std::move(layer));
    }
    for (Placement::Named& named : placement.labels) {
      json_["labels"].push_back(to_json(named, styles_.at(named.style)));
      scene_.labels.push_back(std::move(named.label));
    }
    write_record(record_, file_.folder, json_);
    std::ranges::move(placement.dropped, std::back_inserter(update.map.dropped));
    update.map.scene = std::move(scene_);
    return update;
  }

 private:
  /// Labels that stay hold the map where it was, unless the options move it.
  MapData load_in_view() {
    PlaceOptions& options = record_.options;
    take_size(scene_, options);
    const bool has_pins = !kept_ids_.empty();
    const bool keeps_size = options.width == scene_.width && options.height == scene_.height;
    if (has_pins && keeps_size && !options.bounds &&
        (options.projection == Projection::automatic || options.projection == last_.projection))
      std::tie(options.projection, options.bounds) = std::tie(last_.projection, last_.bounds);
    MapData map = load_map(options, file_.on_file);
    const View& view = map.view;
    const auto warn = [&](const std::string& message) {
      if (options.on_warning) options.on_warning(message);
    };
    if (view.projection != Projection::pixels && !options.bounds && !drawing_number_)
      warn("the data is fitted to the map, so it may not match the image; give the image's bounds");
    const View before{last_.projection, last_.bounds.value_or(view.bounds), scene_.width,
                      scene_.height};
    const auto moves = [&](Vec2 at) { return length(before(at) - view(at)) > 1; };
    if (has_pins && !last_.data.empty() &&
        (moves({view.bounds.west, view.bounds.north}) ||
         moves({view.bounds.east, view.bounds.south})))
      warn(
          "the map has moved under the labels that were changed or pinned, which keep their "
          "pixels");
    options.projection = view.projection;
    if (view.projection != Projection::pixels) options.bounds = view.bounds;
    json_["width"] = view.width;
    json_["height"] = view.height;
    return map;
  }

  fs::path path_;
  JsonFile file_;
  json json_;
  Scene scene_;
  NamedStyles styles_;
  Record record_;
  PlaceOptions last_;
  std::set<std::string> kept_ids_;
  std::optional<std::ptrdiff_t> drawing_number_;  ///< Among the layers, if the map is a plain one.
};

}  // namespace

SceneUpdate place_in_scene(const fs::path& scene, std::string text, const PlaceOptions& options,
                           const JsonFile::OnFile& on_file) {
  if (trimmed(text).empty()) text = kBlankScene;
  json before = parse_json({scene.string(), text});
  Revision revision(scene, before, options, on_file);
  // In two steps, so that the labels that stay keep their comments.
  if (before.contains("labels")) {
    json thinned = before;
    thinned["labels"] = revision.scene_json()["labels"];
    text = rewritten(text, before, thinned);
    before = std::move(thinned);
  }
  SceneUpdate update = revision.run();
  update.text = rewritten(text, before, revision.scene_json());
  return update;
}

PlacedMap place_in_file(const fs::path& scene, const PlaceOptions& options, OutputFiles& outputs) {
  if (is_json_text(options.rules) || std::ranges::any_of(options.data, is_json_text))
    fail("a scene's file records its data and its rules by name, so those must be files too");
  require_writable(scene);
  if (fs::is_other(scene))
    fail("cannot write {}: a scene names the files beside it, so it must be a file",
         scene.string());
  std::vector<fs::path> inputs{options.rules, options.background};
  inputs.insert(inputs.end(), options.data.begin(), options.data.end());
  require_distinct(inputs, std::array{scene});
  SceneUpdate update =
      place_in_scene(scene, fs::exists(scene) ? read_source_text(scene).text : "", options);
  if (!update.drawing.empty()) outputs.add(update.drawing, update.drawing_png);
  outputs.add(scene, update.text);
  return std::move(update.map);
}

}  // namespace isoglyph::placing
