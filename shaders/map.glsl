// The map that ground.glsl reads, for both stages.

uniform highp sampler2D u_map;
uniform vec4 u_map_frame;  // Its corner, and one over its size, in the labels' pixels.

vec4 map_frame() { return u_map_frame; }
vec2 map_size(int level) { return vec2(max(textureSize(u_map, 0) >> level, 1)); }
vec4 map_at(vec2 place, int level) { return textureLod(u_map, place, float(level)); }

#include "ground.glsl"
