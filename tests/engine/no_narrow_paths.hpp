#pragma once

// On Windows, a path that is made from a narrow string does not take that string for UTF-8. The
// Windows tests put this header before the project's code, which makes each such conversion a
// compile error. Use `to_path` of base/paths.hpp instead.

#include <filesystem>
#include <string>
#include <string_view>

template <>
std::filesystem::path::path(const std::string&, format) = delete;
template <>
std::filesystem::path::path(const std::string_view&, format) = delete;
template <>
std::filesystem::path::path(const char* const&, format) = delete;
