#pragma once

#include "live/features.hpp"

namespace isoglyph::live {

/// A line is named at most once in each cell. The cells are fixed in the world, so a piece that is
/// added changes no name that is far from it.
inline constexpr double kShapeCellPixels = 256;

/// A piece of a line, in the copy of the Earth that is `shift` to the east.
struct ShiftedPiece {
  const LinePiece* piece = nullptr;
  double shift = 0;
};

/// The part of the world in which lines may carry the names of this cell.
Extent surroundings_of(const GridCell& cell);

/// A line is too short for its name if its box's diagonal is less than this.
double least_length_pixels(const LinePiece& line, int level);
/// The least distance between two of the line's names.
double least_repeat_pixels(const LinePiece& line, int level);

/// The courses for a line's name that have their middle in a cell. `line` is the piece that gives
/// the name and the look. The courses nearest to `wanted` are included, whatever their cost.
std::vector<Course> line_courses(const LinePiece& line, std::span<const ShiftedPiece> pieces,
                                 const GridCell& cell, std::optional<Vec2> wanted, Looks& looks);

}  // namespace isoglyph::live
