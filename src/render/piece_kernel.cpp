#include "render/piece_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/piece_kernel.cpp"
#include <hwy/foreach_target.h>  // Must come before the other Highway headers.

#include "render/core-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace isoglyph::HWY_NAMESPACE {
namespace shader {
namespace {

using namespace core;

/// 1 where `a` is greater, and 0 elsewhere.
HWY_INLINE real exceeds(real a, real b) { return 1.0 - step(a, b); }
HWY_INLINE real chosen(real flag, real yes, real no) {
  return hn::IfThenElse(hn::Gt(flag.lanes, hn::Zero(Tag())), yes.lanes, no.lanes);
}
HWY_INLINE bool is_all_zero(real flag) {
  return hn::AllFalse(Tag(), hn::Gt(flag.lanes, hn::Zero(Tag())));
}
HWY_INLINE vec2 moved(const vec2& at, const vec2& by, real times) {
  return {at.x + (by.x * times), at.y + (by.y * times)};
}
HWY_INLINE vec2 greater(const vec2& a, const vec2& b) { return {max(a.x, b.x), max(a.y, b.y)}; }
HWY_INLINE real row_at(const auto& row, const vec2& at) {
  return (at.x * row[0]) + (at.y * row[1]) + row[2];
}

/// Does for a vector of pixels what shaders/batch.frag does for one.
class PiecePainter {
 public:
  PiecePainter(const DrawList& list, const ProjectedLabel& label, const ListedPiece& piece)
      : core_{label.uniforms, label.features, reinterpret_cast<const std::int32_t*>(list.atlas),
              list.atlas_width, label.map},
        list_(&list),
        label_(&label),
        piece_(piece) {}

  void paint(const PixelBox& pixels, const CpuTarget& target) {
    for (int y = pixels.top; y < pixels.bottom; ++y) {
      for (int x = pixels.left; x < pixels.right; x += lane_count()) paint_vector(x, y, target);
    }
  }

 private:
  using Shading = Core<~0>;
  using PixelInputs = Shading::PixelInputs;

  /// One group's slots at a vector of pixels.
  struct Gathered {
    PixelInputs inputs;
    vec4 picture;
    real scale;     ///< Of the nearest cluster.
    float ceiling;  ///< The least opacity among the slots that were gathered. Above 1 if none was.
    std::size_t next;  ///< The number of the next group's first slot.
  };
  struct Cluster {
    float opacity = 1;
    float scale = 1;
    const Cell* uniforms = nullptr;
  };

  [[nodiscard]] const Cell* slot_at(std::size_t number) const {
    return &list_->table[piece_.slot(number)];
  }

  [[nodiscard]] Cluster cluster_of(const Cell* slot) const {
    if (!has_cluster_cells(label_->uniforms)) return {1, 1, label_->uniforms};
    const Cell* tint = &list_->table[static_cast<std::size_t>(slot[2][3])];
    const auto [opacity, scale, group, unused] = tint[1];
    return {opacity, scale,
            group > 0 ? tint - static_cast<std::ptrdiff_t>(group) : label_->uniforms};
  }

  /// `in_box` runs from -1 to 1.
  [[nodiscard]] HWY_NOINLINE vec4 texel_at(const Cell* slot, const vec2& in_box) const {
    // From the slot's own corner, since a float cannot place a sample exactly in a tall atlas.
    const Vec2 half{slot[0][3], slot[1][3]};
    const Vec2 middle{slot[2][0] - 0.5, slot[2][1] - 0.5};
    const Vec2 first{std::max(std::floor(middle.x - half.x), 0.0),
                     std::max(std::floor(middle.y - half.y), 0.0)};
    const auto texel = [&](real place, double half_side, double centre) HWY_ATTR {
      return max((clamp(place, -1.0, 1.0) * half_side) + centre, 0.0);
    };
    return gathered(core_.atlas + static_cast<std::ptrdiff_t>((first.y * core_.stride) + first.x),
                    core_.stride, texel(in_box.x, half.x, middle.x - first.x),
                    texel(in_box.y, half.y, middle.y - first.y));
  }

  [[nodiscard]] HWY_NOINLINE vec2 slot_distances(const Cell* slot, const vec4& field,
                                                 const vec2& at) {
    const vec2 in_box(row_at(slot[0], at), row_at(slot[1], at));
    const real is_inside = step(max(abs(in_box.x), abs(in_box.y)), 1.0);
    if (is_all_zero(is_inside)) return {kNowhere, kNowhere};
    const vec2 both = core_.distances(texel_at(slot, in_box), field);
    return {chosen(is_inside, both.x, kNowhere), chosen(is_inside, both.y, kNowhere)};
  }

