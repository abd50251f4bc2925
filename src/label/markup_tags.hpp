#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/label.hpp"

// What each tag of markup means.

namespace isoglyph {

/// What stands between the brackets of `[name=value key=value]`.
struct MarkupTag {
  struct Option {
    std::string_view name;
    std::string_view value;
    bool is_read = false;  ///< Applying the tag sets it.
  };

  std::string_view name;
  std::string_view value;
  std::vector<Option> options;
};

/// Why a tag is wrong, or nothing if it is right.
using TagMistake = std::optional<std::string>;

/// Applies a tag to `span`, which starts as the span of the text around the tag.
TagMistake apply_tag(MarkupTag& tag, const Label& label, Label::Span& span);

/// Gives `span` the icon that `[img]name[/img]` stands for.
TagMistake apply_image_tag(MarkupTag& tag, std::string_view name, const Label& label,
                           Label::Span& span);

/// The character that a tag such as `[lb]` or `[char=20AC]` stands for, or 0.
char32_t character_of(const MarkupTag& tag);

}  // namespace isoglyph
