#include "text/paragraph.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <utf8.h>

#include "unicode/common.hpp"
#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

constexpr char16_t kZeroWidthSpace = 0x200B;
constexpr char16_t kEndOfSimpleScripts = 0x590;  // Latin, Greek, Cyrillic and Armenian.

/// HarfBuzz makes these up if the font lacks them.
bool needs_no_glyph(char32_t c) {
  return c > 0x7F &&
         (is_default_ignorable(c) ||
          (category_of(c) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR && c != 0x1680));
}

/// One that picks another form of a character. U+FE0E and U+FE0F, which are for emoji, do not
/// count.
bool is_variation_selector(char32_t c) {
  return (c >= 0xFE00 && c <= 0xFE0D) || (c >= 0xE0100 && c <= 0xE01EF);
}

bool has_variant(const Typeface& typeface, char32_t base, char32_t selector) {
  hb_codepoint_t glyph = 0;
  return typeface.font &&
         hb_font_get_variation_glyph(typeface.font->harfbuzz(), base, selector, &glyph) != 0;
}

/// Whole, or in parts that HarfBuzz can put together.
bool can_draw(const Typeface& typeface, char32_t c) {  // NOLINT(misc-no-recursion): 3 deep at most.
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  // HarfBuzz draws a missing non-breaking hyphen with the plain hyphen.
  return typeface.has(c) || (c == 0x2011 && typeface.font && typeface.has(0x2010)) ||
         (typeface.font &&
          hb_unicode_decompose(hb_unicode_funcs_get_default(), c, &first, &second) != 0 &&
          can_draw(typeface, first) && (second == 0 || typeface.has(second)));
}

/// The marks of a cluster are tried as one character with their base too.
bool can_draw(const Typeface& typeface, std::u32string_view cluster) {
  if (std::ranges::all_of(cluster, [&](char32_t c) { return can_draw(typeface, c); })) return true;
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
                       [&](char32_t c) { return !can_draw(typeface, c); });
}

hb_script_t script_of(char32_t c) {
  if (c >= 0x80) return hb_unicode_script(hb_unicode_funcs_get_default(), c);
  return (c | 0x20U) >= 'a' && (c | 0x20U) <= 'z' ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
}

