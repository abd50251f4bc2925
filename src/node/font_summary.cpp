#include "node/font_summary.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/paths.hpp"
#include "font/big_endian.hpp"
#include "font/font.hpp"
#include "host/mapped_file.hpp"
#include "node/file_parts.hpp"

namespace isoglyph {
namespace {

constexpr std::uint32_t kTrueType = 0x10000;
constexpr std::size_t kHeaderBytes = 12;
constexpr std::size_t kRecordBytes = 16;

/// Where a table is in its file.
struct Extent {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  auto operator<=>(const Extent&) const = default;
};

/// A font's tables, sorted by tag, as the font's table directory must be.
using Directory = std::map<std::uint32_t, Extent>;

bool is_among(std::uint32_t tag, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](std::string_view name) { return tag_of(name) == tag; });
}

std::uint32_t bytes_to_keep(std::uint32_t tag, std::uint32_t length) {
  if (is_among(tag, {"CBLC", "OS/2", "STAT", "avar", "cmap", "fvar", "head", "hhea", "maxp", "name",
                     "post"}))
    return length;
  // The summary needs only the headers of these tables.
  if (is_among(tag, {"CBDT", "COLR", "CPAL", "hmtx", "sbix"})) return std::min(length, 1024U);
  return 0;
}

/// Builds the summary as a font collection, even for a file with one face. Each face's directory
/// follows its tables.
class Summary {
 public:
  Summary(const std::filesystem::path& path, const FileParts& file, std::uint32_t face_count)
      : path_(path), file_(&file), file_size_(std::filesystem::file_size(path)) {
    for (const std::uint32_t word : {tag_of("ttcf"), kTrueType, face_count})
      append_big_endian(header_, word);
    bytes_.resize(kHeaderBytes + (4 * std::size_t{face_count}));
  }

  void add_face(std::uint32_t start) {
    const std::size_t count = BigEndian(file_->read(start, kHeaderBytes)).u16(4);
    const std::string records = file_->read(start, kHeaderBytes + (count * kRecordBytes));
    const BigEndian fields(records);
    Directory kept;
    bool has_outlines = false;
    for (std::size_t at = kHeaderBytes; at < records.size(); at += kRecordBytes) {
      const std::uint32_t tag = fields.u32(at);
      const Extent table{fields.u32(at + 8), fields.u32(at + 12)};
      if (tag != tag_of("DSIG") && std::uint64_t{table.offset} + table.length > file_size_)
        fail(ErrorCode::bad_font, "{} is cut short", path_text(path_));
      if (table.length > 0 && is_among(tag, {"glyf", "CFF ", "CFF2"})) has_outlines = true;
      if (const std::uint32_t length = bytes_to_keep(tag, table.length); length > 0)
        kept[tag] = copy({table.offset, length});
    }
    if (has_outlines) {
      // An offset of zero makes a glyph blank. Every glyph needs an offset, or FreeType drops the
      // glyph.
      const std::size_t glyphs = BigEndian(bytes_).u16(kept[tag_of("maxp")].offset + 4);
      kept[tag_of("glyf")] = kept[tag_of("loca")] = append(std::string(4 * (glyphs + 1), '\0'));
    }
    append_big_endian(header_, append(directory_bytes(kept)).offset);
  }

  Bytes finish() && { return Bytes(std::move(bytes_.replace(0, header_.size(), header_))); }

 private:
  static std::string directory_bytes(const Directory& tables) {
    std::string bytes;
    for (const std::uint32_t word :
         {kTrueType, static_cast<std::uint32_t>(tables.size()) << 16U, 0U})
      append_big_endian(bytes, word);
    for (const auto& [tag, table] : tables) {
      for (const std::uint32_t word : {tag, 0U, table.offset, table.length})
        append_big_endian(bytes, word);
    }
    return bytes;
  }

  Extent append(const std::string& part) {
    const Extent extent{static_cast<std::uint32_t>(bytes_.size()),
                        static_cast<std::uint32_t>(part.size())};
    bytes_.append(part).append((4 - (part.size() % 4)) % 4, '\0');
    return extent;
  }

  /// The faces of a collection share most of their tables.
  Extent copy(Extent table) {
    const auto [copied, is_new] = copies_.try_emplace(table);
    if (is_new) copied->second = append(file_->read(table.offset, table.length));
    return copied->second;
  }

  std::filesystem::path path_;
  const FileParts* file_;
  std::uintmax_t file_size_;
  std::string header_, bytes_;
  std::map<Extent, Extent> copies_;
};

}  // namespace

Bytes summarize_font(const std::filesystem::path& path) {
  constexpr std::uint32_t kMostFaces = 1024;
  const FileParts file(path);
  const std::string start = file.read(0, kHeaderBytes + (4 * std::size_t{kMostFaces}));
  const BigEndian header(start);
  const bool is_collection = header.u32(0) == tag_of("ttcf") && header.u32(8) <= kMostFaces;
  if (!is_collection && header.u32(0) != kTrueType && !is_among(header.u32(0), {"OTTO", "true"}))
    return map_file(path);

  const std::uint32_t face_count = is_collection ? header.u32(8) : 1;
  Summary summary(path, file, face_count);
  for (std::size_t face = 0; face < face_count; ++face)
    summary.add_face(is_collection ? header.u32(kHeaderBytes + (4 * face)) : 0);
  return std::move(summary).finish();
}

}  // namespace isoglyph
