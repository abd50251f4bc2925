#pragma once

#include <vector>

#include "atlas/runtime_atlas.hpp"
#include "geometry/affine.hpp"
#include "isoglyph/label.hpp"
#include "render/table.hpp"
#include "style/field_plan.hpp"

namespace isoglyph {

/// All that a label's look is made from.
struct LookInputs {
  const Style* style = nullptr;
  const Layout* layout = nullptr;
  FieldPlan plan;
  double pixels_per_em = 1;
  double time_seconds = 0;
  bool parts_abut = false;
  std::span<const Label::Span> spans;
  bool turns_gradient = false;  ///< Each glyph has its own plane.
  DrawList::Rect texture;
  std::size_t shadow_level = 0;
};

/// The shader's features for each pass. The first two have none if they draw nothing.
struct LookFeatures {
  int ground = 0;
  int effects = 0;
  int letters = 0;
  bool misses_contrast = false;  ///< Even its halo's own colour is too like the letters'.
};

/// Replaces `cells` by the look.
LookFeatures write_look(const LookInputs& inputs, std::vector<Cell>& cells);

/// A `gradient_plane`, and one more number.
Cell plane_cell(const Affine& plane, double last);
Cell premultiplied(const Color& color);

}  // namespace isoglyph
