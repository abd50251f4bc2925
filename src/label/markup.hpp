#pragma once

#include <string>
#include <vector>

#include "isoglyph/label.hpp"

// BBCode. docs/rich-text.md lists the tags.

namespace isoglyph {

/// A tag that is nested deeper, or that is longer, shows as text.
inline constexpr std::size_t kMaxTagDepth = 64;
inline constexpr std::size_t kMaxTagBytes = 1024;
/// Markup that gives more spans than this is refused.
inline constexpr std::size_t kMaxMarkupSpans = 100'000;

struct ParsedMarkup {
  std::string text;
  std::vector<Label::Span> spans;
  std::vector<std::string> warnings;  ///< One for each of the first few tags that are wrong.
};

/// Reads only the label's text, tags and alignment, and its style's size and outlines. Opens no
/// file. The spans name only fonts and files that the label's tags name.
ParsedMarkup parse_markup(const Label& label);

/// The same label, with its markup turned into spans.
Label without_markup(Label label);

}  // namespace isoglyph
