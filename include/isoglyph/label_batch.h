/* Labels that stay from frame to frame, for C and for other languages. isoglyph/label_batch.hpp and
   isoglyph/batch_list.hpp describe each function and member, and docs/game-loop.md has examples.
   A function that returns int gives 0 for success and -1 for failure; isoglyph_batch_error and
   isoglyph_batch_error_code then tell why. Use a batch from one thread at a time. */
#ifndef ISOGLYPH_LABEL_BATCH_H
#define ISOGLYPH_LABEL_BATCH_H

#include "isoglyph/isoglyph.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct isoglyph_batch isoglyph_batch;
/* A handle is never 0, and a double can hold it exactly. */
typedef uint64_t isoglyph_label_id;
typedef uint64_t isoglyph_style_id;

/* Start from all zeros, and set what you need. */
typedef struct isoglyph_batch_options {
  /* Set it to sizeof(isoglyph_batch_options), so that later releases can add members. */
  size_t struct_size;
  const isoglyph_host* host; /* May be null. */
  int atlas_pages;           /* 0 means 8. */
  int use_executor;
  void (*on_warning)(const char* message, void* user);
  void* user;
  int one_pass;
} isoglyph_batch_options;

/* `options` may be null. Returns null if `struct_size` or `atlas_pages` is out of range, or if
 * memory runs out. */
ISOGLYPH_API isoglyph_batch* isoglyph_batch_create(const isoglyph_batch_options* options);
/* If the batch has drawn with OpenGL, that OpenGL context must be current. */
ISOGLYPH_API void isoglyph_batch_destroy(isoglyph_batch* batch);
ISOGLYPH_API const char* isoglyph_batch_error(const isoglyph_batch* batch);
ISOGLYPH_API int isoglyph_batch_error_code(const isoglyph_batch* batch);

/* `source` is a preset's name, a style file, or a style as JSON text. */
ISOGLYPH_API int isoglyph_batch_add_style(isoglyph_batch* batch, const char* source,
                                          isoglyph_style_id* style);
ISOGLYPH_API int isoglyph_batch_replace_style(isoglyph_batch* batch, isoglyph_style_id style,
                                              const char* source);
ISOGLYPH_API int isoglyph_batch_remove_style(isoglyph_batch* batch, isoglyph_style_id style);
ISOGLYPH_API int isoglyph_batch_warm(isoglyph_batch* batch, const char* text,
                                     isoglyph_style_id style, double scale);

#define ISOGLYPH_ALIGN_LEFT 0
#define ISOGLYPH_ALIGN_CENTER 1
#define ISOGLYPH_ALIGN_RIGHT 2
#define ISOGLYPH_ALIGN_START 3
#define ISOGLYPH_ALIGN_END 4
#define ISOGLYPH_ALIGN_JUSTIFY 5

ISOGLYPH_API int isoglyph_batch_add(isoglyph_batch* batch, const char* text,
                                    isoglyph_style_id style, int align, isoglyph_label_id* label);
/* For wrapping, rich text and bends. `json` is one label as a scene file has it. A `style` other
   than 0 takes the place of the label's own. */
ISOGLYPH_API int isoglyph_batch_set_label(isoglyph_batch* batch, isoglyph_label_id label,
                                          const char* json, isoglyph_style_id style);
ISOGLYPH_API int isoglyph_batch_set_box_size(isoglyph_batch* batch, isoglyph_label_id label,
                                             double width, double height);
ISOGLYPH_API int isoglyph_batch_remove(isoglyph_batch* batch, isoglyph_label_id label);

