// The baker's module is little more than the C interface.

#include <cstddef>

#include "isoglyph/isoglyph.h"
#include "web.hpp"

WEB_EXPORT decltype(warning_function()) web_warning_function() { return warning_function(); }

// The structs, as bake.ts reads them.
WEB_SIZE(isoglyph_atlas, 64);
WEB_OFFSET(isoglyph_atlas, width, 24);
WEB_OFFSET(isoglyph_atlas, height, 28);
WEB_OFFSET(isoglyph_atlas, channels, 32);
WEB_OFFSET(isoglyph_atlas, pages, 36);
WEB_OFFSET(isoglyph_atlas, page_count, 40);
WEB_OFFSET(isoglyph_atlas, diagnostics, 52);
WEB_OFFSET(isoglyph_atlas, diagnostic_count, 56);
WEB_OFFSET(isoglyph_atlas, json, 60);
WEB_SIZE(isoglyph_diagnostic, 8);
