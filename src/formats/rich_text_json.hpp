#pragma once

#include "formats/json_reader.hpp"
#include "isoglyph/label.hpp"

// The keys of a scene that docs/rich-text.md describes.

namespace isoglyph {

Label::Align read_align(const JsonValue& value);
inline constexpr std::array<std::string_view, 6> kAlignNames = {"left",  "center", "right",
                                                                "start", "end",    "justify"};

/// One text, or a list of texts and spans. Read the label's style and its tags first.
void read_text(const JsonValue& value, Label& label);

/// Adds an object's members to `tags`, in place of those of the same names.
void read_tags(const JsonValue& value, std::shared_ptr<const Label::Tags>& tags);
/// The same for styles, which have been read as styles already. Only the keys that a span takes
/// count.
void read_styles_as_tags(const JsonValue& value, std::shared_ptr<const Label::Tags>& tags);

/// An object changes only the keys that it has, and null takes the box away.
void read_box(const JsonValue& value, std::optional<TextBox>& given);
std::vector<TabStop> read_tabs(const JsonValue& value);

}  // namespace isoglyph
