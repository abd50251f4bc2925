#include "text/paragraph.hpp"

#include <algorithm>
#include <array>

#include <utf8.h>

#include "text/font_choice.hpp"
#include "unicode/common.hpp"
#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

constexpr char16_t kZeroWidthSpace = 0x200B;
constexpr char16_t kObjectReplacement = 0xFFFC;
constexpr char16_t kEndOfSimpleScripts = 0x590;  // Latin, Greek, Cyrillic and Armenian.

/// Whether the unit is known to be a cluster by itself, and never to run from right to left.
bool is_simple_unit(char16_t c) {
  const auto is_in = [&](char16_t first, char16_t last) { return c >= first && c <= last; };
  return c < unicode::kFirstCombining || is_in(0x370, 0x482) ||  // Greek and Cyrillic.
         is_in(0x2010, 0x2027) ||                                // Dashes and quotation marks.
         is_in(0x3000, 0x3029) || is_in(0x3041, 0x3096) || is_in(0x30A0, 0x30FF) ||
         is_in(0x4E00, 0x9FFF) || is_in(0xFF01, 0xFF60) || c == kObjectReplacement;
}

/// The basic Hebrew and Arabic letters. Each is a cluster by itself, unless a mark follows it.
bool is_right_to_left_letter(char16_t c) {
  return (c >= 0x5D0 && c <= 0x5EA) || (c >= 0x621 && c <= 0x64A);
}

/// `marks` counts the marks since the last letter.
bool is_excess_mark(char32_t c, int& marks) {
  if (c >= unicode::kFirstCombining && is_mark(c)) return ++marks > kMostMarks;
  if (marks > 0 && !is_default_ignorable(c)) marks = 0;
  return false;
}

/// Returns false if some marks were left out. `first_byte` is where `text` starts among the bytes
/// that the spans count. Each unit takes the format of its span, or else `format`.
bool decode(std::string_view text, std::size_t first_byte, std::span<const Label::Span> spans,
            std::uint32_t format, Paragraph& paragraph) {
  paragraph = {std::move(paragraph.text), std::move(paragraph.units),
               static_cast<std::uint32_t>(first_byte + text.size())};
  // No character has more units than bytes.
  paragraph.text.resize(text.size());
  paragraph.units.resize(text.size());
  auto span = std::ranges::upper_bound(spans, first_byte, {}, &Label::Span::end);
  std::size_t size = 0;
  int marks = 0;
  bool is_whole = true;
  const char* start = std::to_address(text.begin());
  for (const char* next = start; next != std::to_address(text.end());) {
    const auto byte =
        static_cast<std::uint32_t>(first_byte + static_cast<std::size_t>(next - start));
    char32_t c = utf8::unchecked::next(next);
    while (span != spans.end() && span->end <= byte) ++span;
    const bool is_in_span = span != spans.end() && span->begin <= byte;
    if (is_in_span && span->icon) {
      if (byte > span->begin) continue;
      c = kObjectReplacement;
    }
    if (is_excess_mark(c, marks)) {
      is_whole = false;
      continue;
    }
    const bool is_tab = c == '\t';
    if (c < ' ' || (c >= 0x7F && c < 0xA0)) {
      c = is_tab ? u' ' : kZeroWidthSpace;
      paragraph.has_tabs = paragraph.has_tabs || is_tab;
    }
    const auto add = [&](char32_t half) {
      paragraph.text[size] = static_cast<char16_t>(half);
      paragraph.units[size++] = {
          .byte = byte,
          .format = is_in_span ? static_cast<std::uint32_t>(span - spans.begin()) + 1 : format,
          .is_tab = is_tab};
    };
    if (c > 0xFFFF) add(0xD7C0U + (c >> 10U));
    add(c > 0xFFFF ? 0xDC00U + (c & 0x3FFU) : c);
  }
  paragraph.text.resize(size);
  paragraph.units.resize(size);
  return is_whole;
}

bool decode_part(const Label& label, std::string_view text, Paragraph& paragraph) {
  const auto first_byte =
      static_cast<std::size_t>(std::to_address(text.begin()) - label.text.data());
  return decode(text, first_byte, label.spans, 0, paragraph);
}

