#include "render/list_builder.hpp"

#include <algorithm>
#include <random>

#include "base/error.hpp"
#include "label/frame.hpp"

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
  map_halos_.clear();
  for (Layer& layer : layers_) {
    layer.vertices.clear();
    layer.labels.clear();
    layer.features = 0;
  }
}

/// Returns their first cell. A set of uniforms that repeats the last one is not added again.
std::size_t ListBuilder::add_uniforms(std::span<const Cell> cells) {
  const std::span<const Cell> last = std::span(table_).subspan(last_uniforms_);
  if (last.size() < cells.size() || !std::ranges::equal(last.first(cells.size()), cells)) {
    last_uniforms_ = table_.size();
    table_.insert(table_.end(), cells.begin(), cells.end());
  }
  return last_uniforms_;
}

void ListBuilder::add(const LabelMesh& mesh, const Label& label, std::size_t number) {
  if (mesh.pieces.empty()) return;
  const std::size_t uniforms = add_uniforms(mesh.uniforms);
  const std::size_t first = table_.size();
  table_.resize(first + mesh.cells.size());
  mesh.copy_cells(table_, first);
  const Affine to_pixels = frame_of(label);
  for (std::size_t i = 0; i < layers_.size(); ++i) {
    const LabelMesh::Pass& pass = mesh.passes.at(i);
    if (pass.piece_count == 0) continue;
    Layer& layer = layers_.at(i);
    const std::size_t vertex_count = std::size_t{4} * pass.piece_count;
    if (i == LabelMesh::kMapHalo) {
      const bool is_knockout = (pass.features & core::kKnockout) != 0;
      map_halos_.push_back(
          {is_knockout ? &*knockouts_.insert(label.style.halo.layers).first : nullptr,
           layer.vertices.size(), layer.vertices.size() + vertex_count, layer.labels.size(),
           pass.features});
    }
    Bounds<Design> bounds;
    for (const Piece& piece : mesh.pieces_of(pass)) {
      const std::size_t list = table_.size();
      table_.resize(list + cells_of_list(piece.count));
      mesh.write_list(pass, piece, first, &table_[list]);
      const Cell cell = to_cell(uniforms, list, piece.count, 0);
      for (const float y : {piece.box.top, piece.box.bottom}) {
        for (const float x : {piece.box.left, piece.box.right}) {
          const Vec2 at = to_pixels({x, y});
          bounds.include(Point<Design>{at.x, at.y});
          layer.vertices.push_back({to_cell(at.x, at.y, x, y), {cell[0], cell[1], cell[2]}});
        }
      }
    }
    layer.features |= pass.features;
    layer.labels.push_back(
        to_cell(to_pixels.x_axis.x, to_pixels.x_axis.y, to_pixels.offset.x, to_pixels.offset.y));
    layer.labels.push_back(to_cell(uniforms, pass.features & ~kClusterCells,
                                   first + pass.first_slot, pass.slot_count));
    layer.labels.push_back(to_cell(bounds.left, bounds.bottom, bounds.right, bounds.top));
    layer.labels.push_back(to_cell(number, vertex_count, 0, 0));
  }
  std::size_t cells = table_.size();
  for (const Layer& one : layers_) cells += one.labels.size();
  if (cells > kMaxCells)
    fail("these labels are too many glyphs for one draw list; draw them in several");
}

/// Where two of these halos meet, the later one decides, so their order is made of what they are,
/// and owes nothing to the labels'. Contrast follows the blends, since it makes a promise. The
/// knockouts come last, or the others would bring back what those have erased.
void ListBuilder::sort_map_halos() {
  const std::vector<Cell>& labels = layers_[LabelMesh::kMapHalo].labels;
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
  const std::size_t first = table_.size();
  table_.insert(table_.end(), labels.begin(), labels.end());
  std::size_t vertex = vertices_.size();
  for (std::size_t label = first; label < table_.size(); label += kLabelCells) {
    Cell& source = table_[label + kSourceCell];
    // The number of a quad is exact in a float, where that of a vertex might not be.
    source[2] = static_cast<float>(vertex >> 2U);
    vertex += static_cast<std::size_t>(source[1]);
  }
  vertices_.insert(vertices_.end(), vertices.begin(), vertices.end());
}

const DrawList& ListBuilder::finish(const RuntimeAtlas& atlas) {
  vertices_.clear();
  passes_.clear();
  sort_map_halos();
  for (const MapHalo& halo : map_halos_) {
    if (passes_.empty() || halo.without != (&halo)[-1].without)
      start_pass(halo.without != nullptr ? *halo.without : std::span<const std::string>());
    const Layer& layer = layers_[LabelMesh::kMapHalo];
    const auto label = std::span(layer.labels).subspan(halo.first_cell, kLabelCells);
    extend_pass(std::span(layer.vertices).first(halo.end_vertex).subspan(halo.first_vertex), label,
                halo.features);
  }
  for (const Layer& layer : std::span(layers_).subspan(LabelMesh::kEffects)) {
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
