// Made by integrations/generate.py from the files that all renderers share. Do not edit.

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

float ig_distance_among(float in_near_, float in_far_, float in_farthest_) {
  float outer_ = in_far_;
  if (ig_uses(ig_kFarthestField)) outer_ = ig_handed_over(in_far_, in_farthest_, ig_style_cell(ig_kFarthest));
  return ig_handed_over(in_near_, outer_, ig_style_cell(ig_kFar));
}

float ig_shadow_distance(vec2 both_) { return mix(both_.y, both_.x, ig_style_cell(ig_kShadowShape).z); }

float ig_tap_distance(vec2 both_) { return mix(both_.y, both_.x, step(ig_style_cell(ig_kTapShape).x, 0.0)); }

float ig_ramp_width(float pixel_) { return clamp(pixel_ * ig_style_cell(ig_kEdge).z, 1e-6, ig_style_cell(ig_kEdge).w); }

float ig_pixel_across(vec2 dx_, vec2 dy_, vec2 slope_) {
  float area_ = dx_.x * dy_.y - dx_.y * dy_.x;
  float x_ = (dy_.y * slope_.x - dx_.y * slope_.y) / area_;
  float y_ = (dx_.x * slope_.y - dy_.x * slope_.x) / area_;
  float mean_square_ = 0.5 * (dx_.x * dx_.x + dx_.y * dx_.y + dy_.x * dy_.x + dy_.y * dy_.y);

  return sqrt((slope_.x * slope_.x + slope_.y * slope_.y + 0.01 * mean_square_) / (x_ * x_ + y_ * y_ + 0.01));
}

