#pragma once

#include "formats/json_reader.hpp"
#include "host/files.hpp"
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
/// a new scene. `on_file` is called before each file is read. With `starts_afresh`, the labels that
/// are not pinned do not try to stay where they are.
SceneUpdate place_in_scene(const std::filesystem::path& scene, std::string text,
                           const PlaceOptions& options, const JsonFile::OnFile& on_file = {},
                           bool starts_afresh = false);

/// Runs a placement, and adds the scene file and any plain map to `outputs`.
PlacedMap place_in_file(const std::filesystem::path& scene, const PlaceOptions& options,
                        OutputFiles& outputs);

/// The files of data and rules that a scene file names. No output may overwrite them.
std::vector<std::filesystem::path> recorded_inputs(const std::filesystem::path& scene,
                                                   const Host& host);

/// The file of the plain map, which is drawn for a scene that has no image.
inline std::filesystem::path plain_map_file_of(std::filesystem::path scene) {
  return scene.replace_extension(".plain.png");
}

}  // namespace isoglyph::placing
