#include "render/label_mesh.hpp"

#include <algorithm>
#include <cmath>

#include "label/frame.hpp"
#include "render/style_uniforms.hpp"

namespace isoglyph {
namespace {

using namespace core;

/// The part of a generated field that holds the distances up to `reach_em`.
Bounds<Em> needed_part(const RuntimeAtlas::Entry& entry, const FieldSpec& spec, double reach_em) {
  if (!spec.has_mitres) return entry.ink.grown(reach_em);
  // Mitres grow in proportion, from the ink to the field's own border.
  const double texel = 1.0 / spec.texels_per_em;
  const double share = reach_em * spec.texels_per_em / spec.outer_texels;
  const auto towards = [&](double ink, double border) { return ink + ((border - ink) * share); };
  const Bounds<Em>& ink = entry.ink;
  return Bounds<Em>{towards(ink.left, entry.origin.x), towards(ink.bottom, entry.origin.y),
                    towards(ink.right, entry.origin.x + (entry.size.width * texel)),
                    towards(ink.top, entry.origin.y + (entry.size.height * texel))}
      .grown(texel);
}

}  // namespace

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
  const LabelGeometry& geometry = *request.geometry;
  if (request.parts->list.empty() || label.style.opacity == 0) return true;

  baked_ = geometry.text.typefaces.front()->atlas.get();
  const Style& style = baked_ != nullptr ? narrowed(*baked_) : label.style;
  const Reach reach = reach_of(style);
  plan_ = baked_ != nullptr
              ? plan_for_range(style, reach, baked_->range_texels.divided(baked_->texels_per_em))
              : plan_fields(style, reach, request.pixels_per_em,
                            geometry.arrangement ? geometry.arrangement->letter_em : 1);
  const TintNeeds tints = add_tints();
  UniformInputs inputs{.style = &style,
                       .layout = &geometry.text.layout,
                       .plan = plan_,
                       .pixels_per_em = request.pixels_per_em,
                       .time_seconds = request.time_seconds,
                       .parts_abut = request.parts->abut,
                       .spans = label.spans,
                       .has_tints = tints.has_tints,
                       .is_faded = request.is_faded || tints.is_translucent,
                       .shadow_level = plan_.level_for(reach.shadow)};
  if (!style.fill.texture.empty()) {
    RuntimeAtlas::Entry* texture =
        fields_->texture(style.fill.texture, style.fill.texture_size * request.pixels_per_em);
    if (use(texture)) inputs.texture = texture->tiles.front().place;
  }
  const PassFeatures features = write_style_uniforms(inputs, mesh_.uniforms);
  if ((features.map_halo & kAutoColor) != 0) add_map_halo_samples(style.halo.width);
  if (features.misses_contrast) {
    fonts_->warn(
        fmt::format("{} cannot reach a contrast of {:g}; change its fill, or its halo's colour",
                    name_of(label), style.halo.ratio));
  }

  const int clusters = tints.has_cluster_cells ? kClusterCells : 0;
  mesh_.uniforms[kTapShape][3] = tints.has_cluster_cells ? 1 : 0;
  if (features.map_halo != 0)
    end_pass(LabelMesh::kMapHalo, features.map_halo | clusters | add_shape(reach.map_halo));
  if (features.effects != 0) {
    int all = features.effects | clusters;
    if ((all & (kHalo | kGlow | kCutOut)) != 0)
      all |= add_shape(std::max(reach.bands, (all & kCutOut) != 0 ? reach.letters : 0));
    if ((all & kShadow) != 0) {
      add_fields(kShadowSlot, plan_.fields.at(inputs.shadow_level), plan_.padded(reach.shadow),
                 {style.shadow.x, style.shadow.y});
    }
    end_pass(LabelMesh::kEffects, all);
  }
  end_pass(LabelMesh::kLetters, features.letters | clusters | add_shape(reach.letters));
  return is_complete_;
}

