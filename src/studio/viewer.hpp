#pragma once

#include <nlohmann/json_fwd.hpp>

#include "formats/bundle.hpp"
#include "isoglyph/typesetter.hpp"
#include "studio/open_scene.hpp"

namespace isoglyph {

/// The forms of a label, as the page names them.
inline constexpr std::array<std::string_view, 6> kFormNames{"line",      "path", "arc",
                                                            "trapezoid", "quad", "curves"};

/// Makes what the page draws. The selected label has a list and an atlas of its own, so that a step
/// of a drag costs the same however many others there are.
class Viewer {
 public:
  Viewer();

  /// The list and the outlines of the labels that reach `area`, but for the selected one. `held` is
  /// the revision of the last such list that the page has.
  nlohmann::json others(OpenScene& scene, std::optional<std::size_t> selected,
                        const Bounds<Design>& area, double scale, const std::string& held,
                        Bundle& bundle);
  /// The list, the outline, the handles and the warnings of one label.
  nlohmann::json selected(const Label& label, FrameOptions frame, const std::string& held,
                          Bundle& bundle);

  GeometryBuilder& geometry_builder() { return geometry_builder_; }

 private:
  const DrawList& prepare_selected(const Label& label, FrameOptions frame);

  Typesetter others_;
  /// No more than it needs: a warp makes new fields at each step, and the page would have to make
  /// its texture anew each time that they filled another page.
  int selected_pages_ = 1;
  Typesetter selected_{{selected_pages_}};
  std::vector<std::string> warnings_;
  GeometryBuilder geometry_builder_;
};

}  // namespace isoglyph