/// Spaces, digits and punctuation go with the script before them, or at the start the one after.
/// Emoji and icons belong to no script.
void spread_scripts(std::vector<Paragraph::Unit>& units) {
  const auto is_own = [](const Paragraph::Unit& unit) {
    return unit.script != HB_SCRIPT_COMMON && unit.script != HB_SCRIPT_INHERITED &&
           unit.script != HB_SCRIPT_UNKNOWN;
  };
  const auto first = std::ranges::find_if(units, is_own);
  hb_script_t script = first == units.end() ? HB_SCRIPT_COMMON : first->script;
  bool joins = is_joined(script);
  for (Paragraph::Unit& unit : units) {
    if (is_own(unit)) {
      if (std::exchange(script, unit.script) != unit.script) joins = is_joined(script);
    } else if (unit.typeface->is_color || unit.typeface->icon) {
      continue;
    }
    unit.script = script;
    unit.traits.is_joined = joins;
  }
}

/// Looks for the text among the strings that were shaped when the first font's atlas was baked.
void find_baked_string(const Label& label, std::string_view text, std::span<const Format> formats,
                       Paragraph& paragraph) {
  const Typefaces& listed = *formats.front().fonts;
  const StoredAtlas& atlas = *listed.front()->atlas;
  const auto found = atlas.strings.find(text);
  // With letter spacing, simple text is set letter by letter instead, so that ligatures come apart.
  const bool is_spaced =
      label.style.spacing != 0 && std::ranges::all_of(paragraph.text, [&](char16_t c) {
        return c < kEndOfSimpleScripts && combining_class_of(c) == 0 && listed.front()->has(c);
      });
  const bool has_more = std::ranges::any_of(paragraph.units, [&](const Paragraph::Unit& unit) {
    return formats[unit.format].icon != nullptr || formats[unit.format].has_ruby;
  });
  if (found != atlas.strings.end() && !is_spaced && !has_more &&
      label.writing_mode == Label::WritingMode::horizontal)
    paragraph.baked = &found->second;
  paragraph.baked_fonts = &listed;
}

/// `base` is as in `bidi_levels`.
void find_levels(int base, Paragraph& paragraph) {
  const std::vector<std::uint8_t> levels = bidi_levels(paragraph.text, base);
  for (std::size_t i = 0; i < levels.size(); ++i) paragraph.units[i].traits.level = levels[i];
  const auto [lowest, highest] =
      levels.empty() ? std::ranges::minmax_result<std::uint8_t>() : std::ranges::minmax(levels);
  // Level 0 occurs only in a paragraph that runs from left to right.
  paragraph.is_rtl = base == 1 || (base < 0 && lowest > 0 &&
                                   (is_right_to_left_letter(paragraph.text.front()) ||
                                    first_strong_level(paragraph.text) == 1));
  paragraph.is_reordered = highest > 0;
}

/// Gives a paragraph's clusters their typefaces.
class ClusterPicker {
 public:
  ClusterPicker(const Itemizer& itemizer, Paragraph& paragraph)
      : itemizer_(&itemizer),
        paragraph_(&paragraph),
        is_vertical_(itemizer.label->writing_mode == Label::WritingMode::vertical) {}

  /// A shortcut for a cluster of one unit. Returns false if it needs `pick`.
  bool pick_ascii(std::size_t at) {
    Paragraph::Unit& unit = paragraph_->units[at];
    const char16_t c = paragraph_->text[at];
    if (unit.format != plain_format_ || c >= 0x7F || !first_.typeface->has(c)) return false;
    unit.typeface = first_.typeface;
    unit.script = script_of(c);
    unit.starts_cluster = true;
    return true;
  }

  void pick(std::size_t start, std::size_t end) {
    std::vector<Paragraph::Unit>& units = paragraph_->units;
    Paragraph::Unit& unit = units[start];
    if (format_ == nullptr || unit.format != units[start - 1].format) {
      format_ = &(*itemizer_->formats)[unit.format];
      first_ = styled(format_->fonts->front());
      const bool is_plain =
          !is_vertical_ && format_->icon == nullptr && !first_.is_emboldened && !first_.is_slanted;
      plain_format_ = is_plain ? std::optional(unit.format) : std::nullopt;
    }
    char32_t base = paragraph_->text[start];
    Face face = first_;
    if (format_->icon != nullptr) {
      face = {format_->icon};
    } else if (end != start + 1 || !is_in_first_font(base)) {
      face = choose(start, end);
      base = needs_.characters.empty() ? ' ' : needs_.characters.front();
    }
    unit.typeface = face.typeface;
    unit.script = script_of(base);
    unit.traits.is_emboldened = face.is_emboldened;
    unit.traits.is_slanted = face.is_slanted;
    unit.traits.is_upright =
        is_vertical_ &&
        (face.typeface->is_color ||
         stands_upright(
             first_character(std::u16string_view(paragraph_->text).substr(start)).first));
    for (std::size_t i = start + 1; i < end; ++i)
      units[i] = {unit.typeface, unit.script, units[i].byte, unit.format, unit.traits};
    unit.starts_cluster = true;
  }

