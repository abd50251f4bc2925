#pragma once

#include <optional>
#include <string_view>

#include "geometry/point.hpp"

namespace isoglyph {

inline constexpr std::string_view kPaperExamples =
    "a size such as A4, A3-landscape, letter or 200x150mm";

struct Paper {
  Vec2 size_pixels;
  /// False for a bare name such as "A4", which may be turned to suit the map.
  bool has_orientation = false;
};

std::optional<Paper> parse_paper(std::string_view text);

/// Returns the paper's size in pixels. A paper with no orientation is turned to landscape for a
/// wide map.
Vec2 turned_to_suit(const Paper& paper, Vec2 map_size);

}  // namespace isoglyph
