// The map that ground.glsl reads, for both stages.

BINDING(2) uniform highp sampler2D u_map;
#ifndef BATCH
uniform vec4 u_map_frame;  // Its corner, and one over its size, in the labels' pixels.
#endif

vec4 map_frame() { return u_map_frame; }
vec2 map_size(int level) { return vec2(max(textureSize(u_map, 0) >> level, 1)); }
vec4 map_at(vec2 place, int level) { return textureLod(u_map, place, float(level)); }

#include "ground.glsl"

// The share of the target to erase first. With what the ground itself will then hide, it makes up the whole.
float map_halo_erases(vec4 ground, float coverage) {
  return (map_halo_hides(ground) - ground.w) * coverage / max(1.0 - ground.w * coverage, 1e-4);
}
