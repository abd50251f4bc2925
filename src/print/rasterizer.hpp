#pragma once

#include <span>

#include "print/vector_label.hpp"
#include "scene/prepared_scene.hpp"

namespace isoglyph {

/// Draws, with the CPU renderer, the parts of labels that vectors cannot express. A bitmap is empty
/// if nothing shows in the scene's window.
class Rasterizer {
 public:
  /// `scale` is the number of a bitmap's pixels to a pixel of the scene.
  Rasterizer(const PreparedScene& prepared, double scale);

  /// The halos of these labels, which read the map, in one bitmap.
  [[nodiscard]] PlacedBitmap map_halos(std::span<const std::size_t> labels) const;
  /// What `VectorLabel::effects` stands for.
  PlacedBitmap effects(const Label& label);
  /// Of those effects, only the shadows.
  PlacedBitmap shadows(const VectorLabel& shapes);
  /// What `VectorLabel::letters` stands for.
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