bool is_mark(char32_t c) {
  if (c < unicode::kFirstCombining) return false;
  const hb_unicode_general_category_t category = category_of(c);
  return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

/// Whether a cluster would be wrong if its characters were set one by one, as a baked atlas does.
bool needs_shaping(std::u32string_view cluster) {
  return cluster.size() > 1 || is_joined(script_of(cluster.front()));
}

class FontChooser {
 public:
  FontChooser(const Label& label, FontLibrary& fonts)
      : label_(&label), fonts_(&fonts), listed_(&fonts.open(label.style.font)) {}

  [[nodiscard]] const Typefaces& listed() const { return *listed_; }

  /// The first font that has the form that `selector` picks, if it is not 0; or else the first that
  /// has the whole cluster; or else the first that has the cluster's base.
  [[nodiscard]] const Typeface* choose(std::u32string_view cluster, char32_t selector,
                                       const Label::Span* span) const {
    const Typefaces& own =
        span != nullptr && !span->font.empty() ? fonts_->open(span->font) : *listed_;
    if (own.front()->atlas && own.front()->atlas != listed_->front()->atlas)
      fail("a span cannot change to a baked atlas; make it a label of its own");
    if (cluster.empty()) return own.front();
    const auto first_listed = [&](const auto& suits) -> const Typeface* {
      for (const Typefaces* list : {&own, listed_}) {
        if (const auto found = std::ranges::find_if(*list, suits); found != list->end())
          return *found;
      }
      return nullptr;
    };
    if (selector != 0 || (own.front()->atlas && needs_shaping(cluster))) {
      if (const Typeface* found = first_listed([&](const Typeface* one) {
            return one->font && (selector == 0 || has_variant(*one, cluster[0], selector)) &&
                   can_draw(*one, cluster);
          }))
        return found;
    }
    for (const std::u32string_view wanted : {cluster, cluster.substr(0, 1)}) {
      if (const Typeface* found =
              first_listed([&](const Typeface* one) { return can_draw(*one, wanted); }))
        return found;
      const Typeface* live = first_listed([](const Typeface* one) { return one->font != nullptr; });
      if (!label_->style.system_fallback || live == nullptr) continue;
      if (const Typeface* found = fonts_->find_fallback(wanted, *live, label_->style.language))
        return found;
    }
    return own.front();
  }

 private:
  const Label* label_;
  FontLibrary* fonts_;
  const Typefaces* listed_;
};

void decode(const Label& label, std::string_view text, Paragraph& paragraph) {
  paragraph = {std::move(paragraph.text), std::move(paragraph.units)};
  // No character has more units than bytes.
  paragraph.text.resize(text.size());
  paragraph.units.resize(text.size());
  std::size_t size = 0;
  int marks = 0;
  for (const char* next = std::to_address(text.begin()); next != std::to_address(text.end());) {
    const auto byte = static_cast<std::uint32_t>(next - label.text.data());
    char32_t c = utf8::unchecked::next(next);
    if (is_mark(c)) {
      if (++marks > kMostMarks) {
        paragraph.has_lost_marks = true;
        continue;
      }
    } else if (marks > 0 && !is_default_ignorable(c)) {
      marks = 0;
    }
    const bool is_tab = c == '\t';
    if (c < ' ' || (c >= 0x7F && c < 0xA0)) c = is_tab ? u' ' : kZeroWidthSpace;
    const auto add = [&](char32_t half) {
      paragraph.text[size] = static_cast<char16_t>(half);
      paragraph.units[size++] = {.byte = byte, .is_tab = is_tab};
    };
    if (c > 0xFFFF) add(0xD7C0U + (c >> 10U));
    add(c > 0xFFFF ? 0xDC00U + (c & 0x3FFU) : c);
  }
  paragraph.text.resize(size);
  paragraph.units.resize(size);
}

/// Sets `cluster` to the characters of `text` that need a glyph. Returns the variation selector
/// that follows the first of them, or 0.
char32_t read_cluster(std::u16string_view text, std::u32string& cluster) {
  cluster.clear();
  char32_t selector = 0;
  while (!text.empty()) {
    const auto [c, length] = first_character(text);
    text.remove_prefix(length);
    if (is_variation_selector(c) && cluster.size() == 1) selector = c;
    if (!needs_no_glyph(c)) cluster += c;
  }
  return selector;
}

/// Spaces, digits and punctuation go with the script before them, or at the start the one after.
void spread_scripts(std::vector<Paragraph::Unit>& units) {
  const auto is_own = [](const Paragraph::Unit& unit) {
    return unit.script != HB_SCRIPT_COMMON && unit.script != HB_SCRIPT_INHERITED &&
           unit.script != HB_SCRIPT_UNKNOWN;
  };
  const auto first = std::ranges::find_if(units, is_own);
  hb_script_t script = first == units.end() ? HB_SCRIPT_COMMON : first->script;
  for (Paragraph::Unit& unit : units) {
    if (is_own(unit)) script = unit.script;
    unit.script = script;
  }
}

/// An atlas draws every kind of space with its U+0020, which not all of its fonts may have.
bool lacks_space(const Paragraph& paragraph, std::size_t unit, const Typeface& typeface) {
  return paragraph.baked == nullptr && !typeface.font && !typeface.has(' ') &&
         is_white_space(paragraph.text[unit]);
}

/// Looks for the text among the strings that were shaped when the first font's atlas was baked.
void find_baked_string(const Label& label, std::string_view text, const Typefaces& listed,
                       Paragraph& paragraph) {
  const StoredAtlas& atlas = *listed.front()->atlas;
  const auto found = atlas.strings.find(text);
  // Spaced letters are better set one by one, where that is all that the text takes.
  const bool is_spaced =
      label.style.spacing != 0 && std::ranges::all_of(paragraph.text, [&](char16_t c) {
        return c < kEndOfSimpleScripts && combining_class_of(c) == 0 && listed.front()->has(c);
      });
  if (found != atlas.strings.end() && !is_spaced) paragraph.baked = &found->second;
  paragraph.baked_fonts = &listed;
}

}  // namespace

const Label::Span* span_at(const Label& label, std::size_t byte) {
  const auto span = std::ranges::upper_bound(label.spans, byte, {}, &Label::Span::end);
  return span != label.spans.end() && span->begin <= byte ? &*span : nullptr;
}

std::vector<std::vector<std::uint8_t>> levels_of_lines(const Label& label,
                                                       std::span<const std::string_view> lines) {
  const char* start = lines.front().data();
  Paragraph whole;
  decode(label, {start, lines.back().data() + lines.back().size()}, whole);
  int base = static_cast<int>(label.style.direction) - 1;
  if (base < 0 && lines.size() > 1) base = std::max(first_strong_level(whole.text), 0);
  const std::vector<std::uint8_t> levels = bidi_levels(whole.text, base);
  const auto unit_at = [&](const char* byte) {
    const auto offset = static_cast<std::uint32_t>(byte - label.text.data());
    return std::ranges::lower_bound(whole.units, offset, {}, &Paragraph::Unit::byte) -
           whole.units.begin();
  };
  std::vector<std::vector<std::uint8_t>> all;
  for (const std::string_view line : lines) {
    const std::ptrdiff_t begin = unit_at(line.data());
    std::vector<std::uint8_t>& own = all.emplace_back(
        levels.begin() + begin, levels.begin() + unit_at(line.data() + line.size()));
    // Spaces at the end of a line take the paragraph's direction.
    for (std::size_t i = own.size();
         base >= 0 && i > 0 && is_white_space(whole.text[static_cast<std::size_t>(begin) + i - 1]);)
      own[--i] = static_cast<std::uint8_t>(base);
  }
  return all;
}

