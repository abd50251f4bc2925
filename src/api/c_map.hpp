#pragma once

#include "api/c_handles.hpp"
#include "base/paths.hpp"
#include "isoglyph/map_labels.h"

// Converts between a live map's C structs and its C++ structs.

namespace isoglyph {

inline MapLabelOptions to_map_options(const isoglyph_map_label_options& given,
                                      const OnWarning& on_warning) {
  require_size_of<isoglyph_map_label_options>("struct_size", given.struct_size);
  MapLabelOptions options{
      .coordinates = to_enum("kind of coordinates", given.coordinates, MapCoordinates::y_up),
      .name_property = given.name_property != nullptr ? given.name_property : "",
      .dots = given.no_dots == 0,
      .use_executor = given.use_executor != 0,
      .on_warning = on_warning};
  if (given.fade_seconds != 0) options.fade_seconds = std::max(given.fade_seconds, 0.0);
  if (given.rules == nullptr) return options;
  if (trimmed(given.rules).starts_with('{')) {
    options.rules.text = given.rules;
  } else {
    options.rules.file = to_path(given.rules);
  }
  return options;
}

inline MapFrame to_map_frame(const isoglyph_map_frame& given) {
  require_size_of<isoglyph_map_frame>("struct_size", given.struct_size);
  MapFrame frame{
      {given.x, given.y, given.zoom, given.bearing, given.pitch, given.width, given.height},
      given.time_seconds};
  MapCamera& camera = frame.camera;
  if (given.field_of_view != 0) camera.field_of_view = std::max(given.field_of_view, 0.0);
  if (given.matrix != nullptr) std::copy_n(given.matrix, 16, camera.matrix.emplace().begin());
  camera.repeats_world = given.has_one_world == 0;
  if (given.budget_seconds != 0) frame.budget_seconds = given.budget_seconds;
  return frame;
}

/// Shown names, and the structs through which C sees them.
class CNames {
 public:
  /// The result is valid until the next call.
  std::span<const isoglyph_shown_name* const> take(std::vector<ShownName> names) {
    names_ = std::move(names);
    structs_.clear();
    pointers_.clear();
    for (const ShownName& one : names_) {
      structs_.push_back({static_cast<isoglyph_label_id>(one.label),
                          static_cast<isoglyph_label_id>(one.symbol), one.x, one.y, one.left,
                          one.top, one.right, one.bottom, one.layer.c_str(), one.id.c_str(),
                          one.name.c_str()});
    }
    for (const isoglyph_shown_name& one : structs_) pointers_.push_back(&one);
    return pointers_;
  }
  const isoglyph_shown_name* take(const std::optional<ShownName>& name) {
    return name ? take(std::vector{*name}).front() : nullptr;
  }

 private:
  std::vector<ShownName> names_;
  std::vector<isoglyph_shown_name> structs_;
  std::vector<const isoglyph_shown_name*> pointers_;
};

}  // namespace isoglyph
