#pragma once

#include <cstdint>
#include <vector>

#include "geometry/affine.hpp"
#include "isoglyph/renderers.hpp"
#include "render/map_levels.hpp"

// The CPU takes the greatest distance over a label's glyphs into planes of floats, a chunk of
// pixels at a time, and then shades each pixel once.

namespace isoglyph {

/// Pixels up to, but not including, `right` and `bottom`.
struct PixelBox {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] bool empty() const { return left >= right || top >= bottom; }
};

constexpr PixelBox intersection(const PixelBox& a, const PixelBox& b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

/// A slot, as the target's pixels see it.
struct Patch {
  PixelBox pixels;
  /// From a pixel's column and row to texels, counted from the centre of `first_texel`.
  Affine to_texels;
  std::ptrdiff_t first_texel = 0;
  Vec2 least, most;  ///< The slot's box, in the same texels.
  int role = 0;      ///< A slot's, or `kFirstTap` and the three after it.
  const Cell* tint = nullptr;
};

inline constexpr int kFirstTap = 4;

struct Chunk {
  static constexpr int kMostColumns = 256;
  static constexpr int kMostRows = 64;
  static constexpr std::size_t kPlanes = 16;
  static constexpr std::size_t kPlaneFloats = (std::size_t{kMostColumns + 16} * kMostRows) + 48;

  PixelBox pixels;
  Affine to_label;  ///< From a pixel's column and row.
  const Cell* uniforms = nullptr;
  int features = 0;

  /// These are for the pass of halos that read the map.
  const MapLevels* map = nullptr;
  Affine to_scene;  ///< From a pixel's column and row to the labels' pixels.
  Cell map_halo_color{};
};

/// `planes` has room for all of a chunk's.
void draw_chunk(const DrawList& list, const Chunk& chunk, std::span<const Patch> patches,
                const CpuTarget& target, float* planes);

/// The shaders' function of this name, for a set of uniforms that has samples.
Cell dominant_color(const Cell* uniforms, const MapLevels& map);

/// The same from the samples themselves, as premultiplied RGBA bytes.
Cell dominant_among(std::span<const std::uint8_t> texels);

/// The core's `tap_offset`.
Vec2 tap_offset_em(const Cell* uniforms, double pixel_em);

}  // namespace isoglyph
