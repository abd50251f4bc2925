#pragma once

#include <filesystem>

#include "isoglyph/host.hpp"

namespace isoglyph {

/// A font file with the faces, names, axes and characters of the one at `path`, but with blank
/// glyphs. Where files cannot be mapped, this lists the installed fonts without reading their
/// outlines and pictures, which can come to gigabytes.
Bytes summarize_font(const std::filesystem::path& path);

}  // namespace isoglyph
