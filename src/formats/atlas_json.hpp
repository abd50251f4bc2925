#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "atlas/atlas.hpp"
#include "atlas/kerning_pairs.hpp"

namespace isoglyph {

struct JsonOptions {
  YOrigin y_origin = YOrigin::bottom;
  /// For each font. One with more pairs also gets a table of classes, which has them all.
  std::size_t max_kerning_pairs = kDefaultMaxKerningPairs;
  std::vector<std::string> page_files;  ///< Relative to the JSON file. May be empty.
};

/// msdf-atlas-gen's JSON; docs/atlas-format.md describes it.
std::string to_json(const Atlas& atlas, const JsonOptions& options);

}  // namespace isoglyph
