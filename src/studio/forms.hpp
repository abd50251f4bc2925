#pragma once

#include "label/label_geometry.hpp"

// The forms that the editor offers for a label: straight, on a path, or in one of the warps.

namespace isoglyph {

enum class Form : std::uint8_t { line, path, arc, trapezoid, quad, curves };

Form form_of(const Label& label);
/// The label in another form, with the same middle and direction.
Label reformed(const Label& start, Form form, GeometryBuilder& geometry_builder);

}  // namespace isoglyph