/// As much of the style as a baked atlas can draw. Valid until the next call.
const Style& MeshBuilder::narrowed(const StoredAtlas& atlas) {
  const Style& style = request_.label->style;
  const double pixels_per_em = request_.pixels_per_em;
  const Range range = atlas.range_texels.divided(atlas.texels_per_em);
  const double limit =
      usable_reach_em(style, atlas.range_texels, atlas.texels_per_em, pixels_per_em);
  const Reach reach = reach_of(style);
  if (reach.outer() <= limit && -style.thickness <= range.inner / 2) return style;
  const double needed = atlas_needs(style, atlas.texels_per_em).range_texels;
  if (warned_of_.insert({&atlas, needed}).second) {
    fonts_->warn(
        fmt::format("a style reaches {:.3g} em and {} holds {:.3g}, so it is narrowed; bake the "
                    "atlas with -pxrange {:g}, or with -style",
                    std::max(reach.outer(), -style.thickness), atlas.name, limit, needed));
  }
  fitted_ = style;
  fitted_.thickness = std::max(style.thickness, -range.inner / 2);
  shrink_to_reach(fitted_, limit);
  return fitted_;
}

/// Gives a cell to each part that has a colour of its own, or a gradient that turns with it. If the
/// parts differ in opacity or scale, every part has such a cell, and a second with those numbers.
MeshBuilder::TintNeeds MeshBuilder::add_tints() {
  const Label& label = *request_.label;
  const LabelGeometry& geometry = *request_.geometry;
  const std::span<const PartPose> poses = request_.poses;
  const Style::Fill& fill = label.style.fill;
  const bool turns_gradient =
      (geometry.arrangement || !poses.empty()) && !fill.gradient.empty() && fill.texture.empty();
  TintNeeds needs;
  needs.has_cluster_cells = std::ranges::any_of(poses, [](const PartPose& pose) {
    return pose.opacity > 0 && (pose.opacity < 1 || pose.scale != 1);
  });
  tints_.clear();
  if (label.spans.empty() && poses.empty() && !turns_gradient) return needs;

  const Affine plane = gradient_plane(geometry.text.layout, fill.angle) * kFlipY;
  constexpr PartPose kAtRest;
  constexpr Cell kNoTint{-1, -1, -1, -1};
  tints_.resize(request_.parts->list.size());
  for (std::size_t i = 0; i < tints_.size(); ++i) {
    const PartPose& pose = poses.empty() ? kAtRest : poses[i];
    if (pose.opacity == 0) continue;
    const Label::Span* span =
        span_at(label, geometry.text.layout.glyphs[request_.parts->list[i].first].cluster);
    const std::optional<Color>& color = pose.fill || span == nullptr ? pose.fill : span->fill;
    Cell tint = color ? premultiplied(*color) : kNoTint;
    if (!color && turns_gradient)
      tint = plane_cell(plane * inverse(pose.motion * place_of_part(geometry, i)), kPlaneTint);
    needs.has_tints = needs.has_tints || tint != kNoTint;
    needs.is_translucent = needs.is_translucent || pose.opacity < 1 || (color && color->alpha < 1);
    if (needs.has_cluster_cells) {
      mesh_.cells.insert(mesh_.cells.end(), {tint, to_cell(pose.opacity, pose.scale, 0, 0)});
      tints_[i] = static_cast<std::uint32_t>(mesh_.cells.size() - 1);
    } else if (tint != kNoTint) {
      if (mesh_.cells.empty() || mesh_.cells.back() != tint) mesh_.cells.push_back(tint);
      tints_[i] = static_cast<std::uint32_t>(mesh_.cells.size());
    }
  }
  return needs;
}

