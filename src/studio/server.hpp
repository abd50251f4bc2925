#pragma once

#include <functional>
#include <string>

#include "studio/editor.hpp"

namespace isoglyph {

/// Serves the page and the editor on loopback, for as long as the program runs. Port 0 is any that
/// is free. Once it listens, `on_ready` is given the address, which holds the token for this run.
void serve(Editor& editor, int port, const std::function<void(const std::string&)>& on_ready);

}  // namespace isoglyph
