#pragma once

#include <filesystem>

namespace isoglyph {

/// Keeps other studios from opening a file, by locking a hidden file beside it. The system releases
/// the lock when the program ends, even in a crash.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  ~FileLock();
  FileLock(const FileLock&) = delete;
  FileLock(FileLock&&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  FileLock& operator=(FileLock&&) = delete;

 private:
  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace isoglyph
