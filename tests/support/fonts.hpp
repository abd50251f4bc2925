#pragma once

#include <string>

#include "font/font.hpp"

namespace isoglyph::test {

inline constexpr const char* kDejaVu = "DejaVuSans.ttf";
inline constexpr const char* kGaramond = "EBGaramond12-Regular.otf";
inline constexpr const char* kInter = "Inter-roman.var.ttf";
inline constexpr const char* kLato = "Lato-Regular.ttf";
inline constexpr const char* kLatoHairline = "Lato-Hairline.ttf";
inline constexpr const char* kNotoArabic = "NotoSansArabic-Regular.ttf";
inline constexpr const char* kNotoCjk = "NotoSansCJK-Regular.ttc";
inline constexpr const char* kNotoDevanagari = "NotoSansDevanagari-Regular.ttf";
inline constexpr const char* kNotoSans = "NotoSans-Regular.ttf";
inline constexpr const char* kRoboto = "Roboto-Regular.ttf";

/// The path of a font that `scripts/setup test` installs.
std::string font_path(const std::string& file_name);

std::string font_bytes(const std::string& file_name);

/// A host with no files or installed fonts, whose resources are the test fonts, by their file
/// names.
Host host_of_test_fonts(HostOptions options = {});

struct TestFont : Font {
  std::string file_name, settings;

  /// The same font, opened anew by another host.
  [[nodiscard]] TestFont reopened() const;
};

/// `axes` is empty, or as in "?wght=900".
TestFont open_font(const std::string& file_name, const std::string& axes = "");

inline double scale_for(const Font& font, double texels_per_em) {
  return texels_per_em / font.metrics().units_per_em;
}

Outline outline_of(const Font& font, char32_t character);

/// From SVG path data, with y up.
Outline path(std::string_view data, FillRule rule = FillRule::nonzero);

}  // namespace isoglyph::test
