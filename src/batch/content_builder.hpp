#pragma once

#include <set>

#include "batch/batch_label.hpp"
#include "batch/font_users.hpp"

namespace isoglyph {

/// Takes a batch's labels from their text to a mesh in the table, a step at a time. Each step
/// throws for a mistake in the label.
class ContentBuilder {
 public:
  ContentBuilder(const BatchOptions& options, const Host& host);

  [[nodiscard]] CellPool& pool() { return pool_; }
  /// The block for the draw order. It has room for the pieces of all the meshes.
  [[nodiscard]] const CellPool::Block& order_block() const { return order_block_; }
  /// Whether the frame makes every field that it needs.
  [[nodiscard]] bool never_waits() const { return budget_.is_endless() && executor_ == nullptr; }
  [[nodiscard]] RuntimeAtlas& atlas() { return fields_.atlas(); }
  [[nodiscard]] FontLibrary& fonts() { return geometry_builder_.fonts(); }
  void warn(const std::string& message) { fonts().warn(message); }

  void start_frame(const BatchFrame& frame);
  void end_frame() { font_users_.close_unused(geometry_builder_); }

  /// Opens a style's fonts and texture. They stay open until the typefaces are released.
  void open(const Style& style, Typefaces& typefaces);
  void release(Typefaces& typefaces) { font_users_.release(typefaces); }
  void warm(std::string_view text, const Style& style, double scale);

  /// Replaces the label by `next`, and then its style by `style`, and notes which steps must be
  /// redone. Either pointer may be null.
  void change_label(LabelContent& content, const Label* next, const Style* style);
  /// Clamps and repairs the values that allow it, checks the rest, and sets the instance's frame.
  static void check(LabelInstance& instance, LabelContent& content);
  /// Lays the label out and finds its bounds. Returns false if the budget ran out first.
  bool measure(LabelInstance& instance, LabelContent& content, bool within_budget);
  /// For a label that has been measured.
  TextGeometry text_geometry(LabelContent& content);
  /// Makes the mesh for the instance's level. Returns false if it must wait for fields, and then
  /// shows the label from fields of another level, if there are any.
  bool make_mesh(LabelInstance& instance, LabelContent& content);
  /// Updates the mesh to the frame's time. Returns whether the label changes with time at all.
  bool follow_time(LabelInstance& instance, LabelContent& content);

  /// Releases the fields that were made for a mesh for which there was no room.
  void abandon_mesh(LabelContent& content);
  void drop_mesh(LabelInstance& instance, LabelContent& content);
  void drop_layout(LabelContent& content);

 private:
  Box bounds_of(const LabelContent& content, const Parts& parts);
  bool build_mesh(const LabelInstance& instance, LabelContent& content, int level);
  void make_room_in_order(std::size_t pieces);
  void store_mesh(LabelInstance& instance, LabelContent& content, int level);
  void pin_fields(std::vector<RuntimeAtlas::Entry*>& pinned);
  void unpin(std::vector<RuntimeAtlas::Entry*>& pinned);

  GeometryBuilder geometry_builder_;
  FieldStore fields_;
  MeshBuilder meshes_;
  bool is_one_pass_;
  PaintGrouper grouper_;
  CellPool pool_;
  CellPool::Block order_block_;
  std::size_t piece_count_ = 0;
  FontUsers font_users_;
  const Executor* executor_ = nullptr;
  GlyphBudget budget_{0};
  double time_seconds_ = 0;
  std::set<std::vector<std::string>> knockouts_;
  std::vector<PartPose> poses_;
  std::string key_before_, key_after_;
};

/// A conservative box for a label that has not been laid out, or nothing if none can be given.
std::optional<Box> estimate_bounds(const LabelContent& content);

}  // namespace isoglyph
