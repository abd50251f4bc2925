#pragma once

#include <set>

#include <nlohmann/json_fwd.hpp>

#include "formats/bundle.hpp"
#include "isoglyph/typesetter.hpp"
#include "studio/open_scene.hpp"

namespace isoglyph {

/// The forms of a label, as the page names them.
inline constexpr std::array<std::string_view, 6> kFormNames{"line",      "path", "arc",
                                                            "trapezoid", "quad", "curves"};

/// Makes the draw lists for the page. The selected label has a list and an atlas of its own, so
/// that the cost of a drag does not depend on the number of other labels.
class Viewer {
 public:
  Viewer();

  /// The area and the scale that the page shows. `held` is the revision of the last list of this
  /// kind that the page has.
  struct Request {
    Bounds<Design> area;
    double scale = 1;
    std::string held;
  };
  /// The list and the outlines of the labels that reach the area and are not selected.
  nlohmann::json others(OpenScene& scene, const std::set<std::size_t>& selected,
                        const Request& request, Bundle& bundle);
  /// As `others`, for several selected labels, which the page moves by itself. Each has an outline,
  /// even outside the area.
  nlohmann::json group(OpenScene& scene, const std::set<std::size_t>& selected,
                       const Request& request, Bundle& bundle);
  /// The list, the outline, the handles and the warnings of one label.
  nlohmann::json selected(const Label& label, FrameOptions frame, const std::string& held,
                          Bundle& bundle);

  TextGeometry text_geometry(const Label& label) { return selected_.text_geometry(label); }
  GeometryBuilder& geometry_builder() { return geometry_builder_; }

 private:
  const DrawList& prepare_selected(const Label& label, FrameOptions frame);

  Typesetter others_;
  Typesetter group_;
  /// The selection's atlas is kept as small as possible. A warp makes new fields at each step of a
  /// drag, and the page must make its texture again whenever the atlas gains a page.
  int selected_pages_ = 1;
  Typesetter selected_{{selected_pages_}};
  std::vector<std::string> warnings_;
  GeometryBuilder geometry_builder_;
};

}  // namespace isoglyph
