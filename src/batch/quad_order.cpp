#include "batch/quad_order.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "batch/batch_shaders.hpp"

namespace isoglyph {
namespace {

constexpr int kQuadsInStep = 8;

/// As whole numbers, these keys ascend as the depths descend.
std::uint32_t far_first_key(float depth) {
  const auto bits = std::bit_cast<std::uint32_t>(depth + 0.0F);
  return (bits >> 31U) != 0 ? bits : ~bits & 0x7FFFFFFFU;
}

}  // namespace

void QuadOrder::add(std::span<const LabelInstance> labels, std::uint32_t slot) {
  if (2 * removed_ > sequence_.size()) forget_removed(labels);
  // If the last entry's label was removed, its z-index is unknown, and so is the order.
  if (!sequence_.empty()) {
    const Place last = sequence_.back();
    const bool is_known = labels[last.slot].serial == last.serial;
    is_sorted_ = is_sorted_ && is_known && labels[last.slot].z_index <= labels[slot].z_index;
  }
  sequence_.push_back({labels[slot].serial, slot});
}

void QuadOrder::forget_removed(std::span<const LabelInstance> labels) {
  std::erase_if(sequence_, [&](Place one) { return labels[one.slot].serial != one.serial; });
  removed_ = 0;
}

void QuadOrder::list_labels(std::span<const LabelInstance> labels) {
  if (removed_ > 0) forget_removed(labels);
  const auto key_of = [&](Place one) { return std::pair(labels[one.slot].z_index, one.serial); };
  if (!is_sorted_ && !std::ranges::is_sorted(sequence_, {}, key_of))
    std::ranges::sort(sequence_, {}, key_of);
  is_sorted_ = true;

  drawn_.clear();
  has_map_halos_ = false;
  needs_perspective_ = false;
  std::size_t quads = 0;
  for (const Place place : sequence_) {
    const LabelInstance& label = labels[place.slot];
    if (!label.is_in_view) continue;
    drawn_.push_back({far_first_key(label.depth), place.slot});
    quads += label.mesh.piece_count();
    needs_perspective_ = needs_perspective_ || label.needs_perspective;
    has_map_halos_ = has_map_halos_ || label.mesh.passes[LabelMesh::kMapHalo].piece_count > 0;
  }
  if (quads_.size() < quads + kQuadsInStep) quads_.resize(2 * (quads + kQuadsInStep));
  for (auto first = drawn_.begin(); first != drawn_.end() && order_ == DrawOrder::far_to_near;) {
    const int z_index = labels[first->slot].z_index;
    const auto end = std::partition_point(
        first, drawn_.end(), [&](Keyed one) { return labels[one.slot].z_index == z_index; });
    sort_by_depth({std::exchange(first, end), end});
  }
}

/// A radix sort: it is stable, and takes the same time however the camera has turned.
void QuadOrder::sort_by_depth(std::span<Keyed> group) {
  if (std::ranges::is_sorted(group, {}, &Keyed::key)) return;
  spare_.resize(group.size());
  std::span<Keyed> from = group;
  std::span<Keyed> to = spare_;
  // Subtracting the least key leaves fewer bits to sort, because the depths are close together.
  std::uint32_t least = group.front().key;
  std::uint32_t most = least;
  for (const Keyed one : group) {
    least = std::min(least, one.key);
    most = std::max(most, one.key);
  }
  const auto bits = static_cast<unsigned>(std::bit_width(most - least));
  for (unsigned shift = 0; shift < bits; shift += 8) {
    const auto digit_of = [&](Keyed one) { return ((one.key - least) >> shift) & 255U; };
    std::array<std::uint32_t, 256> places{};
    for (const Keyed one : from) ++places[digit_of(one)];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Keyed one : from) to[places[digit_of(one)]++] = one;
    std::swap(from, to);
  }
  if (from.data() != group.data()) std::ranges::copy(from, group.begin());
}

void QuadOrder::add_quads(const PlacedMesh::Pass& pass) {
  if (pass.piece_count == 0) return;
  // Quads are written eight at a time, even past the end, because a loop over each label's exact
  // count would be mispredicted.
  float* quads = &quads_[quad_count_];
  for (std::uint32_t done = 0; done < pass.piece_count; done += kQuadsInStep) {
    const auto first = static_cast<float>(pass.first_piece + (done * kPieceCells));
    for (int i = 0; i < kQuadsInStep; ++i) *quads++ = first + static_cast<float>(i * kPieceCells);
  }
  quad_count_ += pass.piece_count;
  any_features_ |= pass.features;
  all_features_ &= pass.features;
}

