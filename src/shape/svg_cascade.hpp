#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

// As much of CSS as drawing programs write: selectors of one name, one id and any classes.

namespace isoglyph::svg {

using Properties = std::map<std::string, std::string, std::less<>>;

/// An element's name, without the prefix of SVG's own namespace.
std::string_view name_of(pugi::xml_node element);

class StyleSheet {
 public:
  /// Returns the selectors that were not understood.
  std::vector<std::string> add(std::string_view css);

  /// The element's attributes, overridden by the sheet's rules, and those by its `style`.
  [[nodiscard]] Properties properties_of(pugi::xml_node element) const;

 private:
  struct Rule {
    std::vector<std::string> parts;  ///< Such as "path", ".thin" and "#a". All must match.
    int weight = 0;
    std::string declarations;
  };
  /// By their last part, each with its place in the sheet.
  std::multimap<std::string, std::pair<std::size_t, Rule>, std::less<>> rules_;
};

}  // namespace isoglyph::svg
