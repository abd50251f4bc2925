#pragma once

#include <deque>
#include <filesystem>

#include "studio/version.hpp"

// The files beside a scene that keep work from being lost.

namespace isoglyph {

/// ".NAME.ending", beside `file`.
std::filesystem::path hidden_beside(const std::filesystem::path& file, std::string_view ending);

/// The file that holds a scene's plain map while the scene has unsaved work.
std::filesystem::path unsaved_plain_map(const std::filesystem::path& scene);

/// Writes a file, and gives it the same permissions as the scene.
void write_like(const std::filesystem::path& scene, const std::filesystem::path& file,
                const std::string& bytes);

/// Null if there is no such file.
SceneVersion::PlainMap read_plain_map(const std::filesystem::path& file);

/// Backs up a text that is about to be replaced, without overwriting an earlier backup. Returns the
/// backup's file.
std::filesystem::path keep_copy(const std::filesystem::path& scene, const std::string& text);

/// Stores the undo steps since a scene was last saved in a hidden folder, so that they survive a
/// restart. Each step is written once.
class StepFiles {
 public:
  explicit StepFiles(std::filesystem::path scene);

  /// The oldest step comes first. The next `keep` writes all the steps again.
  [[nodiscard]] std::deque<SceneVersion> load() const;
  /// Call this after each change of `past`. `first_number` is how many steps have been dropped from
  /// the front of `past`.
  void keep(const std::deque<SceneVersion>& past, std::size_t first_number);
  /// Removes the files, once the scene has no unsaved work. Later steps start from `next_number`.
  void clear(std::size_t next_number);

 private:
  [[nodiscard]] std::filesystem::path file_of(std::size_t number, const char* extension) const;
  void write(std::size_t number, const SceneVersion& step);
  void remove(std::size_t number) const;

  std::filesystem::path scene_, folder_;
  std::size_t begin_ = 0;  ///< The numbers of the steps that are on the disk.
  std::size_t end_ = 0;
  bool is_own_folder_ = false;
  SceneVersion::PlainMap last_map_;  ///< The plain map of step `end_ - 1`. Null if it is not known.
};

}  // namespace isoglyph
