#pragma once

#include <memory>
#include <string>

namespace isoglyph {

/// One step of a scene's history.
struct SceneVersion {
  /// The PNG file that placement draws for a map that has no image. Null means the file on the
  /// disk.
  using PlainMap = std::shared_ptr<const std::string>;

  std::string text;
  PlainMap plain_map{};
  bool is_loaded = false;  ///< Another program wrote this version, while the scene was open here.
};

}  // namespace isoglyph