 private:
  struct Face {
    const Typeface* typeface = nullptr;
    bool is_emboldened = false;
    bool is_slanted = false;
  };

  /// A quick test. It may return false for a character that the first font does have.
  [[nodiscard]] bool is_in_first_font(char32_t c) const {
    return first_.typeface->has(c) &&
           (c < 0x7F || (first_.typeface->font && format_->fonts->front()->has(c) &&
                         is_letter_or_mark(c) && !is_default_ignorable(c)));
  }

  /// Synthesises the bold and the italic that the format asks for and `typeface` lacks.
  [[nodiscard]] Face made_up(const Typeface& typeface) const {
    constexpr double kLeastBoldWeight = 600;
    if (typeface.is_color || (!format_->weight && !format_->is_italic)) return {&typeface};
    const FontTraits own = typeface.font ? typeface.font->traits() : FontTraits();
    return {&typeface,
            format_->weight.value_or(0) >= kLeastBoldWeight && own.weight < kLeastBoldWeight,
            format_->is_italic.value_or(false) && !own.is_italic};
  }

  [[nodiscard]] Face styled(const Typeface* typeface) const {
    if (!format_->weight && !format_->is_italic) return {typeface};
    return made_up(itemizer_->fonts->variant_of(typeface, format_->weight, format_->is_italic));
  }

  [[nodiscard]] const Typeface* font_for(const ClusterNeeds& needs) const {
    return choose_font(needs, *format_, itemizer_->formats->front(), itemizer_->label->style,
                       *itemizer_->fonts);
  }

  Face choose(std::size_t start, std::size_t end) {
    const Paragraph& paragraph = *paragraph_;
    read_cluster(std::u16string_view(paragraph.text).substr(start, end - start), needs_);
    if (paragraph.baked != nullptr) return first_;
    if (needs_.characters.empty()) return choose_for_blank(start);
    const Typeface* typeface = font_for(needs_);
    add_missing(*typeface, needs_.characters, *itemizer_->missing);
    const Face face = styled(typeface);
    // A bold face may have fewer characters than the regular one.
    return face.typeface == typeface || can_draw(*face.typeface, needs_.characters)
               ? face
               : made_up(*typeface);
  }

  /// An invisible character takes the font before it, so that it does not split the run.
  [[nodiscard]] Face choose_for_blank(std::size_t start) const {
    const std::vector<Paragraph::Unit>& units = paragraph_->units;
    const bool follows = start > 0 && units[start - 1].format == units[start].format &&
                         !units[start - 1].typeface->is_color;
    const Face face = follows ? made_up(*units[start - 1].typeface) : first_;
    // An atlas draws every kind of space with its U+0020, which not all of its fonts may have.
    const bool lacks_space =
        face.typeface->atlas && !face.typeface->has(' ') && is_white_space(paragraph_->text[start]);
    return lacks_space ? styled(font_for({U" "})) : face;
  }

  const Itemizer* itemizer_;
  Paragraph* paragraph_;
  bool is_vertical_;
  const Format* format_ = nullptr;
  Face first_;
  /// The index of `format_`, if `pick_ascii` may serve it.
  std::optional<std::uint32_t> plain_format_;
  ClusterNeeds needs_;
};

