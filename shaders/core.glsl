// From distances to colour: the one definition of every style. The CPU renderer compiles this file
// as C++, so it keeps to what GLSL, HLSL, Godot's language and C++ have in common: no bit
// operations, ?:, out parameters or swizzles, and no branch that depends on the pixel.
//
// Whoever includes it first defines:
//   CONSTANT               const, static const or static constexpr
//   real, vec2, vec4, mix  a float and its vectors, under these names
//   int whole(real)        the integer that a cell holds
//   bool uses(int)         whether a feature may be on. One that is compiled in for a label that
//                          lacks it changes nothing, so labels of any style can share a draw call
//   vec4 style_cell(int)   a cell of the label's uniforms
//   vec4 atlas_at(vec2)    the atlas, filtered, at a place in texels
//
// Distances are in em and positive inside, y is down, and colours are premultiplied.

// Features. Exported scenes hold these numbers, so they never change.
CONSTANT int kEffectsPass = 1;
CONSTANT int kHalo = 2;
CONSTANT int kGlow = 4;
CONSTANT int kShadow = 8;
CONSTANT int kCutOut = 16;  // The effects must stay out from under the letters.
CONSTANT int kOutlines = 32;
CONSTANT int kRamp = 64;
CONSTANT int kPaint = 128;  // The fill is not one colour.
CONSTANT int kBevel = 256;
CONSTANT int kNoise = 512;
CONSTANT int kGamma = 1024;
CONSTANT int kTaps = 2048;  // Four more samples round the pixel: joins, slopes and small text.
CONSTANT int kTints = 4096;
CONSTANT int kFarField = 8192;
CONSTANT int kLongLists = 16384;
CONSTANT int kPerspective = 32768;
CONSTANT int kFarthestField = 65536;
CONSTANT int kMapHaloPass = 131072;  // Halos that are made from the map; see ground.glsl.
CONSTANT int kBlur = 262144;
CONSTANT int kKnockout = 524288;
CONSTANT int kContrast = 1048576;
CONSTANT int kAutoColor = 2097152;
CONSTANT int kErase = 4194304;  // Gives the share of the target to erase before the ground is drawn.
CONSTANT int kCoarseGrid = 8388608;  // The rasteriser rounds vertices by enough to see.

// The cells of a set of uniforms.
CONSTANT int kEdge = 0;         // Scale and bias of the near field; antialias; the widest ramp.
CONSTANT int kFillColor = 1;
CONSTANT int kHaloColor = 2;
CONSTANT int kWidths = 3;       // Halo, its softness, glow; opacity.
CONSTANT int kFar = 4;          // Scale and bias of the far field; where the near one takes over.
CONSTANT int kFarthest = 5;     // The same for a third field, past that.
CONSTANT int kGlowColor = 6;
CONSTANT int kShadowColor = 7;
CONSTANT int kShadowShape = 8;  // Growth, softness, whether mitred; 1 / gamma.
CONSTANT int kNoiseShape = 9;   // Amount, thickness, frequency, phase.
CONSTANT int kLight = 10;       // Direction; the bevel's width and strength.
CONSTANT int kPaintShape = 11;  // A gradient's plane, or a texture's repeats in an em; the kind.
CONSTANT int kTexture = 12;     // Corner and size, in texels.
CONSTANT int kTapShape = 13;    // The step for slopes; whether letters join; whether small text.
CONSTANT int kCounts = 14;      // Of the outlines, fill stops and ramp stops; the shadow's field.
CONSTANT int kMapHaloColor = 15;
CONSTANT int kMapHaloShape = 16;    // Mode, strength, blur in pixels; the samples' first cell, or 0.
CONSTANT int kContrastShape = 17;  // Luminances dark and light enough; the two to aim for.
CONSTANT int kLists = 18;       // Two cells each: the colour, then the numbers.

// Kinds of paint.
CONSTANT int kGradientPaint = 1;
CONSTANT int kEdgePaint = 2;
CONSTANT int kTexturePaint = 3;

