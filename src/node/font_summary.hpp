#pragma once

#include <filesystem>

#include "isoglyph/host.hpp"

namespace isoglyph {

/// Returns a small font file that has the faces, names, axes and characters of the font at `path`,
/// but blank glyphs. Where files cannot be mapped, the installed fonts are listed from such
/// summaries. That avoids reading their outlines and pictures, which can come to gigabytes.
Bytes summarize_font(const std::filesystem::path& path);

}  // namespace isoglyph
