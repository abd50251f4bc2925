#pragma once

#include <cstddef>
#include <string>

// What the program asks of Node.js beyond system calls. See integrations/web/command/imports.js.

extern "C" {

// Each of these functions writes its answer to `out` if the answer fits in `room` bytes. The
// function returns the answer's length, or a negative errno.
int node_platform(const char* unused, char* out, std::size_t room);
int node_variable(const char* name, char* out, std::size_t room);
int node_real_path(const char* path, char* out, std::size_t room);
int node_from_windows(const char* text, char* out, std::size_t room);
int node_to_windows(const char* path, char* out, std::size_t room);
}

namespace isoglyph {

/// Calls one of the functions above. The answer is empty if the function fails.
inline std::string ask_node(decltype(node_variable)& function, const std::string& argument = {}) {
  const int length = function(argument.c_str(), nullptr, 0);
  std::string answer(length > 0 ? static_cast<std::size_t>(length) : 0, '\0');
  function(argument.c_str(), answer.data(), answer.size());
  return answer;
}

}  // namespace isoglyph
