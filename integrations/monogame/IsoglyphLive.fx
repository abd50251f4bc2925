// Made by integrations/generate.py from the files that all renderers share. Do not edit.
//
// The package has it ready for DesktopGL. Build this file for DirectX, with the HiDef profile.

#define TEXTURE(name, slot) Texture2D<float4> name : register(t##slot); SamplerState name##Sampler : register(s##slot)
#define SAMPLE_TOP(name, uv) name.SampleLevel(name##Sampler, uv, 0.0)

float4x4 Transform;
float4 Shapes;  // One over the atlas's width and height, and over the table's height; 1 if the blend takes straight alpha.
float4 Marker;  // The colour of the texture that stands for text in a SpriteBatch.

TEXTURE(Sprite, 0);
TEXTURE(Atlas, 1);
TEXTURE(Table, 2);

#define CONSTANT static const
#define real float
#define vec2 float2
#define vec3 float3
#define vec4 float4
#define ivec4 int4
#define mix lerp
#define dFdx ddx
#define dFdy ddy

#define ONE_PASS
// With SIMPLE, only the features of kSimpleFeatures are compiled in.
#ifndef SIMPLE
#define CLUSTER_CELLS
#endif

// Each technique sets this first. It is a constant to the compiler.
static bool has_perspective;
static int4 v_piece;
static int g_uniforms;

int whole(float value) { return (int)(value + 0.5); }

float4 cell(int index) {
  float row = floor((index + 0.5) / 2048.0);
  return SAMPLE_TOP(Table, (float2(index - row * 2048.0, row) + 0.5) * float2(1.0 / 2048.0, Shapes.z));
}

float4 atlas_at(float2 texel) { return SAMPLE_TOP(Atlas, texel * Shapes.xy); }
float4 style_cell(int index) { return cell(g_uniforms + index); }

// MonoGame's OpenGL shaders have no bit operations.
#define OWN_SLOT_AT
int slot_at(int number) {
  float row = floor((number + 0.5) / 4.0);
  float4 is_wanted = step(abs(number - 4.0 * row - float4(0.0, 1.0, 2.0, 3.0)), 0.5);
  return whole(dot(cell(v_piece.y + whole(row)), is_wanted));
}

bool has_bit(float bits, int bit) { return frac(bits * (0.5 / bit)) >= 0.5; }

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

// One pixel of a batch that has the option `one_pass`: a label's letters and effects together. This is
// how the game engines draw, and integrations/generate.py puts it into their languages.
//
// Whoever includes it defines ONE_PASS, what core.glsl asks for, and:
//   vec4 cell(int)          a cell of the batch's table
//   ivec4 v_piece           set to `piece_at` of the quad's piece
//   int g_uniforms          the cell that `style_cell` counts from, set to v_piece.x
// and includes table.glsl's `place_in_slot`, core.glsl, layers.glsl and gather.glsl first. `uses` asks
// v_piece.w, but kPerspective is always on. src/batch/batch_table.hpp describes the table.

// A pass with no other features than these can do with a shader that has only these, and no
// CLUSTER_CELLS: kEffectsPass, kHalo, kGlow, kShadow, kCutOut, kOutlines, kTints, kFarField,
// kLongLists and kPerspective.
CONSTANT int kSimpleFeatures = 61503;


bool uses(int feature) {
  if (feature == kPerspective) return has_perspective;
#ifdef SIMPLE
  if (kSimpleFeatures / feature == kSimpleFeatures / feature / 2 * 2) return false;
#endif
  return feature < kMapHaloPass && has_bit(v_piece.w, feature);
}

