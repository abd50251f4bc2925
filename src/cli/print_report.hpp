#pragma once

#include "isoglyph/place.hpp"
#include "scene/report.hpp"

namespace isoglyph::cli {

/// A table on standard output, with a line for each label, and then a summary.
/// `faults` are those of a placed map, if its data could be read.
void print_report(const Scene& scene, std::span<const LabelReport> reports,
                  const std::optional<std::vector<PlacedMap::Fault>>& faults);

}  // namespace isoglyph::cli
