#pragma once

#include "base/files.hpp"
#include "base/json_reader.hpp"
#include "isoglyph/place.hpp"

namespace isoglyph::placing {

/// The result of a placement, and the contents of the files that it would write.
struct SceneUpdate {
  std::string text;  ///< The new text of the scene file.
  PlacedMap map;
  std::filesystem::path drawing{};  ///< The plain map's file. Empty if none is drawn.
  std::vector<std::string> drawing_png{};
};

/// Runs a placement without writing any file. `text` is the scene file's current text, or empty for
/// a new scene. `on_file` is called before each file is read.
SceneUpdate place_in_scene(const std::filesystem::path& scene, std::string text,
                           const PlaceOptions& options, const JsonFile::OnFile& on_file = {});

/// Runs a placement, and adds the scene file and any plain map to `outputs`.
PlacedMap place_in_file(const std::filesystem::path& scene, const PlaceOptions& options,
                        OutputFiles& outputs);

}  // namespace isoglyph::placing
