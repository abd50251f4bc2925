#pragma once

#include <array>
#include <string>

#include <fmt/ranges.h>
#include <pugixml.hpp>

#include "geometry/affine.hpp"

namespace isoglyph {

/// Gives an element attributes: a name, its value, and so on.
template <class... Rest>
pugi::xml_node with(pugi::xml_node node, const char* name, const auto& value, const Rest&... rest) {
  if constexpr (std::is_floating_point_v<std::decay_t<decltype(value)>>) {
    node.append_attribute(name) = fmt::format("{:.7g}", value).c_str();
  } else {
    node.append_attribute(name) = fmt::format("{}", value).c_str();
  }
  if constexpr (sizeof...(rest) > 0) with(node, rest...);
  return node;
}

inline std::string svg_matrix_of(const Affine& m) {
  return fmt::format("matrix({:.7g})", fmt::join(std::array{m.x_axis.x, m.x_axis.y, m.y_axis.x,
                                                            m.y_axis.y, m.offset.x, m.offset.y},
                                                 " "));
}

}  // namespace isoglyph
