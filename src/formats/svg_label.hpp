#pragma once

#include <functional>
#include <string>
#include <vector>

#include <pugixml.hpp>

#include "label/letter_animation.hpp"
#include "label/paint_groups.hpp"
#include "style/color_text.hpp"

namespace isoglyph {

/// A label's outlines in an SVG file, and the elements that paint them. Distances become strokes,
/// and fades become stacks of them, so that all but a shadow and pictures stay vectors.
class SvgLabel {
 public:
  /// Animated letters are written as they stand at that time.
  SvgLabel(const Label& label, std::string id, double time_seconds,
           GeometryBuilder& geometry_builder, pugi::xml_node defs);

  /// Its halo in this colour, at this opacity, under the letters too.
  // NOLINTNEXTLINE(*-nodiscard)
  pugi::xml_node add_halo(pugi::xml_node parent, const Color& color, double opacity) const;
  /// The highlights, the shadow, a halo that is painted, and the glow.
  void add_effects(pugi::xml_node parent) const;
  void add_letters(pugi::xml_node parent) const;

  [[nodiscard]] const std::string& text() const { return set_.plain_text(*label_); }
  /// The keys of its effects that an SVG file lacks.
  [[nodiscard]] std::vector<std::string_view> effects_beyond_svg() const;

 private:
  /// Parts that share a paint and an opacity, and so one path.
  struct Group : PaintGroup {
    double opacity = 1;
    std::string id;
  };
  using Groups = std::vector<const Group*>;

  void add_group(const PaintGroup& paint);
  [[nodiscard]] std::optional<Color> fill_of(std::size_t part) const;
  /// From the straight layout to pixels.
  [[nodiscard]] Affine place_of(std::size_t part) const;
  /// The groups other than highlights, sorted into lists whose members have equal keys. A group
  /// whose key is empty is left out.
  [[nodiscard]] std::vector<Groups> alike_in(
      const std::function<std::vector<double>(const Group&)>& key_of) const;

  /// The letters, grown by `em` beyond their thickness.
  // NOLINTNEXTLINE(*-nodiscard)
  pugi::xml_node add_shape(pugi::xml_node parent, const Group& group, const std::string& paint,
                           double em, Style::Join join) const;
  /// Full strength at `inner_em` and none at `outer_em`. `profile` takes 1 at the one and 0 at the
  /// other.
  pugi::xml_node add_fade(pugi::xml_node parent, const Groups& groups, const Color& color,
                          double inner_em, double outer_em, double (*profile)(double)) const;
  void add_shadow(pugi::xml_node parent, const Groups& groups) const;
  /// Keeps `node` out from under the fill and that many outlines, if it would show through them.
  void cut_out(pugi::xml_node node, std::size_t outlines, bool is_effect) const;
  /// For `fill` and `stroke`. `place` is from a place whose x runs along the gradient to pixels.
  [[nodiscard]] std::string add_gradient(const Style::Fill& fill, const Affine& place,
                                         std::size_t number) const;
  void add_fill(pugi::xml_node parent, const Group& group) const;
  void add_picture(pugi::xml_node parent, const Group& group, std::size_t part) const;
  pugi::xml_node clipped(pugi::xml_node node) const;  // NOLINT(*-nodiscard)
  pugi::xml_node define(const char* element) const {
    return pugi::xml_node(defs_).append_child(element);
  }
  void set_region(pugi::xml_node node) const;

  const Label* label_;
  std::string id_;
  pugi::xml_node defs_;
  LabelGeometry set_;
  Parts parts_;
  GradientPlanes planes_;
  std::vector<PartPose> poses_;
  std::vector<Group> groups_;
  std::vector<std::string> part_data_;
  Bounds<Design> ink_;
};

/// The URL of a PNG's or a JPEG's bytes.
std::string data_url_of(std::string_view bytes);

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
