#pragma once

#include <optional>
#include <string_view>

#include "base/system.hpp"

namespace isoglyph {

/// The weight that a style's name gives, as "Semi Bold Italic" gives 600. "Regular" gives none.
std::optional<double> weight_named(std::string_view style);
/// The width in percent that a style's name gives, as "Condensed Bold" gives 75.
std::optional<double> width_named(std::string_view style);

/// Lets a style's name overrule a font's numbers, which are often wrong: many thin faces say 250,
/// and some bold faces say 400.
FontTraits with_named_traits(FontTraits traits, std::string_view style);

}  // namespace isoglyph
