#include "render/label_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "label/frame.hpp"

namespace isoglyph {

using namespace core;

constexpr Cell kNoTint{-1, -1, -1, -1};

void LabelMesh::copy_cells(std::span<Cell> table, std::size_t first) const {
  std::ranges::copy(cells, table.subspan(first).begin());
  // Without tints, the first cell is a slot's.
  const auto has_slots = [](const Pass& pass) { return pass.slot_count > 0; };
  const auto first_pass = std::ranges::find_if(passes, has_slots);
  if (first_pass == passes.end() || first_pass->first_slot == 0) return;
  for (std::size_t slot = first_pass->first_slot; slot < cells.size(); slot += kSlotCells) {
    float& tint = table[first + slot + 2][3];
    if (tint > 0) tint += static_cast<float>(first - 1);
  }
}

void LabelMesh::write_list(const Pass& pass, const Piece& piece, std::size_t first,
                           Cell* list) const {
  list[cells_of_list(piece.count) - 1] = {};
  for (std::uint32_t i = 0; i < piece.count; ++i) {
    list[i / 4][i % 4] =
        static_cast<float>(first + pass.first_slot + (kSlotCells * members[piece.first + i]));
  }
}

const Label::Span* MeshBuilder::span_of(std::size_t part) const {
  const std::uint32_t number = request_.parts->list[part].span;
  return number > 0 ? &request_.geometry->spans(*request_.label)[number - 1] : nullptr;
}

double MeshBuilder::opacity_of(std::size_t part) const {
  const Label::Span* span = span_of(part);
  const double opacity = (request_.poses.empty() ? 1 : request_.poses[part].opacity) *
                         (span != nullptr ? span->opacity : 1);
  // Each distinct opacity is a layer for the shaders, so there are no more than a byte can show.
  return opacity == 1 ? 1 : rounded(opacity, 255);
}

std::optional<Color> MeshBuilder::fill_of(std::size_t part) const {
  if (!request_.poses.empty() && request_.poses[part].fill) return request_.poses[part].fill;
  const Label::Span* span = span_of(part);
  return span != nullptr ? span->fill : std::nullopt;
}

/// Whether the part's gradient does not lie as the label's does when it is straight and at rest.
bool MeshBuilder::turns_gradient(const Group& group, std::size_t part) const {
  if (!has_gradient(group.style->fill)) return false;
  const Label::Span* span = span_of(part);
  return request_.geometry->arrangement || !request_.poses.empty() ||
         (span != nullptr && span->paint);
}

bool MeshBuilder::build(const MeshRequest& request) {
  request_ = request;
  is_complete_ = true;
  boxes_.clear();
  mesh_.uniforms.clear();
  mesh_.cells.clear();
  mesh_.passes = {};
  mesh_.pieces.clear();
  mesh_.members.clear();
  mesh_.fields.clear();
  const Label& label = *request.label;
  if (request.parts->list.empty() || label.style.opacity == 0) return true;

  baked_ = request.geometry->text.typefaces.front()->atlas.get();
  clip_ = clip_of(label);
  list_groups();
  mesh_.has_other_groups = groups_.size() > 1;
  const TintNeeds needs = find_tint_needs();
  write_uniforms(groups_.front(), needs, mesh_.uniforms);
  for (Group& group : std::span(groups_).subspan(1)) {
    write_uniforms(group, needs, group_uniforms_);
    group.first_uniform = mesh_.cells.size();
    mesh_.cells.insert(mesh_.cells.end(), group_uniforms_.begin(), group_uniforms_.end());
  }
  const PassFeatures& features = groups_.front().features;
  if ((features.map_halo & kAutoColor) != 0) add_map_halo_samples(groups_.front());
  if (features.misses_contrast) {
    fonts_->warn(
        fmt::format("{} cannot reach a contrast of {:g}; change its fill, or its halo's colour",
                    name_of(label), label.style.halo.ratio));
  }
  add_tints(needs);
  mesh_.uniforms[kTapShape][3] = needs.has_cluster_cells ? 1 : 0;
  // The shaders for short lists read no tints.
  add_passes(needs.has_cluster_cells ? kClusterCells | kLongLists : 0);
  return is_complete_;
}

void MeshBuilder::list_groups() {
  const Label& label = *request_.label;
  groups_.clear();
  if (is_one_group(label, *request_.geometry, *request_.parts)) {
    Group& group = groups_.emplace_back();
    group.style = &label.style;
    if (baked_ != nullptr) narrow(group, fitted_);
    plan(group);
    return;
  }
  for (PaintGroup& own : grouper_.group(label, *request_.geometry, *request_.parts)) {
    Group& group = groups_.emplace_back();
    group = {&own.style, own.size, own.kind, &own.parts};
    if (baked_ != nullptr) narrow(group, own.style);
    plan(group);
  }
}

/// If the baked atlas cannot draw all of the group's style, the group gets as much of it as the
/// atlas can draw, in `fitted`.
void MeshBuilder::narrow(Group& group, Style& fitted) {
  const StoredAtlas& atlas = *baked_;
  const Style& style = *group.style;
  const double inner = atlas.range_texels.inner / atlas.texels_per_em;
  const double limit = usable_reach_em(style, atlas.range_texels, atlas.texels_per_em,
                                       request_.pixels_per_em * group.size);
  const double outer = reach_of(style).outer() / group.size;
  if (outer <= limit && -style.thickness / group.size <= inner / 2) return;
  group.style = &(fitted = style);
  scale_paint(fitted, 1 / group.size);
  const double needed = atlas_needs(fitted, atlas.texels_per_em).range_texels;
  if (warned_of_.insert({&atlas, needed}).second) {
    fonts_->warn(
        fmt::format("a style reaches {:.3g} em and {} holds {:.3g}, so it is narrowed; bake the "
                    "atlas with -pxrange {:g}, or with -style",
                    std::max(outer, -fitted.thickness), atlas.name, limit, needed));
  }
  fitted.thickness = std::max(fitted.thickness, -inner / 2);
  shrink_to_reach(fitted, limit);
  scale_paint(fitted, group.size);
}

void MeshBuilder::plan(Group& group) {
  const Style& style = *group.style;
  const std::optional<Arrangement>& arrangement = request_.geometry->arrangement;
  group.reach = reach_of(style);
  if (baked_ == nullptr) {
    group.plan = plan_fields(style, group.reach, request_.pixels_per_em,
                             group.size * (arrangement ? arrangement->letter_em : 1));
    return;
  }
  const Range range = baked_->range_texels.divided(baked_->texels_per_em).scaled(group.size);
  group.plan = plan_for_range(style, group.reach, range);
  group.plan.letter_em = group.size;
}

MeshBuilder::TintNeeds MeshBuilder::find_tint_needs() const {
  TintNeeds needs;
  needs.has_cluster_cells =
      groups_.size() > 1 || groups_.front().kind != Part::Kind::letters || clip_;
  if (!request_.geometry->arrangement && request_.poses.empty() &&
      request_.geometry->spans(*request_.label).empty())
    return needs;
  for (const Group& group : groups_) {
    for_each_part(group, [&](std::size_t i) {
      const double opacity = opacity_of(i);
      if (opacity == 0) return;
      const std::optional<Color> fill = fill_of(i);
      needs.has_tints = needs.has_tints || fill || turns_gradient(group, i);
      needs.is_translucent = needs.is_translucent || opacity < 1 || (fill && fill->alpha < 1);
      if (opacity < 1 || (!request_.poses.empty() && request_.poses[i].scale != 1))
        needs.has_cluster_cells = true;
    });
  }
  return needs;
}

void MeshBuilder::write_uniforms(Group& group, const TintNeeds& needs, std::vector<Cell>& cells) {
  const Label& label = *request_.label;
  const Style::Fill& fill = group.style->fill;
  UniformInputs inputs{.style = group.style,
                       .plan = group.plan,
                       .pixels_per_em = request_.pixels_per_em,
                       .time_seconds = request_.time_seconds,
                       .parts_abut = request_.parts->abut,
                       .spans = request_.geometry->spans(label),
                       .has_tints = needs.has_tints,
                       .is_faded = request_.is_faded || needs.is_translucent,
                       .shadow_level = group.plan.level_for(group.reach.shadow)};
  // Only the first group's halo is weighed against all the spans' colours.
  if (&group != groups_.data()) inputs.spans = {};
  if (has_gradient(fill) &&
      (group.parts == nullptr || !turns_gradient(group, group.parts->front())))
    inputs.gradient_plane = GradientPlanes(label, *request_.geometry).plane_of(nullptr) * kFlipY;
  if (!fill.texture.empty()) {
    RuntimeAtlas::Entry* texture =
        fields_->texture(fill.texture, fill.texture_size * request_.pixels_per_em);
    if (use(texture)) inputs.texture = texture->tiles.front().place;
  }
  group.features = write_style_uniforms(inputs, cells);
  if (group.kind == Part::Kind::picture) cells[kPaintShape][3] = kPicturePaint;
  if (group.kind == Part::Kind::highlight) {
    cells[kPaintShape][3] = kHighlightPaint;
    group.features = {.effects = kEffectsPass};
  }
}

Cell MeshBuilder::tint_of(const Group& group, std::size_t part,
                          const GradientPlanes& planes) const {
  if (const std::optional<Color> fill = fill_of(part)) return premultiplied(*fill);
  if (!turns_gradient(group, part)) return kNoTint;
  return plane_cell(planes.plane_of(&request_.parts->list[part]) *
                        inverse(posed(part, place_of_part(*request_.geometry, part))),
                    kPlaneTint);
}

/// Gives a cell to each part that has a colour of its own, or a gradient that turns with it. With
/// cluster cells, every part has such a cell, and its cluster's after it.
void MeshBuilder::add_tints(const TintNeeds& needs) {
  const Label& label = *request_.label;
  const LabelGeometry& geometry = *request_.geometry;
  tints_.clear();
  if (!needs.has_tints && !needs.has_cluster_cells && request_.poses.empty() &&
      geometry.spans(label).empty())
    return;

  const GradientPlanes planes(label, geometry);
  tints_.resize(request_.parts->list.size());
  for (const Group& group : groups_) {
    std::array<Cell, 2> last{};
    std::uint32_t last_tint = 0;
    for_each_part(group, [&](std::size_t i) {
      const double opacity = opacity_of(i);
      if (opacity == 0) return;
      const Cell tint = tint_of(group, i, planes);
      if (tint == kNoTint && !needs.has_cluster_cells) return;
      Cell cluster = to_cell(opacity, request_.poses.empty() ? 1 : request_.poses[i].scale, 0, 0);
      if (std::exchange(last, {tint, cluster}) != std::array{tint, cluster}) {
        if (&group != groups_.data())
          cluster[2] = static_cast<float>(mesh_.cells.size() - group.first_uniform);
        mesh_.cells.push_back(tint);
        last_tint = static_cast<std::uint32_t>(mesh_.cells.size());
        if (needs.has_cluster_cells) mesh_.cells.push_back(cluster);
      }
      tints_[i] = last_tint;
    });
  }
}

/// Adds the places from which the dominant colour is taken, strewn evenly under the halo.
void MeshBuilder::add_map_halo_samples(const Group& group) {
  const std::vector<Part>& parts = request_.parts->list;
  std::vector<Cell>& uniforms = mesh_.uniforms;
  uniforms[kMapHaloShape][3] = static_cast<float>(uniforms.size());
  const double width = group.style->halo.width * group.size / group.plan.letter_em;
  const auto sample = [&](int index) {
    // Steps of the plastic number's powers cover a square most evenly.
    const Vec2 share{std::fmod(0.5 + (index * 0.7548776662), 1),
                     std::fmod(0.5 + (index * 0.5698402910), 1)};
    const std::size_t part = static_cast<std::size_t>(index) * parts.size() / kMapHaloSamples;
    const Bounds<Em> box = parts[part].ink.grown(width);
    const Affine to_map = request_.to_map * place_of_part(*request_.geometry, part);
    return to_map({box.left + (share.x * box.width()), box.bottom + (share.y * box.height())});
  };
  for (int i = 0; i < kMapHaloSamples; i += 2) {
    const Vec2 first = sample(i);
    const Vec2 second = sample(i + 1);
    uniforms.push_back(to_cell(first.x, first.y, second.x, second.y));
  }
}

void MeshBuilder::add_passes(int shared_features) {
  PassFeatures all;
  for (const Group& group : groups_) {
    all.map_halo |= group.features.map_halo;
    all.effects |= group.features.effects;
    all.letters |= group.features.letters;
  }
  // One group's effects may lie under another's letters, and pictures are seldom opaque all over.
  if (all.effects != 0 && (groups_.size() > 1 || groups_.front().kind == Part::Kind::picture))
    all.effects |= kCutOut | (all.letters & ~kBevel);
  const bool has_letters_in_effects = request_.is_one_pass && all.effects != 0;
  if (has_letters_in_effects) all.effects |= kCutOut | all.letters;
  const auto add_pass = [&](LabelMesh::Layer layer, int features, const auto& add_group) {
    for (const Group& group : groups_) {
      if (group.kind != Part::Kind::highlight) {
        features |= add_group(group);
      } else if (layer == LabelMesh::kEffects) {
        features |= add_shape(group, 0);
      }
    }
    end_pass(layer, features | shared_features);
  };
  if (all.map_halo != 0 && !request_.is_one_pass) {
    add_pass(LabelMesh::kMapHalo, all.map_halo,
             [&](const Group& group) { return add_shape(group, group.reach.map_halo); });
  }
  if (all.effects != 0) {
    add_pass(LabelMesh::kEffects, all.effects, [&](const Group& group) {
      const Reach& reach = group.reach;
      int features = 0;
      if ((all.effects & kCutOut) != 0) {
        features = add_letters(group, std::max(reach.bands, reach.letters));
      } else if ((all.effects & (kHalo | kGlow)) != 0) {
        features = add_shape(group, reach.bands);
      }
      if ((group.features.effects & kShadow) != 0) {
        add_fields(group, kShadowSlot, group.plan.fields.at(group.plan.level_for(reach.shadow)),
                   group.plan.padded(reach.shadow), {group.style->shadow.x, group.style->shadow.y});
      }
      return features;
    });
  }
  if (has_letters_in_effects) return;
  add_pass(LabelMesh::kLetters, all.letters,
           [&](const Group& group) { return add_letters(group, group.reach.letters); });
}

}  // namespace isoglyph
