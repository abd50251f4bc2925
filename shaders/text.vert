uniform mat4 u_matrix;

layout(location = 0) in vec4 a_position;  // In pixels, and in the label's em.
layout(location = 1) in vec3 a_piece;     // The uniforms, the list, and the list's length.

out vec2 v_at;
out vec3 v_clip;
flat out ivec3 v_piece;

#if SHORT_LISTS

// The fragments of plain labels need nothing from the table.
out vec4 v_slots[SHORT_LIST];
flat out vec4 v_uniforms[4];

void pass_piece() {
  vec4 list = cell(int(a_piece.y));
  for (int i = 0; i < SHORT_LIST; ++i) {
    int slot = int(list[i]);
    vec4 place = place_in_slot(cell(slot), cell(slot + 1), cell(slot + 2), a_position.zw);
    v_slots[i] = float(i) < a_piece.z ? place : vec4(0.0, 0.0, 2.0, 2.0);
  }
  for (int i = 0; i < 4; ++i) v_uniforms[i] = cell(int(a_piece.x) + i);
}

#else

void pass_piece() {}

#endif

#if READS_MAP

vec4 style_cell(int index) { return cell(int(a_piece.x) + index); }

#define ISOGLYPH_CONSTANTS_ONLY
#include "core.glsl"
#include "map.glsl"

out vec2 v_pixel;
flat out vec4 v_map_halo_color;

void pass_map_halo() {
  v_pixel = a_position.xy;
  v_map_halo_color = style_cell(kMapHaloColor);
  if (uses(kAutoColor) && style_cell(kMapHaloShape).w > 0.0) v_map_halo_color = dominant_color();
}

#else

void pass_map_halo() {}

#endif

void main() {
  gl_Position = u_matrix * vec4(a_position.xy, 0.0, 1.0);
  v_at = a_position.zw;
  v_clip = gl_Position.xyw;
  v_piece = ivec3(a_piece);
  pass_piece();
  pass_map_halo();
}