  void take_picture(const Cell* slot, const PixelInputs& inputs, vec4& picture) {
    const vec2 in_box(row_at(slot[0], inputs.at), row_at(slot[1], inputs.at));
    const real is_inside = step(max(abs(in_box.x), abs(in_box.y)), 1.0);
    if (is_all_zero(is_inside)) return;
    const real spread =
        core_.picture_spread(inputs.pixel * (length({slot[0][0], slot[0][1]}) * slot[0][3]));
    vec4 sum = splat({});
    for (const double y : {-1, 1}) {
      for (const double x : {-1, 1})
        sum = sum + texel_at(slot, {in_box.x + (spread * (x / slot[0][3])),
                                    in_box.y + (spread * (y / slot[1][3]))});
    }
    const vec4 own = sum * (0.25 * is_inside);
    picture = mix(picture, own, exceeds(own.w, picture.w));
  }

  void take_taps(const Cell* slot, PixelInputs& inputs) {
    const vec4 field = core_.style_cell(kEdge);
    const vec2 offset = core_.tap_offset(inputs.pixel);
    const vec2 turned(-offset.y, offset.x);
    const auto raise = [&](real& tap, const vec2& by, double times) HWY_ATTR {
      tap = max(tap, core_.tap_distance(slot_distances(slot, field, moved(inputs.at, by, times))));
    };
    raise(inputs.taps.x, offset, 1);
    raise(inputs.taps.y, offset, -1);
    raise(inputs.taps.z, turned, 1);
    raise(inputs.taps.w, turned, -1);
  }

  /// As in shaders/gather.glsl, it takes one group, and leaves the uniforms at that group's. A
  /// `pixel` of null leaves the taps and the pictures out.
  HWY_NOINLINE Gathered gather(std::size_t first, const vec2& at, const real* pixel, float floor) {
    const real nowhere = kNowhere;
    Gathered found{{at, pixel != nullptr ? *pixel : nowhere, nowhere, nowhere, nowhere, nowhere,
                    vec4(nowhere, nowhere, nowhere, nowhere), vec4(-1.0, -1.0, -1.0, -1.0)},
                   splat({}),
                   1.0,
                   2,
                   first};
    PixelInputs& inputs = found.inputs;
    std::array<vec2, kShadowSlot + 1> by_role;
    by_role.fill({nowhere, nowhere});
    core_.cells = cluster_of(slot_at(first)).uniforms;
    for (; found.next < piece_.count; ++found.next) {
      const Cell* slot = slot_at(found.next);
      const auto role = static_cast<std::size_t>(slot[2][2]);
      const auto tint = static_cast<std::size_t>(slot[2][3]);
      const Cluster cluster = cluster_of(slot);
      if (cluster.uniforms != core_.cells) break;
      if (cluster.opacity <= floor) continue;
      found.ceiling = std::min(found.ceiling, cluster.opacity);
      if (role == kPictureSlot) {
        if (pixel != nullptr) take_picture(slot, inputs, found.picture);
        continue;
      }
      const int field =
          role == kShadowSlot ? static_cast<int>(core_.cells[kCounts][3]) : kFieldCells.at(role);
      const vec2 both = slot_distances(slot, core_.style_cell(field), at);
      const real nearest = by_role[kNearSlot].x;
      by_role.at(role) = greater(by_role.at(role), both);
      if (role != kNearSlot) {
        found.scale =
            chosen(exceeds(both.x, nowhere) * step(nearest, nowhere), cluster.scale, found.scale);
        continue;
      }
      const real is_nearest = exceeds(both.x, nearest);
      const vec4 own = tint != 0 ? splat(list_->table[tint]) : vec4(-1.0, -1.0, -1.0, -1.0);
      inputs.tint = {
          chosen(is_nearest, own.x, inputs.tint.x), chosen(is_nearest, own.y, inputs.tint.y),
          chosen(is_nearest, own.z, inputs.tint.z), chosen(is_nearest, own.w, inputs.tint.w)};
      found.scale = chosen(is_nearest, cluster.scale, found.scale);
      inputs.second = max(inputs.second, min(nearest, both.x));
      if (pixel != nullptr && core_.uses(kTaps)) take_taps(slot, inputs);
    }
    const auto& [near_field, far_field, farthest_field, shadow] = by_role;
    inputs.mitred = near_field.x;
    inputs.radial = near_field.y;
    if (core_.uses(kFarField)) {
      inputs.mitred = core_.distance_among(near_field.x, far_field.x, farthest_field.x);
      inputs.radial = core_.distance_among(near_field.y, far_field.y, farthest_field.y);
    }
    inputs.shadow = core_.shadow_distance(shadow);
    return found;
  }

  /// The depth whose slope tells which way the nearest edge runs.
  HWY_NOINLINE real depth_at(const vec2& at) {
    const Gathered found = gather(0, at, nullptr, 0);
    vec2 nearest(found.inputs.mitred, found.inputs.radial);
    if (found.next < piece_.count) nearest = {kNowhere, kNowhere};
    for (std::size_t i = 0; found.next < piece_.count && i < piece_.count; ++i) {
      const Cell* slot = slot_at(i);
      if (slot[2][2] == kNearSlot)
        nearest =
            greater(nearest, slot_distances(slot, splat(cluster_of(slot).uniforms[kEdge]), at));
    }
    return core_.uses(kEffectsPass) ? nearest.y : nearest.x;
  }

