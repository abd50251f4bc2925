#include "render/list_builder.hpp"

#include <algorithm>
#include <random>

#include "base/error.hpp"

namespace isoglyph {

ListBuilder::ListBuilder() {
  std::random_device random;
  list_.revision = std::uniform_int_distribution<std::uint64_t>(1)(random);
}

void ListBuilder::start() {
  // A list that fails half way still counts, so that renderers do not miss what it changed.
  ++list_.revision;
  table_.assign(kSlotCells, {});  // So that 0 can mean no cell, and still be read as a slot.
  last_uniforms_ = 0;
  boxes_.clear();
  map_halos_.clear();
  for (Layer& layer : layers_) {
    layer.vertices.clear();
    layer.labels.clear();
    layer.features = 0;
  }
}

std::size_t ListBuilder::add_uniforms(std::span<const Cell> cells) {
  const std::span<const Cell> last = std::span(table_).subspan(last_uniforms_);
  if (last.size() < cells.size() || !std::ranges::equal(last.first(cells.size()), cells)) {
    last_uniforms_ = table_.size();
    table_.insert(table_.end(), cells.begin(), cells.end());
  }
  return last_uniforms_;
}

std::size_t ListBuilder::add_color(const Cell& color) {
  table_.push_back(color);
  return table_.size() - 1;
}

void ListBuilder::add_field(const PlacedField& field) {
  const Affine to_field = inverse(field.to_label);
  const double size = field.texels_per_em;
  for (const RuntimeAtlas::Tile& tile : field.entry->tiles) {
    // The tile's texels can be interpolated between the centres of its outermost ones.
    const Point<Em> corner = field.entry->origin + (Vec2{1.0 * tile.x, 1.0 * tile.y} * (1 / size));
    const Bounds<Em> b{std::max(corner.x + (0.5 / size), field.needed.left),
                       std::max(corner.y + (0.5 / size), field.needed.bottom),
                       std::min(corner.x + ((tile.place.width - 0.5) / size), field.needed.right),
                       std::min(corner.y + ((tile.place.height - 0.5) / size), field.needed.top)};
    if (!b.has_area()) continue;
    const Vec2 half{b.width() / 2, b.height() / 2};
    const Vec2 middle = Vec2{b.left, b.bottom} + half;
    table_.push_back(to_cell(to_field.x_axis.x / half.x, to_field.y_axis.x / half.x,
                             (to_field.offset.x - middle.x) / half.x, half.x * size));
    table_.push_back(to_cell(to_field.x_axis.y / half.y, to_field.y_axis.y / half.y,
                             (to_field.offset.y - middle.y) / half.y, half.y * size));
    table_.push_back(to_cell(tile.place.x + ((middle.x - corner.x) * size),
                             tile.place.y + ((middle.y - corner.y) * size), field.role,
                             field.tint));

    const Vec2 at = field.to_label(middle);
    const Vec2 reach = half_extent(field.to_label, half);
    const auto [left, top, right, bottom] =
        to_cell(at.x - reach.x, at.y - reach.y, at.x + reach.x, at.y + reach.y);
    boxes_.push_back({left, top, right, bottom});
  }
}

void ListBuilder::end_pass(const LabelPass& pass) {
  auto [label, to_pixels, uniforms, features, tap_reach_em, without] = pass;
  if (boxes_.empty()) return;
  const std::size_t first_slot = table_.size() - (kSlotCells * boxes_.size());
  const auto margin = static_cast<float>(tap_reach_em);
  for (Box& b : boxes_) b = {b.left - margin, b.top - margin, b.right + margin, b.bottom + margin};
  cutter_.cut(boxes_);

  const bool is_map_halo = (features & core::kMapHaloPass) != 0;
  const LayerName painted = (features & core::kEffectsPass) != 0 ? kEffectsLayer : kLettersLayer;
  Layer& layer = layers_.at(is_map_halo ? kMapHaloLayer : painted);
  if (is_map_halo) {
    map_halos_.push_back(
        {(features & core::kKnockout) != 0 ? &*knockouts_.insert(*without).first : nullptr,
         layer.vertices.size(), layer.vertices.size() + (4 * cutter_.pieces().size()),
         layer.labels.size()});
  }
  Bounds<Design> bounds;
  for (const Piece& piece : cutter_.pieces()) {
    const Cell list = to_cell(uniforms, table_.size(), piece.count, 0);
    std::size_t count = 0;
    for (const std::uint32_t slot : cutter_.members(piece)) {
      if (count % 4 == 0) table_.emplace_back();
      table_.back().at(count++ % 4) = static_cast<float>(first_slot + (kSlotCells * slot));
    }
    if (count > kShortList) features |= core::kLongLists;
    for (const float y : {piece.box.top, piece.box.bottom}) {
      for (const float x : {piece.box.left, piece.box.right}) {
        const Vec2 at = to_pixels({x, y});
        bounds.include(Point<Design>{at.x, at.y});
        layer.vertices.push_back({to_cell(at.x, at.y, x, y), {list[0], list[1], list[2]}});
      }
    }
  }
  layer.features |= features;
  layer.labels.push_back(
      to_cell(to_pixels.x_axis.x, to_pixels.x_axis.y, to_pixels.offset.x, to_pixels.offset.y));
  layer.labels.push_back(to_cell(uniforms, features, first_slot, boxes_.size()));
  layer.labels.push_back(to_cell(bounds.left, bounds.bottom, bounds.right, bounds.top));
  layer.labels.push_back(to_cell(label, 4 * cutter_.pieces().size(), 0, 0));
  boxes_.clear();
  std::size_t cells = table_.size();
  for (const Layer& one : layers_) cells += one.labels.size();
  if (cells > kMaxCells)
    fail("these labels are too many glyphs for one draw list; draw them in several");
}

/// Where two of these halos meet, the later one decides, so their order is made of what they are,
/// and owes nothing to the labels'. Contrast follows the blends, since it makes a promise. The
/// knockouts come last, or the others would bring back what those have erased.
void ListBuilder::sort_map_halos() {
  const std::vector<Cell>& labels = layers_[kMapHaloLayer].labels;
  const auto key_of = [&](const MapHalo& halo) {
    const Cell* label = &labels[halo.first_cell];
    const Cell* uniforms = &table_[static_cast<std::size_t>(label[kContentsCell][0])];
    return std::tuple(uniforms[core::kMapHaloShape][0] == core::kContrastMode, label[kBoundsCell],
                      uniforms[core::kMapHaloShape], uniforms[core::kMapHaloColor],
                      uniforms[core::kWidths], uniforms[core::kContrastShape], label[kFrameCell]);
  };
  std::ranges::sort(map_halos_, [&](const MapHalo& a, const MapHalo& b) {
    if (a.without == b.without) return key_of(a) < key_of(b);
    return b.without != nullptr && (a.without == nullptr || *a.without < *b.without);
  });
}

void ListBuilder::start_pass(std::span<const std::string> without) {
  passes_.push_back({.first_vertex = static_cast<std::uint32_t>(vertices_.size()),
                     .first_label = static_cast<std::uint32_t>(table_.size()),
                     .without = without});
}

void ListBuilder::extend_pass(std::span<const DrawList::Vertex> vertices,
                              std::span<const Cell> labels, int features) {
  DrawList::Pass& pass = passes_.back();
  pass.vertex_count += static_cast<std::uint32_t>(vertices.size());
  pass.label_count += static_cast<std::uint32_t>(labels.size() / kLabelCells);
  pass.features |= static_cast<std::uint32_t>(features);
  vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
  table_.insert(table_.end(), labels.begin(), labels.end());
}

const DrawList& ListBuilder::finish(const RuntimeAtlas& atlas) {
  vertices_.clear();
  passes_.clear();
  sort_map_halos();
  for (const MapHalo& halo : map_halos_) {
    if (passes_.empty() || halo.without != (&halo)[-1].without)
      start_pass(halo.without != nullptr ? *halo.without : std::span<const std::string>());
    const Layer& layer = layers_[kMapHaloLayer];
    const auto label = std::span(layer.labels).subspan(halo.first_cell, kLabelCells);
    extend_pass(std::span(layer.vertices).first(halo.end_vertex).subspan(halo.first_vertex), label,
                static_cast<int>(label[kContentsCell][1]));
  }
  for (const Layer& layer : std::span(layers_).subspan(kEffectsLayer)) {
    if (layer.labels.empty()) continue;
    start_pass({});
    extend_pass(layer.vertices, layer.labels, layer.features);
  }
  constexpr std::size_t kWidth = DrawList::kTableWidth;
  table_.resize((table_.size() + kWidth - 1) / kWidth * kWidth);
  const ImageView<const std::uint8_t> texels = atlas.texels();
  return list_ = {passes_,      vertices_,     table_,         texels.first_row,
                  texels.width, texels.height, list_.revision, atlas.dirty()};
}

}  // namespace isoglyph
