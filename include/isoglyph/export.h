#pragma once

/* Marks what the shared library exports. All else in it is hidden. */
#if defined(_WIN32) && defined(ISOGLYPH_BUILDING)
#define ISOGLYPH_API __declspec(dllexport)
#elif defined(_WIN32)
#define ISOGLYPH_API
#else
#define ISOGLYPH_API __attribute__((visibility("default")))
#endif
