#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace isoglyph {

struct FontLocation {
  std::filesystem::path path;
  int face = 0;  ///< As FreeType counts: the upper 16 bits pick a named instance.
};

/// A font that is not installed or has no outlines, which a list of fallbacks can do without.
class UnusableFont : public Error {
 public:
  using Error::Error;
};

/// Whether `name` could only be that of a file.
bool looks_like_a_path(const std::string& name);

/// `name` is a file, or else an installed font: a family ("Noto Sans"), a full name ("Noto Sans
/// Bold"), a fontconfig pattern ("Noto Sans:bold"), or sans-serif, serif or monospace.
/// A font that is not installed is an error, never replaced by another.
FontLocation locate_font(const std::string& name);

/// Names that `locate_font` takes, in order: each family, and each with its other styles.
std::vector<std::string> list_installed_fonts();

struct InstalledFont {
  FontLocation location;
  std::function<bool(char32_t)> has;
};

/// The installed fonts with plain outlines, those first that go best with this one and language.
std::vector<InstalledFont> list_fallbacks(const std::string& family, const std::string& style,
                                          const std::string& language);

}  // namespace isoglyph
