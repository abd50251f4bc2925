#include "font/font_file.hpp"

#include <algorithm>
#include <vector>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "font/big_endian.hpp"
#include "font/font.hpp"
#include "font/freetype.hpp"

// This needs FreeType's main header first.
#include <freetype/tttables.h>

namespace isoglyph {
namespace {

/// FreeType counts bytes in a signed long, which has 32 bits on Windows.
constexpr std::size_t kMaxFontBytes = 0x7FFFFFFF;

struct TableRecord {
  std::uint32_t tag = 0;
  std::uint32_t checksum = 0;
  std::uint64_t offset = 0;
  std::uint64_t length = 0;
};

bool is_packed(BigEndian file) {
  return file.u32(0) == tag_of("wOFF") || file.u32(0) == tag_of("wOF2");
}

void require_length(const std::string& name, std::size_t size, std::uint64_t needed) {
  if (size >= needed) return;
  fail(ErrorCode::bad_font,
       "{} is cut short: it has {} bytes and needs at least {}; copy or download it again", name,
       size, needed);
}

/// Empty unless the file is plain OpenType. Fails if the file ends before one of the tables does:
/// FreeType would drop that table, and give blank or unkerned glyphs.
std::vector<TableRecord> read_directory(const std::string& name, BigEndian file, int face) {
  const std::uint32_t magic = file.u32(0);
  std::size_t start = 0;
  if (magic == tag_of("ttcf")) {
    const std::uint32_t last = std::max(file.u32(8), 1U) - 1;
    start = file.u32(12 + (4 * std::size_t{std::min(static_cast<std::uint32_t>(face), last)}));
  } else if (magic != tag_of("OTTO") && magic != tag_of("true") && magic != 0x10000) {
    return {};
  }
  const BigEndian directory = file.from(start);
  const std::size_t end = 12 + (16 * std::size_t{directory.u16(4)});
  std::uint64_t needed = std::uint64_t{start} + end;
  std::vector<TableRecord> tables;
  for (std::size_t at = 12; at < end; at += 16) {
    // Signatures are often stripped without a change to the directory.
    if (directory.u32(at) == tag_of("DSIG")) continue;
    tables.push_back(
        {directory.u32(at), directory.u32(at + 4), directory.u32(at + 8), directory.u32(at + 12)});
    needed = std::max(needed, tables.back().offset + tables.back().length);
  }
  require_length(name, file.size(), needed);
  return tables;
}

/// Looks at the table's end, and at up to 64 other places in it.
bool has_stretch_of_zeros(std::string_view table) {
  constexpr std::size_t kZeros = 512;
  const std::size_t step = std::max<std::size_t>(table.size() / 64, 4096);
  for (std::size_t end = table.size(); end >= kZeros; end -= std::min(step, end)) {
    if (table.substr(end - kZeros, kZeros).find_first_not_of('\0') == std::string_view::npos)
      return true;
  }
  return false;
}

/// A broken download leaves a file of the right length, with zeros where data never arrived. Many
/// sound fonts have wrong checksums, and summing a large font is slow, so a checksum is consulted
/// only for a table that has such zeros.
void require_no_holes(const std::string& name, std::string_view bytes,
                      const std::vector<TableRecord>& tables) {
  for (const TableRecord& record : tables) {
    const std::string_view table = bytes.substr(static_cast<std::size_t>(record.offset),
                                                static_cast<std::size_t>(record.length));
    if (record.checksum == 0 || !has_stretch_of_zeros(table)) continue;
    const BigEndian words(table);
    std::uint32_t sum = 0;
    for (std::size_t at = 0; at < table.size(); at += 4) sum += words.u32(at);
    if (sum == record.checksum) continue;
    fail(ErrorCode::bad_font,
         "{} is damaged: a part of it holds only zeros, as after a broken download; copy or "
         "download it again",
         name);
  }
}

}  // namespace

FontFile::FontFile(std::filesystem::path path, Bytes bytes, int face)
    : path_(std::move(path)), bytes_(std::move(bytes)), index_in_bytes_(face & kFaceMask) {
  if (bytes_.view().size() > kMaxFontBytes)
    fail(ErrorCode::over_limit, "{} is over the limit of 2 GiB for a font", name());
  if (const BigEndian file(bytes_.view()); is_packed(file)) {
    constexpr std::uint32_t kHeaderBytes = 44;
    require_length(name(), file.size(), std::max(file.u32(8), kHeaderBytes));
    unpack(index_in_bytes_);
  } else {
    require_no_holes(name(), bytes_.view(), read_directory(name(), file, index_in_bytes_));
  }
  // The blob owns the bytes too, since a shaper may outlive this object.
  const hb::unique_ptr blob(hb_blob_create(
      bytes_.view().data(), static_cast<unsigned>(bytes_.view().size()), HB_MEMORY_MODE_READONLY,
      new Bytes(bytes_), [](void* owner) { delete static_cast<Bytes*>(owner); }));
  harfbuzz_face_ =
      hb::unique_ptr(hb_face_create(blob.get(), static_cast<unsigned>(index_in_bytes_)));
}

std::string FontFile::name() const { return path_text(path_); }

/// HarfBuzz cannot read WOFF, and FreeType would unpack the font again for each thread.
void FontFile::unpack(int face) {
  const FreeTypeFace packed(bytes_.view(), face);
  FT_ULong size = 0;
  if (packed.get() == nullptr || FT_Load_Sfnt_Table(packed.get(), 0, 0, nullptr, &size) != 0)
    fail_to_open(face);
  std::vector<FT_Byte> plain(size);
  if (FT_Load_Sfnt_Table(packed.get(), 0, 0, plain.data(), &size) != 0) fail_to_open(face);
  packed_face_count_ = std::max(static_cast<int>(packed->num_faces), 1);
  index_in_bytes_ = 0;
  bytes_ = Bytes(std::move(plain));
}

void FontFile::fail_to_open(int face) const {
  if (const FreeTypeFace first(bytes(), 0); face != 0 && first.get() != nullptr) {
    fail(ErrorCode::not_found, "{} has no face {}; its faces are 0 to {}", name(), face,
         first->num_faces - 1);
  }
#ifndef FT_CONFIG_OPTION_USE_BROTLI
  if (BigEndian(bytes()).u32(0) == tag_of("wOF2")) {
    fail(ErrorCode::unsupported,
         "{} is WOFF2, and this FreeType was built without Brotli; give a TTF, OTF or WOFF",
         name());
  }
#endif
  if (bytes().empty()) fail(ErrorCode::bad_font, "{} is not a font: it is empty", name());
  fail(ErrorCode::bad_font,
       "{} is not a font, or is damaged; give a TTF, OTF, TTC, WOFF or WOFF2 file", name());
}

}  // namespace isoglyph
