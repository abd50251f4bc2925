#include "text/font_choice.hpp"

#include <algorithm>
#include <iterator>

#include "text/paragraph.hpp"
#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

constexpr char32_t kTextSelector = 0xFE0E;
constexpr char32_t kEmojiSelector = 0xFE0F;

/// HarfBuzz needs no glyph from the font for these spaces and invisible characters.
bool needs_no_glyph(char32_t c) {
  return c > 0x7F &&
         (is_default_ignorable(c) ||
          (category_of(c) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR && c != 0x1680));
}

/// The two selectors for emoji and text presentation do not count.
bool is_variation_selector(char32_t c) {
  return (c >= 0xFE00 && c < kTextSelector) || (c >= 0xE0100 && c <= 0xE01EF);
}

bool has_variant(const Typeface& typeface, char32_t base, char32_t selector) {
  hb_codepoint_t glyph = 0;
  return hb_font_get_variation_glyph(typeface.font->harfbuzz(), base, selector, &glyph) != 0;
}

// NOLINTNEXTLINE(misc-no-recursion): 3 deep.
bool can_draw_character(const Typeface& typeface, char32_t c) {
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  // HarfBuzz draws a missing non-breaking hyphen with the plain hyphen.
  return typeface.has(c) || (c == 0x2011 && typeface.font && typeface.has(0x2010)) ||
         (typeface.font &&
          hb_unicode_decompose(hb_unicode_funcs_get_default(), c, &first, &second) != 0 &&
          can_draw_character(typeface, first) && (second == 0 || typeface.has(second)));
}

/// Whether a cluster would be wrong if its characters were set one by one, as a baked atlas does.
bool needs_shaping(std::u32string_view cluster) {
  return cluster.size() > 1 || is_joined(script_of(cluster.front()));
}

/// Looks through the format's fonts and families, then the label's, and then the host's families.
const Typeface* first_that_suits(std::u32string_view characters, const Format& format,
                                 const Format& label_format, const Style& style, FontLibrary& fonts,
                                 const auto& suits) {
  const auto in_families = [&](std::span<const FamilyRequest> families) -> const Typeface* {
    if (families.empty()) return nullptr;
    return fonts.find_in_families(
        families, {characters, format.weight, format.is_italic, suits, format.fonts->front()});
  };
  for (const Format* one : {&format, &label_format}) {
    if (const auto found = std::ranges::find_if(*one->fonts, suits); found != one->fonts->end())
      return *found;
    if (const Typeface* found = in_families(one->families)) return found;
    if (format.fonts == label_format.fonts) break;
  }
  return style.system_fallback ? in_families(fonts.fallback_families()) : nullptr;
}

}  // namespace

void read_cluster(std::u16string_view cluster, ClusterNeeds& needs) {
  using enum ClusterNeeds::Presentation;
  needs.characters.clear();
  needs.selector = 0;
  needs.presentation = any;
  while (!cluster.empty()) {
    const auto [c, length] = first_character(cluster);
    cluster.remove_prefix(length);
    const std::size_t before = needs.characters.size();
    if (is_variation_selector(c) && before == 1) needs.selector = c;
    if (c == kTextSelector) needs.presentation = text;
    if (c == kEmojiSelector) needs.presentation = forced_emoji;
    if (needs_no_glyph(c)) continue;
    if (has_emoji_presentation(c)) needs.presentation = before == 0 ? emoji : forced_emoji;
    needs.characters += c;
  }
}

bool can_draw(const Typeface& typeface, std::u32string_view cluster) {
  if (std::ranges::all_of(cluster, [&](char32_t c) { return can_draw_character(typeface, c); }))
    return true;
  hb_codepoint_t whole = cluster.front();
  for (const char32_t mark : cluster.substr(1)) {
    if (hb_unicode_compose(hb_unicode_funcs_get_default(), whole, mark, &whole) == 0) return false;
  }
  return typeface.font && typeface.has(whole);
}

void add_missing(const Typeface& typeface, std::u32string_view cluster,
                 std::vector<char32_t>& missing) {
  if (can_draw(typeface, cluster)) return;
  std::ranges::copy_if(cluster, std::back_inserter(missing),
                       [&](char32_t c) { return !can_draw_character(typeface, c); });
}

const Typeface* choose_font(const ClusterNeeds& needs, const Format& format,
                            const Format& label_format, const Style& style, FontLibrary& fonts) {
  using enum ClusterNeeds::Presentation;
  const Typefaces& own = *format.fonts;
  const std::u32string_view cluster = needs.characters;
  if (cluster.empty()) return own.front();
  const bool wants_color = needs.presentation >= emoji;
  const auto first_listed = [&](const auto& suits) {
    return first_that_suits(cluster, format, label_format, style, fonts, suits);
  };
  const auto fallback_for = [&](std::u32string_view wanted) -> const Typeface* {
    const Typeface* live = first_listed([](const Typeface* one) { return one->font != nullptr; });
    if (!style.system_fallback || live == nullptr) return nullptr;
    const char* language = hb_language_to_string(format.language);
    const bool is_labels = format.language == hb_language_from_string(style.language.c_str(), -1);
    return fonts.find_fallback(wanted, *live, is_labels ? style.language : language, wants_color);
  };

  if (needs.presentation != any) {
    const auto suits = [&](const Typeface* one) {
      return one != nullptr && one->is_color == wants_color && can_draw(*one, cluster);
    };
    if (const Typeface* found = first_listed(suits)) return found;
    if (const Typeface* found = needs.presentation != emoji ? fallback_for(cluster) : nullptr;
        suits(found))
      return found;
  }
  if (needs.selector != 0 || (own.front()->atlas && needs_shaping(cluster))) {
    if (const Typeface* found = first_listed([&](const Typeface* one) {
          return one->font &&
                 (needs.selector == 0 || has_variant(*one, cluster[0], needs.selector)) &&
                 can_draw(*one, cluster);
        }))
      return found;
  }
  for (const std::u32string_view wanted : {cluster, cluster.substr(0, 1)}) {
    const auto can_draw_it = [&](const Typeface* one) { return can_draw(*one, wanted); };
    if (const Typeface* found =
            first_that_suits(wanted, format, label_format, style, fonts, can_draw_it))
      return found;
    if (const Typeface* found = fallback_for(wanted)) return found;
  }
  return own.front();
}

}  // namespace isoglyph