/// `levels` is as in `itemize`, and `base` as in `bidi_levels`.
void itemize_units(const Itemizer& itemizer, const LineLevels* levels, int base,
                   Paragraph& paragraph) {
  // In most labels each unit is a cluster, and all run from left to right.
  const bool is_simple = unicode::is_all_below(paragraph.text, unicode::kFirstCombining) ||
                         std::ranges::all_of(paragraph.text, is_simple_unit);
  if (levels != nullptr) {
    for (std::size_t i = 0; i < levels->levels.size(); ++i)
      paragraph.units[i].traits.level = levels->levels[i];
    paragraph.is_rtl = levels->is_rtl;
    paragraph.is_reordered = true;
  } else if (!is_simple || base == 1) {
    find_levels(base, paragraph);
  }
  if (paragraph.has_tabs && !itemizer.label->tabs.empty()) {
    // Rule L1 of UAX 9, which keeps the columns in the paragraph's order.
    for (Paragraph::Unit& unit : paragraph.units) {
      if (unit.is_tab) unit.traits.level = paragraph.is_rtl ? 1 : 0;
    }
  }
  ClusterPicker picker(itemizer, paragraph);
  const auto is_cluster = [](char16_t c) {
    return is_right_to_left_letter(c) || is_simple_unit(c);
  };
  if (is_simple || std::ranges::all_of(paragraph.text, is_cluster)) {
    for (std::size_t unit = 0; unit < paragraph.text.size(); ++unit) {
      if (!picker.pick_ascii(unit)) picker.pick(unit, unit + 1);
    }
  } else {
    std::size_t start = 0;
    for (const std::size_t end : itemizer.breaks->clusters(paragraph.text))
      picker.pick(std::exchange(start, end), end);
  }
  spread_scripts(paragraph.units);
}

}  // namespace

const Label::Span* span_at(std::span<const Label::Span> spans, std::size_t byte) {
  const auto span = std::ranges::upper_bound(spans, byte, {}, &Label::Span::end);
  return span != spans.end() && span->begin <= byte ? &*span : nullptr;
}

std::vector<LineLevels> levels_of_lines(const Label& label,
                                        std::span<const std::string_view> lines) {
  const char* start = lines.front().data();
  Paragraph whole;
  decode_part(label, {start, lines.back().data() + lines.back().size()}, whole);
  int base = static_cast<int>(label.style.direction) - 1;
  if (base < 0) base = std::max(first_strong_level(whole.text), 0);
  const std::vector<std::uint8_t> levels = bidi_levels(whole.text, base);
  const auto unit_at = [&](const char* byte) {
    const auto offset = static_cast<std::uint32_t>(byte - label.text.data());
    return std::ranges::lower_bound(whole.units, offset, {}, &Paragraph::Unit::byte) -
           whole.units.begin();
  };
  std::vector<LineLevels> all;
  for (const std::string_view line : lines) {
    const std::ptrdiff_t begin = unit_at(line.data());
    std::vector<std::uint8_t> own(levels.begin() + begin,
                                  levels.begin() + unit_at(line.data() + line.size()));
    // Spaces at the end of a line take the paragraph's direction.
    for (std::size_t i = own.size();
         i > 0 && is_white_space(whole.text[static_cast<std::size_t>(begin) + i - 1]);)
      own[--i] = static_cast<std::uint8_t>(base);
    all.push_back({std::move(own), base == 1});
  }
  return all;
}

void Itemizer::itemize(std::string_view text, const LineLevels* levels,
                       Paragraph& paragraph) const {
  if (!decode_part(*label, text, paragraph))
    fonts->warn(fmt::format("a letter has over {} marks; the others are left out", kMostMarks));
  if (formats->front().fonts->front()->atlas) find_baked_string(*label, text, *formats, paragraph);
  itemize_units(*this, levels, static_cast<int>(label->style.direction) - 1, paragraph);
}

void Itemizer::itemize_added(std::string_view text, std::uint32_t format, GlyphTraits::Role role,
                             Paragraph& paragraph) const {
  decode(text, 0, {}, format, paragraph);
  for (Paragraph::Unit& unit : paragraph.units) unit.traits.role = role;
  itemize_units(*this, nullptr, -1, paragraph);
}

hb_script_t script_of(char32_t c) {
  if (c >= 0x80) return hb_unicode_script(hb_unicode_funcs_get_default(), c);
  return (c | 0x20U) >= 'a' && (c | 0x20U) <= 'z' ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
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

bool is_ideographic(hb_script_t script) {
  return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA ||
         script == HB_SCRIPT_BOPOMOFO;
}

}  // namespace isoglyph