/* The bits of isoglyph_label_change's `fields`. */
#define ISOGLYPH_CHANGE_POSITION 0x1U
#define ISOGLYPH_CHANGE_SCALE 0x2U
#define ISOGLYPH_CHANGE_ROTATION 0x4U
#define ISOGLYPH_CHANGE_AXES 0x8U /* `right` and `down`. */
#define ISOGLYPH_CHANGE_OPACITY 0x10U
#define ISOGLYPH_CHANGE_TINT 0x20U
#define ISOGLYPH_CHANGE_VISIBLE 0x40U
#define ISOGLYPH_CHANGE_FACING 0x80U
#define ISOGLYPH_CHANGE_Z_INDEX 0x100U
#define ISOGLYPH_CHANGE_CLIP 0x200U /* With `clip_space`. */
#define ISOGLYPH_CHANGE_REVEAL 0x400U
#define ISOGLYPH_CHANGE_STYLE 0x800U
#define ISOGLYPH_CHANGE_TEXT 0x1000U /* With `text_size`. */

#define ISOGLYPH_ZERO_TERMINATED SIZE_MAX

#define ISOGLYPH_FACING_FIXED 0
#define ISOGLYPH_FACING_CAMERA 1
#define ISOGLYPH_FACING_SCREEN 2

#define ISOGLYPH_CLIP_NONE 0
#define ISOGLYPH_CLIP_WORLD 1
#define ISOGLYPH_CLIP_LABEL 2

/* Only the members that `fields` names are read. */
typedef struct isoglyph_label_change {
  isoglyph_label_id label;
  uint32_t fields;
  float position[3], scale, rotation;
  float opacity;
  float right[3], down[3];
  float tint[4];
  int32_t visible, facing, z_index;
  float clip[4]; /* Left, top, right and bottom. */
  int32_t clip_space;
  float reveal; /* INFINITY shows all. */
  isoglyph_style_id style;
  const char* text;
  size_t text_size; /* In bytes, or ISOGLYPH_ZERO_TERMINATED. */
} isoglyph_label_change;

/* Changes any number of labels, and parses nothing. A change is invalid if it has a removed handle,
 * or an unknown bit or constant. The call then still makes all the other changes, and returns -1.
 * Here and below, `item_size` is the sizeof the array's struct, so that later releases can add
 * members. */
ISOGLYPH_API int isoglyph_batch_change(isoglyph_batch* batch, const isoglyph_label_change* changes,
                                       size_t count, size_t item_size);

/* A cluster at rest has a scale and an opacity of 1, and zeros otherwise. */
typedef struct isoglyph_cluster_pose {
  float x, y, scale, rotation, opacity;
  int32_t has_fill;
  float fill[4];
} isoglyph_cluster_pose;

ISOGLYPH_API int isoglyph_batch_set_poses(isoglyph_batch* batch, isoglyph_label_id label,
                                          const isoglyph_cluster_pose* poses, size_t count,
                                          size_t item_size);

#define ISOGLYPH_ANIMATION_WAVE 0
#define ISOGLYPH_ANIMATION_SHAKE 1
#define ISOGLYPH_ANIMATION_FADE 2
#define ISOGLYPH_ANIMATION_TORNADO 3
#define ISOGLYPH_ANIMATION_PULSE 4
#define ISOGLYPH_ANIMATION_RAINBOW 5
#define ISOGLYPH_ANIMATION_FADE_OUT 6

typedef struct isoglyph_animation {
  int32_t kind;
  float amount, speed, length;
  uint32_t first_cluster;
  uint32_t cluster_count; /* UINT32_MAX means all the remaining clusters. */
} isoglyph_animation;

ISOGLYPH_API int isoglyph_batch_set_animations(isoglyph_batch* batch, isoglyph_label_id label,
                                               const isoglyph_animation* animations, size_t count,
                                               size_t item_size);

/* The layout's arrays are valid until the next isoglyph_batch_lay_out. */
ISOGLYPH_API int isoglyph_batch_lay_out(isoglyph_batch* batch, isoglyph_label_id label,
                                        isoglyph_layout* layout);
/* Counts the clusters that start in the first `bytes` of the text. SIZE_MAX counts them all. */
ISOGLYPH_API int isoglyph_batch_cluster_count(isoglyph_batch* batch, isoglyph_label_id label,
                                              size_t bytes, size_t* count);