void QuadOrder::end_pass(const std::vector<std::string>* without) {
  if (quad_count_ == quads_in_passes_) return;
  constexpr std::uint32_t kOfMap = DrawList::kReadsMap | DrawList::kBlur | DrawList::kKnockout;
  BatchList::Pass& pass = passes_.emplace_back();
  if (needs_perspective_) any_features_ |= core::kPerspective;
  pass.shader = shader_for(any_features_, all_features_);
  pass.features = static_cast<std::uint32_t>(any_features_);
  pass.quad_count = static_cast<std::uint32_t>(quad_count_ - quads_in_passes_);
  pass.map_features = static_cast<std::uint32_t>(any_features_) & kOfMap;
  if (without != nullptr) pass.without = *without;
  quads_in_passes_ = quad_count_;
  any_features_ = 0;
  all_features_ = ~0;
}

/// As in a DrawList, the blending halos come first, then the contrast halos, then the knockouts.
void QuadOrder::add_map_halos(std::span<const LabelInstance> labels) {
  const auto halo_of = [&](Keyed one) -> const PlacedMesh::Pass& {
    return labels[one.slot].mesh.passes[LabelMesh::kMapHalo];
  };
  spare_.clear();
  for (const Keyed one : drawn_) {
    const auto contrasts =
        static_cast<std::uint32_t>((halo_of(one).features & core::kContrast) != 0);
    if (halo_of(one).piece_count > 0)
      spare_.push_back({(contrasts << 31U) + static_cast<std::uint32_t>(spare_.size()), one.slot});
  }
  std::ranges::sort(spare_, [&](Keyed a, Keyed b) {
    const auto* first = labels[a.slot].mesh.without;
    const auto* second = labels[b.slot].mesh.without;
    if (first == second) return a.key < b.key;
    return second != nullptr && (first == nullptr || *first < *second);
  });
  const std::vector<std::string>* without = nullptr;
  for (const Keyed one : spare_) {
    if (labels[one.slot].mesh.without != without) end_pass(without);
    without = labels[one.slot].mesh.without;
    add_quads(halo_of(one));
  }
  end_pass(without);
}

void QuadOrder::add_labels(std::span<const LabelInstance> labels) {
  const auto add_layer = [&](std::span<const Keyed> group, LabelMesh::Layer layer) {
    for (const Keyed one : group) add_quads(labels[one.slot].mesh.passes[layer]);
  };
  for (auto first = drawn_.begin(); first != drawn_.end();) {
    // The labels whose effects all come before their letters.
    auto end = first + 1;
    while (order_ == DrawOrder::effects_first && end != drawn_.end() &&
           labels[end->slot].z_index == labels[first->slot].z_index)
      ++end;
    const std::span<const Keyed> group(std::exchange(first, end), end);
    add_layer(group, LabelMesh::kEffects);
    // Effects and letters get a pass each, whose shaders are cheaper, but only if that makes two
    // passes in all, and not two for each label.
    if (group.size() == drawn_.size()) end_pass();
    add_layer(group, LabelMesh::kLetters);
  }
  end_pass();
}

void QuadOrder::write(CellPool& pool, std::size_t first_cell) {
  const std::size_t cells = cells_of_list(quad_count_);
  std::fill_n(quads_.begin() + static_cast<std::ptrdiff_t>(quad_count_), (4 * cells) - quad_count_,
              0.0F);
  // The table's cells are what the renderer already has, so only the ranges that differ are marked.
  constexpr std::size_t kStretchCells = 64;
  for (std::size_t done = 0; done < cells; done += kStretchCells) {
    const std::size_t count = std::min(kStretchCells, cells - done);
    Cell* own = &pool.cells()[first_cell + done];
    // NOLINTNEXTLINE(*-memory-comparison, *-flp37-c): these floats are whole numbers.
    if (std::memcmp(own, &quads_[4 * done], count * sizeof(Cell)) == 0) continue;
    std::memcpy(own, &quads_[4 * done], count * sizeof(Cell));
    pool.mark_dirty(first_cell + done, count);
  }
}

std::span<const BatchList::Pass> QuadOrder::passes(std::span<const LabelInstance> labels,
                                                   DrawOrder order, const FrameUniforms& frame,
                                                   CellPool& pool, std::size_t first_cell) {
  if (order == DrawOrder::none) return {};
  if (!is_valid_ || order != order_ || first_cell != first_cell_) {
    first_cell_ = first_cell;
    order_ = order;
    passes_.clear();
    quad_count_ = quads_in_passes_ = 0;
    list_labels(labels);
    if (has_map_halos_) add_map_halos(labels);
    add_labels(labels);
    write(pool, first_cell);
    is_valid_ = true;
  }
  std::uint32_t quads_before = 0;
  for (BatchList::Pass& pass : passes_) {
    pass.uniforms = frame;
    pass.uniforms[kFirstQuadUniform] = static_cast<float>(first_cell);
    pass.uniforms[kFirstQuadUniform + 1] = static_cast<float>(quads_before);
    quads_before += pass.quad_count;
  }
  return passes_;
}

}  // namespace isoglyph
