#pragma once

#include "formats/bundle.hpp"
#include "formats/json_reader.hpp"
#include "isoglyph/isoglyph.hpp"

// The studio's requests that are answered with whole pictures.

namespace isoglyph {

/// The background, as `isoglyph render` lays it together: whole, or for each of some knockouts.
nlohmann::json add_maps(const Scene& scene, const Host& host, const CpuTarget& frame,
                        const JsonValue& request, Bundle& bundle);

/// The file that `isoglyph render` would write.
nlohmann::json add_export(const Scene& scene, const Host& host, const JsonValue& request,
                          Bundle& bundle);

}  // namespace isoglyph
