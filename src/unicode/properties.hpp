#pragma once

#include <hb.h>

// Properties of a character. Most come from HarfBuzz, which every build has.

namespace isoglyph {

inline hb_unicode_general_category_t category_of(char32_t c) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
}

inline bool is_mark(char32_t c) {
  const hb_unicode_general_category_t category = category_of(c);
  return category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

inline bool is_letter_or_mark(char32_t c) {
  // HarfBuzz lists the letters and the marks together.
  const hb_unicode_general_category_t category = category_of(c);
  return category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
         category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

inline int combining_class_of(char32_t c) {
  return hb_unicode_combining_class(hb_unicode_funcs_get_default(), c);
}

/// Whether the character is a colour emoji even without U+FE0F.
bool has_emoji_presentation(char32_t c);
/// Whether the character stays upright in vertical text (UAX 50), in its vertical form if it has
/// one.
bool stands_upright(char32_t c);

}  // namespace isoglyph
