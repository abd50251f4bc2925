#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/system.hpp"

// The list of installed fonts. It comes from fontconfig if this build has it, and otherwise from
// reading the system's font folders.

namespace isoglyph {

struct InstalledFont {
  FontLocation location;
  std::vector<std::string> families;  ///< The typographic family first. Never empty.
  std::vector<std::string> styles;    ///< The typographic style first. Never empty.
  std::vector<std::string> names;     ///< Full names and the PostScript name.
  FontTraits traits;                  ///< As the font's numbers give them.
  bool has_outlines = true;
  bool can_shape = true;  ///< False for Type 1 and the other formats that HarfBuzz cannot read.
  bool is_color = false;
  std::function<bool(char32_t)> has;
};

/// What follows the family in "Noto Sans:bold:italic".
struct StyleFilter {
  std::optional<double> weight, width_percent;
  std::optional<bool> is_italic;
  std::string style_name;
};

class FontCatalog {
 public:
  FontCatalog() = default;
  FontCatalog(const FontCatalog&) = delete;
  FontCatalog(FontCatalog&&) = delete;
  FontCatalog& operator=(const FontCatalog&) = delete;
  FontCatalog& operator=(FontCatalog&&) = delete;
  virtual ~FontCatalog() = default;

  [[nodiscard]] virtual std::span<const InstalledFont> all() const = 0;
  /// All the fonts, in the order in which the system would try them for this family, which may be
  /// generic. `properties` are as in ":bold:lang=ja".
  [[nodiscard]] virtual std::vector<const InstalledFont*> ranked(
      const std::string& family, const std::string& properties,
      const std::string& language) const = 0;
  /// Empty if a word is not understood.
  [[nodiscard]] virtual std::optional<StyleFilter> parse(const std::string& properties) const = 0;
  /// Whether fonts are known to have been installed or removed since the catalog was loaded.
  [[nodiscard]] virtual bool is_stale() const { return false; }
  /// Tells a user how to see the installed families, or the styles of one.
  [[nodiscard]] virtual std::string advice(const std::string& family) const = 0;
};

std::unique_ptr<FontCatalog> load_font_catalog();

}  // namespace isoglyph
