#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "isoglyph/export.h"

namespace isoglyph {

/// Bad input or a failed write. The message gives the cause and, where there is one, the fix.
class ISOGLYPH_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Told of what does not stop the work, such as a character that no font has. May be empty.
using OnWarning = std::function<void(const std::string& message)>;

}  // namespace isoglyph
