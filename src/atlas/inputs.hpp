#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "atlas/load.hpp"
#include "base/text.hpp"
#include "shape/drawing.hpp"

// The first step of baking: from what a user asks for to the outlines of an atlas's glyphs.

namespace isoglyph {

struct IconInput {
  char32_t code_point = 0;
  Drawing drawing;
};

/// One font of an atlas, and what to take from it.
struct FontInput {
  FontRequest font;
  /// With neither of these, it is printable ASCII, or only what the texts need if there are texts.
  std::optional<GlyphSelection> selection{};
  bool takes_all_glyphs = false;
  std::vector<IconInput> icons{};
  std::string name{};  ///< For the metadata.
  double scale = 1;
};

struct InputOptions {
  /// Each line is shaped with `style`, and the fonts are then each other's fallbacks.
  std::vector<SourceText> texts;
  Style style;
  bool with_kerning = true;
  bool adds_space = false;  ///< Take the space too, even if it was not chosen.
};

struct AtlasContent {
  /// What became of the input that gave one of the fonts.
  struct Report {
    std::size_t input = 0;
    std::string full_name;
    std::size_t glyphs_wanted = 0;
    std::size_t glyphs_found = 0;        ///< Icons do not count.
    std::vector<std::uint32_t> missing;  ///< Ids. With texts, only those that no other font has.
    std::size_t color_glyphs = 0;        ///< How many were left out for having colours.
  };
  std::vector<AtlasFont> fonts;
  std::vector<Report> reports;  ///< One for each font.
  std::vector<AtlasString> strings;
  std::vector<std::uint32_t> missing_in_texts;  ///< The texts' characters that no font has.
  std::vector<std::string> skipped;             ///< Why each fallback that was left out was.
};

/// `on_warning` hears of the texts' problems as they are met. The result lists them too.
AtlasContent load_content(std::span<const FontInput> inputs, InputOptions options, const Host& host,
                          const OnWarning& on_warning);

/// Fails if the fonts had none of the glyphs that were chosen.
void require_glyphs(const AtlasContent& content);

/// As in "U+0041 'A' to U+005A 'Z', U+20AC '€'".
std::string list_ids(IdKind kind, std::span<const std::uint32_t> ids);
/// As in "Lato Regular lacks 2 characters: ...".
std::string describe_missing(const AtlasContent::Report& report, IdKind kind);
/// Says that the colour glyphs were left out, and how to draw them.
std::string describe_color(const AtlasContent::Report& report);

}  // namespace isoglyph
