#pragma once

#include "studio/open_scene.hpp"

namespace isoglyph {

/// The folder of a map that is being made. The destructor deletes it, unless `keep` was called.
class DraftMap {
 public:
  /// The scene's folder must be new.
  explicit DraftMap(std::filesystem::path scene)
      : scene_(std::move(scene)), folder_(scene_.parent_path()) {}
  DraftMap(const DraftMap&) = delete;
  DraftMap(DraftMap&&) = delete;
  DraftMap& operator=(const DraftMap&) = delete;
  DraftMap& operator=(DraftMap&&) = delete;
  ~DraftMap();

  [[nodiscard]] const std::filesystem::path& scene() const { return scene_; }
  [[nodiscard]] const SceneFolder& folder() const { return folder_; }
  void keep() { is_kept_ = true; }

  /// Writes the scene, which may name only the files that have been added to the folder.
  void write(const std::string& text) const;
  /// Writes a copy of the open scene, with its unsaved work. Files in the original's folder are
  /// copied too. The copy refers to any other files where they are.
  void write_copy_of(const OpenScene& original) const;

 private:
  std::filesystem::path scene_;
  SceneFolder folder_;
  bool is_kept_ = false;
};

}  // namespace isoglyph