// A place in a slot: its texel, and where it is in the slot's box, which runs from -1 to 1.
vec4 place_in_slot(vec4 across, vec4 up, vec4 middle, vec2 at) {
  vec2 in_box = vec2(dot(across.xyz, vec3(at, 1.0)), dot(up.xyz, vec3(at, 1.0)));
  return vec4(middle.xy + vec2(across.w, up.w) * in_box, in_box);
}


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
  [loop] for (int i = 1; i < count; ++i) {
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
    [loop] for (int i = 0; i < count; ++i) {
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


// Gathers the distances of the glyphs that reach a pixel. Whoever includes it, after core.glsl and
// layers.glsl, first defines `exact`, `v_piece` and, for short lists, `v_slots`. With CLUSTER_CELLS it
// also defines `g_uniforms`, the first cell of those that `style_cell` reads.
//
// But for the short lists, this is also compiled as HLSL and as Godot's language: see one_pass.glsl.

// Outside its box, a slot would read its neighbours in the atlas.
bool is_in_box(vec4 place) { return max(abs(place.z), abs(place.w)) <= 1.0; }


#ifdef CLUSTER_CELLS
// Each slot has an opacity, a scale and a group. One call of `gathered` takes the slots of one group,
// from number `g_next` on, and leaves `g_uniforms` at that group's. It takes only the slots that are
// more opaque than `g_floor`, and `g_ceiling` becomes the least of their opacities.
static int g_next = 0;
static float g_floor = 0.0;
static float g_ceiling = 2.0;
static vec4 g_picture = vec4(0.0, 0.0, 0.0, 0.0);

bool has_cluster_cells() { return cell(v_piece.x + kTapShape).w > 0.0; }

// The opacity, the scale, and the first cell of the group's uniforms. `tint` is a slot's.
vec3 cluster_of(float tint) {
  if (!has_cluster_cells()) return vec3(1.0, 1.0, float(v_piece.x));
  vec4 own = cell(int(tint) + 1);
  return vec3(own.xy, own.z > 0.0 ? tint - own.z : float(v_piece.x));
}

vec4 picture_at(vec4 across, vec4 up, vec4 middle, PixelInputs inputs) {
  vec4 place = place_in_slot(across, up, middle, inputs.at);
  if (!is_in_box(place)) return vec4(0.0, 0.0, 0.0, 0.0);
  vec2 half_size = vec2(across.w, up.w);
  float spread = picture_spread(inputs.pixel * length(across.xy) * across.w);
  vec2 least = max(place.xy - spread, middle.xy - half_size);
  vec2 most = min(place.xy + spread, middle.xy + half_size);
  return 0.25 * (atlas_at(least) + atlas_at(most) + atlas_at(vec2(least.x, most.y)) + atlas_at(vec2(most.x, least.y)));
}
#endif

#ifndef OWN_SLOT_AT
int slot_at(int number) { return int(cell(v_piece.y + (number >> 2))[number & 3]); }
#endif

vec2 slot_distances(vec4 place, vec4 field) {
  return is_in_box(place) ? distances(atlas_at(place.xy), field) : vec2(kNowhere, kNowhere);
}

PixelInputs gathered(PixelInputs inputs) {
  int i = 0;
#ifdef CLUSTER_CELLS
  i = g_next;
  g_uniforms = int(cluster_of(cell(slot_at(i) + 2).w).z);
  g_picture = vec4(0.0, 0.0, 0.0, 0.0);
  float scale = 1.0;
#endif
  vec4 near_field = style_cell(kEdge);
  vec4 far_field = uses(kFarField) ? style_cell(kFar) : near_field;
  vec4 farthest_field = uses(kFarthestField) ? style_cell(kFarthest) : far_field;
  vec4 shadow_field = uses(kShadow) ? style_cell(whole(style_cell(kCounts).w)) : farthest_field;
  vec2 offset = uses(kTaps) ? tap_offset(inputs.pixel) : vec2(0.0, 0.0);
  vec2 turned = vec2(-offset.y, offset.x);
  vec2 far_distances = vec2(kNowhere, kNowhere);
  vec2 farthest_distances = vec2(kNowhere, kNowhere);
  vec2 shadow_distances = vec2(kNowhere, kNowhere);
  float tint = 0.0;
  [loop] do {
    int slot = slot_at(i);
    vec4 across = cell(slot);
    vec4 up = cell(slot + 1);
    vec4 middle = cell(slot + 2);
    int role = int(middle.z);
    vec4 field = role == kNearSlot ? near_field : role == kFarSlot ? far_field
               : role == kFarthestSlot ? farthest_field : shadow_field;
    vec2 both = slot_distances(place_in_slot(across, up, middle, inputs.at), field);
#ifdef CLUSTER_CELLS
    vec3 cluster = cluster_of(middle.w);
    if (int(cluster.z) != g_uniforms) break;
    if (cluster.x <= g_floor) continue;
    g_ceiling = min(g_ceiling, cluster.x);
    if (role == kPictureSlot) {
      // The tiles of a large picture overlap, so their colours must not add.
      vec4 picture = picture_at(across, up, middle, inputs);
      if (picture.w > g_picture.w) g_picture = picture;
      continue;
    }
    if (role == kNearSlot ? both.x > inputs.mitred : both.x > kNowhere && inputs.mitred == kNowhere) scale = cluster.y;
#endif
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
#ifdef CLUSTER_CELLS
  // A cluster's distances are in its own em, so that its outlines grow with it.
  inputs.pixel /= scale;
  g_next = i;
#endif
  return inputs;
}


float depth_of(PixelInputs inputs) { return uses(kEffectsPass) ? inputs.radial : inputs.mitred; }

#ifdef CLUSTER_CELLS

// The greatest depth in the near fields of all the groups.
float depth_of_groups(vec2 at) {
  vec2 nearest = vec2(kNowhere, kNowhere);
  [loop] for (int i = 0; i < v_piece.z; ++i) {
    int slot = slot_at(i);
    vec4 middle = cell(slot + 2);
    vec4 field = cell(int(cluster_of(middle.w).z) + kEdge);
    vec2 both = slot_distances(place_in_slot(cell(slot), cell(slot + 1), middle, at), field);
    if (int(middle.z) == kNearSlot) nearest = max(nearest, both);
  }
  return uses(kEffectsPass) ? nearest.y : nearest.x;
}

#endif

// `empty` has the pixel's place and its mean size, and `dx` and `dy` are its sides in em.
Layers layers_at(PixelInputs empty, vec2 dx, vec2 dy) {
  PixelInputs inputs = gathered(empty);
  float depth = depth_of(inputs);
#ifdef CLUSTER_CELLS
  if (uses(kPerspective) && g_next < v_piece.z) depth = depth_of_groups(empty.at);
#endif
  float pixel = uses(kPerspective) ? pixel_across(dx, dy, vec2(dFdx(depth), dFdy(depth))) : empty.pixel;
  Layers layers = no_layers();
#ifdef CLUSTER_CELLS
  // Some compilers refuse a derivative in a loop, so every layer takes the first layer's pixel.
  Groups groups = no_groups();
  [loop] while (g_floor < 1.0) {
    inputs.pixel *= pixel / empty.pixel;
    groups = with_group(groups, inputs, g_picture);
    if (g_next == v_piece.z) {
      g_uniforms = v_piece.x;
      if (g_ceiling <= 1.0) layers = with_layer(layers, merged(groups), g_ceiling - g_floor);
      groups = no_groups();
      g_next = 0;
      g_floor = g_ceiling;
      g_ceiling = 2.0;
    }
    if (g_floor < 1.0) inputs = gathered(empty);
  }
  return layers;
#else
  inputs.pixel = pixel;
  return with_layer(layers, shaded_at(inputs), 1.0);
#endif
}


// The first cell of its uniforms, the first cell of its list, the list's length, and its features.
ivec4 piece_at(int piece) {
  vec4 about = cell(piece + 1);
  // With a list of no slots, which only a stale piece has, `layers_at` would never end.
  int count = whole(max(about.z, 1.0));
  return ivec4(whole(about.x), count > 4 ? whole(cell(piece + 2).x) : piece + 2, count, whole(about.w));
}

PixelInputs nothing_at(vec2 at, vec2 dx, vec2 dy) {
  PixelInputs inputs;
  inputs.at = at;
  inputs.pixel = sqrt(0.5 * (dot(dx, dx) + dot(dy, dy)));
  inputs.mitred = kNowhere;
  inputs.radial = kNowhere;
  inputs.second = kNowhere;
  inputs.shadow = kNowhere;
  inputs.taps = vec4(kNowhere, kNowhere, kNowhere, kNowhere);
  inputs.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs;
}

// Premultiplied. `at` is in the label's em, and `dx` and `dy` are its derivatives.
vec4 shade_piece(vec2 at, vec2 dx, vec2 dy) { return layers_at(nothing_at(at, dx, dy), dx, dy).color; }


float4 shade(int piece, float2 at, float2 dx, float2 dy) {
  v_piece = piece_at(piece);
  g_uniforms = v_piece.x;
  return shade_piece(at, dx, dy);
}

// As SpriteBatch's own vertex shader gives it.
struct SpriteInput {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float2 place : TEXCOORD0;
};

// A piece of text is a sprite of the marker, whose source rectangle names the piece: see LiveSprites.cs.
// Any other sprite is drawn as usual.
float4 SpritePixel(SpriteInput pixel) : SV_Target0 {
  has_perspective = false;
  float4 color = Sprite.Sample(SpriteSampler, pixel.place);
  float2 dx = ddx(pixel.place) / 6.0;
  float2 dy = ddy(pixel.place) / 6.0;
  [branch] if (dot(color - Marker, color - Marker) < 4e-6) {
    float2 square = floor(pixel.place / 8.0);
    int piece = whole(square.x + 128.0 + 256.0 * square.y);
    float4 box = cell(piece);
    float2 size = box.zw - box.xy;
    color = shade(piece, box.xy + size * (pixel.place - 8.0 * square - 1.0) / 6.0, size * dx, size * dy);
    color.rgb /= lerp(1.0, max(color.a, 1e-5), Shapes.w);
  }
  return color * pixel.color;
}

struct Corner {
  float4 position : POSITION0;
  float4 color : COLOR0;
  float4 place : TEXCOORD0;  // In the label's em; and the column and the row of its piece in the table.
};

struct StyledInput {
  float4 position : SV_Position;
  float4 color : COLOR0;
  float4 place : TEXCOORD0;
};

StyledInput StyledVertex(Corner corner) {
  StyledInput result;
  result.position = mul(corner.position, Transform);
  result.color = corner.color;
  result.place = corner.place;
  return result;
}

float4 StyledPixel(StyledInput pixel) : SV_Target0 {
  has_perspective = true;
  int piece = whole(pixel.place.z) + 2048 * whole(pixel.place.w);
  return shade(piece, pixel.place.xy, ddx(pixel.place.xy), ddy(pixel.place.xy)) * pixel.color;
}

#ifndef NO_TECHNIQUES

technique LiveSprites { pass { PixelShader = compile ps_4_0 SpritePixel(); } }

technique LiveStyled {
  pass {
    VertexShader = compile vs_4_0 StyledVertex();
    PixelShader = compile ps_4_0 StyledPixel();
  }
}

#endif
