#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <string>

namespace isoglyph {

/// Reads any part of a plain file with one system call.
class FileParts {
 public:
  explicit FileParts(const std::filesystem::path& path)
      : descriptor_(open(path.c_str(), O_RDONLY)) {}
  FileParts(const FileParts&) = delete;
  FileParts(FileParts&&) = delete;
  FileParts& operator=(const FileParts&) = delete;
  FileParts& operator=(FileParts&&) = delete;
  ~FileParts() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  /// The result is shorter than `size` if the file ends first, or cannot be read.
  [[nodiscard]] std::string read(std::uint32_t offset, std::size_t size) const {
    std::string bytes(size, '\0');
    const auto count = pread(descriptor_, bytes.data(), size, offset);
    bytes.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
    return bytes;
  }

 private:
  int descriptor_;
};

}  // namespace isoglyph
