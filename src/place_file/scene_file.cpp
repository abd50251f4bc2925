#include "place_file/scene_file.hpp"

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "font/font.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/georeference_json.hpp"
#include "formats/json_rewrite.hpp"
#include "host/files.hpp"
#include "image/decode.hpp"
#include "label/feature.hpp"
#include "place/background.hpp"
#include "place/feature_ids.hpp"
#include "place/fitted_projections.hpp"
#include "place/map_data.hpp"
#include "place/map_styles.hpp"
#include "place/plain_map.hpp"
#include "place_file/background_layers.hpp"
#include "place_file/label_keys.hpp"
#include "place_file/record.hpp"

namespace isoglyph::placing {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

/// A map of up to this many pixels is drawn at twice its size, so that it stays sharp when
/// enlarged.
constexpr double kMaxDoubledPixels = 5e6;
constexpr double kMaxDrawingPixels = 4e7;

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

/// Whether `given` leaves the projection as the last placement had it.
bool keeps_projection(const PlaceOptions& given, const PlaceOptions& last) {
  if (!given.crs.empty()) return given.crs == last.crs || is_fit_of(given.crs, last.crs);
  return given.projection == MapProjection::automatic || given.projection == last.projection;
}

void keep_view(const PlaceOptions& last, PlaceOptions& options) {
  options.projection = last.projection;
  options.crs = last.crs;
  options.bounds = last.bounds;
  options.bounds_are_projected = last.bounds_are_projected;
}

/// Options that name data replace the recorded ones. Options with no data only amend them.
PlaceOptions combined(PlaceOptions given, const PlaceOptions& last) {
  if (!given.data.empty()) return given;
  given.data = last.data;
  if (given.rules.file.empty()) given.rules = last.rules;
  if (given.name_property.empty()) given.name_property = last.name_property;
  if (!given.bounds && keeps_projection(given, last)) keep_view(last, given);
  if (given.projection == MapProjection::automatic && given.crs.empty())
    std::tie(given.projection, given.crs) = std::tie(last.projection, last.crs);
  if (given.data_crs.empty()) given.data_crs = last.data_crs;
  if (given.dpi == 0) given.dpi = last.dpi;
  if (!given.seed) given.seed = last.seed;
  if (!given.dots) given.dots = last.dots;
  return given;
}

/// Rewrites the paths in a style, which start from the folder `from`, to start from `to`.
void move_paths(json& style, const fs::path& from, const fs::path& to, const Host& host) {
  const auto move = [&](json& name) {
    const std::string text = name;
    const std::string file = without_settings(text, host, from);
    if (Services::of(host).has(from / to_path(file)))
      name = path_from(to, from / to_path(file)) + text.substr(file.size());
  };
  if (style.contains("font") && style["font"].is_string()) move(style["font"]);
  if (style.contains("font") && style["font"].is_array())
    std::ranges::for_each(style["font"], move);
  if (style.contains("fill") && style["fill"].contains("texture")) move(style["fill"]["texture"]);
}

Bitmap drawing_of(const MapData& map, double dpi) {
  if (dpi > 0) return draw_plain_map(map.objects, map.view, dpi / kPixelsPerInch);
  const double pixels = 1.0 * map.view.width * map.view.height;
  const bool doubles =
      pixels <= kMaxDoubledPixels && std::max(map.view.width, map.view.height) <= 8192;
  return draw_plain_map(map.objects, map.view,
                        doubles ? 2 : std::min(std::sqrt(kMaxDrawingPixels / pixels), 1.0));
}

/// Whether `view` shows the data more than a pixel away from where the last placement had it. The
/// user may have edited the bounds in `last` since then, so the georeference is compared too.
bool has_moved(const View& view, const PlaceOptions& last, const Scene& scene) {
  const std::optional<Scene::Georeference>& before = scene.georeference;
  const std::optional<Scene::Georeference> now = view.georeference();
  if (before && now &&
      std::max({std::abs(now->left - before->left), std::abs(now->right - before->right),
                std::abs(now->top - before->top), std::abs(now->bottom - before->bottom)}) >
          (now->right - now->left) / view.width)
    return true;
  const View last_view{last.projection, last.bounds.value_or(view.bounds), scene.width,
                       scene.height};
  const auto moves = [&](Vec2 at) { return length(last_view(at) - view(at)) > 1; };
  return moves({view.bounds.west, view.bounds.north}) ||
         moves({view.bounds.east, view.bounds.south});
}

/// One placement in one scene's JSON.
class PlacementRun {
 public:
  PlacementRun(const fs::path& path, json scene, const PlaceOptions& given,
               const JsonFile::OnFile& on_file)
      : path_(path),
        file_{path_text(path), path.parent_path(), {}, on_file, host_or_default(given.host)},
        json_(std::move(scene)) {
    if (json_ != json::object() &&
        std::ranges::none_of(std::array{"labels", "background", "width", "place"},
                             [&](auto key) { return json_.contains(key); }))
      fail("{} is not a scene, so it is not written over", file_.name);
    for (const char* side : {"width", "height"}) {
      if (json_.value(side, json()) == 0) json_.erase(side);
    }
    record_ = last_ =
        read_record({json_, {file_.name, file_.folder, given.on_warning, on_file, file_.host}});
    PlaceOptions located = given;
    // A new image does not change what the recorded data's coordinates mean.
    const MapProjection before = last_.options.projection;
    if (given.data.empty() && keeps_projection(given, last_.options) &&
        (before == MapProjection::pixels || before == MapProjection::flat))
      located.projection = before;
    take_georeference(given.background, located, file_.host, on_file);
    const bool is_image_located = located.bounds && !given.bounds;
    record_.options = combined(std::move(located), last_.options);
    if (record_.options.data.empty())
      fail("{} records no placement to run again; name the files of data", file_.name);
    take_background(given.background, is_image_located);
    if (!given.data.empty() || given.bounds || given.width != 0 || given.height != 0 ||
        !keeps_projection(given, last_.options))
      record_.has_asked_view = false;
    if (record_.has_asked_view && drawing_number_) record_.options.fit = PlaceOptions::Fit::widen;
    take_labels();
    // A scene with no georeference was placed with no regard to datums. Its pinned labels match the
    // data only if that stays so.
    if (!pinned_.empty() && last_.options.bounds && !json_.contains("georeference"))
      record_.ignores_datums = true;
    // If new data is given for a plain map that has no pinned labels, the map's size is chosen
    // again.
    if (!given.data.empty() && !last_.drawing.empty() && last_.options.bounds && drawing_number_ &&
        scene_.labels.empty())
      scene_.width = scene_.height = 0;
  }