vec2 ig_tap_offset(float pixel_) {
  vec4 shape_ = ig_style_cell(ig_kTapShape);
  float width_ = ig_ramp_width(pixel_);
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

float ig_noise_at(vec2 at_) {
  vec4 shape_ = ig_style_cell(ig_kNoiseShape);
  float x_ = (0.8 * at_.x + 0.6 * at_.y) * shape_.z;
  float y_ = (0.8 * at_.y - 0.6 * at_.x) * shape_.z;
  float layer_ = floor(shape_.w);
  vec2 ig_cell = vec2(ig_wrapped(floor(x_)), ig_wrapped(floor(y_)));
  vec2 blend_ = vec2(ig_eased(x_ - floor(x_)), ig_eased(y_ - floor(y_)));
  return mix(ig_noise_layer(ig_scrambled(layer_), ig_cell, blend_),
             ig_noise_layer(ig_scrambled(layer_ + 1.0), ig_cell, blend_), ig_eased(shape_.w - layer_)) / 510.0 - 1.0;
}

vec2 ig_wobble_at(vec2 at_) {
  if (!ig_uses(ig_kNoise)) return vec2(0.0, 1.0);
  float n_ = ig_noise_at(at_);
  return vec2(n_ * ig_style_cell(ig_kNoiseShape).y, 1.0 + n_ * ig_style_cell(ig_kNoiseShape).x);
}

float ig_cover(float depth_, float width_) { return ig_unit(depth_ / width_ + 0.5); }

float ig_weighted(float coverage_) {
  if (!ig_uses(ig_kGamma)) return coverage_;
  return pow(max(coverage_, 1e-9), ig_style_cell(ig_kShadowShape).w) * step(1e-9, coverage_);
}

float ig_fill_coverage(ig_PixelInputs inputs_, float shift_, float width_) {
  float coverage_ = ig_cover(inputs_.mitred + shift_, width_);
  if (ig_uses(ig_kTaps)) {
    vec4 shape_ = ig_style_cell(ig_kTapShape);
    vec4 taps_ = inputs_.taps + vec4(shift_, shift_, shift_, shift_);

    float sides_ = ig_cover(max(min(taps_.x, taps_.y), min(taps_.z, taps_.w)), width_);
    float joined_ = min(coverage_ + ig_cover(inputs_.second + shift_, width_), sides_);
    coverage_ = max(coverage_, joined_ * shape_.y);

    float fine_ = 0.35 * width_;
    float sum_ = ig_cover(taps_.x, fine_) + ig_cover(taps_.y, fine_) + ig_cover(taps_.z, fine_) + ig_cover(taps_.w, fine_);
    coverage_ = mix(coverage_, 0.25 * sum_, shape_.z);
  }
  return ig_weighted(coverage_);
}

vec2 ig_outward_at(ig_PixelInputs inputs_) {
  vec2 v_ = ig_tap_offset(inputs_.pixel);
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

vec4 ig_stops_at(int first_, int count_, float t_, float blur_) {
  vec4 color_ = ig_style_cell(first_);
  for (int i_ = 1; i_ < count_; ++i_) {
    int stop_ = first_ + 2 * i_;
    float from_ = ig_style_cell(stop_ - 1).x;
    float to_ = ig_style_cell(stop_ + 1).x;
    color_ = color_ + (ig_style_cell(stop_) - ig_style_cell(stop_ - 2)) * ig_cover(t_ - 0.5 * (from_ + to_), max(to_ - from_, blur_));
  }
  return color_;
}

vec4 ig_paint_at(ig_PixelInputs inputs_, float width_) {
  vec4 shape_ = ig_style_cell(ig_kPaintShape);
  int kind_ = ig_whole(shape_.w);
  int first_ = ig_kLists + 2 * ig_whole(ig_style_cell(ig_kCounts).x);
  int count_ = ig_whole(ig_style_cell(ig_kCounts).y);
  if (kind_ == ig_kGradientPaint) {
    if (ig_uses(ig_kTints)) shape_ = mix(shape_, inputs_.tint, step(abs(inputs_.tint.w - ig_kPlaneTint), 0.5));
    float t_ = inputs_.at.x * shape_.x + inputs_.at.y * shape_.y + shape_.z;
    return ig_stops_at(first_, count_, t_, width_ * sqrt(shape_.x * shape_.x + shape_.y * shape_.y));
  }
  if (kind_ == ig_kEdgePaint) {

    vec2 v_ = ig_outward_at(inputs_);
    return mix(ig_stops_at(first_, count_, ig_degrees_of(vec2(-v_.x, -v_.y)), 4.0), ig_stops_at(first_, count_, ig_degrees_of(v_), 4.0),
               ig_unit(0.5 + 0.75 * sqrt(v_.x * v_.x + v_.y * v_.y)));
  }
  if (kind_ == ig_kTexturePaint) {
    vec4 place_ = ig_style_cell(ig_kTexture);
    float u_ = inputs_.at.x * shape_.x;
    float v_ = -inputs_.at.y * shape_.y;
    return ig_atlas_at(vec2(place_.x + (u_ - floor(u_)) * place_.z, place_.y + (v_ - floor(v_)) * place_.w));
  }
  return ig_style_cell(ig_kFillColor);
}

vec4 ig_fill_color(ig_PixelInputs inputs_, float shift_, float width_) {
  vec4 color_ = ig_style_cell(ig_kFillColor);
  if (ig_uses(ig_kPaint)) color_ = ig_paint_at(inputs_, width_);
  if (ig_uses(ig_kTints)) color_ = mix(color_, inputs_.tint, step(0.0, inputs_.tint.w));
  if (ig_uses(ig_kBevel)) {
    vec4 ig_light = ig_style_cell(ig_kLight);
    vec2 outward_ = ig_outward_at(inputs_);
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

ig_Letters ig_letters_at(ig_PixelInputs inputs_, vec2 wobble_, float width_) {
  ig_Letters letters_;
  letters_.coverage = ig_fill_coverage(inputs_, wobble_.x, width_);
  letters_.color = ig_fill_color(inputs_, wobble_.x, width_) * letters_.coverage;
  letters_.ramp_alpha = 0.0;
  float rim_ = 0.0;
  if (ig_uses(ig_kOutlines)) {
    int count_ = ig_whole(ig_style_cell(ig_kCounts).x);
    for (int i_ = 0; i_ < count_; ++i_) {
      vec4 band_ = ig_style_cell(ig_kLists + 2 * i_ + 1);
      float depth_ = mix(inputs_.radial, inputs_.mitred, band_.y) + wobble_.x + band_.x * wobble_.y;
      float coverage_ = max(letters_.coverage, ig_weighted(ig_cover(depth_, width_)));
      letters_.color = letters_.color + ig_style_cell(ig_kLists + 2 * i_) * (coverage_ - letters_.coverage);
      letters_.coverage = coverage_;
      rim_ = band_.x;
    }
  }
  if (ig_uses(ig_kRamp)) {
    vec4 counts_ = ig_style_cell(ig_kCounts);
    if (ig_whole(counts_.z) > 0) {
      float outside_ = -(inputs_.radial + wobble_.x) / wobble_.y;

      int first_ = ig_kLists + 2 * ig_whole(counts_.x + counts_.y);
      float blur_ = width_ / wobble_.y;
      vec4 upon_ = ig_stops_at(first_, ig_whole(counts_.z), min(outside_, rim_ - 0.5 * blur_), blur_);
      vec4 beside_ = ig_stops_at(first_, ig_whole(counts_.z), max(outside_, rim_ + 0.5 * blur_), blur_);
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

vec4 ig_shade_letters(ig_PixelInputs inputs_) {
  ig_Letters letters_ = ig_letters_at(inputs_, ig_wobble_at(inputs_.at), ig_ramp_width(inputs_.pixel));
  return letters_.color * ig_style_cell(ig_kWidths).w;
}

float ig_map_halo_cover(ig_PixelInputs inputs_) {
  vec2 wobble_ = ig_wobble_at(inputs_.at);
  vec4 widths_ = ig_style_cell(ig_kWidths);
  float depth_ = inputs_.radial + wobble_.x + widths_.x * wobble_.y;
  return ig_soft_cover(depth_, widths_.y, ig_ramp_width(inputs_.pixel)) * ig_style_cell(ig_kMapHaloShape).y;
}

struct ig_Effects {
  float halo;
  vec4 glow;
  vec4 shadow;
};

ig_Effects ig_effects_at(ig_PixelInputs inputs_, vec2 wobble_, float width_) {
  vec4 widths_ = ig_style_cell(ig_kWidths);
  float depth_ = inputs_.radial + wobble_.x;
  ig_Effects effects_;
  effects_.halo = 0.0;
  effects_.glow = vec4(0.0, 0.0, 0.0, 0.0);
  effects_.shadow = effects_.glow;
  if (ig_uses(ig_kHalo)) effects_.halo = ig_soft_cover(depth_ + widths_.x * wobble_.y, widths_.y, width_);
  if (ig_uses(ig_kGlow)) {
    float nearness_ = ig_unit(1.0 + depth_ / (widths_.z * wobble_.y));
    effects_.glow = ig_style_cell(ig_kGlowColor) * (nearness_ * nearness_);
  }
  if (ig_uses(ig_kShadow)) {
    vec4 shape_ = ig_style_cell(ig_kShadowShape);
    effects_.shadow = ig_style_cell(ig_kShadowColor) * ig_soft_cover(inputs_.shadow + wobble_.x + shape_.x * wobble_.y, shape_.y, width_);
  }
  return effects_;
}

vec4 ig_cut_out(ig_Effects effects_, ig_Letters letters_, float width_) {
  float halo_ = max(effects_.halo - letters_.coverage * mix(1.0, effects_.halo, ig_unit(ig_style_cell(ig_kWidths).y / width_)), 0.0);
  vec4 bands_ = effects_.glow * (1.0 - letters_.coverage) + ig_style_cell(ig_kHaloColor) * (halo_ * (1.0 - effects_.glow.w));
  bands_ = bands_ * (1.0 - letters_.ramp_alpha);
  return bands_ + effects_.shadow * max(1.0 - letters_.color.w - bands_.w, 0.0);
}

vec4 ig_shade_effects(ig_PixelInputs inputs_) {
  float width_ = ig_ramp_width(inputs_.pixel);
  vec2 wobble_ = ig_wobble_at(inputs_.at);
  ig_Effects effects_ = ig_effects_at(inputs_, wobble_, width_);
  if (!ig_uses(ig_kCutOut)) return ig_over(ig_over(effects_.glow, ig_style_cell(ig_kHaloColor) * effects_.halo), effects_.shadow);

  ig_Letters letters_ = ig_letters_at(inputs_, wobble_, width_);
  float opacity_ = ig_style_cell(ig_kWidths).w;
  return ig_cut_out(effects_, letters_, width_) * (opacity_ / max(1.0 - opacity_ * letters_.color.w, 1e-4));
}

struct ig_Gathered {
  ig_PixelInputs inputs;
  vec4 channels;
};

ig_PixelInputs ig_empty_inputs(vec2 at_, float pixel_) {
  ig_PixelInputs inputs_;
  inputs_.at = at_;
  inputs_.pixel = pixel_;
  inputs_.mitred = ig_kNowhere;
  inputs_.radial = ig_kNowhere;
  inputs_.second = ig_kNowhere;
  inputs_.shadow = ig_kNowhere;
  inputs_.taps = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  inputs_.tint = vec4(-1.0, -1.0, -1.0, -1.0);
  return inputs_;
}

vec4 ig_channels_in(vec4 across_, vec4 down_, vec4 middle_, vec4 field_, vec2 at_) {
  vec2 in_box_ = vec2(across_.x * at_.x + across_.y * at_.y + across_.z, down_.x * at_.x + down_.y * at_.y + down_.z);
  vec4 channels_ = vec4(ig_kNowhere, ig_kNowhere, ig_kNowhere, ig_kNowhere);
  if (max(abs(in_box_.x), abs(in_box_.y)) <= 1.0) {
    channels_ = ig_field_at(middle_.xy + vec2(across_.w, down_.w) * in_box_) * field_.x + field_.yyyy;
  }
  return channels_;
}

vec2 ig_both_of(vec4 channels_) { return ig_distances(channels_, vec4(1.0, 0.0, 0.0, 0.0)); }

ig_Gathered ig_gathered(vec2 at_, int first_, int count_) {
  vec2 dx_ = dFdx(at_);
  vec2 dy_ = dFdy(at_);
  ig_Gathered found_;
  found_.inputs = ig_empty_inputs(at_, sqrt(0.5 * (dot(dx_, dx_) + dot(dy_, dy_))));
  found_.channels = found_.inputs.taps;
  vec4 field_ = ig_style_cell(ig_kEdge);
  vec2 offset_ = ig_tap_offset(found_.inputs.pixel);
  vec2 shadow_ = vec2(ig_kNowhere, ig_kNowhere);
  float tint_ = 0.0;
  for (int i_ = 0; i_ < count_; ++i_) {
    vec4 across_ = ig_cell(first_ + 3 * i_);
    vec4 down_ = ig_cell(first_ + 3 * i_ + 1);
    vec4 middle_ = ig_cell(first_ + 3 * i_ + 2);
    vec4 channels_ = ig_channels_in(across_, down_, middle_, field_, at_);
    vec2 both_ = ig_both_of(channels_);
    if (ig_whole(middle_.z) == ig_kShadowSlot) {
      shadow_ = max(shadow_, both_);
    } else {
      if (both_.x > found_.inputs.mitred) {
        tint_ = middle_.w;
        found_.channels = channels_;
      }
      found_.inputs.second = max(found_.inputs.second, min(found_.inputs.mitred, both_.x));
      found_.inputs.mitred = max(found_.inputs.mitred, both_.x);
      found_.inputs.radial = max(found_.inputs.radial, both_.y);
      if (ig_uses(ig_kTaps)) {

        vec4 ring_ = found_.inputs.taps.xzyw;
        for (int turn_ = 0; turn_ < 4; ++turn_) {
          float tap_ = ig_tap_distance(ig_both_of(ig_channels_in(across_, down_, middle_, field_, at_ + offset_)));
          ring_ = vec4(ring_.yzw, max(ring_.x, tap_));
          offset_ = vec2(-offset_.y, offset_.x);
        }
        found_.inputs.taps = ring_.xzyw;
      }
    }
  }
  found_.inputs.shadow = ig_shadow_distance(shadow_);
  if (tint_ > 0.0) found_.inputs.tint = ig_cell(ig_whole(tint_));
  found_.inputs.pixel = ig_pixel_across(dx_, dy_, vec2(dFdx(found_.inputs.mitred), dFdy(found_.inputs.mitred)));
  return found_;
}

vec4 ig_shade_label(ig_PixelInputs inputs_) {
  float width_ = ig_ramp_width(inputs_.pixel);
  vec2 wobble_ = ig_wobble_at(inputs_.at);
  ig_Letters letters_ = ig_letters_at(inputs_, wobble_, width_);
  vec4 color_ = letters_.color;
  if (ig_uses(ig_kEffectsPass)) color_ = color_ + ig_cut_out(ig_effects_at(inputs_, wobble_, width_), letters_, width_);
  return color_ * ig_style_cell(ig_kWidths).w;
}
