#pragma once

#include <unordered_map>

#include "label/set_label.hpp"
#include "place/tile.hpp"

namespace isoglyph::placing {

/// Measures labels by setting them, as the renderers do. For one thread at a time.
class Lettering {
 public:
  /// Round its letters' own outlines.
  std::vector<Tile> tiles_of(const Label& label);
  /// Round all of those, with its position at the origin. It must not be turned or bent.
  Box box_of(const Label& label);
  /// It keeps what it has set, until this is called.
  void forget() { shapes_.clear(); }

 private:
  struct Shape {
    std::vector<Tile> tiles;  ///< In em.
    double advance = 0;
  };
  const Shape& shape_of(const Label& label);

  LabelSetter setter_;
  std::unordered_map<std::string, Shape> shapes_;
};

/// How far from the outlines a pixel may have any of the label's ink.
double ink_margin_pixels(const Style& style);

/// The text, and then the same on two and on three lines, as far as those are even enough to use.
std::vector<std::string> line_variants(const std::string& text, std::size_t most_lines);

std::string in_capitals(const std::string& text, const std::string& language);

}  // namespace isoglyph::placing
