/* Names for a map that moves, for C and for other languages. isoglyph/map_labels.hpp describes each
 * function and member, and docs/live-maps.md has examples. A function that returns int gives -1 for
 * failure. To learn why, call isoglyph_batch_error or isoglyph_batch_error_code on the map's
 * batch. */
#ifndef ISOGLYPH_MAP_LABELS_H
#define ISOGLYPH_MAP_LABELS_H

#include "isoglyph/label_batch.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isoglyph_map_labels isoglyph_map_labels;

#define ISOGLYPH_COORDINATES_DEGREES 0
#define ISOGLYPH_COORDINATES_Y_DOWN 1
#define ISOGLYPH_COORDINATES_Y_UP 2

/* Start from all zeros, and set what you need. */
typedef struct isoglyph_map_label_options {
  /* Set it to sizeof(isoglyph_map_label_options), so that later releases can add members. */
  size_t struct_size;
  const char* rules;         /* The name of a file or a resource, or JSON text. May be null. */
  const char* name_property; /* May be null. */
  int coordinates;
  int no_dots;
  int use_executor;
  double fade_seconds; /* 0 means the default. A negative value turns fading off. */
} isoglyph_map_label_options;

/* The map uses the batch's host and its `on_warning`. `options` may be null. */
ISOGLYPH_API int isoglyph_map_labels_create(isoglyph_batch* batch,
                                            const isoglyph_map_label_options* options,
                                            isoglyph_map_labels** map);
/* This is the only call that is allowed after the batch has been destroyed. */
ISOGLYPH_API void isoglyph_map_labels_destroy(isoglyph_map_labels* map);

/* `size` is in bytes, or is ISOGLYPH_ZERO_TERMINATED. */
ISOGLYPH_API int isoglyph_map_labels_set_layer(isoglyph_map_labels* map, const char* layer,
                                               const char* geojson, size_t size);
ISOGLYPH_API int isoglyph_map_labels_put_features(isoglyph_map_labels* map, const char* layer,
                                                  const char* geojson, size_t size);
/* These three fail with ISOGLYPH_ERROR_NOT_FOUND if there is no such feature or layer. */
ISOGLYPH_API int isoglyph_map_labels_remove_feature(isoglyph_map_labels* map, const char* layer,
                                                    const char* id);
ISOGLYPH_API int isoglyph_map_labels_remove_layer(isoglyph_map_labels* map, const char* layer);
ISOGLYPH_API int isoglyph_map_labels_set_pinned(isoglyph_map_labels* map, const char* layer,
                                                const char* id, int is_pinned);

/* Start from all zeros, and set what you need. */
typedef struct isoglyph_map_frame {
  /* Set it to sizeof(isoglyph_map_frame), so that later releases can add members. */
  size_t struct_size;
  const double* matrix; /* 16 numbers, or null. */
  double x, y, zoom, bearing, pitch;
  double width, height;
  double field_of_view; /* 0 means the default. A negative value gives no perspective. */
  double time_seconds;
  double budget_seconds; /* 0 means the default. A negative budget does the least work. */
  int has_one_world;     /* The Earth has no copies to its east and west. */
} isoglyph_map_frame;

/* Gives 1 once the labels are at rest, and 0 while there is more to place or to fade. */
ISOGLYPH_API int isoglyph_map_labels_update(isoglyph_map_labels* map,
                                            const isoglyph_map_frame* frame);

/* The library owns each name, and later releases may add members at its end. */
typedef struct isoglyph_shown_name {
  isoglyph_label_id label;
  isoglyph_label_id symbol;
  double x, y;
  double left, top, right, bottom;
  const char* layer;
  const char* id;
  const char* name;
} isoglyph_shown_name;

/* The names that the next two functions give are valid until the next call of either function. */
ISOGLYPH_API int isoglyph_map_labels_get_names(isoglyph_map_labels* map,
                                               const isoglyph_shown_name* const** names,
                                               size_t* count);
/* `*name` becomes null if there is no name at the point. */
ISOGLYPH_API int isoglyph_map_labels_name_at(isoglyph_map_labels* map, double x, double y,
                                             const isoglyph_shown_name** name);

#ifdef __cplusplus
}
#endif

#endif
