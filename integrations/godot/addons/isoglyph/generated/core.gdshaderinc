// Made by integrations/generate.py from the files that all renderers share. Do not edit.

struct ig_PixelInputs {
  vec2 at;
  float pixel;
  float mitred;
  float radial;
  float second;
  float shadow;
  vec4 taps;
  vec4 tint;

};

float ig_unit(float v) { return clamp(v, 0.0, 1.0); }
float ig_eased(float t) { return t * t * (3.0 - 2.0 * t); }
vec4 ig_over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.w); }

vec2 ig_distances(vec4 texel, vec4 field) {
  float median = max(min(texel.x, texel.y), min(max(texel.x, texel.y), texel.z));
  return vec2(median * field.x + field.y, texel.w * field.x + field.y);
}

float ig_handed_over(float inner, float outer, vec4 outer_field) {
  float nearness = ig_unit((inner - outer_field.z) / (outer_field.w - outer_field.z));

  return mix(outer, inner, max(nearness, step(outer, ig_kNowhere) * step(0.001, nearness)));
}

float ig_distance_among(float in_near, float in_far, float in_farthest) {
  float outer = in_far;
  if (ig_uses(ig_kFarthestField)) outer = ig_handed_over(in_far, in_farthest, ig_style_cell(ig_kFarthest));
  return ig_handed_over(in_near, outer, ig_style_cell(ig_kFar));
}

float ig_shadow_distance(vec2 both) { return mix(both.y, both.x, ig_style_cell(ig_kShadowShape).z); }

float ig_tap_distance(vec2 both) { return mix(both.y, both.x, step(ig_style_cell(ig_kTapShape).x, 0.0)); }

float ig_ramp_width(float pixel) { return clamp(pixel * ig_style_cell(ig_kEdge).z, 1e-6, ig_style_cell(ig_kEdge).w); }

float ig_pixel_across(vec2 dx, vec2 dy, vec2 slope) {
  float area = dx.x * dy.y - dx.y * dy.x;
  float x = (dy.y * slope.x - dx.y * slope.y) / area;
  float y = (dx.x * slope.y - dy.x * slope.x) / area;
  float mean_square = 0.5 * (dx.x * dx.x + dx.y * dx.y + dy.x * dy.x + dy.y * dy.y);

  return sqrt((slope.x * slope.x + slope.y * slope.y + 0.01 * mean_square) / (x * x + y * y + 0.01));
}

vec2 ig_tap_offset(float pixel) {
  vec4 shape = ig_style_cell(ig_kTapShape);
  float width = ig_ramp_width(pixel);
  return vec2(mix(max(width, shape.x), 0.375 * width, shape.z), 0.125 * width * shape.z);
}

float ig_scrambled(float n) {
  float square = n * n + 333.0;
  return square - 1021.0 * floor((square + 0.5) / 1021.0);
}

float ig_wrapped(float n) { return n - 1021.0 * floor((n + 0.5) / 1021.0); }

float ig_noise_row(float seed, float x, float blend) {
  return mix(ig_scrambled(ig_scrambled(seed + x)), ig_scrambled(ig_scrambled(seed + x + 1.0)), blend);
}

float ig_noise_layer(float seed, vec2 ig_cell, vec2 blend) {
  return mix(ig_noise_row(ig_scrambled(seed + ig_cell.y), ig_cell.x, blend.x),
             ig_noise_row(ig_scrambled(seed + ig_cell.y + 1.0), ig_cell.x, blend.x), blend.y);
}

float ig_noise_at(vec2 at) {
  vec4 shape = ig_style_cell(ig_kNoiseShape);
  float x = (0.8 * at.x + 0.6 * at.y) * shape.z;
  float y = (0.8 * at.y - 0.6 * at.x) * shape.z;
  float layer = floor(shape.w);
  vec2 ig_cell = vec2(ig_wrapped(floor(x)), ig_wrapped(floor(y)));
  vec2 blend = vec2(ig_eased(x - floor(x)), ig_eased(y - floor(y)));
  return mix(ig_noise_layer(ig_scrambled(layer), ig_cell, blend),
             ig_noise_layer(ig_scrambled(layer + 1.0), ig_cell, blend), ig_eased(shape.w - layer)) / 510.0 - 1.0;
}

vec2 ig_wobble_at(vec2 at) {
  if (!ig_uses(ig_kNoise)) return vec2(0.0, 1.0);
  float n = ig_noise_at(at);
  return vec2(n * ig_style_cell(ig_kNoiseShape).y, 1.0 + n * ig_style_cell(ig_kNoiseShape).x);
}

float ig_cover(float depth, float width) { return ig_unit(depth / width + 0.5); }

