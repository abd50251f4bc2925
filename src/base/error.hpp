#pragma once

#include <utility>

#include <fmt/format.h>

#include "isoglyph/error.hpp"

namespace isoglyph {

/// For bad input. Bugs are asserted instead.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw Error(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace isoglyph
