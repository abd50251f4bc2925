// Gathers the distances of the glyphs that reach a pixel. Whoever includes it, after core.glsl and
// layers.glsl, first defines `exact`, `v_piece` and, for short lists, `v_slots`. With CLUSTER_CELLS it
// also defines `g_uniforms`, the first cell of those that `style_cell` reads.
//
// But for the short lists, this is also compiled as HLSL and as Godot's language: see one_pass.glsl.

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
// Each slot has an opacity, a scale and a group. One call of `gathered` takes the slots of one group,
// from number `g_next` on, and leaves `g_uniforms` at that group's. It takes only the slots that are
// more opaque than `g_floor`, and `g_ceiling` becomes the least of their opacities.
int g_next = 0;
float g_floor = 0.0;
float g_ceiling = 2.0;
vec4 g_picture = vec4(0.0, 0.0, 0.0, 0.0);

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
  do {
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

#endif

float depth_of(PixelInputs inputs) { return uses(kEffectsPass) ? inputs.radial : inputs.mitred; }

#ifdef CLUSTER_CELLS

// The greatest depth in the near fields of all the groups.
float depth_of_groups(vec2 at) {
  vec2 nearest = vec2(kNowhere, kNowhere);
  for (int i = 0; i < v_piece.z; ++i) {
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
  while (g_floor < 1.0) {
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
