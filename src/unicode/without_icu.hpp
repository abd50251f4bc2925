#pragma once

#include <string>

#include "base/text.hpp"

// What the two files of the backend without ICU share.

namespace isoglyph {

template <class Value, class... Others>
bool is_one_of(Value value, Others... others) {
  return ((value == static_cast<Value>(others)) || ...);
}

/// The first part of a language tag in lower case: "zh" for "ZH-Hant".
inline std::string primary_language(const std::string& tag) {
  return to_lower(tag.substr(0, tag.find_first_of("-_")));
}

}  // namespace isoglyph
