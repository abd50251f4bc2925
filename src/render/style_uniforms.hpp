#pragma once

#include <vector>

#include "geometry/affine.hpp"
#include "isoglyph/label.hpp"
#include "label/runtime_atlas.hpp"
#include "render/table.hpp"
#include "style/field_plan.hpp"

namespace isoglyph {

/// Everything that a label's uniforms are worked out from. The uniforms are the cells of the table
/// from which the shaders read the style.
struct UniformInputs {
  const Style* style = nullptr;
  Affine gradient_plane{};  ///< From the label's em.
  FieldPlan plan;
  double pixels_per_em = 1;
  double time_seconds = 0;
  bool parts_abut = false;
  std::span<const Label::Span> spans;
  bool has_tints = false;  ///< Some glyphs have their own colour, or their own gradient's plane.
  bool is_faded = false;   ///< Something other than the style makes the letters translucent.
  DrawList::Rect texture;
  std::size_t shadow_level = 0;
};

/// The shader's feature bits for each of a label's passes. They are 0 for a pass that draws
/// nothing.
struct PassFeatures {
  int map_halo = 0;
  int effects = 0;
  int letters = 0;
  bool misses_contrast = false;  ///< The halo cannot reach its contrast, even where it is opaque.
};

/// Replaces the contents of `cells` with the uniforms.
PassFeatures write_style_uniforms(const UniformInputs& inputs, std::vector<Cell>& cells);

/// The number that animates a style's noise.
float noise_phase(const Style::Noise& noise, double time_seconds);
/// A `gradient_plane`, and one more number.
Cell plane_cell(const Affine& plane, double last);
Cell premultiplied(const Color& color);

}  // namespace isoglyph
