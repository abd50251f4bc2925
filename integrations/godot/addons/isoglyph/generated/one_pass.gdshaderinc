// Made by integrations/generate.py from the files that all renderers share. Do not edit.

vec4 ig_place_in_slot(vec4 across, vec4 up, vec4 middle, vec2 at) {
  vec2 in_box = vec2(dot(across.xyz, vec3(at, 1.0)), dot(up.xyz, vec3(at, 1.0)));
  return vec4(middle.xy + vec2(across.w, up.w) * in_box, in_box);
}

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

float ig_distance_among(inout ig_State ig_state, float in_near, float in_far, float in_farthest) {
  float outer = in_far;
  if (ig_uses(ig_state, ig_kFarthestField)) outer = ig_handed_over(in_far, in_farthest, ig_style_cell(ig_state, ig_kFarthest));
  return ig_handed_over(in_near, outer, ig_style_cell(ig_state, ig_kFar));
}

float ig_shadow_distance(inout ig_State ig_state, vec2 both) { return mix(both.y, both.x, ig_style_cell(ig_state, ig_kShadowShape).z); }

float ig_tap_distance(inout ig_State ig_state, vec2 both) { return mix(both.y, both.x, step(ig_style_cell(ig_state, ig_kTapShape).x, 0.0)); }

float ig_ramp_width(inout ig_State ig_state, float pixel) { return clamp(pixel * ig_style_cell(ig_state, ig_kEdge).z, 1e-6, ig_style_cell(ig_state, ig_kEdge).w); }

float ig_pixel_across(vec2 dx, vec2 dy, vec2 slope) {
  float area = dx.x * dy.y - dx.y * dy.x;
  float x = (dy.y * slope.x - dx.y * slope.y) / area;
  float y = (dx.x * slope.y - dy.x * slope.x) / area;
  float mean_square = 0.5 * (dx.x * dx.x + dx.y * dx.y + dy.x * dy.x + dy.y * dy.y);

  return sqrt((slope.x * slope.x + slope.y * slope.y + 0.01 * mean_square) / (x * x + y * y + 0.01));
}

