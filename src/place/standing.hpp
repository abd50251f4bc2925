#pragma once

#include "place/subjects.hpp"

namespace isoglyph::placing {

/// Gives each subject the style, the priority and the symbol that suit its place among the others
/// of its layer on this map. So ranks may be on any scale.
void settle_standing(std::span<Subject> subjects);

}  // namespace isoglyph::placing
