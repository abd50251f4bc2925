#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "atlas/arrange.hpp"

namespace isoglyph {

enum class BmFontFormat : std::uint8_t { xml, json, text };

struct BmFontOptions {
  BmFontFormat format = BmFontFormat::xml;
  std::string face;
  std::vector<std::string> page_files;
  std::size_t max_kerning_pairs = 0;
};

/// msdf-bmfont-xml's descriptor. Several fonts become one, with the first's metrics; where two
/// have the same character, the earlier one is used.
std::string to_bmfont(const Atlas& atlas, const BmFontOptions& options);

}  // namespace isoglyph
