#pragma once

#include <hb.h>

// Properties of a character. They come from HarfBuzz, which every build has.

namespace isoglyph {

inline hb_unicode_general_category_t category_of(char32_t c) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), c);
}

inline int combining_class_of(char32_t c) {
  return hb_unicode_combining_class(hb_unicode_funcs_get_default(), c);
}

}  // namespace isoglyph
