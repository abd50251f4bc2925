#pragma once

#include "isoglyph/scene.hpp"
#include "isoglyph/typesetter.hpp"
#include "scene/auto_colors.hpp"

namespace isoglyph {

/// Fails unless each knockout has something to erase.
void check_knockouts(const Scene& scene, std::span<const Sheet> sheets);

/// A scene that is checked, typeset and framed: what every kind of output starts from.
class Stage {
 public:
  /// Both must outlive it.
  Stage(const Scene& scene, const RenderOptions& options);

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const RenderOptions& options() const { return *options_; }
  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] std::span<const Sheet> sheets() const { return sheets_; }
  /// The picture's size and place, with no pixels.
  [[nodiscard]] const CpuTarget& frame() const { return frame_; }
  /// Its `auto` colours are settled.
  [[nodiscard]] const DrawList& list() const { return list_; }
  /// The colour that the halo of a label with an `auto` one takes.
  [[nodiscard]] Color auto_color(std::size_t label) const {
    return auto_colors_.by_label.contains(label) ? auto_colors_.by_label.at(label) : Color();
  }
  /// This spoils the list.
  Typesetter& typesetter() { return typesetter_; }

 private:
  const Scene* scene_;
  const RenderOptions* options_;
  Host host_;
  std::vector<Sheet> sheets_;
  Typesetter typesetter_;
  DrawList list_;
  CpuTarget frame_;
  AutoColors auto_colors_;
};

}  // namespace isoglyph
