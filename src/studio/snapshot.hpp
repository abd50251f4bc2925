#pragma once

#include "studio/open_scene.hpp"

namespace isoglyph {

/// A copy of the open scene, for a request that takes seconds while editing goes on.
struct Snapshot {
  explicit Snapshot(const OpenScene& scene)
      : content(scene.content()),
        folder(scene.folder()),
        path(scene.document().path()),
        host(scene.make_host()) {}

  /// The context for reading the scene's JSON. It refuses the files that the studio may not access.
  [[nodiscard]] JsonFile file() const {
    return {path.filename().string(),
            folder.path(),
            {},
            [this](const std::filesystem::path& named) { folder.require_within(named); },
            host};
  }

  OpenScene::Content content;
  SceneFolder folder;
  std::filesystem::path path;
  Host host;
};

}  // namespace isoglyph
