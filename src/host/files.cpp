#include "host/files.hpp"

#include <array>
#include <atomic>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <random>
#include <set>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() { return std::generic_category().message(errno); }

[[noreturn]] void fail_to_read(const std::string& name) {
  fail(errno == ENOENT ? ErrorCode::not_found : ErrorCode::io_error, "cannot read {}: {}", name,
       last_system_error());
}

[[noreturn]] void fail_to_write(const fs::path& path, const std::string& cause) {
  fail(ErrorCode::io_error, "cannot write {}: {}", path_text(path), cause);
}

void write_pieces(const fs::path& path, std::span<const std::string> pieces, const fs::path& name) {
  std::ofstream file(path, std::ios::binary);
  for (const std::string& piece : pieces) {
    file.write(piece.data(), static_cast<std::streamsize>(piece.size()));
  }
  file.close();
  if (!file) fail_to_write(name, last_system_error());
}

/// Opening the name again would empty a file that the shell has opened for appending.
void write_to_descriptor(int descriptor, std::span<const std::string> pieces,
                         const fs::path& name) {
  constexpr std::size_t kMostAtOnce = 1U << 30U;
  static_cast<void>(std::fflush(stdout));
  for (std::string_view rest : pieces) {
    while (!rest.empty()) {
      const auto count = static_cast<unsigned>(std::min(rest.size(), kMostAtOnce));
      const auto written = write(descriptor, rest.data(), count);
      if (written < 0 && errno == EINTR) continue;
      if (written < 0) fail_to_write(name, last_system_error());
      rest.remove_prefix(static_cast<std::size_t>(written));
    }
  }
}

/// For a link whose target does not exist yet, which `canonical` refuses. A loop of links must have
/// been ruled out.
fs::path end_of_links(fs::path path) {
  while (fs::is_symlink(path)) path = path.parent_path() / fs::read_symlink(path);
  return path;
}

/// The same for all the ways of naming one file.
fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

struct ProtectedInputs {
  std::atomic<bool> is_on = false;
  std::mutex mutex;
  std::set<fs::path> names, files, replaceable;
};

ProtectedInputs& protected_inputs() {
  static ProtectedInputs inputs;
  return inputs;
}

void require_no_input(const fs::path& output) {
  ProtectedInputs& inputs = protected_inputs();
  const std::scoped_lock lock(inputs.mutex);
  if (inputs.files.empty() || !is_plain_file(output)) return;
  const fs::path file = identity(output);
  if (inputs.files.contains(file) && !inputs.replaceable.contains(file)) {
    fail("{} is named twice, as an input and as an output, so one would overwrite the other",
         path_text(output));
  }
}

std::string read_all(std::istream& stream, const std::string& name, std::size_t max_bytes) {
  std::string bytes;
  std::array<char, 16384> block{};
  if (stream) errno = 0;
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    require_size(name, bytes.size(), max_bytes);
  }
  // libc++ takes a failed read for the end of the file.
  if (!stream.eof() || errno == EISDIR || errno == EIO) fail_to_read(name);
  return bytes;
}

fs::file_status status_of(const fs::path& path) {
  std::error_code unknown;
  return fs::status(path, unknown);
}

}  // namespace

bool is_there(const fs::path& path) { return fs::exists(status_of(path)); }
bool is_plain_file(const fs::path& path) { return fs::is_regular_file(status_of(path)); }
bool is_device(const fs::path& path) {
  return fs::is_other(status_of(path)) || descriptor_named(path).has_value();
}

std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "/dev/stdout") return 1;
  if (path == "/dev/stderr") return 2;
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path name = path;
  for (int links = 0; links < kMostLinks && !error; ++links) {
    const auto number = parse_whole_number(path_text(name.filename()));
    if (number && identity(name.parent_path()) == identity("/dev/fd"))
      return static_cast<int>(*number);
    name = name.parent_path() / fs::read_symlink(name, error);
  }
  return std::nullopt;
}

void protect_inputs() { protected_inputs().is_on = true; }

void note_input(const fs::path& path) {
  ProtectedInputs& inputs = protected_inputs();
  if (!inputs.is_on) return;
  const std::scoped_lock lock(inputs.mutex);
  if (inputs.names.insert(path).second) inputs.files.insert(identity(path));
}

void allow_replacing(const fs::path& path) {
  ProtectedInputs& inputs = protected_inputs();
  const std::scoped_lock lock(inputs.mutex);
  if (inputs.is_on) inputs.replaceable.insert(identity(path));
}

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  note_input(path);
  std::error_code has_no_size;
  if (const std::uintmax_t size = fs::file_size(path, has_no_size); !has_no_size)
    require_size(path_text(path), size, max_bytes);
  std::ifstream file(path, std::ios::binary);
  return read_all(file, path_text(path), max_bytes);
}

