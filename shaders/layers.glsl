// Labels whose letters differ from each other. This keeps to the same language as core.glsl, and
// follows it.
//
// Letters that share a size and a paint are a group, which has uniforms of its own. Each group is
// shaded as a label is. The groups are then merged as a label's bands are: the nearest comes first,
// and the others get only the coverage that it leaves. So no span's outline covers another's letters,
// and groups that are painted alike look like one.
//
// A label whose letters differ in opacity is a sum of layers. The lowest layer is the shape of all the
// letters, and counts for the least of their opacities. Each further layer leaves out the faintest
// letters that are left. Every layer is one seamless shape, so a fading letter never takes a bite out
// of its neighbour's outline, and leaves nothing behind when it is gone.

// A slot that holds colours, and not distances.
CONSTANT int kPictureSlot = 4;
// The kinds of paint of two kinds of group. A picture's fields are those of its silhouette.
CONSTANT int kPicturePaint = 4;
CONSTANT int kHighlightPaint = 5;

#ifndef ISOGLYPH_CONSTANTS_ONLY

// What a pass needs of a label at one pixel.
struct Shaded {
  Letters letters;
  Effects effects;  // In the pass of halos that are made from the map, `halo` is such a halo.
  real width;       // Of an edge.
};

Shaded unshaded() {
  Shaded shaded;
  shaded.letters.color = vec4(0.0, 0.0, 0.0, 0.0);
  shaded.letters.coverage = 0.0;
  shaded.letters.ramp_alpha = 0.0;
  shaded.effects.halo = 0.0;
  shaded.effects.glow = shaded.letters.color;
  shaded.effects.shadow = shaded.letters.color;
  shaded.width = 1.0;
  return shaded;
}

bool needs_letters() { return !uses(kMapHaloPass) && (!uses(kEffectsPass) || uses(kCutOut)); }

Shaded shaded_at(PixelInputs inputs) {
  Shaded shaded = unshaded();
  shaded.width = ramp_width(inputs.pixel);
  vec2 wobble = wobble_at(inputs.at);
  if (needs_letters()) shaded.letters = letters_at(inputs, wobble, shaded.width);
  if (uses(kMapHaloPass)) {
    vec4 widths = style_cell(kWidths);
    shaded.effects.halo = soft_cover(inputs.radial + wobble.x + widths.x * wobble.y, widths.y, shaded.width);
  } else if (uses(kEffectsPass)) {
    shaded.effects = effects_at(inputs, wobble, shaded.width);
  }
  return shaded;
}

// The groups that have been merged so far.
struct Groups {
  Shaded shaded;
  real depth;   // The greatest radial distance.
  vec4 fill;    // The nearest group's.
  real first;   // The greatest mitred distance, and that of the runner-up among the groups.
  real second;
  vec4 taps;
  vec4 highlight;
  real highlighted;  // The highlights' coverage.
};

Groups no_groups() {
  Groups groups;
  groups.shaded = unshaded();
  groups.depth = 2.0 * kNowhere;
  groups.fill = vec4(0.0, 0.0, 0.0, 0.0);
  groups.first = kNowhere;
  groups.second = kNowhere;
  groups.taps = vec4(kNowhere, kNowhere, kNowhere, kNowhere);
  groups.highlight = groups.fill;
  groups.highlighted = 0.0;
  return groups;
}

vec4 in_front(Letters front, Letters back) {
  // A ramp goes on past the letters' coverage.
  real extent = max(back.coverage, back.color.w);
  return front.color + back.color * (max(extent - max(front.coverage, front.color.w), 0.0) / max(extent, 1e-6));
}

// As strong as the stronger of the two, in a mix of their hues.
vec4 stronger(vec4 a, vec4 b) { return (a + b) * (max(a.w, b.w) / max(a.w + b.w, 1e-6)); }