#define ISOGLYPH_ORDER_EFFECTS_FIRST 0
#define ISOGLYPH_ORDER_PAINTER 1
#define ISOGLYPH_ORDER_FAR_TO_NEAR 2
#define ISOGLYPH_ORDER_NONE 3

/* Start from all zeros, and set what you need. */
typedef struct isoglyph_batch_frame {
  /* Set it to sizeof(isoglyph_batch_frame), so that later releases can add members. */
  size_t struct_size;
  /* From the world to clip space: 16 floats, in column-major order. Null draws in 2D, in pixels. */
  const float* matrix;
  float width, height; /* Of the viewport, in pixels. */
  int clip_y_is_down;
  int order;
  double time_seconds;
  double budget_seconds; /* 0 means a millisecond. A negative budget makes one glyph. */
} isoglyph_batch_frame;

/* The library owns each pass and each list, and later releases may add members at their ends. */
typedef struct isoglyph_batch_pass {
  uint32_t shader, quad_count;
  float uniforms[32];
  uint32_t map_features; /* ISOGLYPH_READS_MAP, ISOGLYPH_BLUR and ISOGLYPH_KNOCKOUT. */
  uint32_t without_count;
  const char* const* without;
  uint32_t features;
} isoglyph_batch_pass;

typedef struct isoglyph_skipped_label {
  isoglyph_label_id label;
  int code; /* One of ISOGLYPH_ERROR_... */
  const char* message;
} isoglyph_skipped_label;

typedef struct isoglyph_batch_list {
  const isoglyph_batch_pass* const* passes;
  size_t pass_count;
  const float* table;
  int table_width, table_height;
  const uint8_t* atlas;
  int atlas_width, atlas_height, atlas_rows_used;
  uint32_t waiting;
  uint64_t revision, dirty_since, batch;
  const int* dirty_table; /* x, y, width and height of each rectangle. */
  size_t dirty_table_count;
  const int* dirty_atlas;
  size_t dirty_atlas_count;
  const isoglyph_skipped_label* skipped;
  size_t skipped_count;
} isoglyph_batch_list;

/* Makes the list that the functions below draw. `list` may be null. The list is valid until the
   next isoglyph_batch_update or isoglyph_batch_warm. */
ISOGLYPH_API int isoglyph_batch_update(isoglyph_batch* batch, const isoglyph_batch_frame* frame,
                                       const isoglyph_batch_list** list);
/* A pass that draws one label alone. It is valid until the next isoglyph_batch_get_label_pass. */
ISOGLYPH_API int isoglyph_batch_get_label_pass(isoglyph_batch* batch, isoglyph_label_id label,
                                               const isoglyph_batch_pass** pass);
/* Blends the labels over RGBA bytes with straight alpha and the top row first. */
ISOGLYPH_API int isoglyph_batch_draw_cpu(isoglyph_batch* batch, uint8_t* pixels, int width,
                                         int height, ptrdiff_t stride_bytes);
/* Draws into the current OpenGL context. `map` may be null. */
ISOGLYPH_API int isoglyph_batch_draw_gl(isoglyph_batch* batch, const isoglyph_gl_map* map);
/* Compiles every shader that isoglyph_batch_draw_gl can need. */
ISOGLYPH_API int isoglyph_batch_compile_gl_shaders(isoglyph_batch* batch);

#define ISOGLYPH_GLSL_330 0
#define ISOGLYPH_GLSL_ES_300 1
#define ISOGLYPH_GLSL_VULKAN_450 2

ISOGLYPH_API uint32_t isoglyph_batch_shader_count(void);
/* The sources are valid until the next isoglyph_batch_get_shader. */
ISOGLYPH_API int isoglyph_batch_get_shader(isoglyph_batch* batch, uint32_t shader, int glsl_version,
                                           const char** vertex, const char** fragment);

#ifdef __cplusplus
}
#endif

#endif
