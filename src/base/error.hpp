#pragma once

#include <utility>

#include <fmt/format.h>

#include "isoglyph/error.hpp"

namespace isoglyph {

[[noreturn]] void throw_error(ErrorCode code, fmt::string_view message, fmt::format_args args);

/// Throws an Error for bad input. Bugs are asserted instead.
template <class... Args>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
  throw_error(code, message, fmt::make_format_args(args...));
}

/// Throws an Error whose code is `invalid_argument`.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> message, Args&&... args) {
  throw_error(ErrorCode::invalid_argument, message, fmt::make_format_args(args...));
}

}  // namespace isoglyph
