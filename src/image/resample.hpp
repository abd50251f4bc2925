#pragma once

#include <cstdint>

#include "image/image.hpp"

namespace isoglyph {

/// Stretches one RGBA picture over another with a tent filter, which widens as the picture shrinks.
/// Alpha is straight in both, and transparent pixels lend no colour.
void resample(ImageView<const std::uint8_t> from, ImageView<std::uint8_t> to);

}  // namespace isoglyph
