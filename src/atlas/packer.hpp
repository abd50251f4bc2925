#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace isoglyph {

struct Extent {
  int width = 0;
  int height = 0;
  friend bool operator==(Extent, Extent) = default;
  [[nodiscard]] bool holds(Extent other) const {
    return width >= other.width && height >= other.height;
  }
  [[nodiscard]] std::int64_t area() const { return std::int64_t{width} * height; }
};

struct Placement {
  int x = 0;
  int y = 0;
  int page = 0;
};

/// Places boxes, unrotated and without overlap, on at most `max_pages` pages. Empty if they do not
/// fit. The time is the number of boxes times the number of different widths among them.
std::optional<std::vector<Placement>> pack(std::span<const Extent> boxes, Extent page,
                                           int max_pages = 1);

}  // namespace isoglyph
