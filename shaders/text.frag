// Shades one pixel of a DrawList, once, from all the glyphs that reach it.

uniform highp sampler2D u_atlas;
uniform vec2 u_texel;  // One over the atlas's size.

uniform vec4 u_viewport;  // Only for kCoarseGrid.

in vec2 v_at;
in vec3 v_clip;
flat in ivec3 v_piece;
out vec4 o_color;

// kClusterCells of src/render/table.hpp.
#if (FEATURES & 16777216) != 0
#define CLUSTER_CELLS
#endif

int g_uniforms;

#if SHORT_LISTS
in vec4 v_slots[SHORT_LIST];
flat in vec4 v_uniforms[4];
vec4 style_cell(int index) { return index < 4 ? v_uniforms[min(index, 3)] : cell(v_piece.x + index); }
#else
vec4 style_cell(int index) { return cell(g_uniforms + index); }
#endif

vec4 atlas_at(vec2 texel) { return textureLod(u_atlas, texel * u_texel, 0.0); }

#include "core.glsl"
#include "layers.glsl"

// What is interpolated moves with the vertices when they are rounded. This moves it back.
vec2 exact(vec2 interpolated) {
  if (!uses(kCoarseGrid)) return interpolated;
  vec2 error = gl_FragCoord.xy - u_viewport.xy - (0.5 * v_clip.xy / v_clip.z + 0.5) * u_viewport.zw;
  return interpolated + dFdx(interpolated) * error.x + dFdy(interpolated) * error.y;
}

#if READS_MAP

#include "map.glsl"

in vec2 v_pixel;
flat in vec4 v_map_halo_color;

vec4 finish(Layers layers) {
  vec2 pixel = exact(v_pixel);
  float coverage = layers.hidden;
  if (coverage <= 0.0) return vec4(0.0);
  vec4 ground = map_halo_at(pixel, v_map_halo_color);
  if (!uses(kErase)) return ground * coverage;
  return vec4(0.0, 0.0, 0.0, map_halo_erases(ground, coverage));
}

#else

vec4 finish(Layers layers) { return color_of(layers); }

#endif

#include "gather.glsl"

void main() {
  g_uniforms = v_piece.x;
  vec2 dx = dFdx(v_at);
  vec2 dy = dFdy(v_at);
  float pixel_squared = 0.5 * (dot(dx, dx) + dot(dy, dy));
  PixelInputs empty = PixelInputs(exact(v_at), sqrt(pixel_squared), kNowhere, kNowhere, kNowhere, kNowhere,
                                  vec4(kNowhere), vec4(-1.0));
  o_color = finish(layers_at(empty, dx, dy));
}
