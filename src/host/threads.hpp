#pragma once

#include "isoglyph/host.hpp"

namespace isoglyph {

/// The library's own threads: oneTBB's if this build has it, and otherwise a small pool.
Executor make_system_executor();

}  // namespace isoglyph
