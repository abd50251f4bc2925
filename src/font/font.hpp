#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/system.hpp"
#include "geometry/outline.hpp"

struct hb_font_t;  // NOLINT(readability-identifier-naming): the name is HarfBuzz's.

namespace isoglyph {

using GlyphIndex = std::uint32_t;

struct AxisSetting {
  std::string axis;  ///< A tag (wght) or a name (Weight).
  double value = 0;
};

struct FontRequest {
  std::string name = "sans-serif";  ///< A resource, a file or an installed font.
  std::optional<int> face;          ///< In a collection.
  std::vector<AxisSetting> axes;
};

/// A font that is not installed, or that cannot draw text. A list of fallbacks does without it.
class UnusableFont : public Error {
 public:
  using Error::Error;
};

bool has_font_extension(const std::filesystem::path& name);
/// Whether `name` could only be the name of a file, and not of a family.
bool looks_like_a_path(const std::string& name);

/// The NAME of "NAME?wght=700". A file or a resource in `folder` may have a ? in its own name.
std::string without_settings(const std::string& text, const Host& host = {},
                             const std::filesystem::path& folder = {});

/// Reads "NAME", "NAME?wght=700&slnt=-10" or "NAME?face=2".
FontRequest parse_font_request(const std::string& text, const Host& host = {});

/// The inverse of `parse_font_request`.
std::string to_text(const FontRequest& request);

struct Axis {
  std::string tag, name;
  double least = 0, standard = 0, most = 0;
  double value = 0;
};

/// In font units.
struct FontMetrics {
  double units_per_em = 1;
  double line_height = 0;
  double ascender = 0;
  double descender = 0;
  double underline_y = 0;
  double underline_thickness = 0;
  double typo_ascender = 0;  ///< These two are the OS/2 table's, if there is one.
  double typo_line_height = 0;
};

/// In font units, unhinted.
struct Glyph {
  Outline outline;
  /// Of the outline with all its points on whole units, as msdf-atlas-gen measures it. They differ
  /// from the true bounds by half a unit at most.
  Bounds<Design> bounds;
  double advance = 0;
};

struct MappedCharacter {
  char32_t code_point = 0;
  GlyphIndex glyph = 0;
};

class FontFile;

/// One face of a font, at one place on its axes. Copies are cheap and share their state, and any
/// number of threads may use a Font at once.
class Font {
 public:
  /// Gets the font from the host, which opens it only if it is not open yet.
  explicit Font(const FontRequest& request, const Host& host = {});
  /// The upper 16 bits of `face` pick a named instance.
  Font(std::shared_ptr<const FontFile> file, int face, std::vector<AxisSetting> settings);

  [[nodiscard]] const FontLocation& location() const;
  [[nodiscard]] const std::string& family() const;
  [[nodiscard]] const std::string& style() const;
  /// The family, the style, and any axes that were set: "Inter Regular wght=700".
  [[nodiscard]] std::string full_name() const;
  [[nodiscard]] FontTraits traits() const;
  /// Whether it has glyphs in COLR, CBDT or sbix.
  [[nodiscard]] bool is_color() const;
  /// False if it has only colour bitmaps. Its glyphs then have advances and empty outlines.
  [[nodiscard]] bool has_outlines() const;
  [[nodiscard]] int face_index() const;
  [[nodiscard]] int face_count() const;
  /// The number of a variable font's named instances.
  [[nodiscard]] int instance_count() const;
  [[nodiscard]] std::uint32_t glyph_count() const;
  [[nodiscard]] const FontMetrics& metrics() const;
  [[nodiscard]] const std::vector<Axis>& axes() const;

  [[nodiscard]] std::optional<GlyphIndex> glyph_for(char32_t code_point) const;
  /// In ascending order.
  [[nodiscard]] std::vector<MappedCharacter> characters() const;
  [[nodiscard]] Glyph load_glyph(GlyphIndex index) const;
  /// In pixels, with every point rounded to 1/64 as FreeType does.
  [[nodiscard]] Glyph load_scaled_glyph(GlyphIndex index, int pixels_per_em) const;
  /// Empty if the font has none.
  [[nodiscard]] std::string glyph_name(GlyphIndex index) const;
  /// An OpenType table, uncompressed; empty if the font has none.
  [[nodiscard]] std::string table(std::uint32_t tag) const;

  /// False for Type 1 and the other formats that HarfBuzz cannot read. They can still be baked.
  [[nodiscard]] bool can_shape() const;
  /// The same instance for HarfBuzz, in font units. It lives as long as this Font.
  [[nodiscard]] hb_font_t* harfbuzz() const;
  /// HarfBuzz reads the layout tables when it first shapes with a font. This has it do so now.
  void prepare_to_shape() const;

  class State;

 private:
  friend class FontCache;
  explicit Font(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

/// Throws UnusableFont if the font has only colour bitmaps, which cannot be baked.
void require_outlines(const Font& font);

/// Opens an installed font, which is never one of the host's resources.
Font open_installed_font(const FontLocation& location, const Host& host);

constexpr std::uint32_t tag_of(std::string_view letters) {
  std::uint32_t tag = 0;
  for (const char letter : letters) tag = (tag << 8U) | static_cast<unsigned char>(letter);
  return tag;
}

inline std::string letters_of(std::uint32_t tag) {
  return {static_cast<char>(tag >> 24U), static_cast<char>(tag >> 16U),
          static_cast<char>(tag >> 8U), static_cast<char>(tag)};
}

}  // namespace isoglyph
