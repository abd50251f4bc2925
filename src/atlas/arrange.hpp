#pragma once

#include <optional>
#include <vector>

#include "atlas/atlas.hpp"
#include "atlas/dimensions.hpp"

namespace isoglyph {

inline constexpr double kDefaultTexelsPerEm = 32;

/// All the pages together may have as many texels as one page of the largest size.
inline constexpr int kMaxPages = 4096;

struct GridOptions {
  std::optional<int> columns;
  std::optional<Extent> cell;
  Constraint cell_constraint = Constraint::none;
  AxisFlags fixed_origin;  ///< The pen is at the same place in every cell.
};

/// With a size, the atlas is as small as will hold the glyphs. With dimensions, the glyphs are as
/// large as will fit. With neither, the atlas suits the least size, and the glyphs grow to fill it.
struct ArrangeOptions {
  FieldType type = FieldType::msdf;
  BoxOptions box{};
  std::optional<double> texels_per_em;
  std::optional<double> least_texels_per_em;
  std::optional<Extent> dimensions;
  bool paged = false;  ///< The dimensions are of one page, and there are as many as it takes.
  std::optional<Constraint> constraint;  ///< Unless given, `square4`, or none for a grid.
  std::optional<GridOptions> grid;
  /// For formats that count in whole texels: a size that is searched for is a whole number, and no
  /// two boxes share a border.
  bool whole_boxes = false;
};

/// The size that was asked for, or else the one to start a search from.
double starting_size(const ArrangeOptions& options);
int max_pages(const ArrangeOptions& options);

/// Gives each glyph its box and its place.
Atlas arrange(std::vector<AtlasFont> fonts, ArrangeOptions options);

}  // namespace isoglyph
