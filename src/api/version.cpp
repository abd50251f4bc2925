#include "isoglyph/version.h"

int isoglyph_version() { return ISOGLYPH_VERSION; }

const char* isoglyph_version_string() { return ISOGLYPH_VERSION_TEXT; }