/// Adds the places from which the dominant colour is taken, strewn evenly under the halo.
void MeshBuilder::add_map_halo_samples(double width_em) {
  const std::vector<Part>& parts = request_.parts->list;
  std::vector<Cell>& uniforms = mesh_.uniforms;
  uniforms[kMapHaloShape][3] = static_cast<float>(uniforms.size());
  const auto sample = [&](int index) {
    // Steps of the plastic number's powers cover a square most evenly.
    const Vec2 share{std::fmod(0.5 + (index * 0.7548776662), 1),
                     std::fmod(0.5 + (index * 0.5698402910), 1)};
    const std::size_t part = static_cast<std::size_t>(index) * parts.size() / kMapHaloSamples;
    const Bounds<Em> box = parts[part].ink.grown(width_em / plan_.letter_em);
    const Affine to_map = request_.to_map * place_of_part(*request_.geometry, part);
    return to_map({box.left + (share.x * box.width()), box.bottom + (share.y * box.height())});
  };
  for (int i = 0; i < kMapHaloSamples; i += 2) {
    const Vec2 first = sample(i);
    const Vec2 second = sample(i + 1);
    uniforms.push_back(to_cell(first.x, first.y, second.x, second.y));
  }
}

/// Returns the features that this takes.
int MeshBuilder::add_shape(double reach_em) {
  const std::size_t last = plan_.level_for(reach_em);
  for (std::size_t level = 0; level <= last; ++level) {
    add_fields(static_cast<int>(level), plan_.fields.at(level),
               std::min(plan_.padded(reach_em), -plan_.ranges_em.at(level).outer), {});
  }
  return (last > 0 ? kFarField : 0) | (last > 1 ? kFarthestField : 0);
}

bool MeshBuilder::use(RuntimeAtlas::Entry* entry) {
  if (entry != nullptr) mesh_.fields.push_back(entry);
  is_complete_ = is_complete_ && entry != nullptr;
  return is_complete_;
}

RuntimeAtlas::Entry* MeshBuilder::field_of(std::size_t number, const FieldSpec& spec,
                                           double slant) {
  const ShapedText& text = request_.geometry->text;
  const Part& part = request_.parts->list[number];
  const std::optional<Arrangement>& arrangement = request_.geometry->arrangement;
  if (!arrangement || arrangement->parts[number].bent.empty()) {
    return baked_ != nullptr ? fields_->like_baked(text, part, nullptr, 0)
                             : fields_->generated(text, part, spec, slant);
  }
  return baked_ != nullptr ? fields_->like_baked(text, part, &arrangement->parts[number].bent,
                                                 arrangement->first_id + number)
                           : fields_->generated(*arrangement, number, spec, plan_.letter_em);
}

void MeshBuilder::add_fields(int role, const FieldSpec& spec, double reach_em, Vec2 shift) {
  const LabelGeometry& geometry = *request_.geometry;
  const ShapedText& text = geometry.text;
  const Arrangement* arrangement = geometry.arrangement ? &*geometry.arrangement : nullptr;
  const double slant = slant_of(request_.label->style);
  const double letter_em = plan_.letter_em;
  for (std::size_t i = 0; i < request_.parts->list.size(); ++i) {
    const Part& part = request_.parts->list[i];
    const bool is_bent = arrangement != nullptr && !arrangement->parts[i].bent.empty();
    // Hidden parts get their fields too, so that revealing a letter never has to wait.
    RuntimeAtlas::Entry* entry = field_of(i, spec, slant);
    const PartPose* pose = request_.poses.empty() ? nullptr : &request_.poses[i];
    if (!use(entry) || (pose != nullptr && pose->opacity == 0)) continue;

    Affine to_label = scaling(letter_em, -letter_em);
    if (!is_bent) {
      to_label = place_of_part(geometry, i);
      to_label.offset = to_label(pen_of(text.layout, part, slant));
      if (baked_ != nullptr) to_label = to_label * Affine{{1, 0}, {slant, 1}};
    }
    if (pose != nullptr) to_label = pose->motion * to_label;
    to_label.offset = to_label.offset + shift;
    add_slots({entry, baked_ != nullptr ? baked_->texels_per_em : spec.texels_per_em,
               baked_ != nullptr ? entry->ink : needed_part(*entry, spec, reach_em / letter_em),
               to_label, role, tints_.empty() ? 0 : tints_[i]});
  }
}

