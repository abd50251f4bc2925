#pragma once

#include <cstdint>

#include "field/field.hpp"

// Compares what a shader would draw from a field with the shape that it was made from.

namespace isoglyph {

template <class T>
struct StoredField {
  ImageView<const T> texels;
  const Shape* shape = nullptr;
  Projection projection;
  FieldOptions options;
};

struct FillError {
  double wrong_share = 0;      ///< Of the field's area.
  bool far_from_edge = false;  ///< Somewhere by over half a texel: a speck or a hole.
};

template <class T>
FillError measure_fill_error(const StoredField<T>& field);

/// Whether some stretch of the true edge has no drawn edge within half a texel: a stroke is broken
/// or a gap has closed. The tip of a stroke or gap may lose up to `tip_texels` of its length.
template <class T>
bool loses_an_edge(const StoredField<T>& field, double tip_texels);

}  // namespace isoglyph