// The uniforms must be the group's. `picture` is its pictures' colour at the pixel.
Groups with_group(Groups groups, PixelInputs inputs, vec4 picture) {
  int kind = whole(style_cell(kPaintShape).w);
  if (kind == kHighlightPaint) {
    real share = min(cover(inputs.mitred, ramp_width(inputs.pixel)), 1.0 - groups.highlighted);
    groups.highlight = groups.highlight + style_cell(kFillColor) * share;
    groups.highlighted = groups.highlighted + share;
    return groups;
  }
  if (kind == kPicturePaint) {
    // It has no fill, so its outlines go on under it.
    inputs.mitred = kNowhere;
    inputs.second = kNowhere;
    inputs.taps = vec4(kNowhere, kNowhere, kNowhere, kNowhere);
  }
  Shaded own = shaded_at(inputs);
  Shaded sum = groups.shaded;
  real nearness = cover(inputs.radial - groups.depth, own.width);
  groups.depth = max(groups.depth, inputs.radial);
  sum.width = mix(sum.width, own.width, nearness);
  if (needs_letters()) {
    own.letters.color = over(picture, own.letters.color);
    own.letters.coverage = max(own.letters.coverage, picture.w);
    sum.letters.color = mix(in_front(sum.letters, own.letters), in_front(own.letters, sum.letters), nearness);
    sum.letters.coverage = max(sum.letters.coverage, own.letters.coverage);
    sum.letters.ramp_alpha = max(sum.letters.ramp_alpha, own.letters.ramp_alpha);
    if (uses(kTaps)) groups.fill = mix(groups.fill, fill_color(inputs, 0.0, own.width), nearness);
    groups.second = max(groups.second, min(groups.first, inputs.mitred));
    groups.first = max(groups.first, inputs.mitred);
    groups.taps = vec4(max(groups.taps.x, inputs.taps.x), max(groups.taps.y, inputs.taps.y),
                       max(groups.taps.z, inputs.taps.z), max(groups.taps.w, inputs.taps.w));
  }
  sum.effects.halo = max(sum.effects.halo, own.effects.halo);
  sum.effects.glow = stronger(sum.effects.glow, own.effects.glow);
  sum.effects.shadow = stronger(sum.effects.shadow, own.effects.shadow);
  groups.shaded = sum;
  return groups;
}

// From here on, the uniforms must be the label's own.
Shaded merged(Groups groups) {
  Shaded shaded = groups.shaded;
  shaded.effects.shadow = over(shaded.effects.shadow, groups.highlight);
  if (uses(kTaps)) {
    // Where the letters of two groups abut, the join is mended as `fill_coverage` does it.
    real own = cover(groups.first, shaded.width);
    real sides = cover(max(min(groups.taps.x, groups.taps.y), min(groups.taps.z, groups.taps.w)), shaded.width);
    real joined = min(own + cover(groups.second, shaded.width), sides) * style_cell(kTapShape).y;
    real share = max(joined - own, 0.0) / max(1.0 - own, 1e-6);
    shaded.letters.color = mix(shaded.letters.color, groups.fill, share);
    shaded.letters.coverage = mix(shaded.letters.coverage, 1.0, share);
  }
  return shaded;
}

struct Layers {
  vec4 color;
  real hidden;  // For effects, what the letters will hide. For a halo made from the map, its coverage.
};

Layers no_layers() {
  Layers layers;
  layers.color = vec4(0.0, 0.0, 0.0, 0.0);
  layers.hidden = 0.0;
  return layers;
}

Layers with_layer(Layers sum, Shaded shaded, real weight) {
  if (uses(kMapHaloPass)) {
    sum.hidden = sum.hidden + shaded.effects.halo * style_cell(kMapHaloShape).y * weight;
    return sum;
  }
  real share = weight * style_cell(kWidths).w;
  vec4 color = shaded.letters.color;
  if (uses(kEffectsPass)) {
    Effects effects = shaded.effects;
    color = over(over(effects.glow, style_cell(kHaloColor) * effects.halo), effects.shadow);
    if (uses(kCutOut)) color = cut_out(effects, shaded.letters, shaded.width);
#ifdef ONE_PASS
    color = color + shaded.letters.color;
#else
    sum.hidden = sum.hidden + shaded.letters.color.w * share;
#endif
  }
  sum.color = sum.color + color * share;
  return sum;
}

// As in shade_effects, effects allow for the letters that will be blended over them.
vec4 color_of(Layers sum) {
  if (!uses(kCutOut)) return sum.color;
  return sum.color * (1.0 / max(1.0 - sum.hidden, 1e-4));
}

// A picture that is shown at under half its size is sampled four times, this many texels either way.
real picture_spread(real texels_per_pixel) { return clamp(0.5 * texels_per_pixel - 1.0, 0.0, 0.25 * texels_per_pixel); }

#endif
