// Shades one pixel of a batch's quad.

#define INTERFACE in
#include "batch.glsl"

BINDING(0) uniform highp sampler2D u_atlas;
layout(location = 0) out vec4 o_color;

int g_uniforms;
vec4 style_cell(int index);
vec4 atlas_at(vec2 texel) { return textureLod(u_atlas, texel * u_texel, 0.0); }

#ifdef COARSE_GRID
// What is interpolated moves with the vertices when they are rounded. This moves it back.
vec2 exact(vec2 interpolated) {
  vec2 pixel = in_viewport(v_clip);
  vec2 error = clamp(0.5 - fract(pixel), -0.125, 0.125) * sign(vec2(dFdx(pixel.x), dFdy(pixel.y)));
  return interpolated + dFdx(interpolated) * error.x + dFdy(interpolated) * error.y;
}
#else
vec2 exact(vec2 interpolated) { return interpolated; }
#endif

#include "core.glsl"
#include "layers.glsl"
#include "gather.glsl"

vec4 style_cell(int index) {
#if READS_MAP
  if (index == kMapHaloShape) return v_map_halo_shape;
#endif
#if SHORT_LISTS
  vec4 own = index < 4 ? v_uniforms[min(index, 3)] : cell(v_piece.x + index);
#else
  vec4 own = cell(g_uniforms + index);
#endif
  return index == kWidths ? vec4(own.xyz, own.w * v_tint.w) : own;
}

#if READS_MAP

#include "map.glsl"

vec4 finish(Layers layers) {
  vec2 pixel = exact(in_viewport(v_clip));
  float coverage = layers.hidden;
  if (coverage <= 0.0) return vec4(0.0);
  vec4 ground = map_halo_at(pixel, v_map_halo_color);
  if (!u_erases) return ground * coverage;
  return vec4(0.0, 0.0, 0.0, map_halo_erases(ground, coverage));
}

#else

vec4 finish(Layers layers) { return color_of(layers) * vec4(v_tint.xyz, 1.0); }

#endif

void main() {
  g_uniforms = v_piece.x;
  vec2 dx = dFdx(v_at.xy);
  vec2 dy = dFdy(v_at.xy);
  float mean_pixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
#if SHORT_LISTS
  if (!uses(kPerspective)) mean_pixel = v_pixel;
#endif
  PixelInputs empty = PixelInputs(exact(v_at.xy), mean_pixel, kNowhere, kNowhere, kNowhere, kNowhere, vec4(kNowhere), vec4(-1.0));
  Layers layers = layers_at(empty, dx, dy);
  // Only the shaders that are for perspective are given labels with a clip rectangle.
  bool is_clipped = uses(kPerspective) && max(abs(v_at.z), abs(v_at.w)) > 1.0;
  o_color = is_clipped ? vec4(0.0) : finish(layers);
}
