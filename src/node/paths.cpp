// On Windows, a path inside the program has the drive or the share as its first folder, as in
// "/C:/Fonts/a.ttf". integrations/web/command/windows-paths.js converts between the two forms.

#include "base/paths.hpp"

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "host/environment.hpp"
#include "node/imports.hpp"

namespace isoglyph {

Platform current_platform() {
  static const std::string kName = ask_node(node_platform);
  if (kName == "win32") return Platform::windows;
  return kName == "darwin" ? Platform::macos : Platform::other;
}

std::filesystem::path to_path(std::string_view utf8) {
  if (current_platform() != Platform::windows) return utf8;
  return ask_node(node_from_windows, std::string(utf8));
}

std::string path_text(const std::filesystem::path& path) {
  if (current_platform() != Platform::windows) return path.native();
  return ask_node(node_to_windows, path.native());
}

std::filesystem::path folder_in(const std::filesystem::path& variable) {
  return to_path(ask_node(node_variable, variable.native()));
}

}  // namespace isoglyph

/// Replaces the C library's function, which only follows links. The operating system's function
/// also knows that "A.TTF" and "a.ttf" may be one file, which keeps an output from overwriting an
/// input.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" char* realpath(const char* path, char* resolved) {
  std::string answer(PATH_MAX, '\0');
  const int length = node_real_path(path, answer.data(), answer.size() - 1);
  if (length < 0 || length >= PATH_MAX) {
    errno = length < 0 ? -length : ENAMETOOLONG;
    return nullptr;
  }
  if (resolved == nullptr) return strdup(answer.c_str());
  std::memcpy(resolved, answer.c_str(), static_cast<std::size_t>(length) + 1);
  return resolved;
}