void MeshBuilder::add_slots(const PlacedField& field) {
  const Affine to_field = inverse(field.to_label);
  const double size = field.texels_per_em;
  const double texel = 1 / size;
  for (const RuntimeAtlas::Tile& tile : field.entry->tiles) {
    const Point<Em> corner = field.entry->origin + (Vec2{1.0 * tile.x, 1.0 * tile.y} * texel);
    // The tile's texels can be interpolated between the centres of its outermost ones. The sides
    // are whole steps, which a float holds exactly. So no pixel depends on where the tile lies.
    const auto side = [&](double em, int texels) {
      constexpr int kStepsInTexel = 64;
      return static_cast<int>(std::clamp(em * size, 0.5, texels - 0.5) * kStepsInTexel) *
             (1.0 / kStepsInTexel);
    };
    const Bounds<Texel> b{side(field.needed.left - corner.x, tile.place.width),
                          side(field.needed.bottom - corner.y, tile.place.height),
                          side(field.needed.right - corner.x, tile.place.width),
                          side(field.needed.top - corner.y, tile.place.height)};
    if (!b.has_area()) continue;
    const Vec2 half_texels{b.width() / 2, b.height() / 2};
    const Vec2 middle_texel = Vec2{b.left, b.bottom} + half_texels;
    const Vec2 half = half_texels * texel;
    const Vec2 middle = Vec2{corner.x, corner.y} + (middle_texel * texel);
    const Vec2 per_em{1 / half.x, 1 / half.y};
    mesh_.cells.resize(mesh_.cells.size() + kSlotCells);
    const std::span<Cell> slot = std::span(mesh_.cells).last(kSlotCells);
    slot[0] = to_cell(to_field.x_axis.x * per_em.x, to_field.y_axis.x * per_em.x,
                      (to_field.offset.x - middle.x) * per_em.x, half_texels.x);
    slot[1] = to_cell(to_field.x_axis.y * per_em.y, to_field.y_axis.y * per_em.y,
                      (to_field.offset.y - middle.y) * per_em.y, half_texels.y);
    slot[2] = to_cell(tile.place.x + middle_texel.x, tile.place.y + middle_texel.y, field.role,
                      field.tint);

    const Vec2 at = field.to_label(middle);
    const Vec2 reach = half_extent(field.to_label, half);
    const auto [left, top, right, bottom] =
        to_cell(at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y);
    boxes_.push_back({left, top, right, bottom});
  }
}

void MeshBuilder::end_pass(LabelMesh::Layer layer, int features) {
  if (boxes_.empty() || !is_complete_) return;
  if ((features & kTaps) != 0) {
    // A piece's list takes in the slots that its taps reach.
    const auto reach = static_cast<float>(std::max(2 * plan_.margin_em, plan_.slope_step_em));
    for (Box& b : boxes_) b = {b.left - reach, b.top - reach, b.right + reach, b.bottom + reach};
  }
  cutter_.cut(boxes_);
  const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  LabelMesh::Pass& pass = mesh_.passes.at(layer);
  pass = {features, count(mesh_.cells.size() - (kSlotCells * boxes_.size())), count(boxes_.size()),
          count(mesh_.pieces.size()), count(cutter_.pieces().size())};
  for (const Piece& piece : cutter_.pieces()) {
    mesh_.pieces.push_back({piece.box, count(mesh_.members.size()), piece.count});
    for (const std::uint32_t slot : cutter_.members(piece)) mesh_.members.push_back(slot);
    if (piece.count > kShortList) pass.features |= kLongLists;
  }
  boxes_.clear();
}

}  // namespace isoglyph
