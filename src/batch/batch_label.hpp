#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "batch/cell_pool.hpp"
#include "batch/view.hpp"
#include "render/label_mesh.hpp"

// A batch keeps each label in two parts: a small LabelInstance and a large LabelContent. A frame in
// which labels only move reads only the instances.

namespace isoglyph {

/// Where a label's mesh is in the table.
struct PlacedMesh {
  struct Pass {
    std::uint32_t first_piece = 0;  ///< The index of a cell.
    std::uint32_t piece_count = 0;
    int features = 0;
    friend bool operator==(const Pass&, const Pass&) = default;
  };
  std::array<Pass, LabelMesh::kLayers> passes{};
  const std::vector<std::string>* without = nullptr;  ///< For a knockout.

  [[nodiscard]] std::size_t piece_count() const {
    return std::size_t{passes[0].piece_count} + passes[1].piece_count + passes[2].piece_count;
  }
  friend bool operator==(const PlacedMesh&, const PlacedMesh&) = default;
};

/// The small part of a label.
struct LabelInstance {
  Appearance appearance;
  Cell frame{};  ///< As `write_record` takes it.
  Box bounds;    ///< Holds all that the label may draw, in the label's em.
  PlacedMesh mesh;
  std::uint32_t record = 0;      ///< The index of the record's first cell.
  std::uint64_t serial = 0;      ///< Labels are numbered as they are added. It is 0 in a free slot.
  std::uint64_t last_frame = 0;  ///< The last frame that looked at this label.
  std::uint64_t waits_in_frame = 0;
  int z_index = 0;
  float depth = 0;
  /// The level of detail that the camera last asked for, and whether the label was translucent.
  int level = -1;
  bool is_faded = false;
  bool needs_perspective = false;  ///< Also set by a clip rectangle, which needs the same shaders.
  bool is_queued = false;
  bool needs_record = true;  ///< The appearance or the frame has changed.
  bool has_valid_record = false;
  bool needs_upload = false;  ///< The record was written out of view, and is not marked dirty yet.
  bool is_in_view = false;
  bool is_skipped = false;
  bool is_retired = false;  ///< The label is in the queue of those that have left the view.
  bool needs_work = true;   ///< The label's LabelContent must be looked at.
};

/// Every label has room for this much text, so that most changes of text need no memory.
inline constexpr std::size_t kLeastTextBytes = 63;

/// The large part of a label: what the user gave, and all that is made from that.
struct LabelContent {
  /// What must be done next.
  enum class Step : std::uint8_t { lay_out, read_outlines, measure, make_mesh, nothing };

  Label label;
  StyleId style = StyleId::none;
  AnimatedLetters animation;
  std::string given_text;  ///< The text as it was given, if invalid UTF-8 in it had to be replaced.
  /// Changes that have not been applied to `label` yet. They wait while `puts_off_changes` is true.
  bool style_has_changed = false;
  bool has_next_label = false;
  std::unique_ptr<Label> next_label;

  Step step = Step::lay_out;
  bool is_checked = false;
  bool has_new_text = false;   ///< The mesh, if there is one, still shows an earlier text.
  bool is_waiting = false;     ///< The last frame could not show `label` as it now is.
  bool has_restarted = false;  ///< Since the label was last shown, a change has cut short one wait.
  /// The frame in which the wait began, or 0. The longest wait goes first.
  std::uint64_t waiting_since = 0;
  /// Set while the layout needs a font that is loading: the value of `FontLibrary::progress` when
  /// the layout was last tried.
  std::optional<std::uint64_t> awaited_progress;
  bool is_shown = false;  ///< The mesh shows the current `label`, at some level of detail.
  LabelGeometry geometry;
  std::vector<PartClusters> clusters;
  bool mesh_has_other_groups = false;
  int mesh_level = -1;
  int most_level = kMostLevel;  ///< The finest level allowed. A full atlas lowers it.
  double mesh_time_seconds = 0;
  CellPool::Block block;
  std::vector<RuntimeAtlas::Entry*> fields;  ///< Pinned for the mesh.
  /// Pinned for the mesh that is not complete yet.
  std::vector<RuntimeAtlas::Entry*> gathered_fields;
  std::optional<Error> failure;
  std::size_t place_in_skipped = 0;

  /// A warp or a weight that changes in every frame would restart the label's wait each time, so
  /// the label would never show. After one restart, a label therefore finishes its wait before it
  /// takes more changes.
  [[nodiscard]] bool puts_off_changes() const { return is_waiting && has_restarted; }
  [[nodiscard]] bool has_changes() const { return style_has_changed || has_next_label; }
  void note_change() {
    has_restarted = std::exchange(is_waiting, false) || has_restarted;
    is_shown = false;
    waiting_since = 0;
  }
  void redo_from(Step first) { step = std::min(step, first); }
  /// Resets the content for the slot's next label, and keeps the memory.
  void clear() {
    label.text.clear();
    style = StyleId::none;
    animation.reveal = LabelBatch::kRevealAll;
    animation.poses.clear();
    animation.animations.clear();
    given_text.clear();
    next_label.reset();
    style_has_changed = has_next_label = is_checked = is_waiting = has_restarted = is_shown = false;
    most_level = kMostLevel;
  }
};

}  // namespace isoglyph
