#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include <hb.h>

#include "isoglyph/label.hpp"
#include "text/font_library.hpp"

namespace isoglyph {

/// How much room a line needs about its baseline, in the label's em.
struct LineExtent {
  double ascender = 0;
  double descender = 0;  ///< Negative below the baseline.
  double above = 0;      ///< `above` and `below` include the leading, and are both positive.
  double below = 0;

  void include(const LineExtent& other) {
    ascender = std::max(ascender, other.ascender);
    descender = std::min(descender, other.descender);
    above = std::max(above, other.above);
    below = std::max(below, other.below);
  }
};

/// All of a style and a span that layout needs. Lengths are in the label's em.
struct Format {
  const Typefaces* fonts = nullptr;           ///< The span's own, or else the label's.
  std::span<const FamilyRequest> families{};  ///< The families in the same list of fonts.
  double scale = 1;                           ///< The glyphs' size.
  double rise = 0;                            ///< How far the baseline is raised.
  double spacing = 0;
  std::optional<double> weight{};
  std::optional<bool> is_italic{};
  hb_language_t language = HB_LANGUAGE_INVALID;
  std::vector<hb_feature_t> features{};
  LineExtent extent{};
  std::optional<Label::Align> align{};

  const Typeface* icon = nullptr;
  double icon_advance = 0;
  Vec2 icon_offset{};

  bool has_ruby = false;
  bool spreads_ruby = false;  ///< Ruby that is narrower than the span is spaced out over it.
  double ruby_padding = 0;    ///< Added to the span's width, under ruby that is wider.
  std::uint32_t first_ruby_glyph = 0;
  std::uint32_t ruby_glyph_count = 0;
};

/// Fails unless each feature has a form such as "smcp", "-liga" or "salt=2".
std::vector<hb_feature_t> parse_features(std::span<const std::string> features);

/// A span is at most this many times as large as its label's text, or as small.
inline constexpr double kMostSpanScale = 32;

/// The span's size, relative to the label's. A superscript's letters are smaller still.
inline double em_of(const Label::Span& span, const Style& style) {
  return std::clamp(span.scale * (span.size ? *span.size / style.size : 1), 1 / kMostSpanScale,
                    kMostSpanScale);
}

/// The size of a span's letters and the height of their baseline, in the span's em.
constexpr double scale_of(Label::Span::Baseline baseline) {
  return baseline == Label::Span::Baseline::normal ? 1 : 0.65;
}
constexpr double rise_of(Label::Span::Baseline baseline) {
  if (baseline == Label::Span::Baseline::normal) return 0;
  return baseline == Label::Span::Baseline::superscript ? 0.36 : -0.16;
}

/// The size of ruby, as a share of its span's.
inline constexpr double kRubyScale = 0.5;
/// An icon's middle is this far above the baseline, which is half way up a CJK character.
inline constexpr double kIconMiddleEm = 0.375;

/// An icon's box in its span's em. `art_width` is as in IconArt.
Vec2 size_of(const Icon& icon, double art_width);

/// Replaces `formats` with the label's own format, and then one for each span.
void list_formats(const Label& label, FontLibrary& fonts, std::vector<Format>& formats);

/// The format of the ruby over a span that has the format `base`.
Format ruby_format(const Format& base, bool is_vertical);

/// Whether text in the two formats can be shaped as one run, if it has the same typeface.
bool shape_alike(const Format& a, const Format& b);

}  // namespace isoglyph
