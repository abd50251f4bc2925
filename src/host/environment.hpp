#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>

namespace isoglyph {

enum class Platform : std::uint8_t { windows, macos, other };

#ifdef ISOGLYPH_NODE
// One program runs on every system. See node/paths.cpp.
Platform current_platform();
std::filesystem::path folder_in(const std::filesystem::path& variable);
#else
constexpr Platform current_platform() {
#ifdef _WIN32
  return Platform::windows;
#elif defined(__APPLE__)
  return Platform::macos;
#else
  return Platform::other;
#endif
}

/// The folder that an environment variable names, or an empty path.
inline std::filesystem::path folder_in(const std::filesystem::path& variable) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(variable.c_str());
#else
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing here sets a variable.
  const char* value = std::getenv(variable.c_str());
#endif
  return value != nullptr ? value : std::filesystem::path();
}
#endif

}  // namespace isoglyph
