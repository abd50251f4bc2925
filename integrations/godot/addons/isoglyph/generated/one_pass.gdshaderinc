// Made by integrations/generate.py from the files that all renderers share. Do not edit.

vec4 ig_place_in_slot(vec4 across_, vec4 up_, vec4 middle_, vec2 at_) {
  vec2 in_box_ = vec2(dot(across_.xyz, vec3(at_, 1.0)), dot(up_.xyz, vec3(at_, 1.0)));
  return vec4(middle_.xy + vec2(across_.w, up_.w) * in_box_, in_box_);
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

float ig_unit(float v_) { return clamp(v_, 0.0, 1.0); }
float ig_eased(float t_) { return t_ * t_ * (3.0 - 2.0 * t_); }
vec4 ig_over(vec4 top_, vec4 bottom_) { return top_ + bottom_ * (1.0 - top_.w); }

vec2 ig_distances(vec4 texel_, vec4 field_) {
  float median_ = max(min(texel_.x, texel_.y), min(max(texel_.x, texel_.y), texel_.z));
  return vec2(median_ * field_.x + field_.y, texel_.w * field_.x + field_.y);
}

float ig_handed_over(float inner_, float outer_, vec4 outer_field_) {
  float nearness_ = ig_unit((inner_ - outer_field_.z) / (outer_field_.w - outer_field_.z));

  return mix(outer_, inner_, max(nearness_, step(outer_, ig_kNowhere) * step(0.001, nearness_)));
}

float ig_distance_among(inout ig_State ig_state, float in_near_, float in_far_, float in_farthest_) {
  float outer_ = in_far_;
  if (ig_uses(ig_state, ig_kFarthestField)) outer_ = ig_handed_over(in_far_, in_farthest_, ig_style_cell(ig_state, ig_kFarthest));
  return ig_handed_over(in_near_, outer_, ig_style_cell(ig_state, ig_kFar));
}

float ig_shadow_distance(inout ig_State ig_state, vec2 both_) { return mix(both_.y, both_.x, ig_style_cell(ig_state, ig_kShadowShape).z); }

float ig_tap_distance(inout ig_State ig_state, vec2 both_) { return mix(both_.y, both_.x, step(ig_style_cell(ig_state, ig_kTapShape).x, 0.0)); }

float ig_ramp_width(inout ig_State ig_state, float pixel_) { return clamp(pixel_ * ig_style_cell(ig_state, ig_kEdge).z, 1e-6, ig_style_cell(ig_state, ig_kEdge).w); }

float ig_pixel_across(vec2 dx_, vec2 dy_, vec2 slope_) {
  float area_ = dx_.x * dy_.y - dx_.y * dy_.x;
  float x_ = (dy_.y * slope_.x - dx_.y * slope_.y) / area_;
  float y_ = (dx_.x * slope_.y - dy_.x * slope_.x) / area_;
  float mean_square_ = 0.5 * (dx_.x * dx_.x + dx_.y * dx_.y + dy_.x * dy_.x + dy_.y * dy_.y);

  return sqrt((slope_.x * slope_.x + slope_.y * slope_.y + 0.01 * mean_square_) / (x_ * x_ + y_ * y_ + 0.01));
}

vec2 ig_tap_offset(inout ig_State ig_state, float pixel_) {
  vec4 shape_ = ig_style_cell(ig_state, ig_kTapShape);
  float width_ = ig_ramp_width(ig_state, pixel_);
  return vec2(mix(max(width_, shape_.x), 0.375 * width_, shape_.z), 0.125 * width_ * shape_.z);
}

float ig_scrambled(float n_) {
  float square_ = n_ * n_ + 333.0;
  return square_ - 1021.0 * floor((square_ + 0.5) / 1021.0);
}

float ig_wrapped(float n_) { return n_ - 1021.0 * floor((n_ + 0.5) / 1021.0); }

float ig_noise_row(float seed_, float x_, float blend_) {
  return mix(ig_scrambled(ig_scrambled(seed_ + x_)), ig_scrambled(ig_scrambled(seed_ + x_ + 1.0)), blend_);
}

float ig_noise_layer(float seed_, vec2 ig_cell, vec2 blend_) {
  return mix(ig_noise_row(ig_scrambled(seed_ + ig_cell.y), ig_cell.x, blend_.x),
             ig_noise_row(ig_scrambled(seed_ + ig_cell.y + 1.0), ig_cell.x, blend_.x), blend_.y);
}

float ig_noise_at(inout ig_State ig_state, vec2 at_) {
  vec4 shape_ = ig_style_cell(ig_state, ig_kNoiseShape);
  float x_ = (0.8 * at_.x + 0.6 * at_.y) * shape_.z;
  float y_ = (0.8 * at_.y - 0.6 * at_.x) * shape_.z;
  float layer_ = floor(shape_.w);
  vec2 ig_cell = vec2(ig_wrapped(floor(x_)), ig_wrapped(floor(y_)));
  vec2 blend_ = vec2(ig_eased(x_ - floor(x_)), ig_eased(y_ - floor(y_)));
  return mix(ig_noise_layer(ig_scrambled(layer_), ig_cell, blend_),
             ig_noise_layer(ig_scrambled(layer_ + 1.0), ig_cell, blend_), ig_eased(shape_.w - layer_)) / 510.0 - 1.0;
}

vec2 ig_wobble_at(inout ig_State ig_state, vec2 at_) {
  if (!ig_uses(ig_state, ig_kNoise)) return vec2(0.0, 1.0);
  float n_ = ig_noise_at(ig_state, at_);
  return vec2(n_ * ig_style_cell(ig_state, ig_kNoiseShape).y, 1.0 + n_ * ig_style_cell(ig_state, ig_kNoiseShape).x);
}

float ig_cover(float depth_, float width_) { return ig_unit(depth_ / width_ + 0.5); }

float ig_weighted(inout ig_State ig_state, float coverage_) {
  if (!ig_uses(ig_state, ig_kGamma)) return coverage_;
  return pow(max(coverage_, 1e-9), ig_style_cell(ig_state, ig_kShadowShape).w) * step(1e-9, coverage_);
}

float ig_fill_coverage(inout ig_State ig_state, ig_PixelInputs inputs_, float shift_, float width_) {
  float coverage_ = ig_cover(inputs_.mitred + shift_, width_);
  if (ig_uses(ig_state, ig_kTaps)) {
    vec4 shape_ = ig_style_cell(ig_state, ig_kTapShape);
    vec4 taps_ = inputs_.taps + vec4(shift_, shift_, shift_, shift_);

    float sides_ = ig_cover(max(min(taps_.x, taps_.y), min(taps_.z, taps_.w)), width_);
    float joined_ = min(coverage_ + ig_cover(inputs_.second + shift_, width_), sides_);
    coverage_ = max(coverage_, joined_ * shape_.y);

    float fine_ = 0.35 * width_;
    float sum_ = ig_cover(taps_.x, fine_) + ig_cover(taps_.y, fine_) + ig_cover(taps_.z, fine_) + ig_cover(taps_.w, fine_);
    coverage_ = mix(coverage_, 0.25 * sum_, shape_.z);
  }
  return ig_weighted(ig_state, coverage_);
}

vec2 ig_outward_at(inout ig_State ig_state, ig_PixelInputs inputs_) {
  vec2 v_ = ig_tap_offset(ig_state, inputs_.pixel);
  float along_ = inputs_.taps.y - inputs_.taps.x;
  float across_ = inputs_.taps.w - inputs_.taps.z;
  float scale_ = 0.5 / (v_.x * v_.x + v_.y * v_.y);
  return vec2(clamp((along_ * v_.x - across_ * v_.y) * scale_, -2.0, 2.0),
              clamp((along_ * v_.y + across_ * v_.x) * scale_, -2.0, 2.0));
}

float ig_degrees_of(vec2 v_) {
  float r_ = (abs(v_.x) - abs(v_.y)) / (abs(v_.x) + abs(v_.y) + 1e-9);
  float angle_ = 45.0 + r_ * (55.72 - 10.72 * r_ * r_);
  angle_ = mix(angle_, 180.0 - angle_, step(0.0, v_.y));
  return mix(360.0 - angle_, angle_, step(0.0, v_.x));
}

vec4 ig_stops_at(inout ig_State ig_state, int first_, int count_, float t_, float blur_) {
  vec4 color_ = ig_style_cell(ig_state, first_);
  for (int i_ = 1; i_ < count_; ++i_) {
    int stop_ = first_ + 2 * i_;
    float from_ = ig_style_cell(ig_state, stop_ - 1).x;
    float to_ = ig_style_cell(ig_state, stop_ + 1).x;
    color_ = color_ + (ig_style_cell(ig_state, stop_) - ig_style_cell(ig_state, stop_ - 2)) * ig_cover(t_ - 0.5 * (from_ + to_), max(to_ - from_, blur_));
  }
  return color_;
}

vec4 ig_paint_at(inout ig_State ig_state, ig_PixelInputs inputs_, float width_) {
  vec4 shape_ = ig_style_cell(ig_state, ig_kPaintShape);
  int kind_ = ig_whole(shape_.w);
  int first_ = ig_kLists + 2 * ig_whole(ig_style_cell(ig_state, ig_kCounts).x);
  int count_ = ig_whole(ig_style_cell(ig_state, ig_kCounts).y);
  if (kind_ == ig_kGradientPaint) {
    if (ig_uses(ig_state, ig_kTints)) shape_ = mix(shape_, inputs_.tint, step(abs(inputs_.tint.w - ig_kPlaneTint), 0.5));
    float t_ = inputs_.at.x * shape_.x + inputs_.at.y * shape_.y + shape_.z;
    return ig_stops_at(ig_state, first_, count_, t_, width_ * sqrt(shape_.x * shape_.x + shape_.y * shape_.y));
  }
  if (kind_ == ig_kEdgePaint) {

    vec2 v_ = ig_outward_at(ig_state, inputs_);
    return mix(ig_stops_at(ig_state, first_, count_, ig_degrees_of(vec2(-v_.x, -v_.y)), 4.0), ig_stops_at(ig_state, first_, count_, ig_degrees_of(v_), 4.0),
               ig_unit(0.5 + 0.75 * sqrt(v_.x * v_.x + v_.y * v_.y)));
  }
  if (kind_ == ig_kTexturePaint) {
    vec4 place_ = ig_style_cell(ig_state, ig_kTexture);
    float u_ = inputs_.at.x * shape_.x;
    float v_ = -inputs_.at.y * shape_.y;
    return ig_atlas_at(vec2(place_.x + (u_ - floor(u_)) * place_.z, place_.y + (v_ - floor(v_)) * place_.w));
  }
  return ig_style_cell(ig_state, ig_kFillColor);
}

vec4 ig_fill_color(inout ig_State ig_state, ig_PixelInputs inputs_, float shift_, float width_) {
  vec4 color_ = ig_style_cell(ig_state, ig_kFillColor);
  if (ig_uses(ig_state, ig_kPaint)) color_ = ig_paint_at(ig_state, inputs_, width_);
  if (ig_uses(ig_state, ig_kTints)) color_ = mix(color_, inputs_.tint, step(0.0, inputs_.tint.w));
  if (ig_uses(ig_state, ig_kBevel)) {
    vec4 ig_light = ig_style_cell(ig_state, ig_kLight);
    vec2 outward_ = ig_outward_at(ig_state, inputs_);
    float depth_ = ig_unit((inputs_.radial + shift_) / ig_light.z);
    float facing_ = (outward_.x * ig_light.x + outward_.y * ig_light.y) * (1.0 - depth_ * depth_);
    float lit_ = clamp(facing_ * ig_light.w, -1.0, 1.0);
    float target_ = color_.w * step(0.0, lit_);
    color_ = mix(color_, vec4(target_, target_, target_, color_.w), abs(lit_));
  }
  return color_;
}

struct ig_Letters {
  vec4 color;
  float coverage;
  float ramp_alpha;
};

ig_Letters ig_letters_at(inout ig_State ig_state, ig_PixelInputs inputs_, vec2 wobble_, float width_) {
  ig_Letters letters_;
  letters_.coverage = ig_fill_coverage(ig_state, inputs_, wobble_.x, width_);
  letters_.color = ig_fill_color(ig_state, inputs_, wobble_.x, width_) * letters_.coverage;
  letters_.ramp_alpha = 0.0;
  float rim_ = 0.0;
  if (ig_uses(ig_state, ig_kOutlines)) {
    int count_ = ig_whole(ig_style_cell(ig_state, ig_kCounts).x);
    for (int i_ = 0; i_ < count_; ++i_) {
      vec4 band_ = ig_style_cell(ig_state, ig_kLists + 2 * i_ + 1);
      float depth_ = mix(inputs_.radial, inputs_.mitred, band_.y) + wobble_.x + band_.x * wobble_.y;
      float coverage_ = max(letters_.coverage, ig_weighted(ig_state, ig_cover(depth_, width_)));
      letters_.color = letters_.color + ig_style_cell(ig_state, ig_kLists + 2 * i_) * (coverage_ - letters_.coverage);
      letters_.coverage = coverage_;
      rim_ = band_.x;
    }
  }
  if (ig_uses(ig_state, ig_kRamp)) {
    vec4 counts_ = ig_style_cell(ig_state, ig_kCounts);
    if (ig_whole(counts_.z) > 0) {
      float outside_ = -(inputs_.radial + wobble_.x) / wobble_.y;

      int first_ = ig_kLists + 2 * ig_whole(counts_.x + counts_.y);
      float blur_ = width_ / wobble_.y;
      vec4 upon_ = ig_stops_at(ig_state, first_, ig_whole(counts_.z), min(outside_, rim_ - 0.5 * blur_), blur_);
      vec4 beside_ = ig_stops_at(ig_state, first_, ig_whole(counts_.z), max(outside_, rim_ + 0.5 * blur_), blur_);
      letters_.color = mix(beside_, upon_, letters_.coverage) + letters_.color * (1.0 - upon_.w);
      letters_.ramp_alpha = beside_.w;
    }
  }
  return letters_;
}

float ig_soft_cover(float depth_, float softness_, float width_) {
  float coverage_ = ig_cover(depth_, max(softness_, width_));
  return mix(coverage_, ig_eased(coverage_), ig_unit(softness_ / width_));
}

vec4 ig_shade_letters(inout ig_State ig_state, ig_PixelInputs inputs_) {
  ig_Letters letters_ = ig_letters_at(ig_state, inputs_, ig_wobble_at(ig_state, inputs_.at), ig_ramp_width(ig_state, inputs_.pixel));
  return letters_.color * ig_style_cell(ig_state, ig_kWidths).w;
}

float ig_map_halo_cover(inout ig_State ig_state, ig_PixelInputs inputs_) {
  vec2 wobble_ = ig_wobble_at(ig_state, inputs_.at);
  vec4 widths_ = ig_style_cell(ig_state, ig_kWidths);
  float depth_ = inputs_.radial + wobble_.x + widths_.x * wobble_.y;
  return ig_soft_cover(depth_, widths_.y, ig_ramp_width(ig_state, inputs_.pixel)) * ig_style_cell(ig_state, ig_kMapHaloShape).y;
}

struct ig_Effects {
  float halo;
  vec4 glow;
  vec4 shadow;
};

ig_Effects ig_effects_at(inout ig_State ig_state, ig_PixelInputs inputs_, vec2 wobble_, float width_) {
  vec4 widths_ = ig_style_cell(ig_state, ig_kWidths);
  float depth_ = inputs_.radial + wobble_.x;
  ig_Effects effects_;
  effects_.halo = 0.0;
  effects_.glow = vec4(0.0, 0.0, 0.0, 0.0);
  effects_.shadow = effects_.glow;
  if (ig_uses(ig_state, ig_kHalo)) effects_.halo = ig_soft_cover(depth_ + widths_.x * wobble_.y, widths_.y, width_);
  if (ig_uses(ig_state, ig_kGlow)) {
    float nearness_ = ig_unit(1.0 + depth_ / (widths_.z * wobble_.y));
    effects_.glow = ig_style_cell(ig_state, ig_kGlowColor) * (nearness_ * nearness_);
  }
  if (ig_uses(ig_state, ig_kShadow)) {
    vec4 shape_ = ig_style_cell(ig_state, ig_kShadowShape);
    effects_.shadow = ig_style_cell(ig_state, ig_kShadowColor) * ig_soft_cover(inputs_.shadow + wobble_.x + shape_.x * wobble_.y, shape_.y, width_);
  }
  return effects_;
}

vec4 ig_cut_out(inout ig_State ig_state, ig_Effects effects_, ig_Letters letters_, float width_) {
  float halo_ = max(effects_.halo - letters_.coverage * mix(1.0, effects_.halo, ig_unit(ig_style_cell(ig_state, ig_kWidths).y / width_)), 0.0);
  vec4 bands_ = effects_.glow * (1.0 - letters_.coverage) + ig_style_cell(ig_state, ig_kHaloColor) * (halo_ * (1.0 - effects_.glow.w));
  bands_ = bands_ * (1.0 - letters_.ramp_alpha);
  return bands_ + effects_.shadow * max(1.0 - letters_.color.w - bands_.w, 0.0);
}

vec4 ig_shade_effects(inout ig_State ig_state, ig_PixelInputs inputs_) {
  float width_ = ig_ramp_width(ig_state, inputs_.pixel);
  vec2 wobble_ = ig_wobble_at(ig_state, inputs_.at);
  ig_Effects effects_ = ig_effects_at(ig_state, inputs_, wobble_, width_);
  if (!ig_uses(ig_state, ig_kCutOut)) return ig_over(ig_over(effects_.glow, ig_style_cell(ig_state, ig_kHaloColor) * effects_.halo), effects_.shadow);

  ig_Letters letters_ = ig_letters_at(ig_state, inputs_, wobble_, width_);
  float opacity_ = ig_style_cell(ig_state, ig_kWidths).w;
  return ig_cut_out(ig_state, effects_, letters_, width_) * (opacity_ / max(1.0 - opacity_ * letters_.color.w, 1e-4));
}

struct ig_Shaded {
  ig_Letters letters;
  ig_Effects effects;
  float width;
};

ig_Shaded ig_unshaded() {
  ig_Shaded shaded_;
  shaded_.letters.color = vec4(0.0, 0.0, 0.0, 0.0);
  shaded_.letters.coverage = 0.0;
  shaded_.letters.ramp_alpha = 0.0;
  shaded_.effects.halo = 0.0;
  shaded_.effects.glow = shaded_.letters.color;
  shaded_.effects.shadow = shaded_.letters.color;
  shaded_.width = 1.0;
  return shaded_;
}

bool ig_needs_letters(inout ig_State ig_state) { return !ig_uses(ig_state, ig_kMapHaloPass) && (!ig_uses(ig_state, ig_kEffectsPass) || ig_uses(ig_state, ig_kCutOut)); }

ig_Shaded ig_shaded_at(inout ig_State ig_state, ig_PixelInputs inputs_) {
  ig_Shaded shaded_ = ig_unshaded();
  shaded_.width = ig_ramp_width(ig_state, inputs_.pixel);
  vec2 wobble_ = ig_wobble_at(ig_state, inputs_.at);
  if (ig_needs_letters(ig_state)) shaded_.letters = ig_letters_at(ig_state, inputs_, wobble_, shaded_.width);
  if (ig_uses(ig_state, ig_kMapHaloPass)) {
    vec4 widths_ = ig_style_cell(ig_state, ig_kWidths);
    shaded_.effects.halo = ig_soft_cover(inputs_.radial + wobble_.x + widths_.x * wobble_.y, widths_.y, shaded_.width);
  } else if (ig_uses(ig_state, ig_kEffectsPass)) {
    shaded_.effects = ig_effects_at(ig_state, inputs_, wobble_, shaded_.width);
  }
  return shaded_;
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
  ig_Groups groups_;
  groups_.shaded = ig_unshaded();
  groups_.depth = 2.0 * ig_kNowhere;
  groups_.fill = vec4(0.0, 0.0, 0.0, 0.0);
  groups_.first = ig_kNowhere;
  groups_.second = ig_kNowhere;
  groups_.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  groups_.highlight = groups_.fill;
  groups_.highlighted = 0.0;
  return groups_;
}

vec4 ig_in_front(ig_Letters front_, ig_Letters back_) {

  float extent_ = max(back_.coverage, back_.color.w);
  return front_.color + back_.color * (max(extent_ - max(front_.coverage, front_.color.w), 0.0) / max(extent_, 1e-6));
}

vec4 ig_stronger(vec4 a_, vec4 b_) { return (a_ + b_) * (max(a_.w, b_.w) / max(a_.w + b_.w, 1e-6)); }

ig_Groups ig_with_group(inout ig_State ig_state, ig_Groups groups_, ig_PixelInputs inputs_, vec4 picture_) {
  int kind_ = ig_whole(ig_style_cell(ig_state, ig_kPaintShape).w);
  if (kind_ == ig_kHighlightPaint) {
    float share_ = min(ig_cover(inputs_.mitred, ig_ramp_width(ig_state, inputs_.pixel)), 1.0 - groups_.highlighted);
    groups_.highlight = groups_.highlight + ig_style_cell(ig_state, ig_kFillColor) * share_;
    groups_.highlighted = groups_.highlighted + share_;
    return groups_;
  }
  if (kind_ == ig_kPicturePaint) {

    inputs_.mitred = ig_kNowhere;
    inputs_.second = ig_kNowhere;
    inputs_.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  }
  ig_Shaded own_ = ig_shaded_at(ig_state, inputs_);
  ig_Shaded sum_ = groups_.shaded;
  float nearness_ = ig_cover(inputs_.radial - groups_.depth, own_.width);
  groups_.depth = max(groups_.depth, inputs_.radial);
  sum_.width = mix(sum_.width, own_.width, nearness_);
  if (ig_needs_letters(ig_state)) {
    own_.letters.color = ig_over(picture_, own_.letters.color);
    own_.letters.coverage = max(own_.letters.coverage, picture_.w);
    sum_.letters.color = mix(ig_in_front(sum_.letters, own_.letters), ig_in_front(own_.letters, sum_.letters), nearness_);
    sum_.letters.coverage = max(sum_.letters.coverage, own_.letters.coverage);
    sum_.letters.ramp_alpha = max(sum_.letters.ramp_alpha, own_.letters.ramp_alpha);
    if (ig_uses(ig_state, ig_kTaps)) groups_.fill = mix(groups_.fill, ig_fill_color(ig_state, inputs_, 0.0, own_.width), nearness_);
    groups_.second = max(groups_.second, min(groups_.first, inputs_.mitred));
    groups_.first = max(groups_.first, inputs_.mitred);
    groups_.taps = vec4(max(groups_.taps.x, inputs_.taps.x), max(groups_.taps.y, inputs_.taps.y),
                       max(groups_.taps.z, inputs_.taps.z), max(groups_.taps.w, inputs_.taps.w));
  }
  sum_.effects.halo = max(sum_.effects.halo, own_.effects.halo);
  sum_.effects.glow = ig_stronger(sum_.effects.glow, own_.effects.glow);
  sum_.effects.shadow = ig_stronger(sum_.effects.shadow, own_.effects.shadow);
  groups_.shaded = sum_;
  return groups_;
}

ig_Shaded ig_merged(inout ig_State ig_state, ig_Groups groups_) {
  ig_Shaded shaded_ = groups_.shaded;
  shaded_.effects.shadow = ig_over(shaded_.effects.shadow, groups_.highlight);
  if (ig_uses(ig_state, ig_kTaps)) {

    float own_ = ig_cover(groups_.first, shaded_.width);
    float sides_ = ig_cover(max(min(groups_.taps.x, groups_.taps.y), min(groups_.taps.z, groups_.taps.w)), shaded_.width);
    float joined_ = min(own_ + ig_cover(groups_.second, shaded_.width), sides_) * ig_style_cell(ig_state, ig_kTapShape).y;
    float share_ = max(joined_ - own_, 0.0) / max(1.0 - own_, 1e-6);
    shaded_.letters.color = mix(shaded_.letters.color, groups_.fill, share_);
    shaded_.letters.coverage = mix(shaded_.letters.coverage, 1.0, share_);
  }
  return shaded_;
}

struct ig_Layers {
  vec4 color;
  float hidden;
};

ig_Layers ig_no_layers() {
  ig_Layers layers_;
  layers_.color = vec4(0.0, 0.0, 0.0, 0.0);
  layers_.hidden = 0.0;
  return layers_;
}

ig_Layers ig_with_layer(inout ig_State ig_state, ig_Layers sum_, ig_Shaded shaded_, float weight_) {
  if (ig_uses(ig_state, ig_kMapHaloPass)) {
    sum_.hidden = sum_.hidden + shaded_.effects.halo * ig_style_cell(ig_state, ig_kMapHaloShape).y * weight_;
    return sum_;
  }
  float share_ = weight_ * ig_style_cell(ig_state, ig_kWidths).w;
  vec4 color_ = shaded_.letters.color;
  if (ig_uses(ig_state, ig_kEffectsPass)) {
    ig_Effects effects_ = shaded_.effects;
    color_ = ig_over(ig_over(effects_.glow, ig_style_cell(ig_state, ig_kHaloColor) * effects_.halo), effects_.shadow);
    if (ig_uses(ig_state, ig_kCutOut)) color_ = ig_cut_out(ig_state, effects_, shaded_.letters, shaded_.width);
#ifdef ONE_PASS
    color_ = color_ + shaded_.letters.color;
#else
    sum_.hidden = sum_.hidden + shaded_.letters.color.w * share_;
#endif
  }
  sum_.color = sum_.color + color_ * share_;
  return sum_;
}

vec4 ig_color_of(inout ig_State ig_state, ig_Layers sum_) {
  if (!ig_uses(ig_state, ig_kCutOut)) return sum_.color;
  return sum_.color * (1.0 / max(1.0 - sum_.hidden, 1e-4));
}

float ig_picture_spread(float texels_per_pixel_) { return clamp(0.5 * texels_per_pixel_ - 1.0, 0.0, 0.25 * texels_per_pixel_); }

bool ig_is_in_box(vec4 place_) { return max(abs(place_.z), abs(place_.w)) <= 1.0; }

#ifdef CLUSTER_CELLS

bool ig_has_cluster_cells(inout ig_State ig_state) { return ig_cell(ig_state.v_piece.x + ig_kTapShape).w > 0.0; }

vec3 ig_cluster_of(inout ig_State ig_state, float tint_) {
  if (!ig_has_cluster_cells(ig_state)) return vec3(1.0, 1.0, float(ig_state.v_piece.x));
  vec4 own_ = ig_cell(int(tint_) + 1);
  return vec3(own_.xy, own_.z > 0.0 ? tint_ - own_.z : float(ig_state.v_piece.x));
}

vec4 ig_picture_at(vec4 across_, vec4 up_, vec4 middle_, ig_PixelInputs inputs_) {
  vec4 place_ = ig_place_in_slot(across_, up_, middle_, inputs_.at);
  if (!ig_is_in_box(place_)) return vec4(0.0, 0.0, 0.0, 0.0);
  vec2 half_size_ = vec2(across_.w, up_.w);
  float spread_ = ig_picture_spread(inputs_.pixel * length(across_.xy) * across_.w);
  vec2 least_ = max(place_.xy - spread_, middle_.xy - half_size_);
  vec2 most_ = min(place_.xy + spread_, middle_.xy + half_size_);
  return 0.25 * (ig_atlas_at(least_) + ig_atlas_at(most_) + ig_atlas_at(vec2(least_.x, most_.y)) + ig_atlas_at(vec2(most_.x, least_.y)));
}
#endif

#ifndef OWN_SLOT_AT
int ig_slot_at(inout ig_State ig_state, int number_) { return int(ig_cell(ig_state.v_piece.y + (number_ >> 2))[number_ & 3]); }
#endif

vec2 ig_slot_distances(vec4 place_, vec4 field_) {
  return ig_is_in_box(place_) ? ig_distances(ig_atlas_at(place_.xy), field_) : vec2(ig_kNowhere, ig_kNowhere);
}

ig_PixelInputs ig_gathered(inout ig_State ig_state, ig_PixelInputs inputs_) {
  int i_ = 0;
#ifdef CLUSTER_CELLS
  i_ = ig_state.g_next;
  ig_state.g_uniforms = int(ig_cluster_of(ig_state, ig_cell(ig_slot_at(ig_state, i_) + 2).w).z);
  ig_state.g_picture = vec4(0.0, 0.0, 0.0, 0.0);
  float scale_ = 1.0;
#endif
  vec4 near_field_ = ig_style_cell(ig_state, ig_kEdge);
  vec4 far_field_ = ig_uses(ig_state, ig_kFarField) ? ig_style_cell(ig_state, ig_kFar) : near_field_;
  vec4 farthest_field_ = ig_uses(ig_state, ig_kFarthestField) ? ig_style_cell(ig_state, ig_kFarthest) : far_field_;
  vec4 shadow_field_ = ig_uses(ig_state, ig_kShadow) ? ig_style_cell(ig_state, ig_whole(ig_style_cell(ig_state, ig_kCounts).w)) : farthest_field_;
  vec2 offset_ = ig_uses(ig_state, ig_kTaps) ? ig_tap_offset(ig_state, inputs_.pixel) : vec2(0.0, 0.0);
  vec2 turned_ = vec2(-offset_.y, offset_.x);
  vec2 far_distances_ = vec2(ig_kNowhere, ig_kNowhere);
  vec2 farthest_distances_ = vec2(ig_kNowhere, ig_kNowhere);
  vec2 shadow_distances_ = vec2(ig_kNowhere, ig_kNowhere);
  float tint_ = 0.0;
  do {
    int slot_ = ig_slot_at(ig_state, i_);
    vec4 across_ = ig_cell(slot_);
    vec4 up_ = ig_cell(slot_ + 1);
    vec4 middle_ = ig_cell(slot_ + 2);
    int role_ = int(middle_.z);
    vec4 field_ = role_ == ig_kNearSlot ? near_field_ : role_ == ig_kFarSlot ? far_field_
               : role_ == ig_kFarthestSlot ? farthest_field_ : shadow_field_;
    vec2 both_ = ig_slot_distances(ig_place_in_slot(across_, up_, middle_, inputs_.at), field_);
#ifdef CLUSTER_CELLS
    vec3 cluster_ = ig_cluster_of(ig_state, middle_.w);
    if (int(cluster_.z) != ig_state.g_uniforms) break;
    if (cluster_.x <= ig_state.g_floor) continue;
    ig_state.g_ceiling = min(ig_state.g_ceiling, cluster_.x);
    if (role_ == ig_kPictureSlot) {

      vec4 picture_ = ig_picture_at(across_, up_, middle_, inputs_);
      if (picture_.w > ig_state.g_picture.w) ig_state.g_picture = picture_;
      continue;
    }
    if (role_ == ig_kNearSlot ? both_.x > inputs_.mitred : both_.x > ig_kNowhere && inputs_.mitred == ig_kNowhere) scale_ = cluster_.y;
#endif
    if (role_ == ig_kNearSlot) {
      if (both_.x > inputs_.mitred) tint_ = middle_.w;
      inputs_.second = max(inputs_.second, min(inputs_.mitred, both_.x));
      inputs_.mitred = max(inputs_.mitred, both_.x);
      inputs_.radial = max(inputs_.radial, both_.y);
#define TAP(by) ig_tap_distance(ig_state, ig_slot_distances(ig_place_in_slot(across_, up_, middle_, inputs_.at + by), near_field_))
      if (ig_uses(ig_state, ig_kTaps)) {
        inputs_.taps = max(inputs_.taps, vec4(TAP(offset_), TAP(-offset_), TAP(turned_), TAP(-turned_)));
      }
    } else if (role_ == ig_kFarSlot) {
      far_distances_ = max(far_distances_, both_);
    } else if (role_ == ig_kFarthestSlot) {
      farthest_distances_ = max(farthest_distances_, both_);
    } else {
      shadow_distances_ = max(shadow_distances_, both_);
    }
  } while (++i_ < ig_state.v_piece.z);

  if (ig_uses(ig_state, ig_kFarField)) {
    inputs_.mitred = ig_distance_among(ig_state, inputs_.mitred, far_distances_.x, farthest_distances_.x);
    inputs_.radial = ig_distance_among(ig_state, inputs_.radial, far_distances_.y, farthest_distances_.y);
  }
  if (ig_uses(ig_state, ig_kShadow)) inputs_.shadow = ig_shadow_distance(ig_state, shadow_distances_);
  if (ig_uses(ig_state, ig_kTints) && tint_ > 0.0) inputs_.tint = ig_cell(int(tint_));
#ifdef CLUSTER_CELLS

  inputs_.pixel /= scale_;
  ig_state.g_next = i_;
#endif
  return inputs_;
}

float ig_depth_of(inout ig_State ig_state, ig_PixelInputs inputs_) { return ig_uses(ig_state, ig_kEffectsPass) ? inputs_.radial : inputs_.mitred; }

#ifdef CLUSTER_CELLS

float ig_depth_of_groups(inout ig_State ig_state, vec2 at_) {
  vec2 nearest_ = vec2(ig_kNowhere, ig_kNowhere);
  for (int i_ = 0; i_ < ig_state.v_piece.z; ++i_) {
    int slot_ = ig_slot_at(ig_state, i_);
    vec4 middle_ = ig_cell(slot_ + 2);
    vec4 field_ = ig_cell(int(ig_cluster_of(ig_state, middle_.w).z) + ig_kEdge);
    vec2 both_ = ig_slot_distances(ig_place_in_slot(ig_cell(slot_), ig_cell(slot_ + 1), middle_, at_), field_);
    if (int(middle_.z) == ig_kNearSlot) nearest_ = max(nearest_, both_);
  }
  return ig_uses(ig_state, ig_kEffectsPass) ? nearest_.y : nearest_.x;
}

#endif

ig_Layers ig_layers_at(inout ig_State ig_state, ig_PixelInputs empty_, vec2 dx_, vec2 dy_) {
  ig_PixelInputs inputs_ = ig_gathered(ig_state, empty_);
  float depth_ = ig_depth_of(ig_state, inputs_);
#ifdef CLUSTER_CELLS
  if (ig_uses(ig_state, ig_kPerspective) && ig_state.g_next < ig_state.v_piece.z) depth_ = ig_depth_of_groups(ig_state, empty_.at);
#endif
  float pixel_ = ig_uses(ig_state, ig_kPerspective) ? ig_pixel_across(dx_, dy_, vec2(dFdx(depth_), dFdy(depth_))) : empty_.pixel;
  ig_Layers layers_ = ig_no_layers();
#ifdef CLUSTER_CELLS

  ig_Groups groups_ = ig_no_groups();
  while (ig_state.g_floor < 1.0) {
    inputs_.pixel *= pixel_ / empty_.pixel;
    groups_ = ig_with_group(ig_state, groups_, inputs_, ig_state.g_picture);
    if (ig_state.g_next == ig_state.v_piece.z) {
      ig_state.g_uniforms = ig_state.v_piece.x;
      if (ig_state.g_ceiling <= 1.0) layers_ = ig_with_layer(ig_state, layers_, ig_merged(ig_state, groups_), ig_state.g_ceiling - ig_state.g_floor);
      groups_ = ig_no_groups();
      ig_state.g_next = 0;
      ig_state.g_floor = ig_state.g_ceiling;
      ig_state.g_ceiling = 2.0;
    }
    if (ig_state.g_floor < 1.0) inputs_ = ig_gathered(ig_state, empty_);
  }
  return layers_;
#else
  inputs_.pixel = pixel_;
  return ig_with_layer(ig_state, layers_, ig_shaded_at(ig_state, inputs_), 1.0);
#endif
}

ivec4 ig_piece_at(int piece_) {
  vec4 about_ = ig_cell(piece_ + 1);

  int count_ = ig_whole(max(about_.z, 1.0));
  return ivec4(ig_whole(about_.x), count_ > 4 ? ig_whole(ig_cell(piece_ + 2).x) : piece_ + 2, count_, ig_whole(about_.w));
}

ig_PixelInputs ig_nothing_at(vec2 at_, vec2 dx_, vec2 dy_) {
  ig_PixelInputs inputs_;
  inputs_.at = at_;
  inputs_.pixel = sqrt(0.5 * (dot(dx_, dx_) + dot(dy_, dy_)));
  inputs_.mitred = ig_kNowhere;
  inputs_.radial = ig_kNowhere;
  inputs_.second = ig_kNowhere;
  inputs_.shadow = ig_kNowhere;
  inputs_.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  inputs_.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs_;
}

vec4 ig_shade_piece(inout ig_State ig_state, vec2 at_, vec2 dx_, vec2 dy_) { return ig_layers_at(ig_state, ig_nothing_at(at_, dx_, dy_), dx_, dy_).color; }

