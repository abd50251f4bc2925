// A label whose letters differ in opacity is a sum of layers. The lowest layer is the shape of all the
// letters, and counts for the least of their opacities. Each further layer leaves out the faintest
// letters that are left. Every layer is one seamless shape, so a fading letter never takes a bite out
// of its neighbour's outline, and leaves nothing behind when it is gone.
//
// This keeps to the same language as core.glsl, and follows it.

struct Layers {
  vec4 color;
  real hidden;  // For effects, what the letters will hide. For a halo made from the map, its coverage.
};

Layers with_layer(Layers sum, PixelInputs inputs, real weight) {
  if (uses(kMapHaloPass)) {
    sum.hidden = sum.hidden + map_halo_cover(inputs) * weight;
    return sum;
  }
  real width = ramp_width(inputs.pixel);
  vec2 wobble = wobble_at(inputs.at);
  real share = weight * style_cell(kWidths).w;
  Letters letters;
  letters.color = vec4(0.0, 0.0, 0.0, 0.0);
  if (!uses(kEffectsPass) || uses(kCutOut)) letters = letters_at(inputs, wobble, width);
  vec4 color = letters.color;
  if (uses(kEffectsPass)) {
    Effects effects = effects_at(inputs, wobble, width);
    color = over(over(effects.glow, style_cell(kHaloColor) * effects.halo), effects.shadow);
    if (uses(kCutOut)) color = cut_out(effects, letters, width);
    sum.hidden = sum.hidden + letters.color.w * share;
  }
  sum.color = sum.color + color * share;
  return sum;
}

// As in shade_effects, effects allow for the letters that will be blended over them.
vec4 color_of(Layers sum) {
  if (!uses(kCutOut)) return sum.color;
  return sum.color * (1.0 / max(1.0 - sum.hidden, 1e-4));
}
