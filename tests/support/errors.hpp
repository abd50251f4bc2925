#pragma once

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

}  // namespace isoglyph::test