// Modes of a halo.
CONSTANT int kPaintMode = 0;
CONSTANT int kLightenMode = 1;
CONSTANT int kDarkenMode = 2;
CONSTANT int kScreenMode = 3;
CONSTANT int kMultiplyMode = 4;
CONSTANT int kBlurMode = 5;
CONSTANT int kContrastMode = 6;
CONSTANT int kKnockoutMode = 7;

CONSTANT int kMapHaloSamples = 48;  // Places under a label, in pixels, two to a cell.
CONSTANT int kLastMapLevel = 8;

// What a glyph's slot is sampled for.
CONSTANT int kNearSlot = 0;
CONSTANT int kFarSlot = 1;
CONSTANT int kFarthestSlot = 2;
CONSTANT int kShadowSlot = 3;

CONSTANT float kPlaneTint = -2.0;
CONSTANT float kNowhere = -64.0;  // The distance where no glyph reaches.

#ifndef ISOGLYPH_CONSTANTS_ONLY

// The label at one pixel: each distance is the greatest over its glyphs.
struct PixelInputs {
  vec2 at;
  real pixel;  // Em to a pixel of the target.
  real mitred;
  real radial;
  real second;  // The runner-up to `mitred`.
  real shadow;
  vec4 taps;  // At the tap offset, opposite it, a quarter turn on, and opposite that.
  vec4 tint;  // The nearest glyph's own colour. Its alpha is negative if it has none, and is
              // kPlaneTint if it is the plane of the gradient, as that glyph is turned.
};

real unit(real v) { return clamp(v, 0.0, 1.0); }
real eased(real t) { return t * t * (3.0 - 2.0 * t); }
vec4 over(vec4 top, vec4 bottom) { return top + bottom * (1.0 - top.w); }

// The mitred and the radial distance in a texel.
vec2 distances(vec4 texel, vec4 field) {
  real median = max(min(texel.x, texel.y), min(max(texel.x, texel.y), texel.z));
  return vec2(median * field.x + field.y, texel.w * field.x + field.y);
}

real handed_over(real inner, real outer, vec4 outer_field) {
  real nearness = unit((inner - outer_field.z) / (outer_field.w - outer_field.z));
  // Room for mitres can take the inner field's box past the outer one's. There the inner field is
  // all that is known, except where it is at the end of its range, and says only "further still".
  return mix(outer, inner, max(nearness, step(outer, kNowhere) * step(0.001, nearness)));
}

// From the innermost field whose range holds it.
real distance_among(real in_near, real in_far, real in_farthest) {
  real outer = in_far;
  if (uses(kFarthestField)) outer = handed_over(in_far, in_farthest, style_cell(kFarthest));
  return handed_over(in_near, outer, style_cell(kFar));
}

real shadow_distance(vec2 both) { return mix(both.y, both.x, style_cell(kShadowShape).z); }

// Slopes are smoother in the radial distance.
real tap_distance(vec2 both) { return mix(both.y, both.x, step(style_cell(kTapShape).x, 0.0)); }

// Never so wide that it would run past the range, and show a glyph's box.
real ramp_width(real pixel) { return clamp(pixel * style_cell(kEdge).z, 1e-6, style_cell(kEdge).w); }

// Under perspective a pixel is longer one way than the other: this is its length across the edge.
// `dx` and `dy` are its sides in em, and `slope` is how the distance changes along them.
real pixel_across(vec2 dx, vec2 dy, vec2 slope) {
  real area = dx.x * dy.y - dx.y * dy.x;
  real x = (dy.y * slope.x - dx.y * slope.y) / area;
  real y = (dx.x * slope.y - dy.x * slope.x) / area;
  real mean_square = 0.5 * (dx.x * dx.x + dx.y * dx.y + dy.x * dy.x + dy.y * dy.y);
  // Where the field is flat, the mean size decides.
  return sqrt((slope.x * slope.x + slope.y * slope.y + 0.01 * mean_square) / (x * x + y * y + 0.01));
}

