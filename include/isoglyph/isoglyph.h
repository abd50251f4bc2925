/* The C interface, for other languages. Text is UTF-8. A function that returns int gives 0, or -1
   and a message in isoglyph_error. A context is for one thread at a time. Its structs never change.
   docs/api.md has an example. */
#ifndef ISOGLYPH_H
#define ISOGLYPH_H

#include <stddef.h>
#include <stdint.h>

#include "isoglyph/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A list of labels, with the fonts, the atlas and the renderers that draw them. */
typedef struct isoglyph_context isoglyph_context;

/* 0 takes the default for either number. `on_warning` may be null. Null if a number is bad. */
ISOGLYPH_API isoglyph_context* isoglyph_create(int max_atlas_pages, int threads,
                                               void (*on_warning)(const char* message, void* user),
                                               void* user);
/* If it has drawn with OpenGL, that context must be current. */
ISOGLYPH_API void isoglyph_destroy(isoglyph_context* context);
/* The last failure's message. Valid until the next one. */
ISOGLYPH_API const char* isoglyph_error(const isoglyph_context* context);

/* Replaces all the labels by those of a scene file, whose styles later labels may name. */
ISOGLYPH_API int isoglyph_load_scene(isoglyph_context* context, const char* path);
/* `json` is a label as a scene file has it. An index one past the last adds a label. */
ISOGLYPH_API int isoglyph_set_label(isoglyph_context* context, size_t index, const char* json);
/* Changes only the keys that `json` has, as in {"opacity": 0.5}. A "style" that is a name replaces
   the whole style. */
ISOGLYPH_API int isoglyph_change_label(isoglyph_context* context, size_t index, const char* json);
/* These two parse nothing, so they suit every frame. New text drops the label's spans. A path, a
   quad and curves place a label by themselves, so moving one of those does nothing. */
ISOGLYPH_API int isoglyph_set_text(isoglyph_context* context, size_t index, const char* text);
ISOGLYPH_API int isoglyph_move(isoglyph_context* context, size_t index, double x, double y,
                               double rotation);
/* Later labels move down by one. */
ISOGLYPH_API int isoglyph_remove(isoglyph_context* context, size_t index);
ISOGLYPH_API size_t isoglyph_label_count(const isoglyph_context* context);

/* In em, from the label's position, with y up. `cluster` counts bytes. */
typedef struct isoglyph_glyph {
  uint32_t index, font, cluster, line;
  double x, y, advance;
} isoglyph_glyph;

typedef struct isoglyph_line {
  double left, baseline, width;
} isoglyph_line;

/* Its arrays are valid until the next isoglyph_lay_out. */
typedef struct isoglyph_layout {
  const isoglyph_glyph* glyphs;
  size_t glyph_count;
  const isoglyph_line* lines;
  size_t line_count;
  const char* const* fonts;
  size_t font_count;
  const uint32_t* missing; /* The code points that no font has. */
  size_t missing_count;
  double left, top, width, height;
} isoglyph_layout;

ISOGLYPH_API int isoglyph_lay_out(isoglyph_context* context, size_t index, isoglyph_layout* layout);
/* Of a glyph of the last layout, in degrees clockwise. It is 0 unless the label is bent. */
ISOGLYPH_API double isoglyph_glyph_angle(const isoglyph_context* context, size_t glyph);

/* Draws the labels as a scene, which if none was loaded is just large enough for them. */
ISOGLYPH_API int isoglyph_save_png(isoglyph_context* context, const char* path, double scale);

/* Makes the draw list that the functions below use. `scale` is about how many pixels of the target
   a pixel of the labels will cover. */
ISOGLYPH_API int isoglyph_prepare(isoglyph_context* context, double scale, double time_seconds);
/* Over RGBA bytes with straight alpha, top row first, at the scale that was prepared for. They are
 * also the map that halos read. */
ISOGLYPH_API int isoglyph_draw_cpu(isoglyph_context* context, uint8_t* pixels, int width,
                                   int height, ptrdiff_t stride_bytes);
/* Into the current OpenGL context. `matrix` takes pixels to clip space: 16 floats, by column. */
ISOGLYPH_API int isoglyph_draw_gl(isoglyph_context* context, const float* matrix);

/* The unlabelled map, for the halos that are made from it, as isoglyph::GlMap has it. */
typedef struct isoglyph_gl_map {
  unsigned texture;
  int texture_width, texture_height;
  double left, top, width, height; /* In the labels' pixels. `top` is where its first row lies. */
  int has_alpha;
  uint64_t revision;
  /* For knockouts: the map without these layers, or with none all but the lowest. May be null. */
  unsigned (*without)(const char* const* layers, size_t layer_count, void* user);
  void* user;
} isoglyph_gl_map;

ISOGLYPH_API int isoglyph_draw_gl_on_map(isoglyph_context* context, const float* matrix,
                                         const isoglyph_gl_map* map);

/* One draw call, for an engine that draws by itself; see docs/rendering.md. */
typedef struct isoglyph_pass {
  uint32_t first_vertex, vertex_count;
  uint32_t features; /* Passes with equal features have equal shaders. */
  const char* vertex_shader;
  const char* fragment_shader;
} isoglyph_pass;

typedef struct isoglyph_draw_list {
  const isoglyph_pass* passes;
  size_t pass_count;
  const float* vertices; /* Seven floats each. */
  size_t vertex_count;
  const float* table;
  int table_width, table_height;
  const uint8_t* atlas;
  int atlas_width, atlas_height;
  uint64_t revision;
  const int* dirty; /* x, y, width and height of each rectangle. */
  size_t dirty_count;
} isoglyph_draw_list;

/* With shaders in GLSL ES 3.00 if `es` is not 0, or else GLSL 3.30, for any matrix. Valid until the
   next call of this or of isoglyph_prepare. */
ISOGLYPH_API int isoglyph_get_draw_list(isoglyph_context* context, int es,
                                        isoglyph_draw_list* list);

/* Features of the passes that read the unlabelled map. */
#define ISOGLYPH_READS_MAP 0x20000U
#define ISOGLYPH_BLUR 0x40000U
#define ISOGLYPH_KNOCKOUT 0x80000U

/* One of the layers that a pass of the prepared list knocks out, or null past the last. */
ISOGLYPH_API const char* isoglyph_pass_without(const isoglyph_context* context, size_t pass,
                                               size_t layer);

#ifdef __cplusplus
}
#endif

#endif
