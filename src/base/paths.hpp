#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// All our text is UTF-8. On Windows, std::filesystem takes a narrow string for text in another
// encoding, so strings become paths only through `to_path`.

namespace isoglyph {

inline std::string to_utf8(const std::u8string& text) { return {text.begin(), text.end()}; }

#ifdef ISOGLYPH_NODE
// WebAssembly's paths are POSIX paths, also when Node.js runs on Windows. See node/paths.cpp.
std::filesystem::path to_path(std::string_view utf8);
std::string path_text(const std::filesystem::path& path);
#else
inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

inline std::string path_text(const std::filesystem::path& path) { return to_utf8(path.u8string()); }
#endif

/// With forward slashes on every system, and no "." or ".." that can be left out.
inline std::string portable_text(const std::filesystem::path& path) {
  return to_utf8(path.lexically_normal().generic_u8string());
}

}  // namespace isoglyph
