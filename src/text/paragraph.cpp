#include "text/paragraph.hpp"

#include <algorithm>
#include <array>
#include <iterator>

#include <unicode/uchar.h>
#include <utf8.h>

namespace isoglyph {
namespace {

constexpr char16_t kZeroWidthSpace = 0x200B;
constexpr char16_t kEndOfSimpleScripts = 0x590;  // Latin, Greek, Cyrillic and Armenian.

/// HarfBuzz makes these up if the font lacks them.
bool needs_no_glyph(char32_t c) {
  const auto character = static_cast<UChar32>(c);
  return c > 0x7F && (u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 ||
                      (u_charType(character) == U_SPACE_SEPARATOR && c != 0x1680));
}

/// Whole, or in parts that HarfBuzz can put together.
bool can_draw(const Typeface& typeface, char32_t c) {  // NOLINT(misc-no-recursion): 3 deep at most.
  hb_codepoint_t first = 0;
  hb_codepoint_t second = 0;
  return typeface.has(c) ||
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

class FontChooser {
 public:
  FontChooser(const Label& label, FontLibrary& fonts)
      : label_(&label), fonts_(&fonts), listed_(&fonts.open(label.style.font)) {}

  [[nodiscard]] const Typefaces& listed() const { return *listed_; }

  /// The first font that has the whole cluster, or else the first that has its base.
  [[nodiscard]] const Typeface* choose(std::u32string_view cluster, const Label::Span* span) const {
    const Typefaces& own =
        span != nullptr && !span->font.empty() ? fonts_->open(span->font) : *listed_;
    if (own.front()->atlas != listed_->front()->atlas) {
      fail("a span cannot change to or from a baked atlas; make it a label of its own");
    }
    if (cluster.empty()) return own.front();
    for (const std::u32string_view wanted : {cluster, cluster.substr(0, 1)}) {
      for (const Typefaces* list : {&own, listed_}) {
        const auto found = std::ranges::find_if(
            *list, [&](const Typeface* one) { return can_draw(*one, wanted); });
        if (found != list->end()) return *found;
      }
      if (!label_->style.system_fallback || !own.front()->font) continue;
      if (const Typeface* found =
              fonts_->find_installed(wanted, *own.front(), label_->style.language))
        return found;
    }
    return own.front();
  }

 private:
  const Label* label_;
  FontLibrary* fonts_;
  const Typefaces* listed_;
};

Paragraph decode(const Label& label, std::string_view text) {
  Paragraph paragraph;
  paragraph.units.reserve(text.size());
  for (const char* next = std::to_address(text.begin()); next != std::to_address(text.end());) {
    Paragraph::Unit unit{.byte = static_cast<std::uint32_t>(next - label.text.data())};
    char32_t c = utf8::unchecked::next(next);
    unit.is_tab = c == '\t';
    if (u_iscntrl(static_cast<UChar32>(c)) != 0 && c < 0xA0)
      c = unit.is_tab ? u' ' : kZeroWidthSpace;
    if (c > 0xFFFF) paragraph.text += static_cast<char16_t>(U16_LEAD(c));
    paragraph.text += c > 0xFFFF ? U16_TRAIL(c) : static_cast<char16_t>(c);
    paragraph.units.resize(paragraph.text.size(), unit);
  }
  return paragraph;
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

}  // namespace

const Label::Span* span_at(const Label& label, std::size_t byte) {
  const auto span = std::ranges::upper_bound(label.spans, byte, {}, &Label::Span::end);
  return span != label.spans.end() && span->begin <= byte ? &*span : nullptr;
}

Paragraph itemize(const Label& label, std::string_view text, FontLibrary& fonts, Breaks& breaks,
                  std::vector<char32_t>& missing) {
  Paragraph paragraph = decode(label, text);
  const FontChooser chooser(label, fonts);
  if (const auto& atlas = chooser.listed().front()->atlas) {
    const auto found = atlas->strings.find(text);
    // Spaced letters are better set one by one, where that is all that the text takes.
    const bool is_spaced =
        label.style.spacing != 0 && std::ranges::all_of(paragraph.text, [&](char16_t c) {
          return c < kEndOfSimpleScripts && u_getCombiningClass(c) == 0 &&
                 chooser.listed().front()->has(c);
        });
    if (found != atlas->strings.end() && !is_spaced) paragraph.baked = &found->second;
    paragraph.baked_fonts = &chooser.listed();
  }
  const auto levels = bidi_levels(paragraph.text, static_cast<int>(label.style.direction) - 1);

  std::u32string cluster;
  std::size_t start = 0;
  const Label::Span* last_span = nullptr;
  for (const std::size_t end : breaks.clusters(paragraph.text)) {
    cluster.clear();
    for (std::size_t i = start; i < end;) {
      char32_t c = paragraph.text[i++];
      if (U16_IS_LEAD(c)) c = static_cast<char32_t>(U16_GET_SUPPLEMENTARY(c, paragraph.text[i++]));
      if (!needs_no_glyph(c)) cluster += c;
    }
    const Label::Span* span = span_at(label, paragraph.units[start].byte);
    // An invisible character must not part the letters round it.
    const Typeface* typeface =
        cluster.empty() && start > 0 && span == last_span
            ? paragraph.units[start - 1].typeface
            : chooser.choose(paragraph.baked != nullptr ? U"" : std::u32string_view(cluster), span);
    if (paragraph.baked == nullptr && !can_draw(*typeface, cluster)) {
      std::ranges::copy_if(cluster, std::back_inserter(missing),
                           [&](char32_t c) { return !can_draw(*typeface, c); });
    }
    const hb_script_t script =
        hb_unicode_script(hb_unicode_funcs_get_default(), cluster.empty() ? ' ' : cluster.front());
    for (std::size_t i = start; i < end; ++i) {
      paragraph.units[i].typeface = typeface;
      paragraph.units[i].script = script;
      paragraph.units[i].level = levels[start];
    }
    paragraph.units[start].starts_cluster = true;
    paragraph.units[start].starts_span = span != std::exchange(last_span, span);
    start = end;
  }
  spread_scripts(paragraph.units);
  return paragraph;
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