  /// `dx` and `dy` are a pixel's sides in the label's em.
  Shading::Layers shade(int x, int y, const vec2& at, const vec2& dx, const vec2& dy) {
    const real mean_pixel =
        sqrt(0.5 * ((dx.x * dx.x) + (dx.y * dx.y) + (dy.x * dy.x) + (dy.y * dy.y)));
    real pixel = mean_pixel;
    if (!label_->keeps_shapes) {
      // A GPU takes each difference with the other pixel of a pair.
      const real half_column = (lane_numbers() + x) * 0.5;
      const real way_x = 1.0 - (4.0 * (half_column - shader::floor(half_column)));
      const real way_y = y % 2 == 0 ? 1.0 : -1.0;
      const real depth = depth_at(at);
      pixel = core_.pixel_across(dx, dy,
                                 {(depth_at(moved(at, dx, way_x)) - depth) * way_x,
                                  (depth_at(moved(at, dy, way_y)) - depth) * way_y});
    }
    Shading::Layers layers{splat({}), 0.0};
    for (float floor = 0; floor < 1;) {
      Shading::Groups groups = core_.no_groups();
      float ceiling = 2;
      for (std::size_t next = 0; next < piece_.count;) {
        Gathered found = gather(next, at, &mean_pixel, floor);
        next = found.next;
        if (found.ceiling > 1) continue;
        ceiling = std::min(ceiling, found.ceiling);
        found.inputs.pixel = pixel / found.scale;
        groups = core_.with_group(groups, found.inputs, found.picture);
      }
      core_.cells = label_->uniforms;
      if (ceiling <= 1) layers = core_.with_layer(layers, core_.merged(groups), ceiling - floor);
      floor = ceiling;
    }
    return layers;
  }

  void paint_vector(int x, int y, const CpuTarget& target) {
    const ProjectedLabel& label = *label_;
    const auto& to_x = label.to_label[0];
    const auto& to_y = label.to_label[1];
    const auto& to_w = label.to_label[2];
    const vec2 pixel(lane_numbers() + (x - label.pixels.left), 1.0 * (y - label.pixels.top));
    const real w = row_at(to_w, pixel);
    // Two pieces that share a side find the same place for a pixel, so exactly one of them has it.
    const real nearness = 1.0 / max(w, 1e-30);
    vec2 at(row_at(to_x, pixel) * nearness, row_at(to_y, pixel) * nearness);
    const auto [left, top, right, bottom] = piece_.box;
    const real clip = max(abs(row_at(label.to_clip[0], at)), abs(row_at(label.to_clip[1], at)));
    const real is_inside = exceeds(w, 0.0) * step(left, at.x) * exceeds(right, at.x) *
                           step(top, at.y) * exceeds(bottom, at.y) * step(clip, 1.0) *
                           step(abs(row_at(label.to_depth, pixel)), 1.000001);
    if (is_all_zero(is_inside)) return;

    at = {chosen(is_inside, at.x, left), chosen(is_inside, at.y, top)};
    const auto side = [&](std::size_t axis) HWY_ATTR {
      const real scale = chosen(is_inside, nearness, 1.0);
      return vec2((to_x.at(axis) - (at.x * to_w.at(axis))) * scale,
                  (to_y.at(axis) - (at.y * to_w.at(axis))) * scale);
    };
    const Shading::Layers layers = shade(x, y, at, side(0), side(1));
    Paint paint{};
    if (core_.uses(kMapHaloPass)) {
      const vec4 ground =
          core_.map_halo_at(mapped(label.to_viewport, x, y), splat(label.map_halo_color));
      paint = {ground * layers.hidden, core_.map_halo_hides(ground) * layers.hidden};
    } else {
      const vec4 color = core_.color_of(layers);
      const Cell& tint = label.tint;
      paint = {{color.x * tint[0], color.y * tint[1], color.z * tint[2], color.w}, color.w};
    }
    paint.hides = chosen(is_inside, paint.hides, 0.0);
    if (!hn::AllFalse(Tag(), is_visible(paint.hides))) blend_into(target, x, y, paint);
  }

  Shading core_;
  const DrawList* list_;
  const ProjectedLabel* label_;
  ListedPiece piece_;
};

}  // namespace
}  // namespace shader

namespace {

void draw_piece(const DrawList& list, const ProjectedLabel& label, const ListedPiece& piece,
                const PixelBox& pixels, const CpuTarget& target) {
  shader::PiecePainter(list, label, piece).paint(pixels, target);
}

}  // namespace
}  // namespace isoglyph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace isoglyph {

HWY_EXPORT(draw_piece);

void draw_piece(const DrawList& list, const ProjectedLabel& label, const ListedPiece& piece,
                const PixelBox& pixels, const CpuTarget& target) {
  HWY_DYNAMIC_DISPATCH(draw_piece)(list, label, piece, pixels, target);
}

}  // namespace isoglyph
#endif
