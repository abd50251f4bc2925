#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "atlas/atlas.hpp"

namespace isoglyph {

inline constexpr int kMaxIncludeDepth = 32;

/// Reads a set such as `"abc", 'd', 0x20AC, [0x400, 0x4FF], @include "more.txt"` and returns its
/// members in ascending order. Sets of glyph indices take numbers only. `name` is for messages.
std::vector<std::uint32_t> parse_glyph_set(std::string name, std::string text, IdKind kind);
std::vector<std::uint32_t> read_glyph_set(const std::filesystem::path& path, IdKind kind);

}  // namespace isoglyph
