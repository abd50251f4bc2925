// Reading a draw list's table, for both stages. src/render/table.hpp describes it.

#define CONSTANT const
#define real float

int whole(float value) { return int(value); }

// A batch's shaders define these two in their own way.
#ifndef BATCH
#define BINDING(number)
bool uses(int feature) { return (FEATURES & feature) != 0; }
#endif

BINDING(1) uniform highp sampler2D u_table;

vec4 cell(int index) { return texelFetch(u_table, ivec2(index & 2047, index >> 11), 0); }

// A place in a slot: its texel, and where it is in the slot's box, which runs from -1 to 1.
vec4 place_in_slot(vec4 across, vec4 up, vec4 middle, vec2 at) {
  vec2 in_box = vec2(dot(across.xyz, vec3(at, 1.0)), dot(up.xyz, vec3(at, 1.0)));
  return vec4(middle.xy + vec2(across.w, up.w) * in_box, in_box);
}
