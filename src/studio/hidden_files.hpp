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

/// Writes a file that only those can read who can read the scene.
void write_like(const std::filesystem::path& scene, const std::filesystem::path& file,
                const std::string& bytes);

/// Null if there is no such file.
SceneVersion::PlainMap read_plain_map(const std::filesystem::path& file);

/// Keeps a text that is about to be replaced, in a file that no other text has. Returns that file.
std::filesystem::path keep_copy(const std::filesystem::path& scene, const std::string& text);

/// The steps to undo since a scene was last saved, in a hidden folder, so that they outlast the
/// program. Each is written once.
class StepFiles {
 public:
  explicit StepFiles(std::filesystem::path scene);

  /// The oldest comes first. Afterwards `keep` writes them all anew.
  [[nodiscard]] std::deque<SceneVersion> load() const;
  /// Call it after each change of `past`. `first_number` counts the steps that were dropped from
  /// its front.
  void keep(const std::deque<SceneVersion>& past, std::size_t first_number);
  /// For a scene that is as it was saved. Later steps start from `next_number`.
  void clear(std::size_t next_number);

 private:
  [[nodiscard]] std::filesystem::path file_of(std::size_t number, const char* extension) const;
  void write(std::size_t number, const SceneVersion& step);
  void remove(std::size_t number) const;

  std::filesystem::path scene_, folder_;
  std::size_t begin_ = 0;  ///< The numbers of the steps that are on the disk.
  std::size_t end_ = 0;
  bool is_own_folder_ = false;
  SceneVersion::PlainMap last_map_;  ///< That of the step before `end_`, if it is known.
};

}  // namespace isoglyph
