/* The C interface, which also serves other languages. All text and all file names are UTF-8. A
 * function that returns int gives 0 for success and -1 for failure; isoglyph_error and
 * isoglyph_error_code then tell why. Use a context from one thread at a time. A program keeps
 * running with later libraries: only the structs that start with `struct_size` may gain members.
 * docs/api.md has examples. For a game loop, see isoglyph/label_batch.h, and for carets and links,
 * isoglyph/text_geometry.h. */
#ifndef ISOGLYPH_H
#define ISOGLYPH_H

#include <stddef.h>
#include <stdint.h>

#include "isoglyph/export.h"
#include "isoglyph/version.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Supplies fonts, images, documents and threads, and keeps the fonts that are open. Any number of
   contexts and threads may share a host. See docs/hosts.md. */
typedef struct isoglyph_host isoglyph_host;

/* The contents of a file, which the library does not copy. It calls release(user) once, from any
   thread, when it no longer needs them. If `release` is null, the memory must outlive the host and
   its contexts. */
typedef struct isoglyph_bytes {
  const void* data;
  size_t size;
  void (*release)(void* user);
  void* user;
} isoglyph_bytes;

/* Start from all zeros, and set what you need. Each callback gets `user` as its last argument, and
   may be called from several threads at once. */
typedef struct isoglyph_host_options {
  /* Set it to sizeof(isoglyph_host_options), so that later releases can add members. */
  size_t struct_size;
  void* user;
  /* If not 0, the library never looks on the disk or among the installed fonts. */
  int no_system;
  /* Fills in `bytes` and returns 1, or returns 0 if there is no resource of this name, or -1 if it
     cannot be read. */
  int (*read_resource)(const char* name, isoglyph_bytes* bytes, void* user);
  /* Returns the name of a font to try for a grapheme cluster that a style's fonts lack, or null.
     The name must outlive the callback, so do not return a buffer on the stack. A `weight` of 400
     is regular, and 700 is bold. */
  const char* (*fallback_font)(const uint32_t* characters, size_t count, const char* language,
                               int weight, int italic, void* user);
  /* Your job system. It must call run(task) exactly once, on any thread, now or later. */
  void (*submit)(void (*run)(void* task), void* task, void* user);
  /* How many threads may work on one job, counting the caller's. It must be given with `submit`.
     Without `submit`, it limits the library's own threads, and 0 is no limit. */
  int threads;
  /* For Thai, Lao, Khmer and Burmese. Writes the byte offsets in `text` at which a line may break
     to `offsets`, which has room for `size` of them, and returns how many it wrote. */
  size_t (*word_breaks)(const char* text, size_t size, const char* language, size_t* offsets,
                        void* user);
} isoglyph_host_options;

/* `options` may be null. Returns null if `submit` is given without `threads`. */
ISOGLYPH_API isoglyph_host* isoglyph_host_create(const isoglyph_host_options* options);
/* Contexts that use the host keep working, and keep calling its callbacks. */
ISOGLYPH_API void isoglyph_host_destroy(isoglyph_host* host);
/* Makes `bytes` the resource of this name. Fails only if an argument is null or memory runs out. */
ISOGLYPH_API int isoglyph_host_add(isoglyph_host* host, const char* name,
                                   const isoglyph_bytes* bytes);
/* Forgets a resource. Its bytes are released once no context uses them. */
ISOGLYPH_API int isoglyph_host_remove(isoglyph_host* host, const char* name);

/* A list of labels, with the glyph atlas and the renderers that draw them. */
typedef struct isoglyph_context isoglyph_context;

/* Pass 0 for the default number of pages, and 0 to use all the threads. `on_warning` may be null.
   Returns null if a number is out of range. */
ISOGLYPH_API isoglyph_context* isoglyph_create(int max_atlas_pages, int threads,
                                               void (*on_warning)(const char* message, void* user),
                                               void* user);
/* The same, for a context that gets its fonts, images, scenes and threads from `host`. */
ISOGLYPH_API isoglyph_context* isoglyph_create_with_host(
    const isoglyph_host* host, int max_atlas_pages, int threads,
    void (*on_warning)(const char* message, void* user), void* user);
/* If the context has drawn with OpenGL, that OpenGL context must be current. */
ISOGLYPH_API void isoglyph_destroy(isoglyph_context* context);

/* The message of the last failure. It is valid until the next failure. */
ISOGLYPH_API const char* isoglyph_error(const isoglyph_context* context);
/* The kind of the last failure: one of the codes below, or 0 if nothing has failed. Later releases
   may add codes. isoglyph/error.hpp describes each. */
