#pragma once

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace isoglyph {

/// Bad input or a failed write. The message gives the cause and, where there is one, the fix.
/// Bugs are asserted instead.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace isoglyph
