#pragma once

#include <memory>

#include "base/system.hpp"

namespace isoglyph {

/// Null in a build with no host layer.
std::unique_ptr<System> make_system();

}  // namespace isoglyph
