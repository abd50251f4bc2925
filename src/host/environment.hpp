#pragma once

#include <cstdlib>
#include <filesystem>

namespace isoglyph {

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

}  // namespace isoglyph