void itemize(const Label& label, std::string_view text, std::span<const std::uint8_t> levels,
             FontLibrary& fonts, Breaks& breaks, std::vector<char32_t>& missing,
             Paragraph& paragraph) {
  decode(label, text, paragraph);
  const FontChooser chooser(label, fonts);
  const Typeface& first = *chooser.listed().front();
  if (first.atlas) find_baked_string(label, text, chooser.listed(), paragraph);
  // In most short labels each unit is a cluster, and all run from left to right. Then these lists
  // stay empty, and take no memory.
  const bool is_simple = unicode::is_all_below(paragraph.text, unicode::kFirstCombining);
  std::vector<std::uint8_t> own_levels;
  if (levels.empty() && (!is_simple || label.style.direction == Style::Direction::rtl))
    levels = own_levels = bidi_levels(paragraph.text, static_cast<int>(label.style.direction) - 1);
  const std::vector<std::size_t> ends =
      is_simple ? std::vector<std::size_t>() : breaks.clusters(paragraph.text);

  const auto level_at = [&](std::size_t unit) {
    return levels.empty() ? std::uint8_t{0} : levels[unit];
  };

  std::u32string cluster;
  const Label::Span* last_span = nullptr;
  for (std::size_t number = 0, start = 0; start < paragraph.text.size(); ++number) {
    const std::size_t end = is_simple ? start + 1 : ends[number];
    const Label::Span* span = span_at(label, paragraph.units[start].byte);
    const auto take = [&](const Typeface* typeface, char32_t base) {
      const hb_script_t script = script_of(base);
      for (std::size_t i = start; i < end; ++i) {
        paragraph.units[i].typeface = typeface;
        paragraph.units[i].script = script;
        paragraph.units[i].level = level_at(start);
      }
      paragraph.units[start].starts_cluster = true;
      paragraph.units[start].starts_span = span != std::exchange(last_span, span);
      start = end;
    };
    if (const char16_t c = paragraph.text[start];
        end == start + 1 && c < 0x7F && span == nullptr && first.has(c)) {
      take(&first, c);
      continue;
    }
    const char32_t selector =
        read_cluster(std::u16string_view(paragraph.text).substr(start, end - start), cluster);
    // An invisible character must not part the letters round it.
    const Typeface* typeface =
        cluster.empty() && start > 0 && span == last_span
            ? paragraph.units[start - 1].typeface
            : chooser.choose(paragraph.baked != nullptr ? U"" : std::u32string_view(cluster),
                             selector, span);
    if (cluster.empty() && lacks_space(paragraph, start, *typeface))
      typeface = chooser.choose(U" ", 0, span);
    if (paragraph.baked == nullptr) add_missing(*typeface, cluster, missing);
    take(typeface, cluster.empty() ? ' ' : cluster.front());
  }
  spread_scripts(paragraph.units);
}

bool is_joined(hb_script_t script) {
  // The cursive scripts, and then those whose letters hang from one line.
  constexpr std::array kJoined = {
      HB_SCRIPT_ARABIC,          HB_SCRIPT_SYRIAC,          HB_SCRIPT_NKO,
      HB_SCRIPT_MANDAIC,         HB_SCRIPT_MONGOLIAN,       HB_SCRIPT_PHAGS_PA,
      HB_SCRIPT_ADLAM,           HB_SCRIPT_HANIFI_ROHINGYA, HB_SCRIPT_MANICHAEAN,
      HB_SCRIPT_PSALTER_PAHLAVI, HB_SCRIPT_SOGDIAN,         HB_SCRIPT_OGHAM,
      HB_SCRIPT_DEVANAGARI,      HB_SCRIPT_BENGALI,         HB_SCRIPT_GURMUKHI,
      HB_SCRIPT_SYLOTI_NAGRI,    HB_SCRIPT_TIRHUTA,         HB_SCRIPT_MODI};
  return std::ranges::find(kJoined, script) != kJoined.end();
}

}  // namespace isoglyph
