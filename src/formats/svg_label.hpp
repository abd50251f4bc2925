#pragma once

#include <string>
#include <vector>

#include <pugixml.hpp>

#include "label/label_geometry.hpp"
#include "style/color_text.hpp"

namespace isoglyph {

/// A label's outlines in an SVG file, and the elements that paint them. Distances become strokes,
/// and fades become stacks of them, so that all but a shadow stays a vector.
class SvgLabel {
 public:
  SvgLabel(const Label& label, std::string id, GeometryBuilder& geometry_builder,
           pugi::xml_node defs);

  /// Its halo in this colour, at this opacity, under the letters too.
  // NOLINTNEXTLINE(*-nodiscard)
  pugi::xml_node add_halo(pugi::xml_node parent, const Color& color, double opacity) const;
  /// The shadow, a halo that is painted, and the glow.
  void add_effects(pugi::xml_node parent) const;
  void add_letters(pugi::xml_node parent) const;

 private:
  /// The letters, grown by `em` beyond their thickness.
  // NOLINTNEXTLINE(*-nodiscard)
  pugi::xml_node add_shape(pugi::xml_node parent, const std::string& paint, double em,
                           Style::Join join) const;
  /// Full strength at `inner_em` and none at `outer_em`. `profile` takes 1 at the one and 0 at the
  /// other.
  pugi::xml_node add_fade(pugi::xml_node parent, const Color& color, double inner_em,
                          double outer_em, double (*profile)(double)) const;
  /// Keeps `node` out from under the fill and that many outlines, if it would show through them.
  void cut_out(pugi::xml_node node, std::size_t outlines) const;
  /// For `fill` and `stroke`. `place` is from the straight label's em to pixels.
  [[nodiscard]] std::string add_gradient(const Affine& place, std::size_t number) const;
  void add_fill(pugi::xml_node parent) const;
  pugi::xml_node define(const char* element) const {
    return pugi::xml_node(defs_).append_child(element);
  }
  void set_region(pugi::xml_node node) const;

  const Label* label_;
  std::string id_;
  pugi::xml_node defs_;
  LabelGeometry set_;
  Parts parts_;
  std::vector<std::string> part_data_;
  Bounds<Design> ink_;
};

/// The keys of a style's effects that an SVG file lacks.
std::vector<std::string_view> effects_beyond_svg(const Style& style);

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

}  // namespace isoglyph
