#pragma once

/* Marks what the shared library exports. Everything else in the library is hidden. */
#if defined(_WIN32) && defined(ISOGLYPH_BUILDING) && !defined(ISOGLYPH_STATIC)
#define ISOGLYPH_API __declspec(dllexport)
#elif defined(_WIN32) || defined(ISOGLYPH_STATIC)
#define ISOGLYPH_API
#else
#define ISOGLYPH_API __attribute__((visibility("default")))
#endif

/* An ABI tag, which becomes part of the symbol of each C++ function. The tag changes whenever a
 * public struct does. A program that was compiled with other headers then stops with an "undefined
 * symbol" error, instead of passing structs that the library would misread. C functions have no
 * tag, because the C structs stay compatible. */
#ifdef __GNUC__
#define ISOGLYPH_ABI __attribute__((abi_tag("isoglyph_abi3")))
#else
#define ISOGLYPH_ABI
#endif

#define ISOGLYPH_CXX_API ISOGLYPH_API ISOGLYPH_ABI