  [[nodiscard]] const json& scene_json() const { return json_; }

  void forget_earlier_labels() { earlier_.clear(); }

  SceneUpdate run() {
    const PlaceOptions& options = record_.options;
    MapData map = load_in_view();
    const View& view = map.view;
    json styles = styles_for(map.objects, map.rules, styles_, file_.host);
    for (json& style : styles) move_paths(style, map.rules.folder, file_.folder, file_.host);
    merge_styles(styles);
    read();
    PlacementJob job{map.area_for_labels(), map.objects, &styles_, scene_.labels};
    job.legibility =
        drawing_number_
            ? LegibilityMap(draw_plain_map(map.objects, view,
                                           LegibilityMap::scale_for(view.width, view.height)),
                            view.width)
            : legibility_of(scene_.background, view, file_.host);
    job.draws_dots = options.dots.value_or(drawing_number_.has_value());
    job.seed = options.seed.value_or(0);
    job.on_warning = options.on_warning;
    job.host = &file_.host;
    add_user_edits(job);
    const bool draws_dots = job.draws_dots;
    SceneUpdate update;
    if (drawing_number_)
      job.meanwhile = [&] { update.drawing_png = encode_png(drawing_of(map, options.dpi)); };
    PlacementResult placement = place(std::move(job));

    if (draws_dots || last_.options.dots.value_or(!last_.drawing.empty()))
      set_dots(json_["background"], placement.dots);
    if (drawing_number_) {
      update.drawing = plain_map_file_of(path_);
      record_.drawing = path_from(file_.folder, update.drawing);
    }
    // The plain map's file may not exist yet, so its layer is added after the scene has been read.
    read();
    if (drawing_number_) {
      json& layers = layers_in(json_["background"]);
      const std::ptrdiff_t number = std::min(*drawing_number_, std::ssize(layers));
      (drawing_layer_.is_object() ? drawing_layer_["image"] : drawing_layer_) = record_.drawing;
      layers.insert(layers.begin() + number, drawing_layer_);
      scene_.background.layers.insert(scene_.background.layers.begin() + number,
                                      {.image = update.drawing});
    }
    for (const PlacementResult::Named& named : placement.labels)
      json_["labels"].push_back(keys_of(named, styles_.at(named.style), file_.folder));
    write_record(record_, file_.folder, json_);
    update.map = placed_map(std::move(scene_), std::move(map), std::move(placement));
    return update;
  }

 private:
  void read() { scene_ = read_scene({json_, file_}, styles_ = {}); }
  void warn(const std::string& message) const {
    if (record_.options.on_warning) record_.options.on_warning(message);
  }

