#include "place/rules.hpp"

#include <set>

#include "base/embedded.hpp"
#include "base/paths.hpp"
#include "place/properties.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph::placing {
namespace {

using nlohmann::json;

/// 3 and "3" count as equal, because files differ in which they store.
bool is_same(const json& properties, const std::string& key, const json& wanted) {
  const auto found = properties.find(key);
  if (found == properties.end()) return wanted.is_null();
  if (wanted.is_number()) return number_in(properties, key) == wanted.get<double>();
  if (wanted.is_string() && found->is_string())
    return is_canonically_equal(found->get_ref<const std::string&>(),
                                wanted.get_ref<const std::string&>());
  return *found == wanted || (found->is_number() && wanted.is_string() &&
                              parse_real(wanted.get<std::string>()) == found->get<double>());
}

bool is_among(const json& properties, const std::string& key, const json& values) {
  if (!values.is_array()) return is_same(properties, key, values);
  return std::ranges::any_of(values,
                             [&](const json& one) { return is_same(properties, key, one); });
}

bool passes(const json& properties, const std::string& key, const json& test) {
  if (!test.is_object()) return is_among(properties, key, test);
  if (test.contains("not") && is_among(properties, key, test["not"])) return false;
  if (!test.contains("min") && !test.contains("max")) return true;
  const std::optional<double> number = number_in(properties, key);
  return number && *number >= test.value("min", *number) && *number <= test.value("max", *number);
}

bool is_for(const Rules::Rule& rule, const Layer& layer) {
  const std::string file = path_text(to_path(layer.file).filename());
  return rule.layers.empty() || std::ranges::any_of(rule.layers, [&](const std::string& name) {
           return is_canonically_equal(name, layer.name) || is_canonically_equal(name, file);
         });
}

bool matches(const Rules::Rule& rule, const Layer& layer, const Feature& feature,
             Geometry geometry) {
  const auto& tests = rule.where.get_ref<const json::object_t&>();
  return rule.geometry.value_or(geometry) == geometry &&
         std::ranges::all_of(tests,
                             [&](const auto& test) {
                               return passes(feature.properties, test.first, test.second);
                             }) != rule.is_negated &&
         is_for(rule, layer);
}

std::string problem_with_numbers(const Rules::Rule& rule, std::span<const Layer> layers) {
  for (const Layer& layer : layers) {
    if (!is_for(rule, layer)) continue;
    for (const auto& [property, is_length] : rule.number_properties) {
      std::string problem = describe_bad_numbers(layer, property, is_length);
      if (!problem.empty()) return problem;
    }
  }
  return "";
}

/// The first thing that keeps a rule from having its effect, if any does.
std::string problem_with(const Rules::Rule& rule, std::span<const Layer> layers,
                         std::span<const std::vector<std::string_view>> properties) {
  std::vector<std::string_view> names;
  std::set<std::string_view> seen;
  std::set<Geometry> matched;
  for (const Layer& layer : layers) {
    const std::vector<std::string_view>& own = properties[names.size()];
    names.push_back(layer.name);
    if (is_for(rule, layer)) seen.insert(own.begin(), own.end());
    for (const Feature& one : layer.features) {
      for (const Geometry geometry : geometries_of(one)) {
        if (!matched.contains(geometry) && matches(rule, layer, one, geometry))
          matched.insert(geometry);
      }
    }
  }
  for (const std::string& name : rule.layers) {
    if (std::ranges::none_of(layers, [&](const Layer& one) { return is_for({"", {name}}, one); }))
      return fmt::format("there is no layer \"{}\"{}", name, suggest(name, names));
  }
  for (const std::string& property : rule.properties) {
    if (!seen.contains(property))
      return fmt::format("no feature has the property \"{}\"{}", property,
                         suggest(property, std::vector(seen.begin(), seen.end())));
  }
  if (std::string problem = problem_with_numbers(rule, layers); !problem.empty()) return problem;
  if (matched.empty()) return "it matches no feature";
  if (rule.kind && !matched.contains(geometry_of(*rule.kind)))
    return "its kind is for another geometry than its features have";
  return "";
}

}  // namespace

Overrides overrides_for(const Rules& rules, const Layer& layer, const Feature& feature,
                        Geometry geometry) {
  Overrides overrides;
  for (const Rules::Rule& rule : rules.list) {
    if (!matches(rule, layer, feature, geometry)) continue;
    const std::optional<Kind> before = overrides.kind;
    for (const auto& effect : rule.effects) effect(feature.properties, overrides);
    // A layer of water may have both lakes and rivers.
    if (overrides.kind && geometry_of(*overrides.kind) != geometry) overrides.kind = before;
  }
  return overrides;
}

void settle_at_zoom(double zoom, Overrides& overrides) {
  if (zoom < overrides.min_zoom.value_or(zoom) ||
      (overrides.max_zoom && zoom >= *overrides.max_zoom))
    overrides.skip = true;
  if (!overrides.size_by_zoom.stops.empty()) overrides.size = overrides.size_by_zoom.at(zoom);
}

void check_rules(const Rules& rules, std::span<const Layer> layers, const OnWarning& on_warning) {
  if (rules.file.empty() || !on_warning) return;
  std::vector<std::vector<std::string_view>> properties;
  std::ranges::transform(layers, std::back_inserter(properties), properties_of);
  for (const Rules::Rule& rule : rules.list) {
    if (const std::string problem = problem_with(rule, layers, properties); !problem.empty())
      on_warning(fmt::format("{}: {}: {}", rules.file, rule.path, problem));
  }
  const json defaults = json::parse(embedded::kUsualMapStyles);
  std::vector<std::string_view> names;
  for (const auto& style : defaults.get_ref<const json::object_t&>()) names.push_back(style.first);
  for (const auto& style : rules.styles.items()) {
    if (defaults.contains(style.key()) ||
        std::ranges::count(rules.list, std::optional(style.key()), &Rules::Rule::style) > 0)
      continue;
    on_warning(fmt::format("{}: no rule uses the style \"{}\", and it is none of the defaults{}",
                           rules.file, style.key(), suggest(style.key(), names)));
  }
}

std::vector<std::string_view> properties_of(const Layer& layer) {
  std::set<std::string_view> names;
  for (const Feature& feature : layer.features) {
    for (const auto& member : feature.properties.get_ref<const json::object_t&>())
      names.insert(member.first);
  }
  return {names.begin(), names.end()};
}

}  // namespace isoglyph::placing
