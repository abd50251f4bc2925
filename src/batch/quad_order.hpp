#pragma once

#include <span>
#include <vector>

#include "batch/batch_label.hpp"

namespace isoglyph {

/// Puts the pieces of the labels in view in order, and cuts that order into passes.
class QuadOrder {
 public:
  /// `labels` already has the new label.
  void add(std::span<const LabelInstance> labels, std::uint32_t slot);
  void note_removal() {
    ++removed_;
    invalidate();
  }
  void note_new_z_index() {
    is_sorted_ = false;
    invalidate();
  }
  /// A label has come into view or left it, or has other pieces.
  void invalidate() { is_valid_ = false; }
  void note_new_depth() { is_valid_ = is_valid_ && order_ != DrawOrder::far_to_near; }

  /// Writes the order to the table from `first_cell` on, if it has changed.
  std::span<const BatchList::Pass> passes(std::span<const LabelInstance> labels, DrawOrder order,
                                          const FrameUniforms& frame, CellPool& pool,
                                          std::size_t first_cell);

 private:
  struct Place {
    std::uint64_t serial = 0;
    std::uint32_t slot = 0;
  };
  struct Keyed {
    std::uint32_t key = 0;
    std::uint32_t slot = 0;
  };

  void forget_removed(std::span<const LabelInstance> labels);
  void list_labels(std::span<const LabelInstance> labels);
  void sort_by_depth(std::span<Keyed> group);
  void add_map_halos(std::span<const LabelInstance> labels);
  void add_labels(std::span<const LabelInstance> labels);
  void add_quads(const PlacedMesh::Pass& pass);
  void end_pass(const std::vector<std::string>* without = nullptr);
  void write(CellPool& pool, std::size_t first_cell);

  std::vector<Place> sequence_;  ///< By z-index, and then by age.
  std::size_t removed_ = 0;      ///< How many entries of `sequence_` are of removed labels.
  bool is_sorted_ = true;
  bool is_valid_ = false;
  bool has_map_halos_ = false;
  bool needs_perspective_ = false;
  DrawOrder order_ = DrawOrder::effects_first;
  std::vector<Keyed> drawn_, spare_;
  std::vector<float> quads_;  ///< It only grows, so that adding a quad is one store.
  std::size_t quad_count_ = 0;
  std::size_t quads_in_passes_ = 0;
  int any_features_ = 0;  ///< The features of the pass that is being filled.
  int all_features_ = ~0;
  std::vector<BatchList::Pass> passes_;
  std::size_t first_cell_ = 0;
};

}  // namespace isoglyph