  void take_background(const fs::path& image, bool is_located) {
    record_.drawing.clear();
    if (!last_.drawing.empty())
      drawing_number_ = remove_layer(json_["background"], last_.drawing, drawing_layer_);
    read();
    if (!image.empty()) {
      // A map that has images goes on drawing them as it did. A georeference is for the pixels as
      // they are stored.
      if (!has_image(scene_.background)) json_.emplace("useImageMetadata", !is_located);
      json& background = json_["background"];
      if (drawing_number_) {
        const PictureReader opened(image, file_.host);
        layers_in(background)
            .insert(layers_in(background).begin() + *drawing_number_,
                    path_from(file_.folder, image));
      } else {
        set_image(background, scene_.background, file_.folder, image, file_.host);
      }
      drawing_number_.reset();
      read();
    } else if (!drawing_number_ && !has_image(scene_.background)) {
      const auto& layers = scene_.background.layers;
      const auto dots = std::ranges::count_if(
          layers, [](const Scene::Layer& layer) { return !layer.dots.empty(); });
      drawing_number_ = std::ssize(layers_in(json_["background"])) - dots;
    }
  }

  /// Keeps the labels that placement must not change, and moves the others to `earlier_`.
  void take_labels() {
    const json all = std::exchange(json_["labels"], json::array());
    std::vector<Label> labels = std::exchange(scene_.labels, {});
    // A name and its icon stay together.
    std::set<std::string> with_icons;
    std::set<std::string> staying;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (labels[i].feature.ends_with(kIconSuffix))
        with_icons.emplace(without_icon_suffix(labels[i].feature));
      if (stays(all[i])) staying.emplace(without_icon_suffix(labels[i].feature));
    }
    // Unpinning either the name or its icon unpins both.
    for (std::size_t i = 0; i < labels.size(); ++i) {
      if (all[i].value("pinned", json()) == false)
        staying.erase(std::string(without_icon_suffix(labels[i].feature)));
    }
    for (std::size_t i = 0; i < labels.size(); ++i) {
      const std::string name(without_icon_suffix(labels[i].feature));
      if (!(with_icons.contains(name) ? staying.contains(name) : stays(all[i]))) {
        earlier_[all[i]["feature"]] = std::move(labels[i]);
        continue;
      }
      if (all[i].contains("feature")) pinned_.insert(all[i]["feature"].get<std::string>());
      json_["labels"].push_back(all[i]);
      scene_.labels.push_back(std::move(labels[i]));
    }
  }

  void check_background(const View& view) const {
    const PlaceOptions& options = record_.options;
    if (!(options.dpi >= 0)) fail("the dpi must be above 0, not {:g}", options.dpi);
    if (!drawing_number_) {
      check_image(scene_.background, view, options, file_.host);
    } else if (const double scale = options.dpi / kPixelsPerInch; scale > 0) {
      require_drawable_size(fmt::format("at {:g} dpi, the plain map", options.dpi),
                            std::round(view.width * scale), std::round(view.height * scale));
    }
  }

  /// Once any label is pinned, the bounds are no longer refitted to the data, unless the options
  /// change the size, the bounds or the projection.
  MapData load_in_view() {
    PlaceOptions& options = record_.options;
    const PlaceOptions& last = last_.options;
    take_size(scene_, options, file_.host);
    const bool keeps_size = options.width == scene_.width && options.height == scene_.height;
    if (options.background.empty())
      take_georeference(lowest_image(scene_.background), options, file_.host, file_.on_file);
    if (!pinned_.empty() && keeps_size && !options.bounds && keeps_projection(options, last))
      keep_view(last, options);
    MapData map =
        load_map(options, file_.host, file_.on_file, record_.ignores_datums, record_.layer_rules);
    record_.ignores_datums = map.has_ignored_datum;
    const View& view = map.view;
    check_background(view);
    options.projection = view.projection;
    options.bounds_are_projected = view.projection == MapProjection::crs;
    options.crs = options.bounds_are_projected ? view.crs : "";
    if (!pinned_.empty() && !last.data.empty() &&
        (options.crs != last.crs || has_moved(view, last, scene_)))
      warn(
          "the map has moved under the labels that were changed or pinned, which keep their "
          "pixels");
    options.bounds =
        view.projection != MapProjection::pixels ? std::optional(view.bounds) : std::nullopt;
    // A scene in pixels keeps the georeference that its author gave it.
    if (view.projection != MapProjection::pixels || last.bounds)
      write_georeference(view.georeference(), json_);
    json_["width"] = view.width;
    json_["height"] = view.height;
    return map;
  }

  /// A style that was changed in the scene is kept.
  void merge_styles(const json& made) {
    for (const auto& [name, style] : made.items()) {
      json& own = json_["styles"][name];
      std::string& stamp = record_.style_stamps[name];
      if (own.is_null() || stamp_of(own) == stamp) {
        own = style;
      } else if (!stamp.empty() && stamp != stamp_of(style)) {
        warn(
            fmt::format("the style \"{}\" was changed in the scene, so it is kept; remove it there "
                        "to take the rules'",
                        name));
      }
      stamp = stamp_of(style);
    }
  }

