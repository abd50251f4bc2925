#pragma once

#include <string>

#include "atlas/atlas.hpp"

namespace isoglyph {

/// msdf-atlas-gen's CSV; docs/atlas-format.md describes it.
std::string to_csv(const Atlas& atlas, YOrigin origin);

}  // namespace isoglyph
