#pragma once

#include "label/parts.hpp"

namespace isoglyph {

/// Adds the underlines, strike-throughs and highlights that the spans ask for, as parts that have
/// no id yet. They are cut into pieces of a few em, or with `splits_clusters` into one
/// piece for each cluster.
void add_decorations(const ShapedText& text, const Label& label, std::span<const Label::Span> spans,
                     bool splits_clusters, Parts& parts);

}  // namespace isoglyph
