#include "text/line_breaks.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <utf8.h>

#include "base/services.hpp"

namespace isoglyph {

bool needs_dictionary(char32_t c) {
  constexpr std::array kScripts = {HB_SCRIPT_THAI,     HB_SCRIPT_LAO,     HB_SCRIPT_KHMER,
                                   HB_SCRIPT_MYANMAR,  HB_SCRIPT_TAI_LE,  HB_SCRIPT_NEW_TAI_LUE,
                                   HB_SCRIPT_TAI_THAM, HB_SCRIPT_TAI_VIET};
  constexpr char16_t kFirstThai = 0xE00;
  return c >= kFirstThai &&
         std::ranges::count(kScripts, hb_unicode_script(hb_unicode_funcs_get_default(), c)) > 0;
}

std::vector<std::size_t> find_line_breaks(const Paragraph& paragraph, const std::string& language,
                                          Breaks& breaks, FontLibrary& fonts) {
  const std::u16string& text = paragraph.text;
  std::vector<std::size_t> usual = breaks.lines(text, language);
  const auto& word_breaks = Services::of(fonts.host()).options().word_breaks;
  if ((!word_breaks && kHasDictionaryBreaks) || std::ranges::none_of(text, needs_dictionary))
    return usual;
  if (!word_breaks) {
    fonts.warn(
        "this build has no dictionary for Thai, Lao, Khmer or Burmese, so lines may break inside "
        "words; give the host a word breaker, or put U+200B between the words");
    return usual;
  }

  std::set<std::size_t> all(usual.begin(), usual.end());
  for (auto end = text.begin(); end != text.end();) {
    const auto begin = std::find_if(end, text.end(), needs_dictionary);
    end = std::find_if_not(begin, text.end(), needs_dictionary);
    if (begin == end) break;
    const auto first = static_cast<std::size_t>(begin - text.begin());
    const auto last = static_cast<std::size_t>(end - text.begin());
    all.erase(all.upper_bound(first), all.lower_bound(last));
    std::string run;
    utf8::utf16to8(begin, end, std::back_inserter(run));
    // Every letter of these scripts is one unit, and three bytes.
    for (const std::size_t byte : word_breaks(run, language)) {
      const std::size_t unit = first + (byte / 3);
      if (byte % 3 == 0 && unit > first && unit < last && paragraph.units[unit].starts_cluster)
        all.insert(unit);
    }
  }
  return {all.begin(), all.end()};
}

}  // namespace isoglyph
