#pragma once

#include <deque>
#include <filesystem>
#include <memory>
#include <string>

#include "studio/file_lock.hpp"
#include "studio/hidden_files.hpp"

namespace isoglyph {

/// A scene that is being edited: its text, its undo history, and whether it matches the disk. Only
/// `save` changes the user's files. Unsaved work is kept in hidden files beside the scene, and the
/// next Document for that scene restores it.
class Document {
 public:
  using PlainMap = SceneVersion::PlainMap;
  using Version = SceneVersion;

  /// `blank` is the text to start from if the file does not exist.
  Document(std::filesystem::path path, std::string blank);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const Version& current() const { return current_; }
  [[nodiscard]] const std::string& text() const { return current_.text; }
  /// The files as they were when they were last read or written.
  [[nodiscard]] const Version& saved() const { return saved_; }
  [[nodiscard]] bool is_saved() const;
  /// Whether another program has written the file since the version that this work started from.
  [[nodiscard]] bool is_changed_on_disk() const;
  /// Whether the file has been moved or removed since it was read or written.
  [[nodiscard]] bool is_missing() const;
  /// Why the unsaved work could not be written to its hidden file. Empty if it was written.
  [[nodiscard]] const std::string& keeping_error() const { return keeping_error_; }

  /// The hidden backup of the last version that a conflict replaced. Empty if there is none.
  [[nodiscard]] const std::filesystem::path& last_copy() const { return last_copy_; }

  /// Consecutive changes with the same non-empty `group` are undone as one step.
  void change(Version version, const std::string& group = "");
  /// The versions that `undo` and `redo` would bring, if any.
  [[nodiscard]] const Version* earlier() const { return past_.empty() ? nullptr : &past_.back(); }
  [[nodiscard]] const Version* later() const { return future_.empty() ? nullptr : &future_.back(); }
  void undo();
  void redo() { travel(future_, past_); }

  /// Writes the scene and its plain map, both or neither. If another program has written the scene
  /// meanwhile, its version is backed up first.
  void save();
  /// Replaces the scene by `text`, which the file now holds. This can be undone, and any unsaved
  /// text is backed up.
  void reload(std::string text);

  /// Removes the hidden files. Call it once the work has been saved under another name.
  void forget_unsaved_work();

  static std::filesystem::path unsaved_path(const std::filesystem::path& path);

 private:
  void travel(std::deque<Version>& from, std::deque<Version>& to);
  void rebase(Version version);
  void remember_plain_map_on_disk();
  void keep();

  std::filesystem::path path_;
  FileLock lock_;
  Version current_, saved_;
  /// The checksum of the file that this work started from. Empty if there was no file.
  std::string base_;
  std::deque<Version> past_, future_;
  std::size_t dropped_steps_ = 0;
  StepFiles step_files_{path_};
  std::filesystem::path last_copy_;
  std::string group_;
  /// What the hidden file of the plain map holds. Null if there is none.
  PlainMap kept_plain_map_;
  std::string keeping_error_;
};

}  // namespace isoglyph
