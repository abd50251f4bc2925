#pragma once

#include "formats/json_reader.hpp"
#include "isoglyph/text_geometry.hpp"

// What the page needs for typing on the map. Positions in a text are UTF-8 byte offsets.

namespace isoglyph {

/// The caret's stroke, and the quads of the text from the request's `anchor` to its `focus`.
nlohmann::json describe_caret(const TextGeometry& text, const JsonValue& request);

/// The byte offset nearest to the request's `at`, or one `line` up or down from its `focus`.
std::size_t find_caret(const TextGeometry& text, const JsonValue& request);

}  // namespace isoglyph
