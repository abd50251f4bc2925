#pragma once

#include <hb-cplusplus.hh>

#include "font/big_endian.hpp"
#include "font/font.hpp"

namespace isoglyph {

/// One of a font's tables, where it lies in the file. It is empty if the font has none.
class TableView {
 public:
  TableView(hb_face_t* face, std::uint32_t tag) : blob_(hb_face_reference_table(face, tag)) {}
  TableView(const Font& font, std::uint32_t tag)
      : TableView(hb_font_get_face(font.harfbuzz()), tag) {}

  [[nodiscard]] BigEndian bytes() const {
    unsigned size = 0;
    const char* data = hb_blob_get_data(blob_.get(), &size);
    return BigEndian({data, size});
  }

 private:
  hb::unique_ptr<hb_blob_t> blob_;
};

/// Among `count` records of `size` bytes that start with ascending glyphs, the last whose glyph is
/// not past `glyph`. Empty if there is none.
inline BigEndian record_up_to(BigEndian records, std::size_t count, std::size_t size,
                              GlyphIndex glyph) {
  std::size_t low = 0;
  for (std::size_t high = std::min(count, records.size() / size); low < high;) {
    const std::size_t middle = (low + high) / 2;
    if (records.u16(middle * size) <= glyph) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? BigEndian() : records.from((low - 1) * size);
}

/// Likewise, the record of that very glyph.
inline BigEndian record_of(BigEndian records, std::size_t count, std::size_t size,
                           GlyphIndex glyph) {
  const BigEndian record = record_up_to(records, count, size, glyph);
  return record.u16(0) == glyph ? record : BigEndian();
}

}  // namespace isoglyph
