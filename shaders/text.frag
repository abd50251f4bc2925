// Gathers the distances of the glyphs that reach a pixel, and has the core shade it once.

uniform highp sampler2D u_atlas;
uniform vec2 u_texel;  // One over the atlas's size.

uniform vec4 u_viewport;  // Only for kCoarseGrid.

in vec2 v_at;
in vec3 v_clip;
flat in ivec3 v_piece;
out vec4 o_color;

#if SHORT_LISTS
in vec4 v_slots[SHORT_LIST];
flat in vec4 v_uniforms[4];
vec4 style_cell(int index) { return index < 4 ? v_uniforms[min(index, 3)] : cell(v_piece.x + index); }
#else
vec4 style_cell(int index) { return cell(v_piece.x + index); }
#endif

vec4 atlas_at(vec2 texel) { return textureLod(u_atlas, texel * u_texel, 0.0); }

#include "core.glsl"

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

vec4 shade(PixelInputs inputs) {
  vec2 pixel = exact(v_pixel);
  float coverage = map_halo_cover(inputs);
  if (coverage <= 0.0) return vec4(0.0);
  vec4 ground = map_halo_at(pixel, v_map_halo_color);
  if (!uses(kErase)) return ground * coverage;
  // With what the ground itself will then hide, this makes up the whole.
  return vec4(0.0, 0.0, 0.0, (map_halo_hides(ground) - ground.w) * coverage / max(1.0 - ground.w * coverage, 1e-4));
}

#else

vec4 shade(PixelInputs inputs) { return uses(kEffectsPass) ? shade_effects(inputs) : shade_letters(inputs); }

#endif

// Outside its box, a slot would read its neighbours in the atlas.
bool is_in_box(vec4 place) { return max(abs(place.z), abs(place.w)) <= 1.0; }

#if SHORT_LISTS

// Most pixels are in only one or two of the boxes, and the others are not sampled.
PixelInputs gathered(PixelInputs inputs) {
  vec2 texels[SHORT_LIST];
  for (int i = 0; i < SHORT_LIST; ++i) texels[i] = exact(v_slots[i].xy);
  int left = 0;
  for (int i = 0; i < SHORT_LIST; ++i) left |= is_in_box(v_slots[i]) ? 1 << i : 0;
  vec2 nearest = vec2(kNowhere);
  bool is_covered = left != 0;
  do {
    int next = left & -left;
    vec2 texel = texels[0];
    for (int i = 1; i < SHORT_LIST; ++i) texel = next == 1 << i ? texels[i] : texel;
    nearest = max(nearest, distances(atlas_at(texel), style_cell(kEdge)));
    left -= next;
  } while (left != 0);
  if (!is_covered) return inputs;
  inputs.mitred = nearest.x;
  inputs.radial = nearest.y;
  return inputs;
}

#else

vec2 slot_distances(vec4 place, vec4 field) {
  return is_in_box(place) ? distances(atlas_at(place.xy), field) : vec2(kNowhere);
}

PixelInputs gathered(PixelInputs inputs) {
  vec4 near_field = style_cell(kEdge);
  vec4 far_field = uses(kFarField) ? style_cell(kFar) : near_field;
  vec4 farthest_field = uses(kFarthestField) ? style_cell(kFarthest) : far_field;
  vec4 shadow_field = uses(kShadow) ? style_cell(whole(style_cell(kCounts).w)) : farthest_field;
  vec2 offset = uses(kTaps) ? tap_offset(inputs.pixel) : vec2(0.0);
  vec2 turned = vec2(-offset.y, offset.x);
  vec2 far_distances = vec2(kNowhere);
  vec2 farthest_distances = vec2(kNowhere);
  vec2 shadow_distances = vec2(kNowhere);
  float tint = 0.0;
  int i = 0;
  do {
    int slot = int(cell(v_piece.y + (i >> 2))[i & 3]);
    vec4 across = cell(slot);
    vec4 up = cell(slot + 1);
    vec4 middle = cell(slot + 2);
    int role = int(middle.z);
    vec4 field = role == kNearSlot ? near_field : role == kFarSlot ? far_field
               : role == kFarthestSlot ? farthest_field : shadow_field;
    vec2 both = slot_distances(place_in_slot(across, up, middle, inputs.at), field);
    if (role == kNearSlot) {
      if (both.x > inputs.mitred) tint = middle.w;
      inputs.second = max(inputs.second, min(inputs.mitred, both.x));
      inputs.mitred = max(inputs.mitred, both.x);
      inputs.radial = max(inputs.radial, both.y);
#define TAP(by) tap_distance(slot_distances(place_in_slot(across, up, middle, inputs.at + by), near_field))
      if (uses(kTaps)) {
        inputs.taps = max(inputs.taps, vec4(TAP(offset), TAP(-offset), TAP(turned), TAP(-turned)));
      }
    } else if (role == kFarSlot) {
      far_distances = max(far_distances, both);
    } else if (role == kFarthestSlot) {
      farthest_distances = max(farthest_distances, both);
    } else {
      shadow_distances = max(shadow_distances, both);
    }
  } while (++i < v_piece.z);

  if (uses(kFarField)) {
    inputs.mitred = distance_among(inputs.mitred, far_distances.x, farthest_distances.x);
    inputs.radial = distance_among(inputs.radial, far_distances.y, farthest_distances.y);
  }
  if (uses(kShadow)) inputs.shadow = shadow_distance(shadow_distances);
  if (uses(kTints) && tint > 0.0) inputs.tint = cell(int(tint));
  return inputs;
}

#endif

void main() {
  vec2 dx = dFdx(v_at);
  vec2 dy = dFdy(v_at);
  float pixel_squared = 0.5 * (dot(dx, dx) + dot(dy, dy));
  PixelInputs inputs = gathered(PixelInputs(exact(v_at), sqrt(pixel_squared), kNowhere, kNowhere, kNowhere, kNowhere,
                            vec4(kNowhere), vec4(-1.0)));
  if (uses(kPerspective)) {
    float depth = uses(kEffectsPass) ? inputs.radial : inputs.mitred;
    inputs.pixel = pixel_across(dx, dy, vec2(dFdx(depth), dFdy(depth)));
  }
  o_color = shade(inputs);
}
