/* The version of these headers. isoglyph_version() gives that of the library that is loaded. */
#ifndef ISOGLYPH_VERSION_H
#define ISOGLYPH_VERSION_H

#include "isoglyph/export.h"

#define ISOGLYPH_VERSION_MAJOR 0
#define ISOGLYPH_VERSION_MINOR 2
#define ISOGLYPH_VERSION_PATCH 0

/* One number that grows with each release, for use in #if: version 1.2.3 is 10203. */
#define ISOGLYPH_MAKE_VERSION(major, minor, patch) (((major) * 10000) + ((minor) * 100) + (patch))
#define ISOGLYPH_VERSION \
  ISOGLYPH_MAKE_VERSION(ISOGLYPH_VERSION_MAJOR, ISOGLYPH_VERSION_MINOR, ISOGLYPH_VERSION_PATCH)

#ifdef __cplusplus
extern "C" {
#endif

/* The library's version, in the form of ISOGLYPH_VERSION. */
ISOGLYPH_API int isoglyph_version(void);
/* The library's version as text, such as "0.2.0". */
ISOGLYPH_API const char* isoglyph_version_string(void);

#ifdef __cplusplus
}
#endif

#endif
