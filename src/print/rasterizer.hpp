#pragma once

#include <span>

#include "print/vector_label.hpp"
#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// Draws, with the CPU renderer, the parts of labels that vectors cannot express. A bitmap is empty
/// if nothing shows in the scene's window.
class Rasterizer {
 public:
  /// `scale` is the number of bitmap pixels per scene pixel.
  Rasterizer(const PreparedScene& prepared, double scale);

  /// The halos of these labels, which read the map, in one bitmap.
  [[nodiscard]] PlacedBitmap map_halos(std::span<const std::size_t> labels) const;
  /// A bitmap of what `VectorLabel::effects` describes.
  PlacedBitmap effects(const Label& label);
  /// A bitmap of the shadows alone.
  PlacedBitmap shadows(const VectorLabel& shapes);
  /// A bitmap of what `VectorLabel::letters` describes.
  PlacedBitmap letters(const Label& label);

  [[nodiscard]] double scale() const { return scale_; }

 private:
  PlacedBitmap draw(const Label& label, bool is_effects_pass);

  const PreparedScene* prepared_;
  double scale_;
  Typesetter typesetter_;
  CpuRenderer renderer_;
};

}  // namespace isoglyph
