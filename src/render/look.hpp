#pragma once

#include <vector>

#include "atlas/runtime_atlas.hpp"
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
  bool has_tints = false;
  bool has_translucent_tints = false;
  DrawList::Rect texture;
  std::size_t shadow_level = 0;
};

/// The shader's features for each pass. The effects have none if there are no effects.
struct LookFeatures {
  int effects = 0;
  int letters = 0;
};

/// Replaces `cells` by the look.
LookFeatures write_look(const LookInputs& inputs, std::vector<Cell>& cells);

Cell premultiplied(const Color& color);

}  // namespace isoglyph
