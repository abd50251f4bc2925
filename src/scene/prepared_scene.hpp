#pragma once

#include "base/error.hpp"
#include "isoglyph/scene.hpp"
#include "isoglyph/typesetter.hpp"
#include "scene/auto_colors.hpp"

namespace isoglyph {

/// Calls `visit(label, index)`, and puts the label's place in the scene before any error's message.
template <class Visit>
void for_each_label(const Scene& scene, const Visit& visit) {
  for (std::size_t i = 0; i < scene.labels.size(); ++i) {
    try {
      visit(scene.labels[i], i);
    } catch (const Error& error) {
      fail(error.code(), "labels[{}]: {}", i, error.what());
    }
  }
}

/// Fails unless each knockout has something to erase.
void check_knockouts(const Scene& scene, std::span<const FlatLayer> flat_layers);

/// A scene that has been checked, typeset and given its size. Every kind of output starts from one.
class PreparedScene {
 public:
  /// Both must outlive it.
  PreparedScene(const Scene& scene, const RenderOptions& options);

  [[nodiscard]] const Scene& scene() const { return *scene_; }
  [[nodiscard]] const RenderOptions& options() const { return *options_; }
  [[nodiscard]] const Host& host() const { return host_; }
  [[nodiscard]] std::span<const FlatLayer> flat_layers() const { return flat_layers_; }
  /// The layers that the output has under its labels: all, those that are dots, or none.
  [[nodiscard]] std::span<const FlatLayer> shown_layers() const {
    return options_->content == RenderOptions::Content::all ? flat_layers_ : dot_layers_;
  }
  /// The picture's size and place, with no pixels.
  [[nodiscard]] const CpuTarget& frame() const { return frame_; }
  /// The halos' `auto` colours have already been chosen in this list.
  [[nodiscard]] const DrawList& list() const { return list_; }
  /// The colour that the halo of a label with an `auto` one takes.
  [[nodiscard]] Color auto_color(std::size_t label) const {
    return auto_colors_.by_label.contains(label) ? auto_colors_.by_label.at(label) : Color();
  }
  /// Preparing another list with this typesetter invalidates `list()`.
  Typesetter& typesetter() { return typesetter_; }

 private:
  const Scene* scene_;
  const RenderOptions* options_;
  Host host_;
  std::vector<FlatLayer> flat_layers_;
  std::vector<FlatLayer> dot_layers_;  ///< Empty unless the content is `labels_and_dots`.
  Typesetter typesetter_;
  DrawList list_;
  CpuTarget frame_;
  AutoColors auto_colors_;
};

}  // namespace isoglyph
