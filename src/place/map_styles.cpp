#include "place/map_styles.hpp"

#include "base/embedded.hpp"
#include "base/services.hpp"
#include "font/font.hpp"
#include "formats/style_json.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;

bool is_installed(const std::string& name, const Host& host) {
  try {
    const Font font(FontRequest{name}, host);
    return true;
  } catch (const Error&) {
    return false;
  }
}

/// Narrow faces that have true italics come first.
std::string installed_family(bool is_serif, const Host& host) {
  constexpr std::array kSans{"Noto Sans",       "Lato",      "Segoe UI", "Helvetica Neue",
                             "Liberation Sans", "sans-serif"};
  constexpr std::array kSerif{"Noto Serif",      "Georgia",          "Lato",
                              "Times New Roman", "Liberation Serif", "serif"};
  const auto& families = is_serif ? kSerif : kSans;
  return *std::ranges::find_if(families.begin(), families.end() - 1,
                               [&](const char* family) { return is_installed(family, host); });
}

/// A default style gives a role as its font, such as "italic". This replaces the role by a face,
/// and slants or thickens the plain face if the family has no such face.
void choose_font_for_role(json& style, const json& given, const Host& host) {
  const std::string role = style["font"];
  const bool is_italic = role == "italic";
  json& font = style["font"] =
      given.is_null() ? json(installed_family(is_italic || role == "serif bold", host)) : given;
  if (role == "plain") return;
  json& first = font.is_array() ? font[0] : font;
  const std::string family = first;
  const std::string face = family + (is_italic ? ":italic" : ":bold");
  if (!looks_like_a_path(without_settings(family, host)) && is_installed(face, host)) {
    first = face;
  } else if (is_italic) {
    style["oblique"] = 11;
  } else {
    style["thickness"] = 0.015;
  }
}

/// Streets are roads, and parks are terrain, unless the rules tell them apart.
json keys_in_rules(const Rules& rules, const std::string& name) {
  if (rules.styles.contains(name)) return rules.styles[name];
  if (name == "street") return rules.styles.value("road", json::object());
  return name == "park" ? rules.styles.value("terrain", json::object()) : json::object();
}

[[noreturn]] void refuse_style(const std::string& name, const Rules& rules, const json& defaults) {
  std::vector<std::string_view> names;
  for (const json* all : {&rules.styles, &defaults}) {
    for (const auto& member : all->get_ref<const json::object_t&>()) names.push_back(member.first);
  }
  fail("{}: there is no style \"{}\"{}", rules.file, name, suggest(name, names));
}

}  // namespace

json styles_for(std::span<const MapObject> objects, const Rules& rules, const NamedStyles& others,
                const Host& host) {
  const json defaults = json::parse(embedded::kUsualMapStyles);
  json styles = json::object();
  for (const MapObject& object : objects) {
    const std::string& name = style_name_of(object);
    if ((object.name.empty() && object.overrides.icon.empty()) || styles.contains(name)) continue;
    json own = keys_in_rules(rules, name);
    if (!rules.styles.contains(name) && !defaults.contains(name)) {
      if (others.contains(name)) continue;
      if (!find_preset(name)) refuse_style(name, rules, defaults);
      own["preset"] = name;
    }
    json style = defaults[defaults.contains(name) ? name : object.default_style];
    if (!style.contains("halo") && object.kind != Kind::shield)
      style["halo"] = {{"width", 0.13}, {"softness", 0.08}, {"color", "#fdfbf4c0"}};
    if (own.contains("preset")) style = {{"font", "plain"}, {"size", style["size"]}};
    if (!own.contains("font")) choose_font_for_role(style, rules.font, host);
    style.update(own);
    styles[name] = std::move(style);
  }
  return styles;
}

}  // namespace isoglyph::placing
