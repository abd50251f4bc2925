#pragma once

#include <memory>
#include <vector>

#include "batch/cell_pool.hpp"
#include "batch/letter_animation.hpp"
#include "batch/view.hpp"

// A batch keeps each label in two parts. A frame in which labels only move reads just the first.

namespace isoglyph {

/// Where a label's mesh is in the table.
struct PlacedMesh {
  struct Pass {
    std::uint32_t first_piece = 0;  ///< A cell.
    std::uint32_t piece_count = 0;
    int features = 0;
    friend bool operator==(const Pass&, const Pass&) = default;
  };
  std::array<Pass, LabelMesh::kLayers> passes{};
  const std::vector<std::string>* without = nullptr;  ///< For a knockout.
  friend bool operator==(const PlacedMesh&, const PlacedMesh&) = default;
};

/// The small part of a label.
struct LabelInstance {
  Appearance appearance;
  Cell frame{};  ///< As `write_record` takes it.
  Box bounds;    ///< Holds all that the label may draw, in its em.
  PlacedMesh mesh;
  std::uint32_t record = 0;      ///< A cell.
  std::uint64_t serial = 0;      ///< Counts the labels that were added. It is 0 in a free slot.
  std::uint64_t last_frame = 0;  ///< In which it was looked at.
  std::uint64_t waits_in_frame = 0;
  int z_index = 0;
  float depth = 0;
  /// The level, and the fadedness, that the camera and the opacity last asked for.
  int level = -1;
  bool is_faded = false;
  bool needs_perspective = false;  ///< Or has a clip rectangle, which the same shaders are for.
  bool is_queued = false;
  bool needs_record = true;  ///< Its appearance or its frame has changed.
  bool has_valid_record = false;
  bool needs_upload =
      false;  ///< The table has a record that was not marked dirty, being out of view.
  bool is_in_view = false;
  bool is_skipped = false;
  bool needs_work = true;  ///< Its LabelContent must be looked at.
};

/// Every label has room for this much text, so that most changes of text need no memory.
inline constexpr std::size_t kLeastTextBytes = 63;

/// The large part of a label: what the user gave, and all that is made from that.
struct LabelContent {
  /// What must be done next.
  enum class Step : std::uint8_t { lay_out, read_outlines, measure, make_mesh, nothing };

  Label label;
  StyleId style = StyleId::none;
  LetterAnimation animation;
  /// Changes that are put off while the label waits for the fields of an earlier change. Otherwise
  /// a font's weight that is animated would start the wait anew in each frame, and never show.
  bool style_has_changed = false;
  std::unique_ptr<Label> next_label;

  Step step = Step::lay_out;
  bool is_checked = false;
  bool is_waiting = false;  ///< The last frame could not show `label` as it now is.
  bool is_shown = false;    ///< The mesh is of `label` as it now is, at some level.
  LabelGeometry geometry;
  std::vector<PartClusters> clusters;
  int mesh_level = -1;
  int most_level = kMostLevel;  ///< It is lowered when the atlas is full.
  double mesh_time_seconds = 0;
  CellPool::Block block;
  std::vector<RuntimeAtlas::Entry*> fields;           ///< Pinned for the mesh.
  std::vector<RuntimeAtlas::Entry*> gathered_fields;  ///< Pinned for the mesh that is waited for.
  std::optional<Error> failure;
  std::size_t place_in_skipped = 0;

  void redo_from(Step first) { step = std::min(step, first); }
  /// For the slot's next label, which reuses the memory.
  void clear() {
    label.text.clear();
    style = StyleId::none;
    animation.reveal = LabelBatch::kRevealAll;
    animation.poses.clear();
    animation.animations.clear();
    next_label.reset();
    style_has_changed = is_checked = is_waiting = is_shown = false;
    most_level = kMostLevel;
  }
};

}  // namespace isoglyph
