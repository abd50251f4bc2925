/* Carets, selections, links and icons, for C and for other languages. isoglyph/text_geometry.hpp
   describes each function and member, and docs/carets.md has examples. Points are in the label's
   pixels, with y down. A function that returns int gives 0 for success, and -1 for an argument that
   is null or out of range. The structs here never change. */
#ifndef ISOGLYPH_TEXT_GEOMETRY_H
#define ISOGLYPH_TEXT_GEOMETRY_H

#include "isoglyph/label_batch.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A snapshot of where one label's text is. It stays valid after its label, context or batch is
 * gone, and any number of threads may read it. */
typedef struct isoglyph_text_geometry isoglyph_text_geometry;

/* These two report a failure through the context or the batch. Free the result with
 * isoglyph_text_geometry_destroy. */
ISOGLYPH_API int isoglyph_get_text_geometry(isoglyph_context* context, size_t index,
                                            isoglyph_text_geometry** geometry);
ISOGLYPH_API int isoglyph_batch_get_text_geometry(isoglyph_batch* batch, isoglyph_label_id label,
                                                  isoglyph_text_geometry** geometry);
ISOGLYPH_API void isoglyph_text_geometry_destroy(isoglyph_text_geometry* geometry);

typedef struct isoglyph_point {
  double x, y;
} isoglyph_point;

typedef struct isoglyph_quad {
  isoglyph_point corners[4]; /* Clockwise from the top left. */
} isoglyph_quad;

typedef struct isoglyph_link {
  const char* target;
  size_t begin, end;
} isoglyph_link;

typedef struct isoglyph_icon {
  const char* name;
  size_t byte;
  isoglyph_quad quad;
} isoglyph_icon;

/* The geometry owns this, and later releases may add members at its end. */
typedef struct isoglyph_text_contents {
  const char* text; /* Without its tags, if it is markup. */
  size_t text_size;
  const isoglyph_link* links;
  size_t link_count;
  const isoglyph_icon* icons;
  size_t icon_count;
  double scale;  /* The factor by which the text was shrunk to fit its box. */
  int overflows; /* Some text is left out, or lies outside the label's box. */
} isoglyph_text_contents;

ISOGLYPH_API const isoglyph_text_contents* isoglyph_contents_of(
    const isoglyph_text_geometry* geometry);

typedef struct isoglyph_caret {
  size_t byte;
  int is_upstream;
} isoglyph_caret;

typedef struct isoglyph_caret_shape {
  isoglyph_point top, bottom;
  size_t line;
  double along;
  int is_rtl;
} isoglyph_caret_shape;

ISOGLYPH_API int isoglyph_caret_at(const isoglyph_text_geometry* geometry, double x, double y,
                                   isoglyph_caret* caret);
ISOGLYPH_API int isoglyph_shape_of_caret(const isoglyph_text_geometry* geometry,
                                         const isoglyph_caret* caret, isoglyph_caret_shape* shape);

#define ISOGLYPH_CARET_LEFT 0
#define ISOGLYPH_CARET_RIGHT 1
#define ISOGLYPH_CARET_WORD_LEFT 2
#define ISOGLYPH_CARET_WORD_RIGHT 3
#define ISOGLYPH_CARET_UP 4
#define ISOGLYPH_CARET_DOWN 5
#define ISOGLYPH_CARET_LINE_START 6
#define ISOGLYPH_CARET_LINE_END 7
#define ISOGLYPH_CARET_PREVIOUS 8
#define ISOGLYPH_CARET_NEXT 9
#define ISOGLYPH_CARET_PREVIOUS_WORD 10
#define ISOGLYPH_CARET_NEXT_WORD 11

/* Moves `caret` by `step`, which is one of ISOGLYPH_CARET_... `goal` may be null. */
ISOGLYPH_API int isoglyph_move_caret(const isoglyph_text_geometry* geometry, isoglyph_caret* caret,
                                     int step, const double* goal);

/* Sets `count` to the number of quads that cover the bytes from `begin` to `end`, and writes up to
 * `capacity` of them. `quads` may be null if `capacity` is 0. */
ISOGLYPH_API int isoglyph_quads_of(const isoglyph_text_geometry* geometry, size_t begin, size_t end,
                                   isoglyph_quad* quads, size_t capacity, size_t* count);

/* The link at a point, or null. The result points into the `links` of isoglyph_contents_of. */
ISOGLYPH_API const isoglyph_link* isoglyph_link_at(const isoglyph_text_geometry* geometry, double x,
                                                   double y);

#ifdef __cplusplus
}
#endif

#endif
