#pragma once

#include "formats/json_reader.hpp"
#include "isoglyph/bake.hpp"

namespace isoglyph {

/// The C interface takes a request as JSON. docs/baking.md lists the keys.
AtlasRequest read_atlas_request(const JsonValue& root);

}  // namespace isoglyph
