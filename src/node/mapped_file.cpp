// WebAssembly cannot map a file, so the file is read.

#include "host/mapped_file.hpp"

#include "base/paths.hpp"
#include "base/services.hpp"
#include "host/files.hpp"
#include "node/file_parts.hpp"

namespace isoglyph {

Bytes map_file(const std::filesystem::path& path) {
  constexpr std::size_t kMostBytes = 0x7FFF0000;  // The most that Linux reads at once.
  note_input(path);
  std::error_code error;
  if (const std::uintmax_t size = std::filesystem::file_size(path, error); !error) {
    require_size(path_text(path), size, kMostBytes);
    std::string bytes = FileParts(path).read(0, static_cast<std::size_t>(size));
    if (bytes.size() == size) return Bytes(std::move(bytes));
  }
  // `read_file` is slower, but reports the cause of a failure.
  return Bytes(read_file(path, kMostBytes));
}

}  // namespace isoglyph
