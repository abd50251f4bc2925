#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "field/edges.hpp"
#include "field/field.hpp"

// The vector kernels, in the order in which they run. Each picks its instruction set at run time.

namespace isoglyph {

/// The layout and the meaning of the planes of floats that the kernels pass to each other.
struct SampleGrid {
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride = 0;  ///< Leaves room for a whole vector after any texel.
  float pitch_x = 1;
  float pitch_y = 1;
  float reach = 0;  ///< Edges further away than this are not looked at.
  float least = 0;  ///< Distances are clamped to these.
  float most = 0;
  float miter_limit = 2;
  int band_rows = 0;  ///< Rows that are worked on at once, to stay in the cache.
};

/// The survey treats a whole plane as one long row, so it can use wider vectors than the other
/// kernels.
inline constexpr std::size_t kWideLanes = 16;

/// The mitre limit starts this far from a corner, to spare the texels that draw the corner itself.
inline constexpr float kFreeMiterTexels = 1;

/// The square between four texels, by its bottom left one.
struct Cell {
  int x = 0;
  int y = 0;
};

/// Makes scratch memory hold at least `count` values, and returns the first. The old values are not
/// kept, so a large field never has two copies at once.
template <class T>
T* room_for(std::ptrdiff_t count, std::vector<T>& scratch) {
  if (std::ssize(scratch) < count) {
    scratch = std::vector<T>();
    scratch.resize(static_cast<std::size_t>(count));
  }
  return scratch.data();
}

using Channels = std::array<float*, 3>;

/// Sets `signs` to 1 inside the boundary and to -1 outside.
void sample_signs(const Lines& lines, const SampleGrid& grid, float* signs);

/// `work` needs this many bands.
inline constexpr int kWorkBands = 2 * kColorCount;

/// Lines visit a few rows at a time, so each band has this many rows more than it needs.
inline constexpr int kSpareBandRows = 2;

/// Fills one channel with the mitred distance; the edges must all be cyan.
void sample_mitered(const Edges& edges, const SampleGrid& grid, float* signs_in_out, float* work);

/// Fills each channel with the mitred distance to the nearest edge that feeds it.
void sample_channels(const Edges& edges, const SampleGrid& grid, const float* signs,
                     const Channels& out, float* work);

/// Replaces signs by true distances.
void sample_true(const Lines& lines, const SampleGrid& grid, float* signs_in_out, float* work);

/// A texel that is nearer to the edge than this may be on the side of a narrow stroke or gap.
inline constexpr float kOnTheEdgeTexels = 0.25F;

struct Survey {
  std::vector<Cell> suspects;  ///< Channels cross in them, and not only at a real crease.
  std::vector<Cell> narrow_across, narrow_up;  ///< The first texels of pairs that span a stroke.
};

/// The first step of `correct_errors`.
Survey survey_cells(const SampleGrid& grid, const Channels& channels,
                    std::vector<std::int32_t>& work);

/// Finds the cells in which interpolation would put the median in the wrong place, and moves
/// channels of their texels to the median. No texel's own median changes. Returns the cells in
/// which that may not be enough: a stroke or a gap lies between two texels, and no crease draws it.
std::vector<Cell> correct_errors(const Edges& edges, const SampleGrid& grid,
                                 const Channels& channels, std::vector<std::int32_t>& work);

/// Interleaves one plane for each channel of `out`, mapping the range to 0..255.
void store_bytes(const std::array<const float*, 4>& planes, const SampleGrid& grid, Range range,
                 ImageView<std::uint8_t> out);

/// Tries other bytes in each channel of these cells' texels, and keeps those that draw the shape
/// better. Texels on the field's border stay. With `only_broken`, a cell is left as it is unless
/// some point of it is drawn on the wrong side of the edge, by nearly half a texel.
void search_cells(const Edges& edges, const SampleGrid& grid, Range range,
                  std::span<const Cell> cells, bool only_broken, ImageView<std::uint8_t> field,
                  std::vector<std::int32_t>& work);

}  // namespace isoglyph
