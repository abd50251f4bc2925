#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>

#include "isoglyph/export.h"

namespace isoglyph {

/// The kind of an Error, for programs to act on. Later releases may add codes, and may reword any
/// message.
enum class ErrorCode : std::uint8_t {
  invalid_argument = 1,  ///< A value is out of range, or two options conflict.
  not_found = 2,         ///< There is no file, resource or installed font of that name.
  bad_font = 3,          ///< The bytes are not a font, or the font is damaged or has no outlines.
  bad_image = 4,         ///< The bytes are not a PNG or a JPEG, or the image is damaged.
  bad_document = 5,      ///< JSON, SVG or other text has a mistake. The message says where.
  over_limit = 6,        ///< The input is larger than docs/limits.md allows.
  does_not_fit = 7,      ///< The glyphs need more room than the atlas was given.
  io_error = 8,          ///< A file cannot be read or written.
  unsupported = 9,       ///< This build of the library, or this machine, lacks the feature.
};

/// What every function throws for bad input or a failed write. The message gives the cause and,
/// where there is one, the fix.
class ISOGLYPH_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Error(ErrorCode code, const std::string& message) : runtime_error(message), code_(code) {}

  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_ = ErrorCode::invalid_argument;
};

/// Receives a message about a problem that does not stop the work, such as a character that no font
/// has. Leave the function empty to ignore warnings.
using OnWarning = std::function<void(const std::string& message)>;

}  // namespace isoglyph
