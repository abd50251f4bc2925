#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "isoglyph/renderers.hpp"
#include "render/table.hpp"

namespace isoglyph {

/// A copy of a map repeats its last row and column up to this, so that every level halves evenly.
constexpr int padded_side(int side) {
  constexpr int kUnit = 1 << core::kLastMapLevel;
  return (side + kUnit - 1) / kUnit * kUnit;
}
MapArea padded_area(const MapArea& area, int width, int height);

/// The CPU's copy of a map: premultiplied, padded, and with the mipmaps that a GPU would make.
class MapLevels {
 public:
  struct Level {
    int width = 0;
    int height = 0;
    /// With one more column and row, which filtering reads and gives no weight.
    std::vector<std::uint32_t> texels;

    [[nodiscard]] int stride() const { return width + 1; }
  };

  void load(const CpuMap& map, const std::uint8_t* pixels);
  void make_mipmaps();

  [[nodiscard]] const Level& level(int number) const {
    return levels_.at(static_cast<std::size_t>(number));
  }
  /// The shaders' `map_frame`.
  [[nodiscard]] const Cell& frame() const { return frame_; }

 private:
  std::array<Level, core::kLastMapLevel + 1> levels_;
  Cell frame_{};
};

/// Fails unless the area is finite and has a size.
Cell map_frame_of(const MapArea& area);

/// The level that `blurred_map` reads for this deviation, or the one after it.
int last_level_for(double deviation_texels);

}  // namespace isoglyph
