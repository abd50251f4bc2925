#include "base/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "base/error.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() { return std::generic_category().message(errno); }

void write_pieces(const fs::path& path, std::span<const std::string> pieces, const fs::path& name) {
  std::ofstream file(path, std::ios::binary);
  for (const std::string& piece : pieces) {
    file.write(piece.data(), static_cast<std::streamsize>(piece.size()));
  }
  file.close();
  if (!file) fail("cannot write {}: {}", name.string(), last_system_error());
}

}  // namespace

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 16384> block{};
  while (file.read(block.data(), block.size()) || file.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(file.gcount()));
    if (bytes.size() > max_bytes) {
      fail("{} is over the limit of {} MiB", path.string(), max_bytes >> 20U);
    }
  }
  if (!file.eof()) fail("cannot read {}: {}", path.string(), last_system_error());
  return bytes;
}

void require_writable(const fs::path& path) {
  if (fs::is_directory(path) || !path.has_filename()) {
    fail("cannot write \"{}\": give the name of a file, not of a folder", path.string());
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path())) {
    fail("cannot write {}: there is no folder {}; create it first", path.string(),
         path.parent_path().string());
  }
}

OutputFiles::~OutputFiles() {
  std::error_code ignored;
  for (const Staged& file : staged_) fs::remove(file.temporary, ignored);
}

void OutputFiles::add(const fs::path& path, std::span<const std::string> pieces) {
  const std::scoped_lock lock(mutex_);
  require_writable(path);
  const fs::file_status status = fs::status(path);
  if (fs::is_other(status)) {
    write_pieces(path, pieces, path);
    return;
  }
  // Replace what a link points to, not the link.
  const fs::path target = fs::exists(status) ? fs::canonical(path) : path;
  const std::string name =
      fmt::format(".isoglyph-{:x}-{}.tmp", std::random_device()(), staged_.size());
  const Staged& staged = staged_.emplace_back(Staged{target.parent_path() / name, target});
  write_pieces(staged.temporary, pieces, path);
  if (fs::exists(status)) fs::permissions(staged.temporary, status.permissions());
}

void OutputFiles::commit() {
  for (const Staged& file : staged_) {
    std::error_code error;
    fs::rename(file.temporary, file.target, error);
    if (error) fail("cannot write {}: {}", file.target.string(), error.message());
  }
  staged_.clear();
}

}  // namespace isoglyph
