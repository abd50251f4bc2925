#pragma once

#include <string>

#include "isoglyph/label.hpp"

// Keys tell whether a label's earlier layout still holds. They are never stored.

namespace isoglyph {

/// Adds to `key` all of the label that its glyphs depend on before they are broken into lines.
void append_shaping_key(const Label& label, std::string& key);
/// Adds to `key` all of the label that its layout depends on.
void append_layout_key(const Label& label, std::string& key);

}  // namespace isoglyph
