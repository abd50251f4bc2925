// Makes one corner of a batch's quad, from nothing but the vertex's number.

#define INTERFACE out
#include "batch.glsl"

#define ISOGLYPH_CONSTANTS_ONLY
#include "core.glsl"

// The first cells of the label's record.
vec4 g_across, g_down, g_origin;

vec4 in_clip_space(vec2 at) {
  vec3 local = g_across.xyz * at.x + g_down.xyz * at.y;
  bool faces_camera = g_origin.w > 0.0;
  vec4 clip = u_matrix * vec4(g_origin.xyz + (faces_camera ? vec3(0.0) : local), 1.0);
  vec2 scale = g_origin.w > 1.0 ? u_screen_scale * clip.w : u_camera_scale;
  if (faces_camera) clip.xy += (local.xy + vec2(g_across.w, g_down.w)) * scale;
  return clip;
}

#if READS_MAP

vec2 pixel_of(vec2 at) { return in_viewport(in_clip_space(at).xyw); }

// The table has the places of the samples in em, and the map is in the viewport's pixels.
vec4 style_cell(int index) {
  vec4 own = cell(v_piece.x + index);
  return index < kLists ? own : vec4(pixel_of(own.xy), pixel_of(own.zw));
}

#include "map.glsl"

void pass_map_halo() {
  vec4 shape = style_cell(kMapHaloShape);
  float pixels_per_em = 16.0 * distance(pixel_of(vec2(0.0)), pixel_of(vec2(0.0625, 0.0)));
  v_map_halo_shape = shape * vec4(1.0, v_tint.w, pixels_per_em, 1.0);
  v_map_halo_color = style_cell(kMapHaloColor);
  if (uses(kAutoColor) && shape.w > 0.0) v_map_halo_color = dominant_color();
}

#endif

void main() {
  int quad = u_first_quad + (VERTEX_ID >> 2);
  int piece = u_first_piece > 0 ? u_first_piece + 3 * (VERTEX_ID >> 2) : int(cell(quad >> 2)[quad & 3]);
  vec4 box = cell(piece);
  ivec4 about = ivec4(cell(piece + 1));  // The uniforms, the record, the list's length, the features.
  vec4 list = cell(piece + 2);
  vec2 at = vec2((VERTEX_ID & 1) != 0 ? box.z : box.x, (VERTEX_ID & 2) != 0 ? box.w : box.y);

  g_across = cell(about.y);
  g_down = cell(about.y + 1);
  g_origin = cell(about.y + 2);
  gl_Position = in_clip_space(at);
  v_tint = cell(about.y + 3);
  v_piece = ivec4(about.x, about.z > SHORT_LIST ? int(list.x) : piece + 2, about.zw);
  v_at = vec4(at, 0.0, 0.0);
  if (uses(kPerspective)) v_at.zw = vec2(dot(cell(about.y + 4).xyz, vec3(at, 1.0)), dot(cell(about.y + 5).xyz, vec3(at, 1.0)));

#if SHORT_LISTS
  for (int i = 0; i < SHORT_LIST; ++i) {
    int slot = int(list[i]);
    vec4 place = place_in_slot(cell(slot), cell(slot + 1), cell(slot + 2), at);
    v_slots[i] = i < about.z ? place : vec4(0.0, 0.0, 2.0, 2.0);
  }
  for (int i = 0; i < 4; ++i) v_uniforms[i] = cell(about.x + i);
  vec2 one_em = in_clip_space(at + vec2(1.0, 0.0)).xy - gl_Position.xy;
  v_pixel = abs(gl_Position.w) / length(one_em / u_screen_scale);
#endif
#if READS_MAP || defined(COARSE_GRID)
  v_clip = gl_Position.xyw;
#endif
#if READS_MAP
  pass_map_halo();
#endif
}
