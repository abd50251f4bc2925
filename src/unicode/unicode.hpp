#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The Unicode algorithms that layout and placement need. A build links common.cpp and one of two
// backends: with_icu.cpp, or without_icu.cpp, which uses SheenBidi and libunibreak.
// UTF-16 text must be valid, and offsets into it count code units.
// A language is a tag such as "tr" or "zh-Hant", or is empty.

namespace isoglyph {

/// Whether Breaks::lines finds word boundaries in Thai, Lao, Khmer and Myanmar, which are written
/// without spaces. If it is false, a run of the letters of those scripts has no line break inside.
extern const bool kHasDictionaryBreaks;

/// Finds grapheme clusters (UAX 29) and line break opportunities (UAX 14). An object is cheap to
/// construct, and keeps what it loads on first use. It is not thread-safe.
class Breaks {
 public:
  Breaks();
  Breaks(const Breaks&) = delete;
  Breaks(Breaks&& other) noexcept;
  Breaks& operator=(const Breaks&) = delete;
  Breaks& operator=(Breaks&& other) noexcept;
  ~Breaks();

  /// The end of each grapheme cluster. The text must be one line: CR LF may count as two clusters.
  std::vector<std::size_t> clusters(std::u16string_view text);
  /// Each offset at which a line may end, including the end of the text.
  std::vector<std::size_t> lines(std::u16string_view text, const std::string& language);

 private:
  struct State;
  State& state();

  std::unique_ptr<State> state_;
};

/// The embedding level of each code unit (UAX 9), which is odd where the text runs from right to
/// left. `base` is the paragraph's level: 0, 1, or negative to follow the first strong character.
/// A control that rule X9 removes gets the level of the next character. If the whole text runs in
/// the paragraph's direction, deeper levels may be replaced by the paragraph's level.
std::vector<std::uint8_t> bidi_levels(std::u16string_view text, int base);

/// The level that rules P2 and P3 of UAX 9 give to the text's first paragraph: 0 for left to right,
/// 1 for right to left, or -1 if the paragraph has no strong character outside isolates.
int first_strong_level(std::u16string_view text);

/// Takes the levels of runs in logical order, and returns the runs' indices from left to right.
std::vector<std::int32_t> visual_order(const std::vector<std::uint8_t>& levels);

/// The property Default_Ignorable_Code_Point: the character is invisible, as a soft hyphen is.
bool is_default_ignorable(char32_t c);
/// The property White_Space.
bool is_white_space(char32_t c);

/// Whether two UTF-8 texts differ at most in how accents are stored, as file names from macOS do.
/// If either text is ASCII or is invalid, the bytes are compared.
bool is_canonically_equal(const std::string& a, const std::string& b);

/// Converts valid UTF-8 to upper case by the rules of the language: in "tr", "i" becomes "İ".
std::string to_upper(const std::string& text, const std::string& language);

}  // namespace isoglyph
