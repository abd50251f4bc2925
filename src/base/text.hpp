#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/error.hpp"

namespace isoglyph {

inline constexpr std::size_t kMaxTextFileBytes = std::size_t{64} << 20U;
inline constexpr std::uint32_t kLastCodePoint = 0x10FFFF;

/// Text that a user wrote: valid UTF-8 with no byte order mark.
struct SourceText {
  std::string name;  ///< The file or the flag that it came from.
  std::string text;
};

/// Drops a byte order mark, and refuses anything but UTF-8.
SourceText to_source_text(std::string name, std::string bytes);

/// Throws an Error that starts "name:line:column: ". Columns count characters.
[[noreturn]] void fail_at(const SourceText& source, std::size_t offset, std::string_view message,
                          ErrorCode code = ErrorCode::bad_document);

/// The whole of `text` as a finite number.
std::optional<double> parse_real(std::string_view text);

/// Wherever a length has a unit, an inch is this many pixels, as in CSS and SVG.
inline constexpr double kPixelsPerInch = 96;

/// A number of pixels, or a number with one of the units px, pt, mm, cm and in, such as "9pt".
std::optional<double> parse_length_pixels(std::string_view text);

/// The whole of `text` as a number such as 65 or 0x41.
std::optional<std::uint32_t> parse_whole_number(std::string_view text);

/// A separator at the very end starts no further part.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trimmed(std::string_view text);

std::string to_utf8(std::u32string_view text);
inline std::string to_utf8(char32_t character) { return to_utf8({&character, 1}); }

/// Replaces the characters that would upset a terminal or XML by spaces. Text past
/// `most_characters` becomes "…". Bytes that are not UTF-8 become U+FFFD.
std::string on_one_line(std::string_view text, std::size_t most_characters = std::string::npos);

/// Changes ASCII letters only.
std::string to_lower(std::string_view text);

/// The candidate that is fewest edits away, or nothing if none is close.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

/// "; did you mean \"x\"?", or else "; the choices are ...".
std::string suggest(std::string_view word, std::span<const std::string_view> choices);

/// "U+0041 'A'", without the quoted part if the character would not show.
std::string describe_character(char32_t code_point);

}  // namespace isoglyph