// Small text takes a rotated grid.
vec2 tap_offset(real pixel) {
  vec4 shape = style_cell(kTapShape);
  real width = ramp_width(pixel);
  return vec2(mix(max(width, shape.x), 0.375 * width, shape.z), 0.125 * width * shape.z);
}

// Every step is exact in 24 bits, so all machines agree.
real scrambled(real n) {
  real square = n * n + 333.0;
  return square - 1021.0 * floor((square + 0.5) / 1021.0);
}

real wrapped(real n) { return n - 1021.0 * floor((n + 0.5) / 1021.0); }

real noise_row(real seed, real x, real blend) {
  return mix(scrambled(scrambled(seed + x)), scrambled(scrambled(seed + x + 1.0)), blend);
}

real noise_layer(real seed, vec2 cell, vec2 blend) {
  return mix(noise_row(scrambled(seed + cell.y), cell.x, blend.x),
             noise_row(scrambled(seed + cell.y + 1.0), cell.x, blend.x), blend.y);
}

// From -1 to 1. The lattice is turned, so that it does not line up with stems.
real noise_at(vec2 at) {
  vec4 shape = style_cell(kNoiseShape);
  real x = (0.8 * at.x + 0.6 * at.y) * shape.z;
  real y = (0.8 * at.y - 0.6 * at.x) * shape.z;
  real layer = floor(shape.w);
  vec2 cell = vec2(wrapped(floor(x)), wrapped(floor(y)));
  vec2 blend = vec2(eased(x - floor(x)), eased(y - floor(y)));
  return mix(noise_layer(scrambled(layer), cell, blend),
             noise_layer(scrambled(layer + 1.0), cell, blend), eased(shape.w - layer)) / 510.0 - 1.0;
}

// How far the edge moves, and the factor on widths.
vec2 wobble_at(vec2 at) {
  if (!uses(kNoise)) return vec2(0.0, 1.0);
  real n = noise_at(at);
  return vec2(n * style_cell(kNoiseShape).y, 1.0 + n * style_cell(kNoiseShape).x);
}

real cover(real depth, real width) { return unit(depth / width + 0.5); }

real weighted(real coverage) {
  if (!uses(kGamma)) return coverage;
  return pow(max(coverage, 1e-9), style_cell(kShadowShape).w) * step(1e-9, coverage);
}

real fill_coverage(PixelInputs inputs, real shift, real width) {
  real coverage = cover(inputs.mitred + shift, width);
  if (uses(kTaps)) {
    vec4 shape = style_cell(kTapShape);
    vec4 taps = inputs.taps + vec4(shift, shift, shift, shift);
    // Where two letters abut, the nearer one's distance is 0, so their coverages must add. The sum
    // would bead where their edges run together, so it may not exceed the ink to either side.
    real sides = cover(max(min(taps.x, taps.y), min(taps.z, taps.w)), width);
    real joined = min(coverage + cover(inputs.second + shift, width), sides);
    coverage = max(coverage, joined * shape.y);
    // One distance overstates a stroke that is thinner than a pixel.
    real fine = 0.35 * width;
    real sum = cover(taps.x, fine) + cover(taps.y, fine) + cover(taps.z, fine) + cover(taps.w, fine);
    coverage = mix(coverage, 0.25 * sum, shape.z);
  }
  return weighted(coverage);
}

// The way that the nearest edge faces. It shortens on the ridge between two edges.
vec2 outward_at(PixelInputs inputs) {
  vec2 v = tap_offset(inputs.pixel);
  real along = inputs.taps.y - inputs.taps.x;
  real across = inputs.taps.w - inputs.taps.z;
  real scale = 0.5 / (v.x * v.x + v.y * v.y);
  return vec2(clamp((along * v.x - across * v.y) * scale, -2.0, 2.0),
              clamp((along * v.y + across * v.x) * scale, -2.0, 2.0));
}

