#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/formats.hpp"

namespace isoglyph {

/// A grapheme cluster, as the choice of its font sees it.
struct ClusterNeeds {
  /// `emoji` is what a character has by default. `forced_emoji` is asked for by U+FE0F, or by a
  /// sequence that only an emoji font draws as one picture.
  enum class Presentation : std::uint8_t { any, text, emoji, forced_emoji };

  std::u32string characters;  ///< Those that need a glyph.
  char32_t selector = 0;      ///< Picks another form of the first character.
  Presentation presentation = Presentation::any;
};

/// The result replaces `needs`, whose memory it reuses.
void read_cluster(std::u16string_view cluster, ClusterNeeds& needs);

/// Whether the typeface has the cluster, whole or in parts that HarfBuzz can put together.
bool can_draw(const Typeface& typeface, std::u32string_view cluster);

/// Adds the characters of the cluster that the typeface cannot draw.
void add_missing(const Typeface& typeface, std::u32string_view cluster,
                 std::vector<char32_t>& missing);

/// Looks through the format's fonts, then the label's, and then the fallbacks that the style
/// allows. It takes the first font that has the form that the cluster asks for; or else the first
/// that has the whole cluster; or else the first that has the cluster's base.
const Typeface* choose_font(const ClusterNeeds& needs, const Format& format,
                            const Format& label_format, const Style& style, FontLibrary& fonts);

}  // namespace isoglyph