float ig_weighted(float coverage) {
  if (!ig_uses(ig_kGamma)) return coverage;
  return pow(max(coverage, 1e-9), ig_style_cell(ig_kShadowShape).w) * step(1e-9, coverage);
}

float ig_fill_coverage(ig_PixelInputs inputs, float shift, float width) {
  float coverage = ig_cover(inputs.mitred + shift, width);
  if (ig_uses(ig_kTaps)) {
    vec4 shape = ig_style_cell(ig_kTapShape);
    vec4 taps = inputs.taps + vec4(shift, shift, shift, shift);

    float sides = ig_cover(max(min(taps.x, taps.y), min(taps.z, taps.w)), width);
    float joined = min(coverage + ig_cover(inputs.second + shift, width), sides);
    coverage = max(coverage, joined * shape.y);

    float fine = 0.35 * width;
    float sum = ig_cover(taps.x, fine) + ig_cover(taps.y, fine) + ig_cover(taps.z, fine) + ig_cover(taps.w, fine);
    coverage = mix(coverage, 0.25 * sum, shape.z);
  }
  return ig_weighted(coverage);
}

vec2 ig_outward_at(ig_PixelInputs inputs) {
  vec2 v = ig_tap_offset(inputs.pixel);
  float along = inputs.taps.y - inputs.taps.x;
  float across = inputs.taps.w - inputs.taps.z;
  float scale = 0.5 / (v.x * v.x + v.y * v.y);
  return vec2(clamp((along * v.x - across * v.y) * scale, -2.0, 2.0),
              clamp((along * v.y + across * v.x) * scale, -2.0, 2.0));
}

float ig_degrees_of(vec2 v) {
  float r = (abs(v.x) - abs(v.y)) / (abs(v.x) + abs(v.y) + 1e-9);
  float angle = 45.0 + r * (55.72 - 10.72 * r * r);
  angle = mix(angle, 180.0 - angle, step(0.0, v.y));
  return mix(360.0 - angle, angle, step(0.0, v.x));
}

vec4 ig_stops_at(int first, int count, float t, float blur) {
  vec4 color = ig_style_cell(first);
  for (int i = 1; i < count; ++i) {
    int stop = first + 2 * i;
    float from = ig_style_cell(stop - 1).x;
    float to = ig_style_cell(stop + 1).x;
    color = color + (ig_style_cell(stop) - ig_style_cell(stop - 2)) * ig_cover(t - 0.5 * (from + to), max(to - from, blur));
  }
  return color;
}

vec4 ig_paint_at(ig_PixelInputs inputs, float width) {
  vec4 shape = ig_style_cell(ig_kPaintShape);
  int kind = ig_whole(shape.w);
  int first = ig_kLists + 2 * ig_whole(ig_style_cell(ig_kCounts).x);
  int count = ig_whole(ig_style_cell(ig_kCounts).y);
  if (kind == ig_kGradientPaint) {
    if (ig_uses(ig_kTints)) shape = mix(shape, inputs.tint, step(abs(inputs.tint.w - ig_kPlaneTint), 0.5));
    float t = inputs.at.x * shape.x + inputs.at.y * shape.y + shape.z;
    return ig_stops_at(first, count, t, width * sqrt(shape.x * shape.x + shape.y * shape.y));
  }
  if (kind == ig_kEdgePaint) {

    vec2 v = ig_outward_at(inputs);
    return mix(ig_stops_at(first, count, ig_degrees_of(vec2(-v.x, -v.y)), 4.0), ig_stops_at(first, count, ig_degrees_of(v), 4.0),
               ig_unit(0.5 + 0.75 * sqrt(v.x * v.x + v.y * v.y)));
  }
  if (kind == ig_kTexturePaint) {
    vec4 place = ig_style_cell(ig_kTexture);
    float u = inputs.at.x * shape.x;
    float v = -inputs.at.y * shape.y;
    return ig_atlas_at(vec2(place.x + (u - floor(u)) * place.z, place.y + (v - floor(v)) * place.w));
  }
  return ig_style_cell(ig_kFillColor);
}

vec4 ig_fill_color(ig_PixelInputs inputs, float shift, float width) {
  vec4 color = ig_style_cell(ig_kFillColor);
  if (ig_uses(ig_kPaint)) color = ig_paint_at(inputs, width);
  if (ig_uses(ig_kTints)) color = mix(color, inputs.tint, step(0.0, inputs.tint.w));
  if (ig_uses(ig_kBevel)) {
    vec4 ig_light = ig_style_cell(ig_kLight);
    vec2 outward = ig_outward_at(inputs);
    float depth = ig_unit((inputs.radial + shift) / ig_light.z);
    float facing = (outward.x * ig_light.x + outward.y * ig_light.y) * (1.0 - depth * depth);
    float lit = clamp(facing * ig_light.w, -1.0, 1.0);
    float target = color.w * step(0.0, lit);
    color = mix(color, vec4(target, target, target, color.w), abs(lit));
  }
  return color;
}

