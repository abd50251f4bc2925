// Gathers the distances of the glyphs that reach a pixel. Whoever includes it, after core.glsl, first
// defines `exact`, `v_piece` and, for short lists, `v_slots`.

// Outside its box, a slot would read its neighbours in the atlas.
bool is_in_box(vec4 place) { return max(abs(place.z), abs(place.w)) <= 1.0; }

#if SHORT_LISTS && defined(VULKAN)

// Lavapipe 22 gets the loop below wrong, since the pixels leave it at different turns.
PixelInputs gathered(PixelInputs inputs) {
  for (int i = 0; i < SHORT_LIST; ++i) {
    if (!is_in_box(v_slots[i])) continue;
    vec2 both = distances(atlas_at(v_slots[i].xy), style_cell(kEdge));
    inputs.mitred = max(inputs.mitred, both.x);
    inputs.radial = max(inputs.radial, both.y);
  }
  return inputs;
}

#elif SHORT_LISTS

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

#ifdef CLUSTER_CELLS
// Each slot has an opacity and a scale. Only the slots that are more opaque than `g_floor` are
// gathered, and `g_ceiling` becomes the least of their opacities.
float g_floor = 0.0;
float g_ceiling = 2.0;
#endif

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
#ifdef CLUSTER_CELLS
  bool has_cluster_cells = style_cell(kTapShape).w > 0.0;
  float scale = 1.0;
#endif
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
#ifdef CLUSTER_CELLS
    vec2 cluster = has_cluster_cells ? cell(int(middle.w) + 1).xy : vec2(1.0);
    if (cluster.x <= g_floor) continue;
    g_ceiling = min(g_ceiling, cluster.x);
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
#endif
  return inputs;
}

#endif
