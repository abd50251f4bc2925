#pragma once

#include <span>
#include <string>
#include <vector>

#include "text/font_library.hpp"
#include "unicode/unicode.hpp"

namespace isoglyph {

struct Word {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The words that a caret jumps over, as byte ranges. A word is a run of letters and digits, which
/// may have an apostrophe inside. In Chinese and Japanese, each run of one script is a word. Each
/// symbol is a word too. `cluster_starts` must end with the size of `text`.
std::vector<Word> find_words(const std::string& text, std::span<const std::uint32_t> cluster_starts,
                             const std::string& language, Breaks& breaks, FontLibrary& fonts);

}  // namespace isoglyph
