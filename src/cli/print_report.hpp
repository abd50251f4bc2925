#pragma once

#include "scene/report.hpp"

namespace isoglyph::cli {

/// A table on standard output, with a line for each label, and then a summary.
void print_report(const Scene& scene, std::span<const LabelReport> reports);

}  // namespace isoglyph::cli
