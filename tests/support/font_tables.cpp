#include "support/font_tables.hpp"

#include "base/bytes.hpp"
#include "font/big_endian.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {

FontTables tables_of(const std::string& file_name) {
  const std::string bytes = font_bytes(file_name);
  const BigEndian file(bytes);
  FontTables tables;
  for (std::size_t i = 0, at = 12; i < file.u16(4); ++i, at += 16)
    tables[bytes.substr(at, 4)] = bytes.substr(file.u32(at + 8), file.u32(at + 12));
  return tables;
}

std::string font_of(const FontTables& tables) {
  std::string directory = words({1, 0, std::ssize(tables), 0, 0, 0});
  std::string body;
  for (const auto& [tag, table] : tables) {
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < table.size(); at += 4) sum += BigEndian(table).u32(at);
    directory += tag;
    append_big_endian(directory, sum);
    append_big_endian(directory,
                      static_cast<std::uint32_t>(12 + (16 * tables.size()) + body.size()));
    append_big_endian(directory, static_cast<std::uint32_t>(table.size()));
    body += table;
    body.resize((body.size() + 3) / 4 * 4);
  }
  return directory + body;
}

std::string words(std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values)
    append_big_endian(bytes, static_cast<std::uint16_t>(value));
  return bytes;
}

std::string cmap_of(int platform, int encoding, const std::map<int, std::uint32_t>& glyphs) {
  const int first = glyphs.begin()->first;
  const int count = glyphs.rbegin()->first - first + 1;
  // Format 6 is a plain list of glyphs.
  std::string cmap = words({0, 1, platform, encoding, 0, 12, 6, 10 + (2 * count), 0, first, count});
  for (int code = first; code < first + count; ++code)
    cmap += words({glyphs.contains(code) ? glyphs.at(code) : 0});
  return cmap;
}

}  // namespace isoglyph::test
