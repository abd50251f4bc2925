// The halos that are made from the unlabelled map. Each gives the colour that the ground takes where
// it is at full strength, which depends on the map alone: halos that meet add nothing to each other.
//
// This keeps to the same language as core.glsl, and needs its constants and `style_cell`. Whoever includes
// it also defines:
//   vec4 map_frame()       the map's corner, and one over its size, in the labels' pixels
//   vec2 map_size(int)     in texels, at a level of its mipmaps
//   vec4 map_at(vec2, int) the map, filtered and premultiplied, at a place from 0 to 1

vec2 place_on_map(vec2 pixel) {
  vec4 frame = map_frame();
  return vec2((pixel.x - frame.x) * frame.z, (pixel.y - frame.y) * frame.w);
}

// Where one of the samples under the label is: at a texel's centre, unmixed with its neighbours.
vec2 sample_place(int index) {
  vec4 pair = style_cell(whole(style_cell(kMapHaloShape).w) + index / 2);
  vec2 pixel = vec2(pair.x, pair.y);
  if (index / 2 * 2 != index) pixel = vec2(pair.z, pair.w);
  vec2 place = place_on_map(pixel);
  vec2 size = map_size(0);
  return vec2((floor(place.x * size.x) + 0.5) / size.x, (floor(place.y * size.y) + 0.5) / size.y);
}

// Each sample counts by a high power of how many are like it. So the commonest colour wins, and yet
// the result moves smoothly when the label does.
vec4 dominant_among(vec4 samples[kMapHaloSamples]) {
  vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
  real total = 0.0;
  for (int i = 0; i < kMapHaloSamples; ++i) {
    vec4 own = samples[i];
    real alike = 0.0;
    for (int j = 0; j < kMapHaloSamples; ++j) {
      vec4 d = samples[j] - own;
      real nearness = max(1.0 - 40.0 * (d.x * d.x + d.y * d.y + d.z * d.z + d.w * d.w), 0.0);
      alike = alike + nearness * nearness;
    }
    real weight = 0.125 * alike;
    for (int k = 0; k < 4; ++k) weight = weight * weight;
    sum = sum + own * weight;
    total = total + weight;
  }
  return sum * (1.0 / total);
}

vec4 dominant_color() {
  vec4 samples[kMapHaloSamples];
  for (int i = 0; i < kMapHaloSamples; ++i) samples[i] = map_at(sample_place(i), 0);
  return dominant_among(samples);
}

// A bell whose deviation is a third of its radius.
real bell(real x) {
  real rest = max(1.0 - x * x, 0.0);
  return rest * rest * rest;
}

// Where to sample between two neighbouring texels so as to get both their shares, and their sum.
vec2 texel_pair(real middle, real radius, real pair) {
  real first = floor(middle + 0.5) + 2.0 * pair + 0.5;
  real second_weight = bell((first + 1.0 - middle) / radius);
  real weight = bell((first - middle) / radius) + second_weight;
  return vec2(first + second_weight / max(weight, 1e-9), weight);
}

// Ten texels each way, on the first level at which they span the bell.
vec4 blurred_map(vec2 place) {
  vec4 frame = map_frame();
  vec2 radius = vec2(3.0 * style_cell(kMapHaloShape).z * abs(frame.z), 3.0 * style_cell(kMapHaloShape).z * abs(frame.w));
  int level = 0;
  while (level < kLastMapLevel && whole(max(radius.x * map_size(level).x, radius.y * map_size(level).y)) >= 5) ++level;
  vec2 size = map_size(level);
  radius = vec2(clamp(radius.x * size.x, 1.0, 5.0), clamp(radius.y * size.y, 1.0, 5.0));
  vec4 sum = vec4(0.0, 0.0, 0.0, 0.0);
  real total = 0.0;
  real row_pair = -2.5;
  for (int j = 0; j < 5; ++j) {
    vec2 row = texel_pair(place.y * size.y, radius.y, row_pair);
    real column_pair = -2.5;
    for (int i = 0; i < 5; ++i) {
      vec2 column = texel_pair(place.x * size.x, radius.x, column_pair);
      sum = sum + map_at(vec2(column.x / size.x, row.x / size.y), level) * (column.y * row.y);
      total = total + column.y * row.y;
      column_pair = column_pair + 1.0;
    }
    row_pair = row_pair + 1.0;
  }
  return sum * (1.0 / total);
}

real linear_light(real v) {
  return mix(v / 12.92, pow((max(v, 0.0) + 0.055) / 1.055, 2.4), step(0.04045, v));
}

// WCAG's, of a straight colour.
real luminance(vec4 color) {
  return 0.2126 * linear_light(color.x) + 0.7152 * linear_light(color.y) + 0.0722 * linear_light(color.z);
}

// The map, moved towards a colour just until it stands apart from the fill.
vec4 contrasted(vec4 map, vec4 color) {
  vec4 limits = style_cell(kContrastShape);
  vec4 from = map * (1.0 / max(map.w, 1e-6));
  vec4 to = color * (1.0 / max(color.w, 1e-6));
  real own = luminance(from);
  real lightens = step(limits.x + limits.y, 2.0 * luminance(to));
  real share = 1.0 - max(step(own, limits.x), step(limits.y, own));
  real change = share;
  for (int i = 0; i < 9; ++i) {
    change = 0.5 * change;
    real reached = luminance(mix(from, to, share - change));
    share = share - change * mix(step(reached, limits.z), step(limits.w, reached), lightens);
  }
  return mix(to, mix(from, to, share), map.w) * color.w;
}

// One channel, as CSS blends it. Where the map is transparent, the colour is painted.
real blended_channel(int mode, real map, real map_alpha, real color, real alpha) {
  real both = map * color;
  if (mode == kLightenMode) both = max(color * map_alpha, map * alpha);
  if (mode == kDarkenMode) both = min(color * map_alpha, map * alpha);
  if (mode == kScreenMode) both = color * map_alpha + map * alpha - both;
  return both + color * (1.0 - map_alpha);
}

// `color` is the style's, or the dominant one if it has samples.
vec4 map_halo_at(vec2 pixel, vec4 color) {
  int mode = whole(style_cell(kMapHaloShape).x);
  vec2 place = place_on_map(pixel);
  if (mode == kPaintMode) return color;
  if (uses(kBlur) && mode == kBlurMode) return blurred_map(place);
  vec4 map = map_at(place, 0);
  if (mode == kKnockoutMode) return map;
  if (uses(kContrast) && mode == kContrastMode) return contrasted(map, color);
  return vec4(blended_channel(mode, map.x, map.w, color.x, color.w),
              blended_channel(mode, map.y, map.w, color.y, color.w),
              blended_channel(mode, map.z, map.w, color.z, color.w), color.w);
}

// The share of what lies there that this ground hides. Some take the map's place, even where they
// are transparent.
real map_halo_hides(vec4 ground) {
  int mode = whole(style_cell(kMapHaloShape).x);
  if (mode == kBlurMode || mode == kKnockoutMode) return 1.0;
  return ground.w;
}
