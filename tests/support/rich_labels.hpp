#pragma once

#include "support/fonts.hpp"
#include "support/pictures.hpp"
#include "support/program.hpp"

namespace isoglyph::test {

inline constexpr const char* kNotoEmoji = "NotoColorEmoji.ttf";
/// Noto Color Emoji as COLR version 1, from the project's npm packages.
std::string colr_emoji_path();

/// `keys` are a scene's label without its braces. Unless they say otherwise, the label is at 40
/// pixels, in Noto Sans with Noto's fonts for other scripts, and with no other fallback.
Label rich_label(const std::string& keys);

/// Each line's text, in the order of the text.
std::vector<std::string> lines_of(const Label& label);

/// Writes icon.svg, a square with a hole, and icon.png, which is red on the left and blue on the
/// right.
void write_icons(const Workspace& folder);
/// Every kind of span, icon, emoji and box, straight and bent.
Scene rich_scene(const Workspace& folder);

}  // namespace isoglyph::test
