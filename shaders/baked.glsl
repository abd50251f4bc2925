// One pixel of a label from a baked atlas, in one pass: what the game engines share beside the core.
//
// Whoever includes it, after core.glsl, first defines:
//   dFdx, dFdy
//   vec4 cell(int)       a cell of the table
//   vec4 field_at(vec2)  the atlas, filtered, at a place in texels
//
// A piece of a label lists its slots, each in three cells: two rows of the map from the label's em to
// the glyph's box, which runs from -1 to 1, each with half of the box's side in texels; and then the
// box's middle in texels, the slot's role, and the cell of its tint or 0.

struct Gathered {
  PixelInputs inputs;
  vec4 channels;  // The nearest glyph's four, in em.
};

PixelInputs empty_inputs(vec2 at, real pixel) {
  PixelInputs inputs;
  inputs.at = at;
  inputs.pixel = pixel;
  inputs.mitred = kNowhere;
  inputs.radial = kNowhere;
  inputs.second = kNowhere;
  inputs.shadow = kNowhere;
  inputs.taps = vec4(kNowhere, kNowhere, kNowhere, kNowhere);
  inputs.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs;
}

// Outside its box, a slot would read its neighbours in the atlas.
vec4 channels_in(vec4 across, vec4 down, vec4 middle, vec4 field, vec2 at) {
  vec2 in_box = vec2(across.x * at.x + across.y * at.y + across.z, down.x * at.x + down.y * at.y + down.z);
  vec4 channels = vec4(kNowhere, kNowhere, kNowhere, kNowhere);
  if (max(abs(in_box.x), abs(in_box.y)) <= 1.0) {
    channels = field_at(middle.xy + vec2(across.w, down.w) * in_box) * field.x + field.yyyy;
  }
  return channels;
}

vec2 both_of(vec4 channels) { return distances(channels, vec4(1.0, 0.0, 0.0, 0.0)); }

Gathered gathered(vec2 at, int first, int count) {
  vec2 dx = dFdx(at);
  vec2 dy = dFdy(at);
  Gathered found;
  found.inputs = empty_inputs(at, sqrt(0.5 * (dot(dx, dx) + dot(dy, dy))));
  found.channels = found.inputs.taps;
  vec4 field = style_cell(kEdge);
  vec2 offset = tap_offset(found.inputs.pixel);
  vec2 shadow = vec2(kNowhere, kNowhere);
  real tint = 0.0;
  for (int i = 0; i < count; ++i) {
    vec4 across = cell(first + 3 * i);
    vec4 down = cell(first + 3 * i + 1);
    vec4 middle = cell(first + 3 * i + 2);
    vec4 channels = channels_in(across, down, middle, field, at);
    vec2 both = both_of(channels);
    if (whole(middle.z) == kShadowSlot) {
      shadow = max(shadow, both);
    } else {
      if (both.x > found.inputs.mitred) {
        tint = middle.w;
        found.channels = channels;
      }
      found.inputs.second = max(found.inputs.second, min(found.inputs.mitred, both.x));
      found.inputs.mitred = max(found.inputs.mitred, both.x);
      found.inputs.radial = max(found.inputs.radial, both.y);
      if (uses(kTaps)) {
        // A quarter turn at a time, which shader model 3 has the registers for.
        vec4 ring = found.inputs.taps.xzyw;
        for (int turn = 0; turn < 4; ++turn) {
          real tap = tap_distance(both_of(channels_in(across, down, middle, field, at + offset)));
          ring = vec4(ring.yzw, max(ring.x, tap));
          offset = vec2(-offset.y, offset.x);
        }
        found.inputs.taps = ring.xzyw;
      }
    }
  }
  found.inputs.shadow = shadow_distance(shadow);
  if (tint > 0.0) found.inputs.tint = cell(whole(tint));
  found.inputs.pixel = pixel_across(dx, dy, vec2(dFdx(found.inputs.mitred), dFdy(found.inputs.mitred)));
  return found;
}

vec4 shade_label(PixelInputs inputs) {
  real width = ramp_width(inputs.pixel);
  vec2 wobble = wobble_at(inputs.at);
  Letters letters = letters_at(inputs, wobble, width);
  vec4 color = letters.color;
  if (uses(kEffectsPass)) color = color + cut_out(effects_at(inputs, wobble, width), letters, width);
  return color * style_cell(kWidths).w;
}
