#pragma once

#include <filesystem>
#include <string>

namespace isoglyph {

struct FontLocation {
  std::filesystem::path path;
  int face = 0;  ///< As FreeType counts: the upper 16 bits pick a named instance.
};

/// `name` is a file, or else an installed font: a family ("Noto Sans"), a full name ("Noto Sans
/// Bold"), a fontconfig pattern ("Noto Sans:bold"), or sans-serif, serif or monospace.
/// A font that is not installed is an error, never replaced by another.
FontLocation locate_font(const std::string& name);

}  // namespace isoglyph
