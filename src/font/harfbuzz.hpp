#pragma once

#include <memory>

#include <hb.h>

#include "font/font.hpp"

namespace isoglyph {

using HarfBuzzFont = std::unique_ptr<hb_font_t, decltype(&hb_font_destroy)>;

enum class Substitutions : bool { hidden, kept };

/// The font as HarfBuzz sees it, in font units and at the same place on its axes. It reads its
/// tables through `font`, which must outlive it and not move.
HarfBuzzFont to_harfbuzz(const Font& font, Substitutions substitutions = Substitutions::kept);

}  // namespace isoglyph
