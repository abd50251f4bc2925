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
  /// In em.
  const std::vector<Tile>& shape_of(const Label& label);

  LabelSetter setter_;
  std::unordered_map<std::string, std::vector<Tile>> shapes_;
};

/// How far from the outlines a pixel may have any of the label's ink.
double ink_margin_pixels(const Style& style);

}  // namespace isoglyph::placing
