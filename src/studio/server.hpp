#pragma once

#include <functional>
#include <string>

#include "studio/editor.hpp"

namespace isoglyph {

/// Serves the page and the editor on loopback, for as long as the program runs. A `port` of 0 picks
/// a free port. Once the server listens, `on_ready` gets its address, which includes this run's
/// token.
void serve(Editor& editor, int port, const std::function<void(const std::string&)>& on_ready);

}  // namespace isoglyph