vec2 ig_tap_offset(inout ig_State ig_state, float pixel) {
  vec4 shape = ig_style_cell(ig_state, ig_kTapShape);
  float width = ig_ramp_width(ig_state, pixel);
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

float ig_noise_at(inout ig_State ig_state, vec2 at) {
  vec4 shape = ig_style_cell(ig_state, ig_kNoiseShape);
  float x = (0.8 * at.x + 0.6 * at.y) * shape.z;
  float y = (0.8 * at.y - 0.6 * at.x) * shape.z;
  float layer = floor(shape.w);
  vec2 ig_cell = vec2(ig_wrapped(floor(x)), ig_wrapped(floor(y)));
  vec2 blend = vec2(ig_eased(x - floor(x)), ig_eased(y - floor(y)));
  return mix(ig_noise_layer(ig_scrambled(layer), ig_cell, blend),
             ig_noise_layer(ig_scrambled(layer + 1.0), ig_cell, blend), ig_eased(shape.w - layer)) / 510.0 - 1.0;
}

vec2 ig_wobble_at(inout ig_State ig_state, vec2 at) {
  if (!ig_uses(ig_state, ig_kNoise)) return vec2(0.0, 1.0);
  float n = ig_noise_at(ig_state, at);
  return vec2(n * ig_style_cell(ig_state, ig_kNoiseShape).y, 1.0 + n * ig_style_cell(ig_state, ig_kNoiseShape).x);
}

float ig_cover(float depth, float width) { return ig_unit(depth / width + 0.5); }

float ig_weighted(inout ig_State ig_state, float coverage) {
  if (!ig_uses(ig_state, ig_kGamma)) return coverage;
  return pow(max(coverage, 1e-9), ig_style_cell(ig_state, ig_kShadowShape).w) * step(1e-9, coverage);
}

float ig_fill_coverage(inout ig_State ig_state, ig_PixelInputs inputs, float shift, float width) {
  float coverage = ig_cover(inputs.mitred + shift, width);
  if (ig_uses(ig_state, ig_kTaps)) {
    vec4 shape = ig_style_cell(ig_state, ig_kTapShape);
    vec4 taps = inputs.taps + vec4(shift, shift, shift, shift);

    float sides = ig_cover(max(min(taps.x, taps.y), min(taps.z, taps.w)), width);
    float joined = min(coverage + ig_cover(inputs.second + shift, width), sides);
    coverage = max(coverage, joined * shape.y);

    float fine = 0.35 * width;
    float sum = ig_cover(taps.x, fine) + ig_cover(taps.y, fine) + ig_cover(taps.z, fine) + ig_cover(taps.w, fine);
    coverage = mix(coverage, 0.25 * sum, shape.z);
  }
  return ig_weighted(ig_state, coverage);
}

vec2 ig_outward_at(inout ig_State ig_state, ig_PixelInputs inputs) {
  vec2 v = ig_tap_offset(ig_state, inputs.pixel);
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

vec4 ig_stops_at(inout ig_State ig_state, int first, int count, float t, float blur) {
  vec4 color = ig_style_cell(ig_state, first);
  for (int i = 1; i < count; ++i) {
    int stop = first + 2 * i;
    float from = ig_style_cell(ig_state, stop - 1).x;
    float to = ig_style_cell(ig_state, stop + 1).x;
    color = color + (ig_style_cell(ig_state, stop) - ig_style_cell(ig_state, stop - 2)) * ig_cover(t - 0.5 * (from + to), max(to - from, blur));
  }
  return color;
}

vec4 ig_paint_at(inout ig_State ig_state, ig_PixelInputs inputs, float width) {
  vec4 shape = ig_style_cell(ig_state, ig_kPaintShape);
  int kind = ig_whole(shape.w);
  int first = ig_kLists + 2 * ig_whole(ig_style_cell(ig_state, ig_kCounts).x);
  int count = ig_whole(ig_style_cell(ig_state, ig_kCounts).y);
  if (kind == ig_kGradientPaint) {
    if (ig_uses(ig_state, ig_kTints)) shape = mix(shape, inputs.tint, step(abs(inputs.tint.w - ig_kPlaneTint), 0.5));
    float t = inputs.at.x * shape.x + inputs.at.y * shape.y + shape.z;
    return ig_stops_at(ig_state, first, count, t, width * sqrt(shape.x * shape.x + shape.y * shape.y));
  }
  if (kind == ig_kEdgePaint) {

    vec2 v = ig_outward_at(ig_state, inputs);
    return mix(ig_stops_at(ig_state, first, count, ig_degrees_of(vec2(-v.x, -v.y)), 4.0), ig_stops_at(ig_state, first, count, ig_degrees_of(v), 4.0),
               ig_unit(0.5 + 0.75 * sqrt(v.x * v.x + v.y * v.y)));
  }
  if (kind == ig_kTexturePaint) {
    vec4 place = ig_style_cell(ig_state, ig_kTexture);
    float u = inputs.at.x * shape.x;
    float v = -inputs.at.y * shape.y;
    return ig_atlas_at(vec2(place.x + (u - floor(u)) * place.z, place.y + (v - floor(v)) * place.w));
  }
  return ig_style_cell(ig_state, ig_kFillColor);
}

vec4 ig_fill_color(inout ig_State ig_state, ig_PixelInputs inputs, float shift, float width) {
  vec4 color = ig_style_cell(ig_state, ig_kFillColor);
  if (ig_uses(ig_state, ig_kPaint)) color = ig_paint_at(ig_state, inputs, width);
  if (ig_uses(ig_state, ig_kTints)) color = mix(color, inputs.tint, step(0.0, inputs.tint.w));
  if (ig_uses(ig_state, ig_kBevel)) {
    vec4 ig_light = ig_style_cell(ig_state, ig_kLight);
    vec2 outward = ig_outward_at(ig_state, inputs);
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

ig_Letters ig_letters_at(inout ig_State ig_state, ig_PixelInputs inputs, vec2 wobble, float width) {
  ig_Letters letters;
  letters.coverage = ig_fill_coverage(ig_state, inputs, wobble.x, width);
  letters.color = ig_fill_color(ig_state, inputs, wobble.x, width) * letters.coverage;
  letters.ramp_alpha = 0.0;
  float rim = 0.0;
  if (ig_uses(ig_state, ig_kOutlines)) {
    int count = ig_whole(ig_style_cell(ig_state, ig_kCounts).x);
    for (int i = 0; i < count; ++i) {
      vec4 band = ig_style_cell(ig_state, ig_kLists + 2 * i + 1);
      float depth = mix(inputs.radial, inputs.mitred, band.y) + wobble.x + band.x * wobble.y;
      float coverage = max(letters.coverage, ig_weighted(ig_state, ig_cover(depth, width)));
      letters.color = letters.color + ig_style_cell(ig_state, ig_kLists + 2 * i) * (coverage - letters.coverage);
      letters.coverage = coverage;
      rim = band.x;
    }
  }
  if (ig_uses(ig_state, ig_kRamp)) {
    vec4 counts = ig_style_cell(ig_state, ig_kCounts);
    if (ig_whole(counts.z) > 0) {
      float outside = -(inputs.radial + wobble.x) / wobble.y;

      int first = ig_kLists + 2 * ig_whole(counts.x + counts.y);
      float blur = width / wobble.y;
      vec4 upon = ig_stops_at(ig_state, first, ig_whole(counts.z), min(outside, rim - 0.5 * blur), blur);
      vec4 beside = ig_stops_at(ig_state, first, ig_whole(counts.z), max(outside, rim + 0.5 * blur), blur);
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

vec4 ig_shade_letters(inout ig_State ig_state, ig_PixelInputs inputs) {
  ig_Letters letters = ig_letters_at(ig_state, inputs, ig_wobble_at(ig_state, inputs.at), ig_ramp_width(ig_state, inputs.pixel));
  return letters.color * ig_style_cell(ig_state, ig_kWidths).w;
}

float ig_map_halo_cover(inout ig_State ig_state, ig_PixelInputs inputs) {
  vec2 wobble = ig_wobble_at(ig_state, inputs.at);
  vec4 widths = ig_style_cell(ig_state, ig_kWidths);
  float depth = inputs.radial + wobble.x + widths.x * wobble.y;
  return ig_soft_cover(depth, widths.y, ig_ramp_width(ig_state, inputs.pixel)) * ig_style_cell(ig_state, ig_kMapHaloShape).y;
}

struct ig_Effects {
  float halo;
  vec4 glow;
  vec4 shadow;
};

ig_Effects ig_effects_at(inout ig_State ig_state, ig_PixelInputs inputs, vec2 wobble, float width) {
  vec4 widths = ig_style_cell(ig_state, ig_kWidths);
  float depth = inputs.radial + wobble.x;
  ig_Effects effects;
  effects.halo = 0.0;
  effects.glow = vec4(0.0, 0.0, 0.0, 0.0);
  effects.shadow = effects.glow;
  if (ig_uses(ig_state, ig_kHalo)) effects.halo = ig_soft_cover(depth + widths.x * wobble.y, widths.y, width);
  if (ig_uses(ig_state, ig_kGlow)) {
    float nearness = ig_unit(1.0 + depth / (widths.z * wobble.y));
    effects.glow = ig_style_cell(ig_state, ig_kGlowColor) * (nearness * nearness);
  }
  if (ig_uses(ig_state, ig_kShadow)) {
    vec4 shape = ig_style_cell(ig_state, ig_kShadowShape);
    effects.shadow = ig_style_cell(ig_state, ig_kShadowColor) * ig_soft_cover(inputs.shadow + wobble.x + shape.x * wobble.y, shape.y, width);
  }
  return effects;
}

vec4 ig_cut_out(inout ig_State ig_state, ig_Effects effects, ig_Letters letters, float width) {
  float halo = max(effects.halo - letters.coverage * mix(1.0, effects.halo, ig_unit(ig_style_cell(ig_state, ig_kWidths).y / width)), 0.0);
  vec4 bands = effects.glow * (1.0 - letters.coverage) + ig_style_cell(ig_state, ig_kHaloColor) * (halo * (1.0 - effects.glow.w));
  bands = bands * (1.0 - letters.ramp_alpha);
  return bands + effects.shadow * max(1.0 - letters.color.w - bands.w, 0.0);
}

vec4 ig_shade_effects(inout ig_State ig_state, ig_PixelInputs inputs) {
  float width = ig_ramp_width(ig_state, inputs.pixel);
  vec2 wobble = ig_wobble_at(ig_state, inputs.at);
  ig_Effects effects = ig_effects_at(ig_state, inputs, wobble, width);
  if (!ig_uses(ig_state, ig_kCutOut)) return ig_over(ig_over(effects.glow, ig_style_cell(ig_state, ig_kHaloColor) * effects.halo), effects.shadow);

  ig_Letters letters = ig_letters_at(ig_state, inputs, wobble, width);
  float opacity = ig_style_cell(ig_state, ig_kWidths).w;
  return ig_cut_out(ig_state, effects, letters, width) * (opacity / max(1.0 - opacity * letters.color.w, 1e-4));
}

struct ig_Shaded {
  ig_Letters letters;
  ig_Effects effects;
  float width;
};

ig_Shaded ig_unshaded() {
  ig_Shaded shaded;
  shaded.letters.color = vec4(0.0, 0.0, 0.0, 0.0);
  shaded.letters.coverage = 0.0;
  shaded.letters.ramp_alpha = 0.0;
  shaded.effects.halo = 0.0;
  shaded.effects.glow = shaded.letters.color;
  shaded.effects.shadow = shaded.letters.color;
  shaded.width = 1.0;
  return shaded;
}

bool ig_needs_letters(inout ig_State ig_state) { return !ig_uses(ig_state, ig_kMapHaloPass) && (!ig_uses(ig_state, ig_kEffectsPass) || ig_uses(ig_state, ig_kCutOut)); }

ig_Shaded ig_shaded_at(inout ig_State ig_state, ig_PixelInputs inputs) {
  ig_Shaded shaded = ig_unshaded();
  shaded.width = ig_ramp_width(ig_state, inputs.pixel);
  vec2 wobble = ig_wobble_at(ig_state, inputs.at);
  if (ig_needs_letters(ig_state)) shaded.letters = ig_letters_at(ig_state, inputs, wobble, shaded.width);
  if (ig_uses(ig_state, ig_kMapHaloPass)) {
    vec4 widths = ig_style_cell(ig_state, ig_kWidths);
    shaded.effects.halo = ig_soft_cover(inputs.radial + wobble.x + widths.x * wobble.y, widths.y, shaded.width);
  } else if (ig_uses(ig_state, ig_kEffectsPass)) {
    shaded.effects = ig_effects_at(ig_state, inputs, wobble, shaded.width);
  }
  return shaded;
}

struct ig_Groups {
  ig_Shaded shaded;
  float depth;
  vec4 fill;
  float first;
  float second;
  vec4 taps;
  vec4 highlight;
  float highlighted;
};

ig_Groups ig_no_groups() {
  ig_Groups groups;
  groups.shaded = ig_unshaded();
  groups.depth = 2.0 * ig_kNowhere;
  groups.fill = vec4(0.0, 0.0, 0.0, 0.0);
  groups.first = ig_kNowhere;
  groups.second = ig_kNowhere;
  groups.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  groups.highlight = groups.fill;
  groups.highlighted = 0.0;
  return groups;
}

vec4 ig_in_front(ig_Letters front, ig_Letters back) {

  float extent = max(back.coverage, back.color.w);
  return front.color + back.color * (max(extent - max(front.coverage, front.color.w), 0.0) / max(extent, 1e-6));
}

vec4 ig_stronger(vec4 a, vec4 b) { return (a + b) * (max(a.w, b.w) / max(a.w + b.w, 1e-6)); }

ig_Groups ig_with_group(inout ig_State ig_state, ig_Groups groups, ig_PixelInputs inputs, vec4 picture) {
  int kind = ig_whole(ig_style_cell(ig_state, ig_kPaintShape).w);
  if (kind == ig_kHighlightPaint) {
    float share = min(ig_cover(inputs.mitred, ig_ramp_width(ig_state, inputs.pixel)), 1.0 - groups.highlighted);
    groups.highlight = groups.highlight + ig_style_cell(ig_state, ig_kFillColor) * share;
    groups.highlighted = groups.highlighted + share;
    return groups;
  }
  if (kind == ig_kPicturePaint) {

    inputs.mitred = ig_kNowhere;
    inputs.second = ig_kNowhere;
    inputs.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  }
  ig_Shaded own = ig_shaded_at(ig_state, inputs);
  ig_Shaded sum = groups.shaded;
  float nearness = ig_cover(inputs.radial - groups.depth, own.width);
  groups.depth = max(groups.depth, inputs.radial);
  sum.width = mix(sum.width, own.width, nearness);
  if (ig_needs_letters(ig_state)) {
    own.letters.color = ig_over(picture, own.letters.color);
    own.letters.coverage = max(own.letters.coverage, picture.w);
    sum.letters.color = mix(ig_in_front(sum.letters, own.letters), ig_in_front(own.letters, sum.letters), nearness);
    sum.letters.coverage = max(sum.letters.coverage, own.letters.coverage);
    sum.letters.ramp_alpha = max(sum.letters.ramp_alpha, own.letters.ramp_alpha);
    if (ig_uses(ig_state, ig_kTaps)) groups.fill = mix(groups.fill, ig_fill_color(ig_state, inputs, 0.0, own.width), nearness);
    groups.second = max(groups.second, min(groups.first, inputs.mitred));
    groups.first = max(groups.first, inputs.mitred);
    groups.taps = vec4(max(groups.taps.x, inputs.taps.x), max(groups.taps.y, inputs.taps.y),
                       max(groups.taps.z, inputs.taps.z), max(groups.taps.w, inputs.taps.w));
  }
  sum.effects.halo = max(sum.effects.halo, own.effects.halo);
  sum.effects.glow = ig_stronger(sum.effects.glow, own.effects.glow);
  sum.effects.shadow = ig_stronger(sum.effects.shadow, own.effects.shadow);
  groups.shaded = sum;
  return groups;
}

ig_Shaded ig_merged(inout ig_State ig_state, ig_Groups groups) {
  ig_Shaded shaded = groups.shaded;
  shaded.effects.shadow = ig_over(shaded.effects.shadow, groups.highlight);
  if (ig_uses(ig_state, ig_kTaps)) {

    float own = ig_cover(groups.first, shaded.width);
    float sides = ig_cover(max(min(groups.taps.x, groups.taps.y), min(groups.taps.z, groups.taps.w)), shaded.width);
    float joined = min(own + ig_cover(groups.second, shaded.width), sides) * ig_style_cell(ig_state, ig_kTapShape).y;
    float share = max(joined - own, 0.0) / max(1.0 - own, 1e-6);
    shaded.letters.color = mix(shaded.letters.color, groups.fill, share);
    shaded.letters.coverage = mix(shaded.letters.coverage, 1.0, share);
  }
  return shaded;
}

struct ig_Layers {
  vec4 color;
  float hidden;
};

ig_Layers ig_no_layers() {
  ig_Layers layers;
  layers.color = vec4(0.0, 0.0, 0.0, 0.0);
  layers.hidden = 0.0;
  return layers;
}

ig_Layers ig_with_layer(inout ig_State ig_state, ig_Layers sum, ig_Shaded shaded, float weight) {
  if (ig_uses(ig_state, ig_kMapHaloPass)) {
    sum.hidden = sum.hidden + shaded.effects.halo * ig_style_cell(ig_state, ig_kMapHaloShape).y * weight;
    return sum;
  }
  float share = weight * ig_style_cell(ig_state, ig_kWidths).w;
  vec4 color = shaded.letters.color;
  if (ig_uses(ig_state, ig_kEffectsPass)) {
    ig_Effects effects = shaded.effects;
    color = ig_over(ig_over(effects.glow, ig_style_cell(ig_state, ig_kHaloColor) * effects.halo), effects.shadow);
    if (ig_uses(ig_state, ig_kCutOut)) color = ig_cut_out(ig_state, effects, shaded.letters, shaded.width);
#ifdef ONE_PASS
    color = color + shaded.letters.color;
#else
    sum.hidden = sum.hidden + shaded.letters.color.w * share;
#endif
  }
  sum.color = sum.color + color * share;
  return sum;
}

vec4 ig_color_of(inout ig_State ig_state, ig_Layers sum) {
  if (!ig_uses(ig_state, ig_kCutOut)) return sum.color;
  return sum.color * (1.0 / max(1.0 - sum.hidden, 1e-4));
}

float ig_picture_spread(float texels_per_pixel) { return clamp(0.5 * texels_per_pixel - 1.0, 0.0, 0.25 * texels_per_pixel); }

bool ig_is_in_box(vec4 place) { return max(abs(place.z), abs(place.w)) <= 1.0; }

#ifdef CLUSTER_CELLS

bool ig_has_cluster_cells(inout ig_State ig_state) { return ig_cell(ig_state.v_piece.x + ig_kTapShape).w > 0.0; }

vec3 ig_cluster_of(inout ig_State ig_state, float tint) {
  if (!ig_has_cluster_cells(ig_state)) return vec3(1.0, 1.0, float(ig_state.v_piece.x));
  vec4 own = ig_cell(int(tint) + 1);
  return vec3(own.xy, own.z > 0.0 ? tint - own.z : float(ig_state.v_piece.x));
}

vec4 ig_picture_at(vec4 across, vec4 up, vec4 middle, ig_PixelInputs inputs) {
  vec4 place = ig_place_in_slot(across, up, middle, inputs.at);
  if (!ig_is_in_box(place)) return vec4(0.0, 0.0, 0.0, 0.0);
  vec2 half_size = vec2(across.w, up.w);
  float spread = ig_picture_spread(inputs.pixel * length(across.xy) * across.w);
  vec2 least = max(place.xy - spread, middle.xy - half_size);
  vec2 most = min(place.xy + spread, middle.xy + half_size);
  return 0.25 * (ig_atlas_at(least) + ig_atlas_at(most) + ig_atlas_at(vec2(least.x, most.y)) + ig_atlas_at(vec2(most.x, least.y)));
}
#endif

#ifndef OWN_SLOT_AT
int ig_slot_at(inout ig_State ig_state, int number) { return int(ig_cell(ig_state.v_piece.y + (number >> 2))[number & 3]); }
#endif

vec2 ig_slot_distances(vec4 place, vec4 field) {
  return ig_is_in_box(place) ? ig_distances(ig_atlas_at(place.xy), field) : vec2(ig_kNowhere, ig_kNowhere);
}

ig_PixelInputs ig_gathered(inout ig_State ig_state, ig_PixelInputs inputs) {
  int i = 0;
#ifdef CLUSTER_CELLS
  i = ig_state.g_next;
  ig_state.g_uniforms = int(ig_cluster_of(ig_state, ig_cell(ig_slot_at(ig_state, i) + 2).w).z);
  ig_state.g_picture = vec4(0.0, 0.0, 0.0, 0.0);
  float scale = 1.0;
#endif
  vec4 near_field = ig_style_cell(ig_state, ig_kEdge);
  vec4 far_field = ig_uses(ig_state, ig_kFarField) ? ig_style_cell(ig_state, ig_kFar) : near_field;
  vec4 farthest_field = ig_uses(ig_state, ig_kFarthestField) ? ig_style_cell(ig_state, ig_kFarthest) : far_field;
  vec4 shadow_field = ig_uses(ig_state, ig_kShadow) ? ig_style_cell(ig_state, ig_whole(ig_style_cell(ig_state, ig_kCounts).w)) : farthest_field;
  vec2 offset = ig_uses(ig_state, ig_kTaps) ? ig_tap_offset(ig_state, inputs.pixel) : vec2(0.0, 0.0);
  vec2 turned = vec2(-offset.y, offset.x);
  vec2 far_distances = vec2(ig_kNowhere, ig_kNowhere);
  vec2 farthest_distances = vec2(ig_kNowhere, ig_kNowhere);
  vec2 shadow_distances = vec2(ig_kNowhere, ig_kNowhere);
  float tint = 0.0;
  do {
    int slot = ig_slot_at(ig_state, i);
    vec4 across = ig_cell(slot);
    vec4 up = ig_cell(slot + 1);
    vec4 middle = ig_cell(slot + 2);
    int role = int(middle.z);
    vec4 field = role == ig_kNearSlot ? near_field : role == ig_kFarSlot ? far_field
               : role == ig_kFarthestSlot ? farthest_field : shadow_field;
    vec2 both = ig_slot_distances(ig_place_in_slot(across, up, middle, inputs.at), field);
#ifdef CLUSTER_CELLS
    vec3 cluster = ig_cluster_of(ig_state, middle.w);
    if (int(cluster.z) != ig_state.g_uniforms) break;
    if (cluster.x <= ig_state.g_floor) continue;
    ig_state.g_ceiling = min(ig_state.g_ceiling, cluster.x);
    if (role == ig_kPictureSlot) {

      vec4 picture = ig_picture_at(across, up, middle, inputs);
      if (picture.w > ig_state.g_picture.w) ig_state.g_picture = picture;
      continue;
    }
    if (role == ig_kNearSlot ? both.x > inputs.mitred : both.x > ig_kNowhere && inputs.mitred == ig_kNowhere) scale = cluster.y;
#endif
    if (role == ig_kNearSlot) {
      if (both.x > inputs.mitred) tint = middle.w;
      inputs.second = max(inputs.second, min(inputs.mitred, both.x));
      inputs.mitred = max(inputs.mitred, both.x);
      inputs.radial = max(inputs.radial, both.y);
#define TAP(by) ig_tap_distance(ig_state, ig_slot_distances(ig_place_in_slot(across, up, middle, inputs.at + by), near_field))
      if (ig_uses(ig_state, ig_kTaps)) {
        inputs.taps = max(inputs.taps, vec4(TAP(offset), TAP(-offset), TAP(turned), TAP(-turned)));
      }
    } else if (role == ig_kFarSlot) {
      far_distances = max(far_distances, both);
    } else if (role == ig_kFarthestSlot) {
      farthest_distances = max(farthest_distances, both);
    } else {
      shadow_distances = max(shadow_distances, both);
    }
  } while (++i < ig_state.v_piece.z);

  if (ig_uses(ig_state, ig_kFarField)) {
    inputs.mitred = ig_distance_among(ig_state, inputs.mitred, far_distances.x, farthest_distances.x);
    inputs.radial = ig_distance_among(ig_state, inputs.radial, far_distances.y, farthest_distances.y);
  }
  if (ig_uses(ig_state, ig_kShadow)) inputs.shadow = ig_shadow_distance(ig_state, shadow_distances);
  if (ig_uses(ig_state, ig_kTints) && tint > 0.0) inputs.tint = ig_cell(int(tint));
#ifdef CLUSTER_CELLS

  inputs.pixel /= scale;
  ig_state.g_next = i;
#endif
  return inputs;
}

float ig_depth_of(inout ig_State ig_state, ig_PixelInputs inputs) { return ig_uses(ig_state, ig_kEffectsPass) ? inputs.radial : inputs.mitred; }

#ifdef CLUSTER_CELLS

float ig_depth_of_groups(inout ig_State ig_state, vec2 at) {
  vec2 nearest = vec2(ig_kNowhere, ig_kNowhere);
  for (int i = 0; i < ig_state.v_piece.z; ++i) {
    int slot = ig_slot_at(ig_state, i);
    vec4 middle = ig_cell(slot + 2);
    vec4 field = ig_cell(int(ig_cluster_of(ig_state, middle.w).z) + ig_kEdge);
    vec2 both = ig_slot_distances(ig_place_in_slot(ig_cell(slot), ig_cell(slot + 1), middle, at), field);
    if (int(middle.z) == ig_kNearSlot) nearest = max(nearest, both);
  }
  return ig_uses(ig_state, ig_kEffectsPass) ? nearest.y : nearest.x;
}

#endif

ig_Layers ig_layers_at(inout ig_State ig_state, ig_PixelInputs empty, vec2 dx, vec2 dy) {
  ig_PixelInputs inputs = ig_gathered(ig_state, empty);
  float depth = ig_depth_of(ig_state, inputs);
#ifdef CLUSTER_CELLS
  if (ig_uses(ig_state, ig_kPerspective) && ig_state.g_next < ig_state.v_piece.z) depth = ig_depth_of_groups(ig_state, empty.at);
#endif
  float pixel = ig_uses(ig_state, ig_kPerspective) ? ig_pixel_across(dx, dy, vec2(dFdx(depth), dFdy(depth))) : empty.pixel;
  ig_Layers layers = ig_no_layers();
#ifdef CLUSTER_CELLS

  ig_Groups groups = ig_no_groups();
  while (ig_state.g_floor < 1.0) {
    inputs.pixel *= pixel / empty.pixel;
    groups = ig_with_group(ig_state, groups, inputs, ig_state.g_picture);
    if (ig_state.g_next == ig_state.v_piece.z) {
      ig_state.g_uniforms = ig_state.v_piece.x;
      if (ig_state.g_ceiling <= 1.0) layers = ig_with_layer(ig_state, layers, ig_merged(ig_state, groups), ig_state.g_ceiling - ig_state.g_floor);
      groups = ig_no_groups();
      ig_state.g_next = 0;
      ig_state.g_floor = ig_state.g_ceiling;
      ig_state.g_ceiling = 2.0;
    }
    if (ig_state.g_floor < 1.0) inputs = ig_gathered(ig_state, empty);
  }
  return layers;
#else
  inputs.pixel = pixel;
  return ig_with_layer(ig_state, layers, ig_shaded_at(ig_state, inputs), 1.0);
#endif
}

ivec4 ig_piece_at(int piece) {
  vec4 about = ig_cell(piece + 1);

  int count = ig_whole(max(about.z, 1.0));
  return ivec4(ig_whole(about.x), count > 4 ? ig_whole(ig_cell(piece + 2).x) : piece + 2, count, ig_whole(about.w));
}

ig_PixelInputs ig_nothing_at(vec2 at, vec2 dx, vec2 dy) {
  ig_PixelInputs inputs;
  inputs.at = at;
  inputs.pixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
  inputs.mitred = ig_kNowhere;
  inputs.radial = ig_kNowhere;
  inputs.second = ig_kNowhere;
  inputs.shadow = ig_kNowhere;
  inputs.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  inputs.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs;
}

vec4 ig_shade_piece(inout ig_State ig_state, vec2 at, vec2 dx, vec2 dy) { return ig_layers_at(ig_state, ig_nothing_at(at, dx, dy), dx, dy).color; }