// Clockwise from up, within a third of a degree.
real degrees_of(vec2 v) {
  real r = (abs(v.x) - abs(v.y)) / (abs(v.x) + abs(v.y) + 1e-9);
  real angle = 45.0 + r * (55.72 - 10.72 * r * r);
  angle = mix(angle, 180.0 - angle, step(0.0, v.y));
  return mix(360.0 - angle, angle, step(0.0, v.x));
}

// A step between two stops is at least `blur` wide, which antialiases it.
vec4 stops_at(int first, int count, real t, real blur) {
  vec4 color = style_cell(first);
  for (int i = 1; i < count; ++i) {
    int stop = first + 2 * i;
    real from = style_cell(stop - 1).x;
    real to = style_cell(stop + 1).x;
    color = color + (style_cell(stop) - style_cell(stop - 2)) * cover(t - 0.5 * (from + to), max(to - from, blur));
  }
  return color;
}

vec4 paint_at(PixelInputs inputs, real width) {
  vec4 shape = style_cell(kPaintShape);
  int kind = whole(shape.w);
  int first = kLists + 2 * whole(style_cell(kCounts).x);
  int count = whole(style_cell(kCounts).y);
  if (kind == kGradientPaint) {
    if (uses(kTints)) shape = mix(shape, inputs.tint, step(abs(inputs.tint.w - kPlaneTint), 0.5));
    real t = inputs.at.x * shape.x + inputs.at.y * shape.y + shape.z;
    return stops_at(first, count, t, width * sqrt(shape.x * shape.x + shape.y * shape.y));
  }
  if (kind == kEdgePaint) {
    // On a ridge, the two sides' colours meet.
    vec2 v = outward_at(inputs);
    return mix(stops_at(first, count, degrees_of(vec2(-v.x, -v.y)), 4.0), stops_at(first, count, degrees_of(v), 4.0),
               unit(0.5 + 0.75 * sqrt(v.x * v.x + v.y * v.y)));
  }
  if (kind == kTexturePaint) {
    vec4 place = style_cell(kTexture);
    real u = inputs.at.x * shape.x;
    real v = -inputs.at.y * shape.y;
    return atlas_at(vec2(place.x + (u - floor(u)) * place.z, place.y + (v - floor(v)) * place.w));
  }
  return style_cell(kFillColor);
}

vec4 fill_color(PixelInputs inputs, real shift, real width) {
  vec4 color = style_cell(kFillColor);
  if (uses(kPaint)) color = paint_at(inputs, width);
  if (uses(kTints)) color = mix(color, inputs.tint, step(0.0, inputs.tint.w));
  if (uses(kBevel)) {
    vec4 light = style_cell(kLight);
    vec2 outward = outward_at(inputs);
    real depth = unit((inputs.radial + shift) / light.z);
    real facing = (outward.x * light.x + outward.y * light.y) * (1.0 - depth * depth);
    real lit = clamp(facing * light.w, -1.0, 1.0);
    real target = color.w * step(0.0, lit);
    color = mix(color, vec4(target, target, target, color.w), abs(lit));
  }
  return color;
}

struct Letters {
  vec4 color;
  real coverage;  // Of the bands together, however translucent they are.
  real ramp_alpha;
};