ISOGLYPH_API int isoglyph_error_code(const isoglyph_context* context);
#define ISOGLYPH_ERROR_INVALID_ARGUMENT 1
#define ISOGLYPH_ERROR_NOT_FOUND 2
#define ISOGLYPH_ERROR_BAD_FONT 3
#define ISOGLYPH_ERROR_BAD_IMAGE 4
#define ISOGLYPH_ERROR_BAD_DOCUMENT 5
#define ISOGLYPH_ERROR_OVER_LIMIT 6
#define ISOGLYPH_ERROR_DOES_NOT_FIT 7
#define ISOGLYPH_ERROR_IO 8
#define ISOGLYPH_ERROR_UNSUPPORTED 9
#define ISOGLYPH_ERROR_OUT_OF_MEMORY 100
#define ISOGLYPH_ERROR_OTHER 101

/* Replaces all the labels with a scene's labels. `path` is a file, a resource of the host, or the
   scene as JSON text. Labels that are set later may use the scene's named styles. */
ISOGLYPH_API int isoglyph_load_scene(isoglyph_context* context, const char* path);
/* Replaces a label. `json` is one label as a scene file has it. To add a label, pass the number of
   labels as `index`. */
ISOGLYPH_API int isoglyph_set_label(isoglyph_context* context, size_t index, const char* json);
/* Changes only the keys that `json` has, as in {"opacity": 0.5}. A "style" that is a name replaces
   the whole style. */
ISOGLYPH_API int isoglyph_change_label(isoglyph_context* context, size_t index, const char* json);
/* isoglyph_set_text and isoglyph_move parse nothing, so they are cheap enough for every frame. New
 * text drops the label's spans, and markup stays on. Moving has no effect on a label that has a
 * path, or a warp to a quad or to curves. */
ISOGLYPH_API int isoglyph_set_text(isoglyph_context* context, size_t index, const char* text);
ISOGLYPH_API int isoglyph_move(isoglyph_context* context, size_t index, double x, double y,
                               double rotation);
/* Removes a label. The index of each later label goes down by one. */
ISOGLYPH_API int isoglyph_remove(isoglyph_context* context, size_t index);
ISOGLYPH_API size_t isoglyph_label_count(const isoglyph_context* context);

/* Lengths are in em, from the label's position, with y up. `cluster` is a byte offset in the text.
 */
typedef struct isoglyph_glyph {
  uint32_t index, font, cluster, line;
  double x, y, advance;
} isoglyph_glyph;

typedef struct isoglyph_line {
  double left, baseline, width;
} isoglyph_line;

/* The arrays are valid until the next isoglyph_lay_out. */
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
/* How far a glyph of the last layout is turned, in degrees clockwise. It is 0 unless the label is
   bent or vertical. */
ISOGLYPH_API double isoglyph_glyph_angle(const isoglyph_context* context, size_t glyph);
/* The size of a glyph of the last layout, relative to the label's size. It is 1 unless a span or
 * the label's box resizes the glyph. */
ISOGLYPH_API double isoglyph_glyph_size(const isoglyph_context* context, size_t glyph);

/* Escapes the brackets in `text`, so that markup shows it as it is. Returns the result's length in
 * bytes. If that length is less than `capacity`, the result and a final 0 are written to `escaped`;
 * otherwise `escaped` becomes an empty string. A capacity of 4 * strlen(text) + 1 is always
 * enough. */
ISOGLYPH_API size_t isoglyph_escape_markup(const char* text, char* escaped, size_t capacity);

/* Draws the labels to a PNG file. Unless a scene was loaded, the picture is just large enough for
 * the labels. */
ISOGLYPH_API int isoglyph_save_png(isoglyph_context* context, const char* path, double scale);

/* Makes the draw list that the functions below use. `scale` is about how many pixels of the target
   a pixel of the labels will cover. */
ISOGLYPH_API int isoglyph_prepare(isoglyph_context* context, double scale, double time_seconds);
/* Blends the labels, at the prepared scale, over RGBA bytes with straight alpha and the top row
   first. Those pixels also serve as the map that halos read. */
ISOGLYPH_API int isoglyph_draw_cpu(isoglyph_context* context, uint8_t* pixels, int width,
                                   int height, ptrdiff_t stride_bytes);
/* Draws into the current OpenGL context. `matrix` takes pixels to clip space: 16 floats, in
   column-major order. */
ISOGLYPH_API int isoglyph_draw_gl(isoglyph_context* context, const float* matrix);

