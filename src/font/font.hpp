#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "font/locate.hpp"
#include "geometry/outline.hpp"

// NOLINTBEGIN(readability-identifier-naming): the names are FreeType's.
struct FT_FaceRec_;
struct FT_LibraryRec_;
// NOLINTEND(readability-identifier-naming)

namespace isoglyph {

using GlyphIndex = std::uint32_t;

struct AxisSetting {
  std::string axis;  ///< A tag (wght) or a name (Weight).
  double value = 0;
};

struct FontRequest {
  std::string name = "sans-serif";  ///< See `locate_font`.
  std::optional<int> face;          ///< In a collection.
  std::vector<AxisSetting> axes;
};

/// The NAME of "NAME?wght=700". The name of a file that is in `folder` may have a ? of its own.
std::string without_settings(const std::string& text, const std::filesystem::path& folder = {});

/// Reads "NAME", "NAME?wght=700&slnt=-10" or "NAME?face=2".
FontRequest parse_font_request(const std::string& text);

/// The text that would be read as this.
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

/// One face of a font file, at one place on its axes. For one thread at a time.
class Font {
 public:
  explicit Font(const FontRequest& request);

  /// The same font again, for another thread. Any thread may call this.
  [[nodiscard]] Font reopened() const { return {location_, settings_}; }

  [[nodiscard]] const FontLocation& location() const { return location_; }
  [[nodiscard]] std::string family() const;
  [[nodiscard]] std::string style() const;
  /// The family, the style, and any axes that were set: "Inter Regular wght=700".
  [[nodiscard]] std::string full_name() const;
  [[nodiscard]] int face_index() const;
  [[nodiscard]] int face_count() const;
  [[nodiscard]] std::uint32_t glyph_count() const;
  [[nodiscard]] FontMetrics metrics() const;
  [[nodiscard]] std::vector<Axis> axes() const;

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

 private:
  Font(FontLocation location, std::vector<AxisSetting> settings);
  void apply_settings();
  void load_slot(GlyphIndex index, std::int32_t flags) const;

  struct Close {
    void operator()(FT_LibraryRec_* library) const;
    void operator()(FT_FaceRec_* face) const;
  };
  FontLocation location_;
  std::vector<AxisSetting> settings_;
  std::unique_ptr<FT_LibraryRec_, Close> library_;
  std::unique_ptr<FT_FaceRec_, Close> face_;
};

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
