// What both stages of a batch's shaders share. src/batch/batch_table.hpp describes the table.

#ifdef VULKAN
#define BINDING(number) layout(set = 0, binding = number)
#define VARYING(number) layout(location = number)
#define VERTEX_ID gl_VertexIndex
layout(push_constant) uniform Frame { vec4 u_frame[8]; };
#else
#define BINDING(number)
#define VARYING(number)
#define VERTEX_ID gl_VertexID
uniform vec4 u_frame[8];
#endif

#define u_matrix mat4(u_frame[0], u_frame[1], u_frame[2], u_frame[3])
#define u_camera_scale u_frame[4].xy  // From the world to clip space, for a label that faces the camera.
#define u_screen_scale u_frame[4].zw  // From the viewport's pixels to clip space.
#define u_texel u_frame[5].xy         // One over the atlas's size.
#define u_first_quad (4 * int(u_frame[5].z) + int(u_frame[5].w))
#define u_map_frame u_frame[6]  // The map's corner, and one over its size, in the viewport's pixels.
#define u_erases (u_frame[7].x > 0.0)
#define u_first_piece int(u_frame[7].y)  // Not 0 in a pass of one label, which needs no list of quads.

VARYING(0) INTERFACE vec4 v_at;  // In the label's em, and in its clip rectangle, from -1 to 1.
VARYING(1) flat INTERFACE ivec4 v_piece;  // The uniforms, the list, its length, and the features.
VARYING(2) flat INTERFACE vec4 v_tint;    // It ends with the label's opacity.

#if SHORT_LISTS
// The fragments of plain labels need next to nothing from the table.
VARYING(3) INTERFACE vec4 v_slots[SHORT_LIST];
VARYING(7) flat INTERFACE vec4 v_uniforms[4];
VARYING(11) flat INTERFACE float v_pixel;  // In em. It holds only without perspective.
#endif

#if READS_MAP
VARYING(4) flat INTERFACE vec4 v_map_halo_color;
VARYING(5) flat INTERFACE vec4 v_map_halo_shape;
#endif

// A renderer defines COARSE_GRID where the rasteriser rounds vertices by enough to see.
#if READS_MAP || defined(COARSE_GRID)
VARYING(12) INTERFACE vec3 v_clip;

vec2 in_viewport(vec3 clip) { return clip.xy / (clip.z * u_screen_scale) + 1.0 / abs(u_screen_scale); }
#endif

// FEATURES are compiled in. Of those, the ones in OPTIONAL are on only for the quads that need them.
// As a macro with ?:, it lets a compiler drop the other features' code as it parses, which saves much time.
#define uses(feature) ((FEATURES & ~OPTIONAL & (feature)) != 0 ? true : (OPTIONAL & (feature)) != 0 ? (v_piece.w & (feature)) != 0 : false)

#include "table.glsl"