/* The map without its labels, for the halos that read it. isoglyph::GlMap describes the members. */
typedef struct isoglyph_gl_map {
  unsigned texture;
  int texture_width, texture_height;
  double left, top, width, height; /* In the labels' pixels. `top` is where its first row lies. */
  int has_alpha;
  uint64_t revision;
  /* For knockouts; may be null. Returns a texture of the map without these layers. An empty list
     leaves out every layer but the lowest. */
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

/* Gives the prepared list. Its shaders work with any matrix. They are GLSL ES 3.00 if `es` is not
 * 0, and otherwise GLSL 3.30. The list is valid until the next isoglyph_get_draw_list or
 * isoglyph_prepare. */
ISOGLYPH_API int isoglyph_get_draw_list(isoglyph_context* context, int es,
                                        isoglyph_draw_list* list);

/* Features of the passes that read the unlabelled map. */
#define ISOGLYPH_READS_MAP 0x20000U
#define ISOGLYPH_BLUR 0x40000U
#define ISOGLYPH_KNOCKOUT 0x80000U

/* The name of a layer that a pass of the prepared list knocks out, or null after the last layer. */
ISOGLYPH_API const char* isoglyph_pass_without(const isoglyph_context* context, size_t pass,
                                               size_t layer);

/* Baking. isoglyph/bake.hpp describes the members of these structs. */

#define ISOGLYPH_FIELD_HARDMASK 1
#define ISOGLYPH_FIELD_SOFTMASK 2
#define ISOGLYPH_FIELD_SDF 3
#define ISOGLYPH_FIELD_PSDF 4
#define ISOGLYPH_FIELD_MSDF 5
#define ISOGLYPH_FIELD_MTSDF 6

typedef struct isoglyph_rect {
  double left, top, right, bottom;
} isoglyph_rect;

typedef struct isoglyph_atlas_glyph {
  uint32_t character, index;
  double advance;
  isoglyph_rect quad;   /* In em from the pen, with y down. */
  isoglyph_rect texels; /* In texels from the page's top left corner. */
  int page;
} isoglyph_atlas_glyph;

typedef struct isoglyph_kerning_pair {
  uint32_t first, second; /* Indices into the font's `glyphs`. They are not glyph indices. */
  double advance;
} isoglyph_kerning_pair;

typedef struct isoglyph_atlas_font {
  const char* name;
  double ascender, descender, line_height, underline_position, underline_thickness;
  const isoglyph_atlas_glyph* glyphs;
  size_t glyph_count;
  const isoglyph_kerning_pair* kerning;
  size_t kerning_count;
} isoglyph_atlas_font;

#define ISOGLYPH_DIAGNOSTIC_MISSING_GLYPHS 1
#define ISOGLYPH_DIAGNOSTIC_THIN_STROKES 2
#define ISOGLYPH_DIAGNOSTIC_KERNING_CUT 3
#define ISOGLYPH_DIAGNOSTIC_FONT_SKIPPED 4

typedef struct isoglyph_diagnostic {
  int code;
  const char* message;
} isoglyph_diagnostic;

typedef struct isoglyph_atlas {
  int type; /* One of ISOGLYPH_FIELD_... */
  double size, range;
  int width, height, channels;
  const uint8_t* const* pages; /* Each has its top row first, and no padding between rows. */
  size_t page_count;
  const isoglyph_atlas_font* fonts;
  size_t font_count;
  const isoglyph_diagnostic* diagnostics;
  size_t diagnostic_count;
  const char* json;
} isoglyph_atlas;

/* Bakes an atlas. docs/baking.md lists the keys of `json`, which are in camelCase, as in
   {"fonts": [{"font": "title.ttf", "characters": "ABC"}], "type": "mtsdf", "size": 48}.
   The result belongs to the context, and is valid until its next isoglyph_bake_atlas. */
ISOGLYPH_API int isoglyph_bake_atlas(isoglyph_context* context, const char* json,
                                     isoglyph_atlas* atlas);
/* Encodes a page of the last atlas as a PNG file. The bytes are valid until the next
   isoglyph_page_to_png or isoglyph_bake_atlas. */
ISOGLYPH_API int isoglyph_page_to_png(isoglyph_context* context, size_t page, const uint8_t** png,
                                      size_t* size);

/* Start from all zeros. Set either `font` and a character or a glyph index, or `path`. */
typedef struct isoglyph_field_request {
  /* Set it to sizeof(isoglyph_field_request), so that later releases can add members. */
  size_t struct_size;
  const char* font;
  uint32_t character;
  uint32_t glyph_index;
  int use_glyph_index; /* If not 0, `glyph_index` chooses the glyph, and not `character`. */
  const char* path;    /* SVG path data, with y down. */
  int type;            /* 0 means ISOGLYPH_FIELD_MSDF. */
  double size;         /* Texels per em, or per unit of the path. 0 means 32. */
  double range;        /* In texels. 0 means 2. */
  int fit;
} isoglyph_field_request;

typedef struct isoglyph_field_box {
  int width, height, channels;
  double origin_x, origin_y, advance;
} isoglyph_field_box;

/* Tells how much memory isoglyph_bake_field needs, without baking. */
ISOGLYPH_API int isoglyph_measure_field(isoglyph_context* context,
                                        const isoglyph_field_request* request,
                                        isoglyph_field_box* box);
/* Writes one field into your `size` bytes, with the top row first. A `stride_bytes` of 0 leaves no
   padding between rows. `box` may be null. */
ISOGLYPH_API int isoglyph_bake_field(isoglyph_context* context,
                                     const isoglyph_field_request* request, uint8_t* pixels,
                                     size_t size, size_t stride_bytes, isoglyph_field_box* box);

#ifdef __cplusplus
}
#endif

#endif
