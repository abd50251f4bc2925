#pragma once

#include <functional>

#include "atlas/packer.hpp"
#include "cli/options.hpp"
#include "field/field.hpp"

// Flags and values that several commands have.

namespace isoglyph::cli {

Range read_symmetric_range(Values& values);
Range read_asymmetric_range(Values& values);
Extent read_extent(Values& values, int max_side);
int read_face(Values& values);

Option threads_option(int& threads);

/// Runs `work` on at most this many threads; 0 is all cores.
void with_threads(int threads, const std::function<void()>& work);

}  // namespace isoglyph::cli
