// WOFF2's decoder is a module of its own, so that a page with no such font does not download it.

#include <cstdint>
#include <string>

#include <woff2/decode.h>

#include "web.hpp"

/// Returns the decompressed font and sets its `size`, or returns null if the file is damaged. The
/// font is valid until the next call.
WEB_EXPORT const char* web_unpack_woff2(const std::uint8_t* file, std::size_t* size) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 28U;
  static std::string font;
  font.clear();
  woff2::WOFF2StringOut output(&font);
  output.SetMaxSize(kMostBytes);
  if (!woff2::ConvertWOFF2ToTTF(file, *size, &output)) return nullptr;
  *size = output.Size();
  return font.data();
}
