#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

#include "isoglyph/draw_list.hpp"

namespace isoglyph {

/// JSON and the bytes that it points into, as the web runtime reads them; see docs/web-atlases.md.
class Bundle {
 public:
  /// These return what goes in the JSON.
  nlohmann::json add(std::string_view bytes);
  /// With only these parts of its atlas.
  nlohmann::json add(const DrawList& list, std::span<const DrawList::Rect> patches);

  [[nodiscard]] std::string finish(const nlohmann::json& header) const;

 private:
  std::string bytes_;
};

}  // namespace isoglyph
