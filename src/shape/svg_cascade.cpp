#include "shape/svg_cascade.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace isoglyph::svg {
namespace {

std::string without_comments(std::string_view css) {
  std::string text;
  for (std::size_t open = css.find("/*"); open != std::string_view::npos; open = css.find("/*")) {
    text += css.substr(0, open);
    css.remove_prefix(std::min(css.find("*/", open + 2), css.size() - 2) + 2);
  }
  return text.append(css);
}

void declare(std::string_view declarations, Properties& properties) {
  for (const std::string_view declaration : split(declarations, ';')) {
    const std::size_t colon = declaration.find(':');
    if (colon == std::string_view::npos) continue;
    const std::string_view value = declaration.substr(colon + 1);
    properties[to_lower(trimmed(declaration.substr(0, colon)))] =
        trimmed(value.substr(0, value.find("!important")));
  }
}

/// Takes the block that `css` starts with, nested ones and all.
std::string_view take_block(std::string_view& css) {
  std::size_t end = 1;
  for (int depth = 1; end < css.size(); ++end) {
    depth += (css[end] == '{' ? 1 : 0) - (css[end] == '}' ? 1 : 0);
    if (depth == 0) break;
  }
  const std::string_view block = css.substr(1, end - 1);
  css.remove_prefix(std::min(end + 1, css.size()));
  return block;
}

}  // namespace

std::string_view name_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  const std::size_t end = name.find(':') + 1;
  if (end == 0) return name;
  // A program that rewrites a file may give SVG's namespace any prefix, and the root then has it
  // too.
  const std::string_view root = element.root().last_child().name();
  const std::string_view prefix = name.substr(0, end);
  return prefix == "svg:" || root.starts_with(prefix) ? name.substr(end) : name;
}

std::vector<std::string> StyleSheet::add(std::string_view css) {
  const std::string text = without_comments(css);
  std::vector<std::string> unknown;
  for (css = text; css.find('{') != std::string_view::npos;) {
    const std::string_view selectors = css.substr(0, css.find('{'));
    css.remove_prefix(selectors.size());
    const std::string_view block = take_block(css);
    for (std::string_view selector : split(selectors, ',')) {
      selector = trimmed(selector);
      if (selector.empty() || selector.find_first_of(" \t\r\n>+~:[@") != std::string_view::npos) {
        unknown.emplace_back(selector);
        continue;
      }
      Rule rule{.declarations = std::string(block)};
      while (!selector.empty()) {
        rule.parts.emplace_back(selector.substr(0, selector.find_first_of(".#", 1)));
        rule.weight += selector.starts_with('#') ? 10'000 : 0;
        rule.weight += selector.starts_with('.') ? 100 : 0;
        rule.weight += selector.starts_with('*') ? 0 : 1;
        selector.remove_prefix(rule.parts.back().size());
      }
      rules_.emplace(rule.parts.back(), std::pair(rules_.size(), rule));
    }
  }
  return unknown;
}

Properties StyleSheet::properties_of(pugi::xml_node element) const {
  Properties properties;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    properties[name.ends_with(":href") ? "xlink:href" : attribute.name()] =
        trimmed(attribute.value());
  }
  std::set<std::string> marks{"*", std::string(name_of(element)),
                              std::string("#") + element.attribute("id").value()};
  for (const std::string_view name : split(element.attribute("class").value(), ' ')) {
    marks.insert(std::string(".").append(name));
  }
  std::map<std::pair<int, std::size_t>, std::string_view> matches;
  for (const std::string& mark : marks) {
    for (auto [entry, end] = rules_.equal_range(mark); entry != end; ++entry) {
      const auto& [place, rule] = entry->second;
      if (std::ranges::all_of(rule.parts, [&](const auto& part) { return marks.contains(part); })) {
        matches[{rule.weight, place}] = rule.declarations;
      }
    }
  }
  for (const auto& match : matches) declare(match.second, properties);
  declare(without_comments(element.attribute("style").value()), properties);
  return properties;
}

}  // namespace isoglyph::svg
