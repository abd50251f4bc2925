#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/formats.hpp"

namespace isoglyph {

/// What the choice of a font needs to know about a grapheme cluster.
struct ClusterNeeds {
  /// `emoji` means that the character is an emoji by default. `forced_emoji` is asked for by
  /// U+FE0F, or by a sequence that only an emoji font draws as one picture.
  enum class Presentation : std::uint8_t { any, text, emoji, forced_emoji };

  std::u32string characters;  ///< The characters that need a glyph.
  char32_t selector = 0;      ///< A variation selector for the first character, or 0.
  Presentation presentation = Presentation::any;
};

/// The result replaces `needs`, whose memory it reuses.
void read_cluster(std::u16string_view cluster, ClusterNeeds& needs);

/// Whether the typeface has the cluster, whole or in parts that HarfBuzz can put together.
bool can_draw(const Typeface& typeface, std::u32string_view cluster);

/// Adds the characters of the cluster that the typeface cannot draw.
void add_missing(const Typeface& typeface, std::u32string_view cluster,
                 std::vector<char32_t>& missing);

/// Searches the format's fonts, then the label's, and then the fallbacks that the style allows. The
/// best font has the presentation or the variant that the cluster asks for. The next best has the
/// whole cluster, and the last resort has only the cluster's base character.
const Typeface* choose_font(const ClusterNeeds& needs, const Format& format,
                            const Format& label_format, const Style& style, FontLibrary& fonts);

}  // namespace isoglyph