struct ig_Letters {
  vec4 color;
  float coverage;
  float ramp_alpha;
};

ig_Letters ig_letters_at(ig_PixelInputs inputs, vec2 wobble, float width) {
  ig_Letters letters;
  letters.coverage = ig_fill_coverage(inputs, wobble.x, width);
  letters.color = ig_fill_color(inputs, wobble.x, width) * letters.coverage;
  letters.ramp_alpha = 0.0;
  float rim = 0.0;
  if (ig_uses(ig_kOutlines)) {
    int count = ig_whole(ig_style_cell(ig_kCounts).x);
    for (int i = 0; i < count; ++i) {
      vec4 band = ig_style_cell(ig_kLists + 2 * i + 1);
      float depth = mix(inputs.radial, inputs.mitred, band.y) + wobble.x + band.x * wobble.y;
      float coverage = max(letters.coverage, ig_weighted(ig_cover(depth, width)));
      letters.color = letters.color + ig_style_cell(ig_kLists + 2 * i) * (coverage - letters.coverage);
      letters.coverage = coverage;
      rim = band.x;
    }
  }
  if (ig_uses(ig_kRamp)) {
    vec4 counts = ig_style_cell(ig_kCounts);
    if (ig_whole(counts.z) > 0) {
      float outside = -(inputs.radial + wobble.x) / wobble.y;

      int first = ig_kLists + 2 * ig_whole(counts.x + counts.y);
      float blur = width / wobble.y;
      vec4 upon = ig_stops_at(first, ig_whole(counts.z), min(outside, rim - 0.5 * blur), blur);
      vec4 beside = ig_stops_at(first, ig_whole(counts.z), max(outside, rim + 0.5 * blur), blur);
      letters.color = mix(beside, upon, letters.coverage) + letters.color * (1.0 - upon.w);
      letters.ramp_alpha = beside.w;
    }
  }
  return letters;
}

float ig_soft_cover(float depth, float softness, float width) {
  float coverage = ig_cover(depth, max(softness, width));
  return mix(coverage, ig_eased(coverage), ig_unit(softness / width));
}

vec4 ig_shade_letters(ig_PixelInputs inputs) {
  ig_Letters letters = ig_letters_at(inputs, ig_wobble_at(inputs.at), ig_ramp_width(inputs.pixel));
  return letters.color * ig_style_cell(ig_kWidths).w;
}

float ig_map_halo_cover(ig_PixelInputs inputs) {
  vec2 wobble = ig_wobble_at(inputs.at);
  vec4 widths = ig_style_cell(ig_kWidths);
  float depth = inputs.radial + wobble.x + widths.x * wobble.y;
  return ig_soft_cover(depth, widths.y, ig_ramp_width(inputs.pixel)) * ig_style_cell(ig_kMapHaloShape).y;
}

struct ig_Effects {
  float halo;
  vec4 glow;
  vec4 shadow;
};

ig_Effects ig_effects_at(ig_PixelInputs inputs, vec2 wobble, float width) {
  vec4 widths = ig_style_cell(ig_kWidths);
  float depth = inputs.radial + wobble.x;
  ig_Effects effects;
  effects.halo = 0.0;
  effects.glow = vec4(0.0, 0.0, 0.0, 0.0);
  effects.shadow = effects.glow;
  if (ig_uses(ig_kHalo)) effects.halo = ig_soft_cover(depth + widths.x * wobble.y, widths.y, width);
  if (ig_uses(ig_kGlow)) {
    float nearness = ig_unit(1.0 + depth / (widths.z * wobble.y));
    effects.glow = ig_style_cell(ig_kGlowColor) * (nearness * nearness);
  }
  if (ig_uses(ig_kShadow)) {
    vec4 shape = ig_style_cell(ig_kShadowShape);
    effects.shadow = ig_style_cell(ig_kShadowColor) * ig_soft_cover(inputs.shadow + wobble.x + shape.x * wobble.y, shape.y, width);
  }
  return effects;
}

vec4 ig_cut_out(ig_Effects effects, ig_Letters letters, float width) {
  float halo = max(effects.halo - letters.coverage * mix(1.0, effects.halo, ig_unit(ig_style_cell(ig_kWidths).y / width)), 0.0);
  vec4 bands = effects.glow * (1.0 - letters.coverage) + ig_style_cell(ig_kHaloColor) * (halo * (1.0 - effects.glow.w));
  bands = bands * (1.0 - letters.ramp_alpha);
  return bands + effects.shadow * max(1.0 - letters.color.w - bands.w, 0.0);
}

