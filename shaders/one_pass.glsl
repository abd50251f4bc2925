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

#ifndef ISOGLYPH_CONSTANTS_ONLY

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

#endif
