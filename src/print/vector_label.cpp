#include "print/vector_label.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "geometry/winding.hpp"
#include "label/frame.hpp"
#include "label/leader.hpp"
#include "style/limits.hpp"
#include "style/reach.hpp"

namespace isoglyph {
namespace {

/// The standard deviation of the Gaussian that best matches the shaders' soft edge.
constexpr double kDeviationPerSoftness = 0.23;
constexpr Color kOpaqueBlack{0, 0, 0, 1};

Color plain_color_of(const Style::Fill& fill) {
  return fill.by_edge.empty() || !fill.texture.empty() ? fill.color : fill.by_edge.front().color;
}

Style::Join outer_join(std::span<const Style::Outline> outlines) {
  return outlines.empty() ? Style::Join::miter : outlines.back().join;
}

/// With straight alpha, and the top row first.
Bitmap straight_bitmap_of(const Picture& picture) {
  const ImageView<const std::uint8_t> from = picture.pixels.view().flipped();
  Bitmap bitmap{from.width, from.height};
  for (int y = 0; y < from.height; ++y) {
    for (int x = 0; x < from.width; ++x) {
      const std::uint8_t* pixel = from.pixel(x, y);
      const int alpha = std::max<int>(pixel[3], 1);
      for (int i = 0; i < 3; ++i)
        bitmap.pixels.push_back(
            static_cast<std::uint8_t>(std::min(((pixel[i] * 255) + (alpha / 2)) / alpha, 255)));
      bitmap.pixels.push_back(pixel[3]);
    }
  }
  return bitmap;
}

/// Merges several marks into one, so that their overlaps are painted once.
Mark united(std::vector<Mark> marks, double opacity) {
  Mark all = marks.size() == 1 ? std::move(marks.front()) : Mark{.children = std::move(marks)};
  all.opacity *= opacity;
  return all;
}

Mark union_of(const auto& groups, double opacity, const auto& mark_of) {
  std::vector<Mark> marks;
  marks.reserve(groups.size());
  for (const auto* group : groups) marks.push_back(mark_of(*group));
  return united(std::move(marks), opacity);
}

/// The shaders mix premultiplied colours, and SVG and PDF mix straight ones. Where the alpha
/// changes, a few more stops make up the difference.
std::vector<Style::Stop> straight_stops_of(const std::vector<Style::Stop>& stops) {
  constexpr int kSteps = 8;
  constexpr double kLeastAlpha = 1e-6;
  std::vector<Style::Stop> all{stops.front()};
  for (std::size_t i = 1; i < stops.size(); ++i) {
    const Color& from = stops[i - 1].color;
    const Color& to = stops[i].color;
    for (int step = 0; from.alpha != to.alpha && step <= kSteps; ++step) {
      const double t = std::clamp(1.0 * step / kSteps, 0.001, 0.999);
      const double alpha = std::lerp(from.alpha, to.alpha, t);
      const double share = t * to.alpha / std::max(alpha, kLeastAlpha);
      all.push_back({std::lerp(stops[i - 1].at, stops[i].at, t),
                     {std::lerp(from.red, to.red, share), std::lerp(from.green, to.green, share),
                      std::lerp(from.blue, to.blue, share), alpha}});
    }
    all.push_back(stops[i]);
  }
  return all;
}

double eased_fade(double t) { return t * t * (3 - (2 * t)); }
double squared_fade(double t) { return t * t; }

}  // namespace

Shape wound_alike(Shape shape) {
  for (Outline& outline : shape) {
    if (outline.fill_rule != FillRule::nonzero) outline = merged({outline});
    if (!runs_clockwise(outline)) outline = reversed(outline);
  }
  return shape;
}

VectorLabel::VectorLabel(const Label& label, double time_seconds, HaloDetail detail,
                         GeometryBuilder& builder)
    : label_(&label),
      detail_(detail),
      set_(builder.build(label)),
      parts_(builder.parts_of(set_, label)),
      planes_(label, set_),
      poses_(parts_.list.size()),
      shapes_(has_outlines() ? builder.outlines(set_, label)
                             : std::vector<Shape>(parts_.list.size())) {
  if (set_.splits_clusters) {
    std::vector<PartClusters> clusters;
    find_part_clusters(label, set_, parts_, clusters);
    pose_parts({}, time_seconds, label, set_, parts_, clusters, poses_);
  }
  const Affine frame = frame_of(label);
  for (std::size_t i = 0; i < shapes_.size(); ++i) {
    Shape& shape = shapes_[i];
    if (set_.splits_clusters)
      shape = transformed(std::move(shape), frame * poses_[i].motion * inverse(frame));
    ink_.include(tight_bounds(shape));
    shape = is_leader(i) ? Shape() : wound_alike(std::move(shape));
  }
  if (!ink_.has_area()) ink_ = {0, 0, 1, 1};
  PaintGrouper grouper;
  for (const PaintGroup& paint : grouper.group(label, set_, parts_)) add_group(paint);
}

void VectorLabel::add_group(const PaintGroup& paint) {
  std::map<double, std::vector<std::uint32_t>, std::greater<>> by_opacity;
  for (const std::uint32_t part : paint.parts) {
    const bool continues_leader = part > 0 && is_leader(part - 1);
    if (is_shown(part) && !continues_leader) by_opacity[opacity_of(part)].push_back(part);
  }
  for (const auto& [opacity, parts] : by_opacity)
    groups_.push_back({{paint.style, paint.size, paint.kind, parts}, opacity});
}

double VectorLabel::opacity_of(std::size_t part) const {
  const std::uint32_t span = parts_.list[part].span;
  return poses_[part].opacity * (span > 0 ? set_.spans(*label_)[span - 1].opacity : 1);
}

std::optional<Color> VectorLabel::fill_of(std::size_t part) const {
  const std::uint32_t span = parts_.list[part].span;
  return poses_[part].fill || span == 0 ? poses_[part].fill : set_.spans(*label_)[span - 1].fill;
}

Affine VectorLabel::place_of(std::size_t part) const {
  return frame_of(*label_) * poses_[part].motion * place_of_part(set_, part);
}

bool VectorLabel::is_bent(std::size_t part) const {
  return set_.arrangement && !set_.arrangement->parts[part].bent.empty();
}

double VectorLabel::leader_width_pixels() const { return kLeaderThicknessEm * label_->style.size; }

double VectorLabel::slant(std::size_t part) const {
  return parts_.list[part].slant_or(slant_of(label_->style));
}

Affine VectorLabel::own_place(std::size_t part) const {
  return place_of(part) * to_layout(set_.text, parts_.list[part], slant(part));
}

Bounds<Design> VectorLabel::region() const {
  double reach = 0;
  for (const Group& group : groups_) {
    const Style::Shadow& shadow = group.style.shadow;
    const double shift = has_shadow(group.style) ? std::hypot(shadow.x, shadow.y) : 0;
    reach = std::max(reach, (kMarkMiterLimit * reach_of(group.style).outer()) + shift);
  }
  return ink_.grown((reach * label_->style.size) + 2);
}

std::vector<const Style*> VectorLabel::styles() const {
  std::vector<const Style*> all;
  if (groups_.empty()) all.push_back(&label_->style);
  for (const Group& group : groups_) all.push_back(&group.style);
  return all;
}

PlacedBitmap VectorLabel::bitmap_of(const Mark& picture, double scale) const {
  constexpr double kLeastPixelsPerEm = 16;
  constexpr double kMostPixelsPerEm = 1024;
  const std::uint32_t part = picture.parts.front();
  const ShapedText::Source& source = set_.text.sources[parts_.list[part].first];
  const Affine place = own_place(part);
  const double pixels_per_em =
      std::max(std::min({std::round(scale * length(place.x_axis)), kMostPixelsPerEm,
                         art_of(source).most_pixels_per_em}),
               kLeastPixelsPerEm);
  const Picture drawn = picture_of(source, pixels_per_em, picture.paint.color);
  return {straight_bitmap_of(drawn), place * translation({drawn.origin.x, drawn.origin.y}) *
                                         scaling(1 / pixels_per_em, -1 / pixels_per_em) *
                                         translation({0, -1.0 * drawn.pixels.view().height})};
}

std::vector<VectorLabel::Groups> VectorLabel::alike_in(
    const std::function<std::vector<double>(const Group&)>& key_of) const {
  std::map<std::vector<double>, Groups> by_key;
  for (const Group& group : groups_) {
    if (group.kind != Part::Kind::highlight) by_key[key_of(group)].push_back(&group);
  }
  std::vector<Groups> all;
  for (auto& [key, groups] : by_key) {
    if (!key.empty()) all.push_back(std::move(groups));
  }
  return all;
}

Mark VectorLabel::ink_of(const Group& group, const Color& color, double em,
                         Style::Join join) const {
  return {.kind = Mark::Kind::ink,
          .parts = group.parts,
          .paint = {color},
          .grown_pixels = std::max(group.style.thickness + em, 0.0) * label_->style.size,
          .join = join};
}

Mark VectorLabel::fade_of(const Groups& groups, const Color& color, double inner_em,
                          double outer_em, int strokes, double (*profile)(double)) const {
  std::vector<Mark> stack;
  double reached = 0;
  for (int i = 0; i < strokes; ++i) {
    // Each stroke adds the opacity that the wider strokes have not yet given.
    const double wanted = profile((i + 1.0) / strokes);
    const double em = std::lerp(outer_em, inner_em, (i + 0.5) / strokes);
    stack.push_back(union_of(groups, 1 - ((1 - wanted) / (1 - reached)), [&](const Group& group) {
      return ink_of(group, color, em, Style::Join::round);
    }));
    reached = wanted;
  }
  return united(std::move(stack), color.alpha * groups.front()->opacity);
}

std::vector<Mark> VectorLabel::cut_outs_of(std::size_t outlines, bool is_effect) const {
  const auto inner_of = [&](const Group& group) {
    return std::span(group.style.outlines).first(std::min(outlines, group.style.outlines.size()));
  };
  const auto is_solid = [&](const Group& group) {
    const Style::Fill& fill = group.style.fill;
    const auto has_solid_fill = [&](std::size_t part) {
      return fill_of(part).value_or(kOpaqueBlack).alpha == 1;
    };
    return group.kind == Part::Kind::highlight ||
           (group.opacity == 1 && std::ranges::all_of(group.parts, has_solid_fill) &&
            (has_gradient(fill) ? is_opaque(fill.gradient) : plain_color_of(fill).alpha == 1) &&
            std::ranges::all_of(inner_of(group),
                                [](const Style::Outline& one) { return one.color.alpha == 1; }));
  };
  std::vector<Mark> marks;
  // An outline is in its label's group, and so shares the label's opacity. An effect is outside
  // that group.
  if (std::ranges::all_of(groups_, is_solid) && (label_->style.opacity == 1 || !is_effect))
    return marks;
  for (const Group& group : groups_) {
    if (group.kind == Part::Kind::highlight) continue;
    marks.push_back(
        ink_of(group, kOpaqueBlack, width_of(inner_of(group)), outer_join(inner_of(group))));
  }
  return marks;
}

Mark VectorLabel::halo(const Color& color, double opacity) const {
  std::vector<Mark> fades;
  for (const Groups& groups :
       alike_in([](const Group& group) { return std::vector{group.opacity}; })) {
    const Style::Halo& band = groups.front()->style.halo;
    const double softness_pixels = band.softness * label_->style.size;
    const double wanted = std::round(softness_pixels * detail_.strokes_per_pixel);
    const bool blurs = detail_.can_blur && wanted > detail_.most_strokes;
    const int strokes =
        blurs ? 1 : static_cast<int>(std::clamp(wanted, 1.0, 1.0 * detail_.most_strokes));
    fades.push_back(fade_of(groups, {color.red, color.green, color.blue, opacity},
                            band.width - (band.softness / 2), band.width + (band.softness / 2),
                            strokes, eased_fade));
    if (blurs) fades.back().blur_pixels = kDeviationPerSoftness * softness_pixels;
  }
  Mark all = united(std::move(fades), 1);
  all.role = Mark::Role::halo;
  all.is_clipped = clip_of(*label_).has_value();
  return all;
}

Mark VectorLabel::shadow_of(const Groups& groups) const {
  const Style::Shadow& shadow = groups.front()->style.shadow;
  Mark mark = union_of(groups, shadow.color.alpha * groups.front()->opacity, [&](const Group& one) {
    const std::vector<Style::Outline>& outlines = one.style.outlines;
    return ink_of(one, shadow.color, width_of(outlines),
                  shadow.softness > 0 ? Style::Join::round : outer_join(outlines));
  });
  mark.role = Mark::Role::shadow;
  mark.shift = frame_of(*label_).linear({shadow.x, shadow.y});
  mark.blur_pixels = kDeviationPerSoftness * shadow.softness * label_->style.size;
  return mark;
}

Mark VectorLabel::effects() const {
  const auto key_of = [](const Group& group, const Color& c, double a, double b = 0, double d = 0) {
    return std::vector{group.opacity, c.red, c.green, c.blue, c.alpha, a, b, d};
  };
  const std::vector<Groups> shadows = alike_in([&](const Group& group) {
    const auto [x, y, softness, color] = group.style.shadow;
    return has_shadow(group.style) ? key_of(group, color, x, y, softness) : std::vector<double>();
  });
  const std::vector<Groups> glows = alike_in([&](const Group& group) {
    const Style::Glow& glow = group.style.glow;
    return has_glow(group.style) ? key_of(group, glow.color, glow.width) : std::vector<double>();
  });
  const Style& style = label_->style;
  Mark all{.opacity = style.opacity, .is_clipped = clip_of(*label_).has_value()};
  for (const Group& group : groups_) {
    if (group.kind != Part::Kind::highlight) continue;
    const Color& color = group.style.fill.color;
    all.children.push_back(ink_of(group, color, 0, Style::Join::miter));
    all.children.back().opacity = color.alpha * group.opacity;
  }
  for (const Groups& groups : shadows) all.children.push_back(shadow_of(groups));
  Mark bands;
  if (has_halo(style) && !groups_.empty())
    bands.children.push_back(halo(style.halo.color, strength_of(style.halo)));
  for (const Groups& groups : glows) {
    const Style::Glow& glow = groups.front()->style.glow;
    const int strokes = static_cast<int>(std::clamp(2 * glow.width * style.size, 6.0, 24.0));
    bands.children.push_back(fade_of(groups, glow.color, 0, glow.width, strokes, squared_fade));
  }
  if (bands.is_empty()) return all;
  bands.cut_outs = cut_outs_of(kMaxStops, true);
  all.children.push_back(std::move(bands));
  return all;
}

void VectorLabel::add_fills(const Group& group, std::vector<Mark>& marks) const {
  const Style::Fill& fill = group.style.fill;
  const bool is_graded = has_gradient(fill);
  const Color plain = is_graded ? kOpaqueBlack : plain_color_of(fill);
  // A gradient turns with each letter of a curve, and a span's gradient is its own.
  const bool planes_differ = !set_.spans(*label_).empty() || !is_straight(*label_);
  const auto key_of = [&](std::size_t part) {
    const Color color = fill_of(part).value_or(plain);
    const std::size_t plane = planes_differ ? part + 1 : 1;
    return std::tuple(color.red, color.green, color.blue, color.alpha,
                      is_graded && !fill_of(part) ? plane : 0);
  };
  // Neighbours of one colour are merged into one shape, so that no hairline shows between them.
  for (auto next = group.parts.begin(); next != group.parts.end();) {
    const std::size_t first = *next;
    const std::optional<Color> own = fill_of(first);
    Mark mark{.kind = Mark::Kind::ink,
              .role = Mark::Role::fill,
              .opacity = own.value_or(plain).alpha * group.opacity,
              .paint = {own.value_or(plain)},
              .grown_pixels = std::max(group.style.thickness, 0.0) * label_->style.size};
    if (is_graded && !own) {
      mark.paint.stops = straight_stops_of(fill.gradient);
      mark.paint.gradient_place = place_of(first) * inverse(planes_.plane_of(&parts_.list[first]));
    }
    for (const auto key = key_of(first); next != group.parts.end() && key_of(*next) == key; ++next)
      mark.parts.push_back(*next);
    marks.push_back(std::move(mark));
  }
}

Mark VectorLabel::letters() const {
  Mark all{.opacity = label_->style.opacity, .is_clipped = clip_of(*label_).has_value()};
  std::size_t count = 0;
  for (const Group& group : groups_) count = std::max(count, group.style.outlines.size());
  // Every group's outlines come before any group's fill.
  for (; count > 0; --count) {
    const auto color_of = [&](const Group& group) {
      if (count > group.style.outlines.size()) return std::vector<double>();
      const auto [red, green, blue, alpha] = group.style.outlines[count - 1].color;
      return std::vector{red, green, blue, alpha * group.opacity};
    };
    Mark band{.cut_outs = cut_outs_of(count - 1, false)};
    for (const Groups& groups : alike_in(color_of)) {
      const double opacity = color_of(*groups.front()).back();
      band.children.push_back(union_of(groups, opacity, [&](const Group& group) {
        const auto outlines = std::span(group.style.outlines).first(count);
        return ink_of(group, outlines.back().color, width_of(outlines), outlines.back().join);
      }));
    }
    all.children.push_back(std::move(band));
  }
  for (const Group& group : groups_) {
    if (group.kind == Part::Kind::letters) add_fills(group, all.children);
    if (group.kind != Part::Kind::picture) continue;
    for (const std::uint32_t part : group.parts) {
      all.children.push_back({.kind = Mark::Kind::picture,
                              .opacity = group.opacity,
                              .parts = {part},
                              .paint = {fill_of(part).value_or(group.style.fill.color)}});
    }
  }
  return all;
}

Mark blended_halo_of(const VectorLabel& shapes, const Color& auto_color) {
  const Style& style = shapes.label().style;
  const Style::Halo& halo = style.halo;
  const double alpha = halo.auto_color ? auto_color.alpha : 1;
  Mark mark = shapes.halo(halo.auto_color ? auto_color : halo.color,
                          strength_of(halo) * style.opacity * alpha);
  mark.blend = halo.mode;
  return mark;
}

Mark knockout_of(const VectorLabel& shapes) {
  const Style& style = shapes.label().style;
  return shapes.halo(kOpaqueBlack, strength_of(style.halo) * style.opacity);
}

}  // namespace isoglyph
