#include "formats/scene_json.hpp"

#include <cmath>
#include <map>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "formats/bend_json.hpp"
#include "formats/georeference_json.hpp"
#include "formats/rich_text_json.hpp"
#include "formats/style_json.hpp"
#include "image/decode.hpp"
#include "label/frame.hpp"
#include "style/limits.hpp"
#include "style/overshoot.hpp"

namespace isoglyph {
namespace {

using Value = const JsonValue&;

/// Presets join `styles` as they are used.
Style choose_style(Value value, NamedStyles& styles) {
  Style style;
  if (value.is_object()) {
    read_style(value, style);
    return style;
  }
  if (const auto found = styles.find(value.text()); found != styles.end()) return found->second;
  if (const std::optional<Style> preset = find_preset(value.text()))
    return styles[value.text()] = *preset;
  const std::vector<std::string> presets = preset_names();
  std::vector<std::string_view> names;
  for (const auto& [name, known] : styles) names.push_back(name);
  names.insert(names.end(), presets.begin(), presets.end());
  value.fail_here(
      fmt::format("there is no style \"{}\"{}", value.text(), suggest(value.text(), names)));
}

void read_label(Value value, NamedStyles& styles, Label& label) {
  if (!label.tags) label.tags = styles.tags;
  read_style(
      value, label.style,
      {{"text", {}},
       {"style", [&](Value v) { label.style = choose_style(v, styles); }},
       {"position", [&](Value v) { std::tie(label.x, label.y) = v.point(); }, "x y at"},
       {"align", [&](Value v) { label.align = read_align(v); }},
       {"markup", [&](Value v) { label.markup = v.boolean(); }, "bbcode rich"},
       {"tags", [&](Value v) { read_tags(v, label.tags); }, "icons"},
       {"box", [&](Value v) { read_box(v, label.box); }, "height overflow maxlines verticalalign"},
       {"tabs", [&](Value v) { label.tabs = read_tabs(v); }, "tabstops"},
       {"balance", [&](Value v) { label.balance = v.boolean(); }, "balanced textwrap"},
       {"writingMode",
        [&](Value v) {
          label.writing_mode =
              static_cast<Label::WritingMode>(v.choice({"horizontal", "vertical"}));
        },
        "vertical"},
       {"reveal",
        [&](Value v) { label.reveal = v.is_null() ? std::nullopt : std::optional(v.number()); }},
       {"rotation", [&](Value v) { label.rotation = v.number(); }},
       {"wrapWidth", [&](Value v) { label.wrap_width = v.number(); }, "width maxwidth wrap"},
       {"curvature", [&](Value v) { label.curvature = v.is_null() ? 0 : v.number(); },
        "curve bend arc"},
       {"path", [&](Value v) { label.path = read_path(v); },
        "points line along offset spread upright"},
       {"warp", [&](Value v) { label.warp = read_warp(v); }, "quad trapezoid"},
       {"leader", [&](Value v) { label.leader = read_leader(v); }, "callout pointer"},
       {"feature", [&](Value v) { label.feature = v.text(); }},
       // Only placement reads these.
       {"stamp", [](Value v) { static_cast<void>(v.text()); }},
       {"pinned", [](Value v) { static_cast<void>(v.boolean()); }, "pin fixed locked"}});
  if (value.has("text")) read_text(value["text"], label);
  if (label.box && label.wrap_width != 0)
    value.warn_here("its box gives the width, so wrapWidth is passed over");
  if (has_own_place(label) && (value.has("position") || value.has("rotation"))) {
    value.warn_here(fmt::format("its {} places it, so position and rotation are passed over",
                                label.path ? "path" : "warp"));
  }
  if (value.file().clamps_overshoot) clamp_overshoot(label);
  value.blaming([&] { check_label(label); });
}

/// A label that has tags of its own also gets a copy of all the scene's styles and tags.
void require_few_tag_copies(Value labels, const NamedStyles& styles) {
  constexpr std::uint64_t kMaxTagCopies = 1'000'000;
  const std::uint64_t shared = styles.tags ? styles.tags->size() : 0;
  const auto own = static_cast<std::uint64_t>(
      std::ranges::count_if(labels.items(), [](Value label) { return label.has("tags"); }));
  if (own * shared <= kMaxTagCopies) return;
  labels.fail_here(
      fmt::format(
          "{} labels with tags of their own, times the scene's {} styles and tags, are over "
          "the limit of {}; move the labels' tags to the scene",
          own, shared, kMaxTagCopies),
      ErrorCode::over_limit);
}

/// A length with a unit becomes the nearest whole number of pixels.
int read_side(Value value) {
  if (!value.is_text()) return value.integer(1, kMaxPictureSide);
  const double pixels = std::round(value.length_pixels());
  if (pixels < 1 || pixels > kMaxPictureSide)
    value.reject(fmt::format("a length from 1 to {} pixels, at 96 to the inch", kMaxPictureSide));
  return static_cast<int>(pixels);
}

bool names_a_file(Value value) {
  return value.is_text() && value.text().find('.') != std::string::npos &&
         !value.text().ends_with(')');
}

void read_dots(Value value, Scene::Layer& layer) {
  for (Value item : value.items()) {
    if (!item.is_list() || item.items().size() != 3)
      item.reject("x, y and a radius, as in [10, 20, 2.5]");
    const std::vector<JsonValue> numbers = item.items();
    layer.dots.push_back({numbers[0].number(), numbers[1].number(), numbers[2].number()});
  }
  // With none, the colour would cover the map.
  if (layer.dots.empty()) layer.color = {};
}

void read_layers(Value value, std::vector<Scene::Layer>& layers) {
  for (Value item : value.items()) {
    Scene::Layer& layer = layers.emplace_back();
    if (names_a_file(item)) {
      layer.image = item.existing_file();
    } else if (!item.is_object()) {
      layer.color = read_color(item);
    } else {
      if (item.has("dots")) layer.color = {0, 0, 0, 1};
      item.read(
          {{"name", [&](Value v) { layer.name = v.text(); }, "id"},
           {"color", [&](Value v) { layer.color = read_color(v); }},
           {"image", [&](Value v) { layer.image = v.existing_file(); }, "file src path"},
           {"opacity", [&](Value v) { layer.opacity = v.number(); }, "alpha"},
           {"hidden", [&](Value v) { layer.opacity = v.boolean() ? 0 : layer.opacity; }, "visible"},
           {"dots", [&](Value v) { read_dots(v, layer); }, "points circles"}});
    }
  }
}

void read_background(Value value, Scene::Background& background) {
  if (value.is_null()) return;
  if (value.is_list()) {
    read_layers(value, background.layers);
  } else if (value.is_object()) {
    value.read({{"color", [&](Value v) { background.color = read_color(v); }},
                {"image", [&](Value v) { background.image = v.existing_file(); }},
                {"layers", [&](Value v) { read_layers(v, background.layers); }}});
  } else if (names_a_file(value)) {
    background.image = value.existing_file();
  } else if (!value.is_text()) {
    value.reject("a colour, an image's file, or a list of layers");
  } else {
    background.color = read_color(value);
  }
}

}  // namespace

Scene read_scene(Value root, NamedStyles& styles) {
  if (root.has("version")) require_known_version(root["version"], kFormatVersion);
  if (root.has("type") && !root.has("labels") && (root.has("features") || root.has("geometry")))
    root.fail_here("this is GeoJSON, not a scene; `isoglyph place` makes a scene from it");
  if (root.has("geometryType") && root.has("features") && !root.has("labels"))
    root.fail_here("this is Esri JSON, not a scene; `isoglyph place` makes a scene from it");
  Scene scene;
  root.read(
      {{"version", {}},
       {"width", [&](Value v) { scene.width = read_side(v); }, "size"},
       {"height", [&](Value v) { scene.height = read_side(v); }},
       {"background", [&](Value v) { read_background(v, scene.background); }},
       {"useImageMetadata", [&](Value v) { scene.background.use_image_metadata = v.boolean(); },
        "exif orientation icc"},
       {"place", {}},
       {"georeference", {}, "crs"},
       {"time", [&](Value v) { scene.time_seconds = v.number(); }},
       {"styles",
        [&](Value all) {
          for (const auto& [name, style] : all.members()) read_style(style, styles[name]);
          read_styles_as_tags(all, styles.tags);
        }},
       {"tags", [&](Value all) { read_tags(all, styles.tags); }, "icons"},
       {"labels", [&](Value all) {
          require_few_tag_copies(all, styles);
          for (Value label : all.items()) {
            static_cast<void>(label["text"]);  // It has no default.
            read_label(label, styles, scene.labels.emplace_back());
          }
        }}});
  scene.georeference = read_georeference(root);
  return scene;
}

Scene load_scene(const Host& host, const std::string& source, const OnWarning& on_warning,
                 NamedStyles& styles) {
  Services& services = Services::of(host);
  // A file's name may start with a brace too, but it does not end with one.
  const bool is_text = trimmed(source).starts_with('{') &&
                       (trimmed(source).ends_with('}') || !services.has(to_path(source)));
  const std::filesystem::path path = is_text ? std::filesystem::path() : to_path(source);
  const SourceText text = is_text ? to_source_text("the scene", source) : services.read_text(path);
  return read_scene(JsonDocument(text).root({text.name, path.parent_path(), on_warning, {}, host}),
                    styles);
}

void change_label(const SourceText& source, const OnWarning& on_warning, NamedStyles& styles,
                  Label& label, const Host& host) {
  read_label(JsonDocument(source).root({source.name, {}, on_warning, {}, host, true}), styles,
             label);
}

Scene load_scene_from(const Host& host, const std::string& source, const OnWarning& on_warning) {
  NamedStyles styles;
  return load_scene(host, source, on_warning, styles);
}

Scene load_scene(const std::filesystem::path& path, const OnWarning& on_warning) {
  const Host host;
  const SourceText text = Services::of(host).read_text(path);
  NamedStyles styles;
  return read_scene(JsonDocument(text).root({text.name, path.parent_path(), on_warning, {}, host}),
                    styles);
}

}  // namespace isoglyph