// Each band takes only the coverage that those inside it left, so there is no seam between them.
Letters letters_at(PixelInputs inputs, vec2 wobble, real width) {
  Letters letters;
  letters.coverage = fill_coverage(inputs, wobble.x, width);
  letters.color = fill_color(inputs, wobble.x, width) * letters.coverage;
  letters.ramp_alpha = 0.0;
  real rim = 0.0;
  if (uses(kOutlines)) {
    int count = whole(style_cell(kCounts).x);
    for (int i = 0; i < count; ++i) {
      vec4 band = style_cell(kLists + 2 * i + 1);  // Its outer distance, and whether it is mitred.
      real depth = mix(inputs.radial, inputs.mitred, band.y) + wobble.x + band.x * wobble.y;
      real coverage = max(letters.coverage, weighted(cover(depth, width)));
      letters.color = letters.color + style_cell(kLists + 2 * i) * (coverage - letters.coverage);
      letters.coverage = coverage;
      rim = band.x;
    }
  }
  if (uses(kRamp)) {
    vec4 counts = style_cell(kCounts);
    if (whole(counts.z) > 0) {
      real outside = -(inputs.radial + wobble.x) / wobble.y;
      // On the rim, the part over the letters and the part beside them each have their own share.
      int first = kLists + 2 * whole(counts.x + counts.y);
      real blur = width / wobble.y;
      vec4 upon = stops_at(first, whole(counts.z), min(outside, rim - 0.5 * blur), blur);
      vec4 beside = stops_at(first, whole(counts.z), max(outside, rim + 0.5 * blur), blur);
      letters.color = mix(beside, upon, letters.coverage) + letters.color * (1.0 - upon.w);
      letters.ramp_alpha = beside.w;
    }
  }
  return letters;
}

// A hard edge is linear, which is its true coverage.
real soft_cover(real depth, real softness, real width) {
  real coverage = cover(depth, max(softness, width));
  return mix(coverage, eased(coverage), unit(softness / width));
}

vec4 shade_letters(PixelInputs inputs) {
  Letters letters = letters_at(inputs, wobble_at(inputs.at), ramp_width(inputs.pixel));
  return letters.color * style_cell(kWidths).w;
}

// How much of the ground a halo that is made from the map changes. It goes under the letters too.
real map_halo_cover(PixelInputs inputs) {
  vec2 wobble = wobble_at(inputs.at);
  vec4 widths = style_cell(kWidths);
  real depth = inputs.radial + wobble.x + widths.x * wobble.y;
  return soft_cover(depth, widths.y, ramp_width(inputs.pixel)) * style_cell(kMapHaloShape).y;
}

struct Effects {
  real halo;
  vec4 glow;
  vec4 shadow;
};

Effects effects_at(PixelInputs inputs, vec2 wobble, real width) {
  vec4 widths = style_cell(kWidths);
  real depth = inputs.radial + wobble.x;
  Effects effects;
  effects.halo = 0.0;
  effects.glow = vec4(0.0, 0.0, 0.0, 0.0);
  effects.shadow = effects.glow;
  if (uses(kHalo)) effects.halo = soft_cover(depth + widths.x * wobble.y, widths.y, width);
  if (uses(kGlow)) {
    real nearness = unit(1.0 + depth / (widths.z * wobble.y));
    effects.glow = style_cell(kGlowColor) * (nearness * nearness);
  }
  if (uses(kShadow)) {
    vec4 shape = style_cell(kShadowShape);
    effects.shadow = style_cell(kShadowColor) * soft_cover(inputs.shadow + wobble.x + shape.x * wobble.y, shape.y, width);
  }
  return effects;
}

// What the effects add to the letters.
vec4 cut_out(Effects effects, Letters letters, real width) {
  real halo = max(effects.halo - letters.coverage * mix(1.0, effects.halo, unit(style_cell(kWidths).y / width)), 0.0);
  vec4 bands = effects.glow * (1.0 - letters.coverage) + style_cell(kHaloColor) * (halo * (1.0 - effects.glow.w));
  bands = bands * (1.0 - letters.ramp_alpha);
  return bands + effects.shadow * max(1.0 - letters.color.w - bands.w, 0.0);
}

// What must be drawn first so that, with the letters blended over it, the label is right as a whole.
vec4 shade_effects(PixelInputs inputs) {
  real width = ramp_width(inputs.pixel);
  vec2 wobble = wobble_at(inputs.at);
  Effects effects = effects_at(inputs, wobble, width);
  if (!uses(kCutOut)) return over(over(effects.glow, style_cell(kHaloColor) * effects.halo), effects.shadow);

  Letters letters = letters_at(inputs, wobble, width);
  real opacity = style_cell(kWidths).w;
  return cut_out(effects, letters, width) * (opacity / max(1.0 - opacity * letters.color.w, 1e-4));
}

#endif
