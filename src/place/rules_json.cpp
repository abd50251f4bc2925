// Reads a file of rules.

#include "formats/style_json.hpp"
#include "place/rules.hpp"
#include "place/stamp.hpp"
#include "style/limits.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;
using Value = const JsonValue&;

std::vector<std::string> texts_in(Value value) {
  std::vector<std::string> texts;
  for (Value item : value.one_or_many()) texts.push_back(item.text());
  return texts;
}

double number_within(Value value, double least, double most) {
  if (value.number() < least || value.number() > most)
    value.reject(fmt::format("a number from {:g} to {:g}", least, most));
  return value.number();
}

void read_conditions(Value where, Rules::Rule& rule) {
  for (const auto& [property, test] : where.members()) {
    rule.properties.push_back(property);
    if (!test.is_object()) continue;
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
  return [&rule, member, least, most](Value value) {
    if (!value.is_text() || parse_real(value.text())) {
      rule.effects.emplace_back(
          [=, number = number_within(value, least, most)](const json&, Overrides& overrides) {
            overrides.*member = number;
          });
      return;
    }
    rule.properties.push_back(value.text());
    rule.effects.emplace_back(
        [=, key = value.text()](const json& properties, Overrides& overrides) {
          if (const auto number = number_in(properties, key))
            overrides.*member = std::clamp(*number, least, most);
        });
  };
}

Rules::Rule read_rule(Value value, Rules& rules) {
  Rules::Rule rule{fmt::format("rules[{}]", rules.list.size())};
  const auto set = [&](auto member, const auto& given) {
    rule.effects.emplace_back(
        [=](const json&, Overrides& overrides) { overrides.*member = given; });
  };
  const auto read_kind = [&](Value v) {
    const auto kind = static_cast<Kind>(
        v.choice({"town", "capital", "river", "road", "land", "water", "terrain"}));
    set(&Overrides::kind, rule.kind = kind);
  };
  const auto read_own_style = [&](Value v) {
    if (!v.is_object()) {
      set(&Overrides::style, rule.style = v.text());
      return;
    }
    Style checked;
    read_style(v, checked);
    // By what it is, so that a pinned label keeps it when rules are added.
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
       {"name",
        [&](Value v) {
          set(&Overrides::name_properties, texts_in(v));
          std::ranges::move(texts_in(v), std::back_inserter(rule.properties));
        },
        "text label field"},
       {"rank",
        [&](Value v) { set(&Overrides::rank_property, rule.properties.emplace_back(v.text())); }},
       {"kind", read_kind, "class"},
       {"style", read_own_style, "font fill color halo"},
       {"priority", into_number(rule, &Overrides::priority, -kAny, kAny), "weight importance"},
       {"size", into_number(rule, &Overrides::size, 1, kMaxSizePixels), "fontsize"},
       {"symbolRadius", into_number(rule, &Overrides::symbol_radius, 0, 1000), "symbol radius dot"},
       {"repeat", into_number(rule, &Overrides::repeat_pixels, 0, 1e6), "interval"},
       {"uppercase", [&](Value v) { set(&Overrides::uppercase, v.boolean()); },
        "capitals caps case"},
       {"skip", [&](Value v) { set(&Overrides::skip, v.boolean()); }, "hide ignore exclude omit"}});
  return rule;
}

}  // namespace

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

}  // namespace isoglyph::placing
