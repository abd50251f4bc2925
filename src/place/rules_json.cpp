// Reads a file of rules.

#include "base/services.hpp"
#include "formats/style_json.hpp"
#include "place/properties.hpp"
#include "place/rules.hpp"
#include "place/stamp.hpp"
#include "style/limits.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;
using Value = const JsonValue&;

constexpr double kMaxRuleZoom = 100;

std::vector<std::string> texts_in(Value value) {
  std::vector<std::string> texts;
  for (Value item : value.one_or_many()) texts.push_back(item.text());
  return texts;
}

/// A length may have a unit, as in "3mm".
double number_within(Value value, double least, double most, bool is_length = true) {
  const double number = is_length ? value.length_pixels() : value.number();
  if (number < least || number > most)
    value.reject(fmt::format("a number from {:g} to {:g}", least, most));
  return number;
}

void read_conditions(Value where, Rules::Rule& rule) {
  for (const auto& [property, test] : where.members()) {
    rule.properties.push_back(property);
    if (!test.is_object()) continue;
    if (test.has("min") || test.has("max")) rule.number_properties.emplace_back(property, false);
    const auto check = [](Value v) { static_cast<void>(v.number()); };
    test.read({{"min", check, "from gte gt >= >"},
               {"max", check, "to lte lt <= <"},
               {"not", {}, "ne != except"}});
  }
  rule.where = where.raw();
}

/// A number, or the name of a property that holds one.
auto into_number(Rules::Rule& rule, std::optional<double> Overrides::* member, double least,
                 double most) {
  const bool is_length = member != &Overrides::priority && member != &Overrides::max_spacing_em &&
                         member != &Overrides::min_zoom && member != &Overrides::max_zoom;
  return [&rule, member, least, most, is_length](Value value) {
    if (!value.is_text() || parse_length_pixels(value.text())) {
      rule.effects.emplace_back(
          [=, number = number_within(value, least, most, is_length)](
              const json&, Overrides& overrides) { overrides.*member = number; });
      return;
    }
    rule.number_properties.emplace_back(rule.properties.emplace_back(value.text()), is_length);
    rule.effects.emplace_back(
        [=, key = value.text()](const json& properties, Overrides& overrides) {
          if (const auto number = (is_length ? length_in : number_in)(properties, key))
            overrides.*member = std::clamp(*number, least, most);
        });
  };
}

void add_setting(Rules::Rule& rule, auto member, const auto& given) {
  rule.effects.emplace_back([=](const json&, Overrides& overrides) { overrides.*member = given; });
}

std::vector<std::string> read_properties(Value value, Rules::Rule& rule) {
  std::ranges::move(texts_in(value), std::back_inserter(rule.properties));
  return texts_in(value);
}

std::optional<Shield> read_shield(Value value, Rules::Rule& rule) {
  if (value.is_null()) return std::nullopt;
  Shield shield{read_properties(value.is_object() ? value["name"] : value, rule)};
  if (value.is_object()) {
    value.read({{"name", {}, "text number ref"},
                {"icon", [&](Value v) { shield.icon = v.existing_file(); }, "image file"},
                {"color", [&](Value v) { shield.color = read_color(v); }, "fill background"}});
  }
  return shield;
}

void read_offset(Value value, Rules::Rule& rule) {
  constexpr double kMaxOffsetPixels = 1000;
  if (!value.is_list()) {
    add_setting(rule, &Overrides::shift_pixels, std::nullopt);
    into_number(rule, &Overrides::gap_pixels, 0, kMaxOffsetPixels)(value);
    return;
  }
  const std::vector<JsonValue> sides = value.items();
  if (sides.size() != 2) value.reject("a distance, or a pair as in [4, -10]");
  add_setting(rule, &Overrides::shift_pixels,
              Vec2{number_within(sides[0], -kMaxOffsetPixels, kMaxOffsetPixels),
                   number_within(sides[1], -kMaxOffsetPixels, kMaxOffsetPixels)});
}

void read_size(Value value, Rules::Rule& rule) {
  SizeByZoom sizes;
  if (!value.is_list()) into_number(rule, &Overrides::size, 1, kMaxSizePixels)(value);
  for (Value item : value.is_list() ? value.items() : std::vector<JsonValue>()) {
    const std::vector<JsonValue> pair = item.is_list() ? item.items() : std::vector<JsonValue>();
    if (pair.size() != 2) value.reject("a size, or zooms with sizes as in [[4, 10], [12, 18]]");
    const double zoom = number_within(pair[0], -kMaxRuleZoom, kMaxRuleZoom, false);
    if (!sizes.stops.empty() && zoom <= sizes.stops.back().x)
      pair[0].reject("a higher zoom than the one before");
    const double size = number_within(pair[1], 1, kMaxSizePixels);
    // A name that grew faster than the map would run into its neighbours.
    if (!sizes.stops.empty() && size > sizes.stops.back().y * (1 + zoom - sizes.stops.back().x))
      pair[1].reject(fmt::format("at most {:g}, so that the name grows no faster than the map",
                                 sizes.stops.back().y * (1 + zoom - sizes.stops.back().x)));
    sizes.stops.push_back({zoom, size});
  }
  add_setting(rule, &Overrides::size_by_zoom, sizes);
}

void read_language(Value value, Rules::Rule& rule) {
  rule.effects.emplace_back(
      [keys = read_properties(value, rule)](const json& properties, Overrides& overrides) {
        if (std::string tag = text_in(properties, keys); !tag.empty() && is_language_tag(tag))
          overrides.language = std::move(tag);
      });
}

}  // namespace

