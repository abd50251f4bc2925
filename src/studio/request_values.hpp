#pragma once

#include <limits>

#include "formats/json_reader.hpp"
#include "geometry/point.hpp"

// Reads the values in the page's requests.

namespace isoglyph {

/// An index or a byte offset: a whole number that is not negative.
inline std::size_t index_of(const JsonValue& value) {
  return static_cast<std::size_t>(value.integer(0, std::numeric_limits<int>::max()));
}

inline Vec2 vector_of(const JsonValue& value) {
  const auto [x, y] = value.point();
  return {x, y};
}

/// Empty if the request lacks the key.
inline std::string text_or_none(const JsonValue& request, std::string_view key) {
  return request.has(key) ? request[key].text() : "";
}

/// False if the request lacks the key.
inline bool is_on(const JsonValue& request, std::string_view key) {
  return request.has(key) && request[key].boolean();
}

}  // namespace isoglyph
