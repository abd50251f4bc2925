#include "host/mapped_file.hpp"

#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

#include "host/files.hpp"

namespace isoglyph {
namespace {

/// OpenType's offsets have 32 bits.
constexpr std::size_t kMaxMappedBytes = 0xFFFFFFFF;

/// Null if the file cannot be mapped.
std::shared_ptr<const void> map_whole(const std::filesystem::path& path, std::size_t size) {
#ifdef _WIN32
  HANDLE file = CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE,
                            nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return nullptr;
  HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
  CloseHandle(file);
  if (mapping == nullptr) return nullptr;
  const void* start = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  CloseHandle(mapping);
  if (start == nullptr) return nullptr;
  return {start, [](const void* view) { UnmapViewOfFile(view); }};
#else
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (start == MAP_FAILED) return nullptr;
  return {start, [size](void* view) { munmap(view, size); }};
#endif
}

}  // namespace

Bytes map_file(const std::filesystem::path& path) {
  note_input(path);
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && size <= kMaxMappedBytes) {
    if (const auto mapped = map_whole(path, static_cast<std::size_t>(size)))
      return {mapped.get(), static_cast<std::size_t>(size), mapped};
  }
  // An empty file cannot be mapped. For any other file, reading gives the cause of the failure.
  return Bytes(read_file(path, kMaxMappedBytes));
}

}  // namespace isoglyph