vec4 ig_shade_effects(ig_PixelInputs inputs) {
  float width = ig_ramp_width(inputs.pixel);
  vec2 wobble = ig_wobble_at(inputs.at);
  ig_Effects effects = ig_effects_at(inputs, wobble, width);
  if (!ig_uses(ig_kCutOut)) return ig_over(ig_over(effects.glow, ig_style_cell(ig_kHaloColor) * effects.halo), effects.shadow);

  ig_Letters letters = ig_letters_at(inputs, wobble, width);
  float opacity = ig_style_cell(ig_kWidths).w;
  return ig_cut_out(effects, letters, width) * (opacity / max(1.0 - opacity * letters.color.w, 1e-4));
}

struct ig_Gathered {
  ig_PixelInputs inputs;
  vec4 channels;
};

ig_PixelInputs ig_empty_inputs(vec2 at, float pixel) {
  ig_PixelInputs inputs;
  inputs.at = at;
  inputs.pixel = pixel;
  inputs.mitred = ig_kNowhere;
  inputs.radial = ig_kNowhere;
  inputs.second = ig_kNowhere;
  inputs.shadow = ig_kNowhere;
  inputs.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  inputs.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs;
}

vec4 ig_channels_in(vec4 across, vec4 down, vec4 middle, vec4 field, vec2 at) {
  vec2 in_box = vec2(across.x * at.x + across.y * at.y + across.z, down.x * at.x + down.y * at.y + down.z);
  vec4 channels = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  if (max(abs(in_box.x), abs(in_box.y)) <= 1.0) {
    channels = ig_field_at(middle.xy + vec2(across.w, down.w) * in_box) * field.x + field.yyyy;
  }
  return channels;
}

vec2 ig_both_of(vec4 channels) { return ig_distances(channels, vec4(1.0, 0.0, 0.0, 0.0)); }

ig_Gathered ig_gathered(vec2 at, int first, int count) {
  vec2 dx = dFdx(at);
  vec2 dy = dFdy(at);
  ig_Gathered found;
  found.inputs = ig_empty_inputs(at, sqrt(0.5 * (dot(dx, dx) + dot(dy, dy))));
  found.channels = found.inputs.taps;
  vec4 field = ig_style_cell(ig_kEdge);
  vec2 offset = ig_tap_offset(found.inputs.pixel);
  vec2 shadow = vec2(ig_kNowhere, ig_kNowhere);
  float tint = 0.0;
  for (int i = 0; i < count; ++i) {
    vec4 across = ig_cell(first + 3 * i);
    vec4 down = ig_cell(first + 3 * i + 1);
    vec4 middle = ig_cell(first + 3 * i + 2);
    vec4 channels = ig_channels_in(across, down, middle, field, at);
    vec2 both = ig_both_of(channels);
    if (ig_whole(middle.z) == ig_kShadowSlot) {
      shadow = max(shadow, both);
    } else {
      if (both.x > found.inputs.mitred) {
        tint = middle.w;
        found.channels = channels;
      }
      found.inputs.second = max(found.inputs.second, min(found.inputs.mitred, both.x));
      found.inputs.mitred = max(found.inputs.mitred, both.x);
      found.inputs.radial = max(found.inputs.radial, both.y);
      if (ig_uses(ig_kTaps)) {

        vec4 ring = found.inputs.taps.xzyw;
        for (int turn = 0; turn < 4; ++turn) {
          float tap = ig_tap_distance(ig_both_of(ig_channels_in(across, down, middle, field, at + offset)));
          ring = vec4(ring.yzw, max(ring.x, tap));
          offset = vec2(-offset.y, offset.x);
        }
        found.inputs.taps = ring.xzyw;
      }
    }
  }
  found.inputs.shadow = ig_shadow_distance(shadow);
  if (tint > 0.0) found.inputs.tint = ig_cell(ig_whole(tint));
  found.inputs.pixel = ig_pixel_across(dx, dy, vec2(dFdx(found.inputs.mitred), dFdy(found.inputs.mitred)));
  return found;
}

vec4 ig_shade_label(ig_PixelInputs inputs) {
  float width = ig_ramp_width(inputs.pixel);
  vec2 wobble = ig_wobble_at(inputs.at);
  ig_Letters letters = ig_letters_at(inputs, wobble, width);
  vec4 color = letters.color;
  if (ig_uses(ig_kEffectsPass)) color = color + ig_cut_out(ig_effects_at(inputs, wobble, width), letters, width);
  return color * ig_style_cell(ig_kWidths).w;
}
