#pragma once

// A class that is nested in an exported class is exported too, unless it is marked with this.
#if defined(__GNUC__) && !defined(_WIN32)
#define ISOGLYPH_HIDDEN __attribute__((visibility("hidden")))
#else
#define ISOGLYPH_HIDDEN
#endif
