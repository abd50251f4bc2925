#pragma once

#include <optional>
#include <string>

#include "base/error.hpp"

namespace isoglyph::test {

/// The message of the Error that `action` throws.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(no error)";
}

/// The code of the Error that `action` throws, if it throws one.
template <class Action>
std::optional<ErrorCode> code_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

}  // namespace isoglyph::test
