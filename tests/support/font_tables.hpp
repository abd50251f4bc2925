#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>

// Small fonts for tests, made by changing the tables of a real one.

namespace isoglyph::test {

using FontTables = std::map<std::string, std::string>;

FontTables tables_of(const std::string& file_name);
/// A TrueType file, with right checksums.
std::string font_of(const FontTables& tables);

/// Each value as 16 bits, big-endian.
std::string words(std::initializer_list<std::int64_t> values);

/// A cmap with one subtable, which maps these codes to glyphs.
std::string cmap_of(int platform, int encoding, const std::map<int, std::uint32_t>& glyphs);

}  // namespace isoglyph::test
