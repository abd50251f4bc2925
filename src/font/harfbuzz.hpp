#pragma once

#include <hb-cplusplus.hh>

#include "font/font.hpp"

namespace isoglyph {

using HarfBuzzFont = hb::unique_ptr<hb_font_t>;

enum class Substitutions : bool { hidden, kept };

/// The font as HarfBuzz sees it, in font units and at the same place on its axes. It reads its
/// tables through `font`, which must outlive it and not move.
HarfBuzzFont to_harfbuzz(const Font& font, Substitutions substitutions = Substitutions::kept);

}  // namespace isoglyph
