#include "formats/style_json.hpp"

#include <cmath>

#include "base/embedded.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "font/font_families.hpp"
#include "style/limits.hpp"
#include "style/overshoot.hpp"
#include "text/formats.hpp"

namespace isoglyph {
namespace {

using Value = const JsonValue&;

constexpr Color kUsualColor{1, 1, 1, 1};

auto into(double& target) {
  return [&target](Value v) { target = v.number(); };
}
auto into(bool& target) {
  return [&target](Value v) { target = v.boolean(); };
}
auto into(Color& target) {
  return [&target](Value v) { target = read_color(v); };
}

/// Each is [at, colour]. With a `span`, a bare colour takes its even share of that.
auto into(std::vector<Style::Stop>& stops, double span, bool is_cyclic = false) {
  return [&stops, span, is_cyclic](Value value) {
    stops.clear();
    if (value.is_null()) return;
    const std::vector<JsonValue> items = value.items();
    const double steps = std::max(static_cast<double>(items.size()) - (is_cyclic ? 0 : 1), 1.0);
    for (Value item : items) {
      if (item.is_text() && span > 0) {
        stops.push_back({span * static_cast<double>(stops.size()) / steps, read_color(item)});
        continue;
      }
      if (!item.is_list() || item.items().size() != 2)
        item.reject(R"(a place and a colour, as in [0.1, "red"])");
      stops.push_back({item.items()[0].number(), read_color(item.items()[1])});
    }
  };
}

void read_fill(Value value, Style::Fill& fill) {
  fill = {};
  if (!value.is_object()) {
    fill.color = value.is_null() ? Color() : read_color(value);
    return;
  }
  value.read({{"color", into(fill.color)},
              {"gradient", into(fill.gradient, 1)},
              {"angle", into(fill.angle)},
              {"byEdge", into(fill.by_edge, 360, true)},
              {"texture", [&](Value v) { fill.texture = v.existing_file(); }},
              {"textureSize", into(fill.texture_size)}});
}

void read_outlines(Value value, std::vector<Style::Outline>& outlines) {
  outlines.clear();
  for (Value item : value.one_or_many()) {
    Style::Outline& outline = outlines.emplace_back();
    item.read({{"width", into(outline.width)},
               {"color", into(outline.color)},
               {"join", [&](Value v) {
                  outline.join = static_cast<Style::Join>(v.choice({"miter", "round"}));
                }}});
  }
}

/// An effect that was never given a colour has the default Color, and takes its usual colour when
/// it is turned on. So a transparent colour that was given is stored as another than the default.
Color read_effect_color(Value value) {
  const Color color = read_color(value);
  return color.alpha == 0 ? Color{1, 1, 1, 0} : color;
}

bool was_given(const Color& color) {
  return color.red != 0 || color.green != 0 || color.blue != 0 || color.alpha != 0;
}

/// null turns an effect off. An object turns it on, and changes only the keys that it has.
template <class Effect>
auto into_effect(Effect& effect, Color usual, std::vector<JsonValue::Key> keys) {
  keys.push_back({"color", [&effect](Value v) { effect.color = read_effect_color(v); }});
  return [&effect, usual, keys](Value value) {
    if (value.is_null()) {
      effect = {};
      return;
    }
    if (!was_given(effect.color)) effect.color = usual;
    value.read(keys);
  };
}

/// As an effect. A change of mode also brings the colour and the softness that suit it.
void read_halo(Value value, Style::Halo& halo) {
  using enum Style::Halo::Mode;
  if (value.is_null()) {
    halo = {};
    return;
  }
  const Style::Halo::Mode before = halo.mode;
  if (!was_given(halo.color)) halo.color = kUsualColor;
  value.read({{"mode",
               [&](Value v) {
                 halo.mode = static_cast<Style::Halo::Mode>(
                     v.choice({"paint", "lighten", "darken", "screen", "multiply", "blur",
                               "contrast", "knockout"}));
                 if (halo.mode != before) halo.auto_color = halo.mode != paint;
               },
               "blend type"},
              {"width", into(halo.width)},
              {"softness", into(halo.softness), "falloff feather"},
              {"color",
               [&](Value v) {
                 halo.auto_color = v.is_text() && to_lower(trimmed(v.text())) == "auto";
                 if (!halo.auto_color) halo.color = read_effect_color(v);
               }},
              {"opacity", into(halo.opacity), "alpha strength"},
              {"blur", into(halo.blur), "radius sigma"},
              {"ratio", into(halo.ratio), "contrast"},
              {"layers",
               [&](Value v) {
                 halo.layers.clear();
                 for (Value item : v.one_or_many()) halo.layers.push_back(item.text());
               },
               "erase knockout"}});
  if (value.has("layers") && !value.has("mode") && halo.mode != knockout)
    value.warn_here(R"(layers are passed over; add "mode": "knockout")");
  const bool fades = halo.mode == blur || halo.mode == contrast;
  if (fades && halo.mode != before && halo.softness == 0 && !value.has("softness"))
    halo.softness = halo.width;
}

void read_bevel(Value value, Style::Bevel& bevel) {
  if (value.is_null()) {
    bevel = {};
    return;
  }
  // A strength of 0 that was given is stored as -0, to tell it from the default.
  if (bevel.strength == 0 && !std::signbit(bevel.strength)) bevel.strength = 0.6;
  value.read({{"width", into(bevel.width)},
              {"angle", into(bevel.angle)},
              {"strength", into(bevel.strength)}});
  if (value.file().clamps_overshoot) bevel.strength = std::max(bevel.strength, 0.0);
  if (bevel.strength == 0) bevel.strength = -0.0;
}

void read_noise(Value value, Style::Noise& noise) {
  if (value.is_null()) {
    noise = {};
    return;
  }
  value.read({{"amount", into(noise.amount)},
              {"thickness", into(noise.thickness)},
              {"size", into(noise.size)},
              {"speed", into(noise.speed)}});
}

void read_features(Value value, std::vector<std::string>& features) {
  features.clear();
  for (Value item : value.one_or_many()) features.push_back(item.text());
  value.blaming([&] { return parse_features(features); });
}

JsonDocument presets() { return JsonDocument({"the presets", std::string(embedded::kPresets)}); }

// NOLINTBEGIN(misc-no-recursion): no preset names another.
void read_preset(Value name, Style& style) {
  const JsonDocument document = presets();
  const JsonValue all = document.root(name.file());
  if (!all.has(name.text())) {
    const std::vector<std::string> names = preset_names();
    name.fail_here(fmt::format(
        "there is no preset \"{}\"{}", name.text(),
        suggest(name.text(), std::vector<std::string_view>(names.begin(), names.end()))));
  }
  read_style({all[name.text()].raw(), name.file()}, style);
}

}  // namespace

std::vector<JsonValue::Key> keys_of_style(Style& s) {
  return {{"preset", [&](Value v) { read_preset(v, s); }},
          {"font", [&](Value v) { s.font = read_fonts(v); }, "fontfamily family typeface"},
          {"systemFallback", into(s.system_fallback)},
          {"size", [&](Value v) { s.size = v.length_pixels(); }, "fontsize font_size font-size"},
          {"features", [&](Value v) { read_features(v, s.features); }},
          {"language", [&](Value v) { s.language = v.text(); }},
          {"direction",
           [&](Value v) {
             s.direction = static_cast<Style::Direction>(v.choice({"auto", "ltr", "rtl"}));
           }},
          {"spacing", into(s.spacing), "letterspacing tracking"},
          {"lineHeight", into(s.line_height)},
          {"oblique", into(s.oblique)},
          {"thickness", into(s.thickness)},
          {"fill", [&](Value v) { read_fill(v, s.fill); }, "color colour"},
          {"outlines", [&](Value v) { read_outlines(v, s.outlines); }, "stroke border"},
          {"ramp", into(s.ramp, 0)},
          {"glow", into_effect(s.glow, kUsualColor, {{"width", into(s.glow.width)}})},
          {"shadow",
           into_effect(s.shadow, {0, 0, 0, 0.5},
                       {{"offset", [&](Value v) { std::tie(s.shadow.x, s.shadow.y) = v.point(); }},
                        {"softness", into(s.shadow.softness)}})},
          {"halo", [&](Value v) { read_halo(v, s.halo); }},
          {"bevel", [&](Value v) { read_bevel(v, s.bevel); }},
          {"noise", [&](Value v) { read_noise(v, s.noise); }},
          {"opacity", into(s.opacity), "alpha"},
          {"antialias", into(s.antialias)},
          {"gamma", into(s.gamma)},
          {"smallText", into(s.small_text)}};
}

void read_style(Value value, Style& s, std::vector<JsonValue::Key> other_keys) {
  for (JsonValue::Key& key : keys_of_style(s)) other_keys.push_back(std::move(key));
  value.read(other_keys);
  if (value.file().clamps_overshoot) clamp_overshoot(s);
  value.blaming([&] { check_style(s); });
}
// NOLINTEND(misc-no-recursion)

Color read_color(Value value) {
  if (!value.is_text()) value.reject(R"(a colour, as in "#2b2118" or "teal")");
  return value.blaming([&] { return parse_color(value.text()); });
}

std::vector<std::string> read_fonts(Value value) {
  std::vector<std::string> names;
  for (Value item : value.one_or_many()) {
    const std::filesystem::path& folder = value.file().folder;
    const Host& host = value.file().host;
    if (const auto& families = Services::of(host).families;
        families && families->find(item.text()) != nullptr) {
      names.push_back(item.text());
      continue;
    }
    const std::filesystem::path whole = folder / to_path(item.text());
    item.announce(whole);
    const std::string name = without_settings(item.text(), host, folder);
    const std::filesystem::path file = folder / to_path(name);
    item.announce(file);
    const bool is_file = Services::of(host).has(file);
    if (!is_file && looks_like_a_path(name)) {
      item.fail_here(
          fmt::format("there is no font file {}; its path starts from this file's folder",
                      path_text(file)),
          ErrorCode::not_found);
    }
    names.push_back(is_file ? path_text(whole) : item.text());
  }
  if (names.empty()) value.reject("a font's file or family, or a list of them");
  return names;
}

std::vector<std::string> preset_names() { return keys_in_order(embedded::kPresets); }

std::optional<Style> find_preset(const std::string& name) {
  const JsonDocument document = presets();
  const JsonFile file{.host = Services::empty_host()};
  if (!document.root(file).has(name)) return std::nullopt;
  Style style;
  read_style(document.root(file)[name], style);
  return style;
}

namespace {

Style load_any_style(const Host& host, const std::string& source, const OnWarning& on_warning,
                     bool text_may_overshoot) {
  if (const std::optional<Style> preset = find_preset(source)) return *preset;
  Services& services = Services::of(host);
  const bool is_text = trimmed(source).starts_with('{');
  const std::filesystem::path path = is_text ? std::filesystem::path() : to_path(source);
  if (!is_text && source.find_first_of("./") == std::string::npos && !services.has(path)) {
    const std::vector<std::string> names = preset_names();
    fail(ErrorCode::not_found, "\"{}\" is neither a file nor a preset{}", source,
         suggest(source, std::vector<std::string_view>(names.begin(), names.end())));
  }
  const SourceText text = is_text ? to_source_text("the style", source) : services.read_text(path);
  const JsonFile file{text.name, path.parent_path(),           on_warning, {},
                      host,      is_text && text_may_overshoot};
  const JsonDocument document(text);
  const JsonValue root = document.root(file);
  if (root.has("version")) require_known_version(root["version"], kFormatVersion);
  Style style;
  read_style(root, style, {{"version", {}}});
  return style;
}

}  // namespace

Style load_style_from(const Host& host, const std::string& source, const OnWarning& on_warning) {
  return load_any_style(host, source, on_warning, false);
}

Style load_running_style(const Host& host, const std::string& source, const OnWarning& on_warning) {
  return load_any_style(host, source, on_warning, true);
}

Style load_style(const std::string& source, const OnWarning& on_warning) {
  return load_style_from(Host(), source, on_warning);
}

}  // namespace isoglyph
