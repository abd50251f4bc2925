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

/// `needed` is in the entry's em.
RuntimeAtlas::Window window_of(const RuntimeAtlas::Entry& entry, const RuntimeAtlas::Tile& tile,
                               double texels_per_em, const Bounds<Em>& needed) {
  const double texel = 1 / texels_per_em;
  const Point<Em> corner = entry.origin + (Vec2{1.0 * tile.x, 1.0 * tile.y} * texel);
  // The tile's texels can be interpolated between the centres of its outermost ones. The sides
  // are whole steps, which a float holds exactly. So no pixel depends on where the tile lies.
  const auto side = [&](double em, int texels) {
    constexpr int kStepsInTexel = 64;
    return static_cast<int>(std::clamp(em * texels_per_em, 0.5, texels - 0.5) * kStepsInTexel) *
           (1.0 / kStepsInTexel);
  };
  const Bounds<Texel> b{side(needed.left - corner.x, tile.place.width),
                        side(needed.bottom - corner.y, tile.place.height),
                        side(needed.right - corner.x, tile.place.width),
                        side(needed.top - corner.y, tile.place.height)};
  if (!b.has_area()) return {};
  const Vec2 half_texels{b.width() / 2, b.height() / 2};
  const Vec2 middle_texel = Vec2{b.left, b.bottom} + half_texels;
  const Vec2 half = half_texels * texel;
  return {Vec2{1.0 * tile.place.x, 1.0 * tile.place.y} + middle_texel,
          half_texels,
          Vec2{corner.x, corner.y} + (middle_texel * texel),
          half,
          {1 / half.x, 1 / half.y}};
}

/// For a generated field of one tile. A glyph is mostly drawn with the same few reaches.
const RuntimeAtlas::Window& kept_window(RuntimeAtlas::Entry& entry, const FieldSpec& spec,
                                        double reach_em) {
  for (const auto& [known_em, window] : entry.windows) {
    if (known_em == reach_em) return window;
  }
  entry.windows[1] = entry.windows[0];
  entry.windows[0] = {reach_em, window_of(entry, entry.tiles.front(), spec.texels_per_em,
                                          needed_part(entry, spec, reach_em))};
  return entry.windows[0].second;
}

/// The same as `kFlipY * map`.
Affine flipped(const Affine& map) {
  return {
      {map.x_axis.x, -map.x_axis.y}, {map.y_axis.x, -map.y_axis.y}, {map.offset.x, -map.offset.y}};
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
                                           const FieldSpec& spec, double slant, double unit) {
  const ShapedText& text = request_.geometry->text;
  const Part& part = request_.parts->list[number];
  const std::optional<Arrangement>& arrangement = request_.geometry->arrangement;
  if (!arrangement || arrangement->parts[number].bent.empty()) {
    const double size = size_of(text.layout, part);
    const double zoom = size == unit ? 1 : size / unit;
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
  const double own_reach_em = reach_em / letter_em;
  const double unit = unit_of(group);
  // Hidden parts get their fields too, so that revealing a letter never has to wait. In a loop of
  // their own, the look-ups wait for memory at the same time.
  std::size_t next_field = mesh_.fields.size();
  for_each_part(group, [&](std::size_t i) {
    use(field_of(group, i, spec, request_.parts->list[i].slant_or(label_slant), unit));
  });
  if (!is_complete_) return;
  for_each_part(group, [&](std::size_t i) {
    RuntimeAtlas::Entry* entry = mesh_.fields[next_field++];
    if (!tints_.empty() && opacity_of(i) == 0) return;

    const Part& part = request_.parts->list[i];
    const double slant = part.slant_or(label_slant);
    Affine to_label = scaling(letter_em, -letter_em);
    if (!geometry.arrangement || geometry.arrangement->parts[i].bent.empty()) {
      const Affine in_layout = to_layout(text, part, slant);
      to_label = geometry.arrangement ? geometry.arrangement->parts[i].place * in_layout
                                      : flipped(in_layout);
      if (const double size = size_of(text.layout, part); size != unit)
        to_label = to_label * scaling(unit / size, unit / size);
      if (baked_ != nullptr) to_label = to_label * Affine{{1, 0}, {slant, 1}};
    }
    if (!request_.poses.empty()) to_label = posed(i, to_label);
    to_label.offset = to_label.offset + shift;
    const SlotUse slot{to_label, role, tints_.empty() ? 0 : tints_[i]};
    if (baked_ != nullptr) {
      add_slots(*entry, baked_->texels_per_em, entry->ink, slot);
    } else if (entry->tiles.size() == 1) {
      add_slot(kept_window(*entry, spec, own_reach_em), slot);
    } else {
      add_slots(*entry, spec.texels_per_em, needed_part(*entry, spec, own_reach_em), slot);
    }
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
      add_slots(*entry, pixels_per_em, entry->ink, {posed(i, to_label), kPictureSlot, tints_[i]});
  });
}

/// `needed` is the part of the entry to draw.
void MeshBuilder::add_slots(const RuntimeAtlas::Entry& entry, double texels_per_em,
                            const Bounds<Em>& needed, const SlotUse& slot) {
  for (const RuntimeAtlas::Tile& tile : entry.tiles)
    add_slot(window_of(entry, tile, texels_per_em, needed), slot);
}

void MeshBuilder::add_slot(const RuntimeAtlas::Window& window, const SlotUse& slot) {
  const auto& [middle_texel, half_texels, middle, half, per_em] = window;
  if (half.x == 0) return;
  const Affine to_field = inverse(slot.to_label);
  static_assert(kSlotCells == 3);
  std::vector<Cell>& cells = mesh_.cells;
  cells.emplace_back() = to_cell(to_field.x_axis.x * per_em.x, to_field.y_axis.x * per_em.x,
                                 (to_field.offset.x - middle.x) * per_em.x, half_texels.x);
  cells.emplace_back() = to_cell(to_field.x_axis.y * per_em.y, to_field.y_axis.y * per_em.y,
                                 (to_field.offset.y - middle.y) * per_em.y, half_texels.y);
  cells.emplace_back() = to_cell(middle_texel.x, middle_texel.y, slot.role, slot.tint);

  const Vec2 at = slot.to_label(middle);
  const Vec2 reach = half_extent(slot.to_label, half);
  const auto [left, top, right, bottom] =
      to_cell(at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y);
  boxes_.push_back({left, top, right, bottom});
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
