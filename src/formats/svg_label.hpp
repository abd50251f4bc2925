#pragma once

#include <map>
#include <string>
#include <vector>

#include "print/label_text.hpp"
#include "print/svg_markup.hpp"

namespace isoglyph {

/// Writes one label's marks as SVG elements. Each shape is defined once, and used by every mark.
class SvgLabel {
 public:
  /// With `is_live`, the letters are text. `obstacle_to_live_text` must then have found nothing.
  SvgLabel(const VectorLabel& shapes, std::string id, bool is_live, pugi::xml_node defs);

  /// Adds a halo or the effects. A halo that can be the live text's own stroke is kept for
  /// `add_letters`.
  void add(pugi::xml_node parent, const Mark& mark);
  void add_to_mask(pugi::xml_node mask, const Mark& mark) { write(mask, mark); }
  /// Call it last. `group` becomes the letters' own element.
  void add_letters(pugi::xml_node group);

 private:
  /// Returns a null node if there is nothing to draw.
  pugi::xml_node write(pugi::xml_node parent, const Mark& mark);
  pugi::xml_node write_ink(pugi::xml_node parent, const Mark& ink);
  void set_blending(pugi::xml_node node, const Mark& mark);
  /// Takes the halo's share of the text out of `mark`, and keeps it as the text's stroke.
  void take_text_halo(Mark& mark);
  void remove_text(Mark& mark) const;
  void add_text(pugi::xml_node parent);
  /// For `fill` and `stroke`. `to_user` is from pixels to the coordinates of the painted element.
  std::string paint_of(const VectorPaint& paint, const Affine& to_user = {});
  std::string path_id_of(const std::vector<std::uint32_t>& parts);
  /// Adds an element to the definitions, with an id of its own.
  pugi::xml_node define(const char* element, std::string_view kind);
  void set_region(pugi::xml_node node) const;

  const VectorLabel* shapes_;
  std::string id_;
  pugi::xml_node defs_;
  Mark letters_;
  std::map<std::vector<std::uint32_t>, std::string> path_ids_;
  int definitions_ = 0;
  std::string clip_url_;

  std::vector<TextGlyph> live_glyphs_;
  std::vector<bool> is_live_;  ///< For each part.
  /// The text has one paint, so the effects can be clones of it, which follow it when it is
  /// retyped.
  bool can_clone_text_ = false;
  bool has_clones_ = false;
  std::string halo_css_;
};

/// The keys of the label's effects that an SVG file lacks.
std::vector<std::string_view> effects_beyond_svg(const VectorLabel& shapes);

/// The URL of a PNG's or a JPEG's bytes.
std::string data_url_of(std::string_view bytes);

}  // namespace isoglyph
