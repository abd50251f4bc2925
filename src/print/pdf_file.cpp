#include "print/pdf_file.hpp"

#include <new>

#include <fmt/format.h>
#include <zlib.h>

namespace isoglyph {
namespace {

/// A cheap substitute for a digest of the file. The id only has to tell two files apart.
std::string file_id_of(std::string_view bytes) {
  const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
  return fmt::format("<{:08X}{:08X}{:016X}>", crc32_z(0, data, bytes.size()),
                     adler32_z(1, data, bytes.size()), bytes.size());
}

}  // namespace

PdfObject PdfFile::reserve() { return add("null"); }

void PdfFile::set(PdfObject object, std::string body) { bodies_.at(object - 1) = std::move(body); }

PdfObject PdfFile::add(std::string body) {
  bodies_.push_back(std::move(body));
  return bodies_.size();
}

PdfObject PdfFile::add_shared(std::string body) {
  const auto [found, is_new] = shared_.try_emplace(body, bodies_.size() + 1);
  if (is_new) add(std::move(body));
  return found->second;
}

std::string PdfFile::finish(PdfObject catalog, PdfObject info) const {
  // The comment's high bytes tell programs that the file is not text.
  std::string file = "%PDF-1.6\n%\xE2\xE3\xCF\xD3\n";
  std::string table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", bodies_.size() + 1);
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    table += fmt::format("{:010} 00000 n \n", file.size());
    file.append(fmt::format("{} 0 obj\n", i + 1)).append(bodies_[i]).append("\nendobj\n");
  }
  table += fmt::format(
      "trailer\n<</Size {0}/Root {1} 0 R/Info {2} 0 R/ID[{3}{3}]>>\nstartxref\n{4}\n%%EOF\n",
      bodies_.size() + 1, catalog, info, file_id_of(file), file.size());
  file += table;
  return file;
}

std::string pdf_stream(std::string_view entries, std::string_view bytes) {
  std::string body = fmt::format("<<{}/Length {}>>\nstream\n", entries, bytes.size());
  body.append(bytes).append("\nendstream");
  return body;
}

std::string pdf_deflated_stream(std::string_view entries, std::string_view bytes) {
  constexpr std::string_view kFilter = "/Filter/FlateDecode";
  const auto length = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(length);
  std::string packed(size, 0);
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(bytes.data()), length) != Z_OK)
    throw std::bad_alloc();
  packed.resize(size);
  if (packed.size() + kFilter.size() >= bytes.size()) return pdf_stream(entries, bytes);
  return pdf_stream(std::string(entries).append(kFilter), packed);
}

std::string pdf_number(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (decimals > 0) text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text == "-0" ? "0" : text;
}

std::string pdf_matrix(const Affine& map, int decimals) {
  return fmt::format("{} {} {} {} {} {}", pdf_number(map.x_axis.x, decimals),
                     pdf_number(map.x_axis.y, decimals), pdf_number(map.y_axis.x, decimals),
                     pdf_number(map.y_axis.y, decimals), pdf_number(map.offset.x),
                     pdf_number(map.offset.y));
}

std::string pdf_box(const Bounds<Design>& box) {
  return fmt::format("[{} {} {} {}]", pdf_number(box.left), pdf_number(box.bottom),
                     pdf_number(box.right), pdf_number(box.top));
}

std::string utf16_hex(std::u32string_view text) {
  std::string hex;
  for (const std::uint32_t code : text) {
    if (code < 0x10000) {
      hex += fmt::format("{:04X}", code);
    } else {
      hex += fmt::format("{:04X}{:04X}", 0xD7C0 + (code >> 10U), 0xDC00 + (code & 0x3FFU));
    }
  }
  return hex;
}

std::string pdf_text_string(std::u32string_view text) { return "<FEFF" + utf16_hex(text) + ">"; }

}  // namespace isoglyph
