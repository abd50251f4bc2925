#pragma once

#include <deque>
#include <filesystem>
#include <string>

#include "studio/file_lock.hpp"

namespace isoglyph {

/// A file that is being edited: its text, its history, and how both stand to the disk. Text that is
/// not saved is kept in a hidden file beside it, and is taken up from there by the next Document.
class Document {
 public:
  /// `blank` is the text of a file that is not there.
  Document(std::filesystem::path path, std::string blank);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The file's text when it was last read or written.
  [[nodiscard]] const std::string& saved_text() const { return saved_; }
  [[nodiscard]] bool is_saved() const { return text_ == saved_; }
  /// Whether another program has written the file since then, or since the unsaved text was kept.
  [[nodiscard]] bool is_changed_on_disk() const;
  /// Why the unsaved text could not be kept, if it could not.
  [[nodiscard]] const std::string& keeping_error() const { return keeping_error_; }

  /// Changes in a row that are of one `group`, unless that is empty, are undone as one.
  void change(std::string text, const std::string& group = "");
  /// The texts that these would bring, if any.
  [[nodiscard]] const std::string* earlier() const {
    return past_.empty() ? nullptr : &past_.back();
  }
  [[nodiscard]] const std::string* later() const {
    return future_.empty() ? nullptr : &future_.back();
  }
  void undo() { travel(past_, future_); }
  void redo() { travel(future_, past_); }

  /// Whole or not at all. It writes over whatever is there.
  void save();
  /// Takes `text` for what the file now holds. This can be undone, and any unsaved text is put by
  /// in another hidden file.
  void reload(std::string text);

  static std::filesystem::path unsaved_path(const std::filesystem::path& path);

 private:
  void travel(std::deque<std::string>& from, std::deque<std::string>& to);
  void rebase(std::string text);
  void write_beside(const std::filesystem::path& file, const std::string& heading) const;
  void keep();

  std::filesystem::path path_;
  FileLock lock_;
  std::string text_, saved_;
  /// The checksum of the file that the text comes from. Empty if there was none.
  std::string base_;
  std::deque<std::string> past_, future_;
  std::string group_;
  std::string keeping_error_;
};

}  // namespace isoglyph
