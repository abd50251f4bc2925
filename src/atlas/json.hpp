#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "atlas/atlas.hpp"
#include "atlas/kerning_pairs.hpp"

namespace isoglyph {

/// Which way y counts in the metadata. The picture is the same either way.
enum class YOrigin : std::uint8_t { bottom, top };

struct JsonOptions {
  YOrigin y_origin = YOrigin::bottom;
  /// For each font. One with more pairs also gets a table of classes, which has them all.
  std::size_t max_kerning_pairs = kDefaultMaxKerningPairs;
};

/// msdf-atlas-gen's JSON; docs/atlas-format.md describes it.
std::string to_json(const Atlas& atlas, const JsonOptions& options);

}  // namespace isoglyph
