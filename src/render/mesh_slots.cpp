// The part of MeshBuilder that finds a label's fields, and writes its slots and its pieces.

#include <algorithm>
#include <cmath>

#include "label/frame.hpp"
#include "render/label_mesh.hpp"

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

Box cut_to(const Box& box, const Bounds<Em>& clip) {
  const auto [left, top, right, bottom] = to_cell(clip.left, -clip.top, clip.right, -clip.bottom);
  return {std::max(box.left, left), std::max(box.top, top), std::min(box.right, right),
          std::min(box.bottom, bottom)};
}

}  // namespace

/// Returns the features that this takes.
int MeshBuilder::add_shape(const Group& group, double reach_em) {
  const FieldPlan& plan = group.plan;
  const std::size_t last = plan.level_for(reach_em);
  for (std::size_t level = 0; level <= last; ++level) {
    add_fields(group, static_cast<int>(level), plan.fields.at(level),
               std::min(plan.padded(reach_em), -plan.ranges_em.at(level).outer), {});
  }
  return (last > 0 ? kFarField : 0) | (last > 1 ? kFarthestField : 0);
}

/// As `add_shape`, for a pass that shades the letters.
int MeshBuilder::add_letters(const Group& group, double reach_em) {
  if (group.kind != Part::Kind::picture) return add_shape(group, reach_em);
  add_pictures(group);
  return reach_em > 0 ? add_shape(group, reach_em) : 0;
}

bool MeshBuilder::use(RuntimeAtlas::Entry* entry) {
  if (entry != nullptr) mesh_.fields.push_back(entry);
  is_complete_ = is_complete_ && entry != nullptr;
  return is_complete_;
}

/// The em of the group's fields, in the straight layout.
double MeshBuilder::unit_of(const Group& group) const {
  const std::optional<Arrangement>& arrangement = request_.geometry->arrangement;
  return group.plan.letter_em / (arrangement ? arrangement->letter_em : 1);
}

RuntimeAtlas::Entry* MeshBuilder::field_of(const Group& group, std::size_t number,
                                           const FieldSpec& spec, double slant) {
  const ShapedText& text = request_.geometry->text;
  const Part& part = request_.parts->list[number];
  const std::optional<Arrangement>& arrangement = request_.geometry->arrangement;
  if (!arrangement || arrangement->parts[number].bent.empty()) {
    const double zoom = size_of(text.layout, part) / unit_of(group);
    return baked_ != nullptr ? fields_->like_baked(text, part, nullptr, 0, zoom)
                             : fields_->generated(text, part, spec, slant, zoom);
  }
  const double letter_em = group.plan.letter_em;
  return baked_ != nullptr ? fields_->like_baked(text, part, &arrangement->parts[number].bent,
                                                 arrangement->first_id + number, 1 / letter_em)
                           : fields_->generated(*arrangement, number, spec, letter_em);
}

Affine MeshBuilder::posed(std::size_t part, const Affine& to_label) const {
  return request_.poses.empty() ? to_label : request_.poses[part].motion * to_label;
}

void MeshBuilder::add_fields(const Group& group, int role, const FieldSpec& spec, double reach_em,
                             Vec2 shift) {
  const LabelGeometry& geometry = *request_.geometry;
  const ShapedText& text = geometry.text;
  const double label_slant = slant_of(request_.label->style);
  const double letter_em = group.plan.letter_em;
  const double unit = unit_of(group);
  for_each_part(group, [&](std::size_t i) {
    const Part& part = request_.parts->list[i];
    const double slant = part.slant_or(label_slant);
    // Hidden parts get their fields too, so that revealing a letter never has to wait.
    RuntimeAtlas::Entry* entry = field_of(group, i, spec, slant);
    if (!use(entry) || (!tints_.empty() && opacity_of(i) == 0)) return;

    Affine to_label = scaling(letter_em, -letter_em);
    if (!geometry.arrangement || geometry.arrangement->parts[i].bent.empty()) {
      to_label = place_of_part(geometry, i) * to_layout(text, part, slant);
      if (const double size = size_of(text.layout, part); size != unit)
        to_label = to_label * scaling(unit / size, unit / size);
      if (baked_ != nullptr) to_label = to_label * Affine{{1, 0}, {slant, 1}};
    }
    to_label = posed(i, to_label);
    to_label.offset = to_label.offset + shift;
    add_slots({entry, baked_ != nullptr ? baked_->texels_per_em : spec.texels_per_em,
               baked_ != nullptr ? entry->ink : needed_part(*entry, spec, reach_em / letter_em),
               to_label, role, tints_.empty() ? 0 : tints_[i]});
  });
}

void MeshBuilder::add_pictures(const Group& group) {
  const LabelGeometry& geometry = *request_.geometry;
  for_each_part(group, [&](std::size_t i) {
    const Part& part = request_.parts->list[i];
    const Affine to_label = place_of_part(geometry, i) * to_layout(geometry.text, part, 0);
    double pixels_per_em =
        request_.pixels_per_em * std::max(length(to_label.x_axis), length(to_label.y_axis));
    const Label::Span* span = span_of(i);
    RuntimeAtlas::Entry* entry = fields_->picture(
        geometry.text, part, span != nullptr && span->fill ? *span->fill : group.style->fill.color,
        pixels_per_em);
    if (use(entry) && opacity_of(i) > 0)
      add_slots({entry, pixels_per_em, entry->ink, posed(i, to_label), kPictureSlot, tints_[i]});
  });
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
    float reach = 0;
    for (const Group& group : groups_)
      reach = std::max(
          reach, static_cast<float>(std::max(2 * group.plan.margin_em, group.plan.slope_step_em)));
    for (Box& b : boxes_) b = {b.left - reach, b.top - reach, b.right + reach, b.bottom + reach};
  }
  cutter_.cut(boxes_);
  const auto count = [](std::size_t size) { return static_cast<std::uint32_t>(size); };
  LabelMesh::Pass& pass = mesh_.passes.at(layer);
  pass = {features, count(mesh_.cells.size() - (kSlotCells * boxes_.size())), count(boxes_.size()),
          count(mesh_.pieces.size()), 0};
  for (const Piece& piece : cutter_.pieces()) {
    const Box box = clip_ ? cut_to(piece.box, *clip_) : piece.box;
    if (clip_ && (box.left >= box.right || box.top >= box.bottom)) continue;
    ++pass.piece_count;
    mesh_.pieces.push_back({box, count(mesh_.members.size()), piece.count});
    for (const std::uint32_t slot : cutter_.members(piece)) mesh_.members.push_back(slot);
    if (piece.count > kShortList) pass.features |= kLongLists;
  }
  boxes_.clear();
}

}  // namespace isoglyph