  /// Tells the job which labels the user has pinned or deleted. Once there are any, placement moves
  /// as few labels as it can, unless the user asks for another seed.
  void add_user_edits(PlacementJob& job) {
    std::set<std::string> stored = pinned_;
    stored.insert(record_.omitted.begin(), record_.omitted.end());
    if (stored.empty()) return;
    const std::map<std::string, std::string> ids = current_ids(stored, job.objects);
    for (const auto& [id, current] : ids)
      (pinned_.contains(id) ? job.kept_ids : job.omitted_ids).insert(current);
    for (const std::string& id : pinned_) {
      if (!ids.contains(id))
        warn(
            fmt::format("a label stays whose feature is not on the map: {}", on_one_line(id, 200)));
    }
    if (job.seed == last_.options.seed.value_or(0)) job.earlier = std::move(earlier_);
  }

  fs::path path_;
  JsonFile file_;
  json json_;
  Scene scene_;
  NamedStyles styles_;
  Record record_, last_;
  std::set<std::string> pinned_;
  std::map<std::string, Label> earlier_;
  /// The plain map's index among the layers, if there is one.
  std::optional<std::ptrdiff_t> drawing_number_;
  json drawing_layer_;  ///< The last plain map's layer, with any name or opacity that it was given.
};

/// Rewrites the scene's text. An unchanged label keeps its place in the text, and so its comments.
std::string revised(std::string text, json before, json after) {
  if (!before.contains("labels")) return rewritten(text, before, after);
  std::multiset<json> wanted(after["labels"].begin(), after["labels"].end());
  const auto take = [&](const json& label) { return !wanted.extract(label).empty(); };
  json thinned = before;
  json& labels = thinned["labels"] = json::array();
  std::copy_if(before["labels"].begin(), before["labels"].end(), std::back_inserter(labels), take);
  text = rewritten(text, before, thinned);
  const json::array_t made = std::exchange(after["labels"], labels);
  std::ranges::copy_if(made, std::back_inserter(after["labels"]), take);
  return rewritten(text, thinned, after);
}

}  // namespace

SceneUpdate place_in_scene(const fs::path& scene, std::string text, const PlaceOptions& options,
                           const JsonFile::OnFile& on_file, bool starts_afresh) {
  if (trimmed(text).empty()) text = kBlankScene;
  json before = parse_json({path_text(scene), text});
  PlacementRun run(scene, before, options, on_file);
  if (starts_afresh) run.forget_earlier_labels();
  SceneUpdate update = run.run();
  update.text = revised(std::move(text), std::move(before), run.scene_json());
  return update;
}

std::vector<fs::path> recorded_inputs(const fs::path& scene, const Host& host) {
  std::vector<fs::path> files;
  const SourceText text = Services::of(host).read_text(scene);
  const auto add = [&](const fs::path& file) { files.push_back(file); };
  try {
    read_record(JsonDocument(text).root({text.name, scene.parent_path(), {}, add, host}));
  } catch (const Error&) {
    // Only placing needs the record, so a mistake in it stops nothing else.
    return files;
  }
  return files;
}

PlacedMap place_in_file(const fs::path& scene, const PlaceOptions& options, OutputFiles& outputs) {
  std::vector<fs::path> inputs{options.rules.file, options.background};
  for (const PlaceOptions::Layer& layer : options.data) inputs.push_back(layer.file);
  if ((options.rules.file.empty() && !options.rules.text.empty()) ||
      std::ranges::any_of(options.data, [](const auto& layer) { return layer.file.empty(); }))
    fail("a scene's file records its data and its rules by name, so those must be files too");
  require_writable(scene);
  if (is_device(scene))
    fail("cannot write {}: a scene names the files beside it, so it must be a file",
         path_text(scene));
  require_distinct(inputs, std::array{scene});
  SceneUpdate update =
      place_in_scene(scene, is_there(scene) ? read_source_text(scene).text : "", options);
  if (!update.drawing.empty()) outputs.add(update.drawing, update.drawing_png);
  outputs.add(scene, update.text);
  return std::move(update.map);
}

}  // namespace isoglyph::placing

namespace isoglyph {

PlacedMap place_labels_in_file(const std::filesystem::path& scene, const PlaceOptions& options) {
  const Host host = host_or_default(options.host);
  OutputFiles outputs;
  PlacedMap map;
  with_threads(host, options.threads,
               [&] { map = placing::place_in_file(scene, options, outputs); });
  outputs.commit();
  return map;
}

}  // namespace isoglyph
