#pragma once

#include "isoglyph/label.hpp"

namespace isoglyph {

inline constexpr double kMinSizePixels = 0.01;
inline constexpr double kMaxSizePixels = 65536;
inline constexpr double kMaxWidthEm = 2;
inline constexpr double kMaxSpacingEm = 100;
inline constexpr double kMaxIconEm = 64;
inline constexpr double kMaxTabEm = 10'000;
inline constexpr double kMostShiftEm = 10'000;  ///< How far an animation may move a letter.
inline constexpr double kMostTrapezoidFactor = 20;
inline constexpr std::size_t kMaxStops = 256;  ///< Also the limit on the number of outlines.

/// Fails, naming the key as a style file has it, if a value is outside its limits.
void check_style(const Style& style);
bool is_language_tag(std::string_view text);
void check_animation(const LetterAnimation& animation);
void check_span(const Label::Span& span);
/// A tag is copied into each span that uses it, so a short text can describe gigabytes. This adds a
/// copy of `span` to the label's `total_bytes`, and fails once that is too great.
void count_span_copy(const Label::Span& span, std::size_t& total_bytes);
void check_point(std::string_view key, Curve::Point point);
void check_place(double x, double y, double rotation);
/// Checks the label's style too.
void check_label(const Label& label);

}  // namespace isoglyph
