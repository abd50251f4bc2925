#pragma once

#include "base/files.hpp"
#include "base/json_reader.hpp"
#include "isoglyph/place.hpp"

namespace isoglyph::placing {

/// What a placement would write.
struct SceneUpdate {
  std::string text;
  PlacedMap map;
  std::filesystem::path drawing{};  ///< Empty unless the map has a plain one.
  std::vector<std::string> drawing_png{};
};

/// `text` is the scene's so far, or empty. `on_file` is told of each file before that is read.
SceneUpdate place_in_scene(const std::filesystem::path& scene, std::string text,
                           const PlaceOptions& options, const JsonFile::OnFile& on_file = {});

/// Adds the files to `outputs`.
PlacedMap place_in_file(const std::filesystem::path& scene, const PlaceOptions& options,
                        OutputFiles& outputs);

}  // namespace isoglyph::placing
