#pragma once

#include "base/json_reader.hpp"
#include "isoglyph/isoglyph.hpp"
#include "scene/bundle.hpp"

// The studio's requests that are answered with whole pictures.

namespace isoglyph {

/// The background, as `isoglyph render` lays it together: whole, or for each of some knockouts.
nlohmann::json add_maps(const Scene& scene, const CpuTarget& frame, const JsonValue& request,
                        Bundle& bundle);

/// The file that `isoglyph render` would write.
nlohmann::json add_export(const Scene& scene, const JsonValue& request, Bundle& bundle);

}  // namespace isoglyph
