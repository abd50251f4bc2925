#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/affine.hpp"

// The syntax of PDF (ISO 32000-1, section 7): objects, streams and the table that finds them.

namespace isoglyph {

/// The number of an indirect object.
using PdfObject = std::size_t;

class PdfFile {
 public:
  /// Reserves a number for an object whose body `set` gives later.
  PdfObject reserve();
  void set(PdfObject object, std::string body);
  PdfObject add(std::string body);
  /// Equal bodies share one object.
  PdfObject add_shared(std::string body);

  /// Returns the whole file. It has no date and no random part, so equal input gives equal bytes.
  [[nodiscard]] std::string finish(PdfObject catalog, PdfObject info) const;

 private:
  std::vector<std::string> bodies_;
  std::map<std::string, PdfObject> shared_;
};

/// Returns the body of a stream. If `bytes` are encoded, `entries` must name the filter.
std::string pdf_stream(std::string_view entries, std::string_view bytes);
/// Compresses the bytes, if that saves room.
std::string pdf_deflated_stream(std::string_view entries, std::string_view bytes);

/// Formats a number with no exponent, which PDF does not allow, and no trailing zeros.
std::string pdf_number(double value, int decimals = 3);
/// Formats a matrix as six numbers.
std::string pdf_matrix(const Affine& map, int decimals = 6);
/// Formats a box as four numbers in brackets.
std::string pdf_box(const Bounds<Design>& box);
/// UTF-16 in hexadecimal, with no brackets and no byte order mark.
std::string utf16_hex(std::u32string_view text);
/// Formats a text string in hexadecimal, so that no text can be mistaken for PDF syntax.
std::string pdf_text_string(std::u32string_view text);

}  // namespace isoglyph
