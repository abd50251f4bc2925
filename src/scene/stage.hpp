#pragma once

#include <map>

#include "isoglyph/isoglyph.hpp"
#include "scene/backdrop.hpp"

namespace isoglyph {

/// A scene that is checked, typeset and framed: what every kind of output starts from.
class Stage {
 public:
  /// Both must outlive it.
  Stage(const Scene& scene, const RenderOptions& options);

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const RenderOptions& options() const { return *options_; }
  [[nodiscard]] std::span<const Sheet> sheets() const { return sheets_; }
  /// The picture's size and place, with no pixels.
  [[nodiscard]] const CpuTarget& frame() const { return frame_; }
  /// Its `auto` colours are settled, so that no part of the picture depends on a distant one.
  [[nodiscard]] const DrawList& list() const { return list_; }
  /// The colour that the halo of a label with an `auto` one takes.
  [[nodiscard]] Color auto_color(const Label& label) const {
    return auto_colors_.contains(&label) ? auto_colors_.at(&label) : Color();
  }
  /// This spoils the list.
  Typesetter& typesetter() { return typesetter_; }

 private:
  void settle_auto_colors();

  const Scene* scene_;
  const RenderOptions* options_;
  std::vector<Sheet> sheets_;
  Typesetter typesetter_;
  DrawList list_;
  std::vector<std::array<float, 4>> table_;
  CpuTarget frame_;
  std::map<const Label*, Color> auto_colors_;
};

}  // namespace isoglyph