SourceText read_source_text(const fs::path& path) {
  return to_source_text(path_text(path), read_file(path, kMaxTextFileBytes));
}

ByteReader open_file(const fs::path& path) {
  note_input(path);
  const auto file = std::make_shared<std::ifstream>(path, std::ios::binary);
  if (file->peek(); file->fail()) fail_to_read(path_text(path));
  return [file](std::span<char> buffer) {
    file->read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
    return static_cast<std::size_t>(file->gcount());
  };
}

std::string read_standard_input(std::size_t max_bytes) {
  return read_all(std::cin, "standard input", max_bytes);
}

std::string to_file_name(std::string_view text) {
  std::string name;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool at_an_end = i == 0 || i + 1 == text.size();
    const std::string_view reserved = at_an_end ? R"(%/\:*?"<>|. )" : R"(%/\:*?"<>|)";
    const bool escaped = byte < ' ' || reserved.find(text[i]) != std::string_view::npos;
    name += escaped ? fmt::format("%{:02X}", byte) : std::string(1, text[i]);
  }
  return name;
}

void make_folder(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error)
    fail(ErrorCode::io_error, "cannot make the folder {}: {}", path_text(path), error.message());
}

void require_distinct(std::span<const fs::path> inputs, std::span<const fs::path> outputs) {
  std::set<fs::path> taken;
  for (const fs::path& path : inputs) {
    if (is_plain_file(path)) taken.insert(identity(path));
  }
  for (const fs::path& path : outputs) {
    if (is_device(path)) continue;
    if (!taken.insert(identity(path)).second)
      fail("{} is named twice, so one file would overwrite the other", path_text(path));
    require_no_input(path);
  }
}

void require_writable(const fs::path& path) {
  if (descriptor_named(path)) return;
  if (path == "-") fail("an output cannot be named -; for standard output, write /dev/stdout");
  if (std::error_code error; !fs::status_known(fs::status(path, error)))
    fail_to_write(path, error.message());
  if (fs::is_directory(path) || !path.has_filename()) {
    fail(ErrorCode::io_error, "cannot write \"{}\": give the name of a file, not of a folder",
         path_text(path));
  }
  if (path.has_parent_path() && !fs::is_directory(path.parent_path())) {
    fail(ErrorCode::io_error, "cannot write {}: there is no folder {}; create it first",
         path_text(path), path_text(path.parent_path()));
  }
}

void write_file(const fs::path& path, std::span<const std::string> pieces) {
  OutputFiles files;
  files.add(path, pieces);
  files.commit();
}

OutputFiles::~OutputFiles() { discard(); }

void OutputFiles::discard() {
  const std::scoped_lock lock(mutex_);
  std::error_code ignored;
  for (const Staged& file : std::exchange(staged_, {})) fs::remove(file.temporary, ignored);
  for (const fs::path& folder : std::exchange(new_folders_, {})) fs::remove(folder, ignored);
  discarded_ = true;
}

void OutputFiles::add(const fs::path& path, std::span<const std::string> pieces) {
  const std::scoped_lock lock(mutex_);
  if (discarded_) return;
  if (const std::optional<int> descriptor = descriptor_named(path)) {
    write_to_descriptor(*descriptor, pieces, path);
    return;
  }
  require_writable(path);
  const fs::file_status status = fs::status(path);
  if (fs::is_other(status)) {
    write_pieces(path, pieces, path);
    return;
  }
  // Replace what a link points to, not the link.
  const fs::path target = fs::exists(status) ? fs::canonical(path) : end_of_links(path);
  if (target != path) require_writable(target);
  const std::string name =
      fmt::format(".isoglyph-{:x}-{}.tmp", std::random_device()(), staged_.size());
  const Staged& staged = staged_.emplace_back(Staged{target.parent_path() / to_path(name), target});
  write_pieces(staged.temporary, pieces, path);
  if (fs::exists(status)) fs::permissions(staged.temporary, status.permissions());
}

void OutputFiles::add_folder(const fs::path& path) {
  const std::scoped_lock lock(mutex_);
  if (discarded_) return;
  for (fs::path one = path; one.has_relative_path() && !is_there(one); one = one.parent_path())
    new_folders_.push_back(one);
  make_folder(path);
}

void OutputFiles::commit() {
  const std::scoped_lock lock(mutex_);
  // Only now has the command read all that it will.
  for (const Staged& file : staged_) require_no_input(file.target);
  for (const Staged& file : staged_) {
    std::error_code error;
    fs::rename(file.temporary, file.target, error);
    if (error) fail_to_write(file.target, error.message());
  }
  staged_.clear();
  new_folders_.clear();
}

}  // namespace isoglyph