Rules::Rule read_rule(Value value, Rules& rules) {
  Rules::Rule rule{fmt::format("rules[{}]", rules.list.size())};
  const auto set = [&](auto member, const auto& given) { add_setting(rule, member, given); };
  const auto into_flag = [&](auto member) {
    return [&rule, member](Value v) { add_setting(rule, member, v.boolean()); };
  };
  const auto read_kind = [&](Value v) {
    using enum Kind;
    rule.kind =
        std::array{town, capital, river, road, street, land, water, terrain, park}.at(v.choice(
            {"town", "capital", "river", "road", "street", "land", "water", "terrain", "park"}));
    set(&Overrides::kind, rule.kind);
  };
  const auto read_own_style = [&](Value v) {
    if (!v.is_object()) {
      set(&Overrides::style, rule.style = v.text());
      return;
    }
    Style checked;
    read_style(v, checked);
    // The style is named by its contents, so that a pinned label keeps it when rules are added.
    const std::string name = fmt::format("style-{}", stamp_of(v.raw()));
    rules.styles[name] = v.raw();
    set(&Overrides::style, rule.style = name);
  };
  constexpr double kAny = std::numeric_limits<double>::max();
  value.read(
      {{"layer", [&](Value v) { rule.layers = texts_in(v); }, "layers file source"},
       {"geometry",
        [&](Value v) {
          rule.geometry = static_cast<Geometry>(v.choice({"point", "line", "area"}));
        },
        "type"},
       {"where", [&](Value v) { read_conditions(v, rule); }, "filter if match when"},
       {"name", [&](Value v) { set(&Overrides::name_properties, read_properties(v, rule)); },
        "text label field"},
       {"shortName",
        [&](Value v) { set(&Overrides::short_name_properties, read_properties(v, rule)); },
        "abbreviation abbrev short"},
       {"language", [&](Value v) { read_language(v, rule); }, "lang locale"},
       {"rank",
        [&](Value v) {
          rule.number_properties.emplace_back(v.text(), false);
          set(&Overrides::rank_property, rule.properties.emplace_back(v.text()));
        }},
       {"kind", read_kind, "class"},
       {"style", read_own_style, "font fill color halo"},
       {"priority", into_number(rule, &Overrides::priority, -kAny, kAny), "weight importance"},
       {"size", [&](Value v) { read_size(v, rule); }, "fontsize"},
       {"minZoom", into_number(rule, &Overrides::min_zoom, -kMaxRuleZoom, kMaxRuleZoom), "zoom"},
       {"maxZoom", into_number(rule, &Overrides::max_zoom, -kMaxRuleZoom, kMaxRuleZoom)},
       {"symbolRadius", into_number(rule, &Overrides::symbol_radius, 0, 1000), "symbol radius dot"},
       {"repeat", into_number(rule, &Overrides::repeat_pixels, 0, 1e6), "interval"},
       {"width", into_number(rule, &Overrides::width_pixels, 0, 200), "linewidth streetwidth"},
       {"maxSpacing", into_number(rule, &Overrides::max_spacing_em, 0, 10), "spacing tracking"},
       {"offset", [&](Value v) { read_offset(v, rule); }, "distance gap"},
       {"icon",
        [&](Value v) {
          set(&Overrides::icon, v.is_null() ? std::filesystem::path() : v.existing_file());
        },
        "image marker"},
       {"shield", [&](Value v) { set(&Overrides::shield, read_shield(v, rule)); }, "ref"},
       {"level", into_flag(&Overrides::is_level), "horizontal straight levelonly"},
       {"inside", into_flag(&Overrides::is_inside), "insideonly fit"},
       {"leader", into_flag(&Overrides::may_have_leader), "leaders callout"},
       {"uppercase", into_flag(&Overrides::uppercase), "capitals caps case"},
       {"skip", into_flag(&Overrides::skip), "hide ignore exclude omit"}});
  return rule;
}

Rules read_rules(const SourceText& source, const JsonFile& file) {
  const json all = parse_json(source);
  const JsonValue root(all, file);
  if (root.has("version")) require_known_version(root["version"], kFormatVersion);
  Rules rules{file.name, file.folder};
  root.read(
      {{"version", {}},
       {"font",
        [&](Value v) {
          read_fonts(v);
          rules.font = v.raw();
        }},
       {"margin", [&](Value v) { rules.margin_pixels = number_within(v, 0, 1e4); }, "padding"},
       {"styles",
        [&](Value v) {
          for (const auto& [name, style] : v.members()) {
            Style checked;
            read_style(style, checked);
          }
          rules.styles = v.raw();
        }},
       {"rules",
        [&](Value v) {
          for (Value rule : v.items()) rules.list.push_back(read_rule(rule, rules));
        },
        "layers layer name"}});
  return rules;
}

Rules load_rules(const PlaceOptions::Rules& given, const OnWarning& on_warning,
                 const JsonFile::OnFile& on_file, const Host& host) {
  if (given.file.empty() && given.text.empty()) return {};
  const SourceText source = given.file.empty() ? to_source_text("the rules", given.text)
                                               : Services::of(host).read_text(given.file);
  return read_rules(source, {source.name, given.file.parent_path(), on_warning, on_file, host});
}

}  // namespace isoglyph::placing
