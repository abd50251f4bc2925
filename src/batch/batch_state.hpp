#pragma once

#include <deque>

#include "base/hidden.hpp"
#include "batch/content_builder.hpp"
#include "batch/handle_table.hpp"
#include "batch/quad_order.hpp"

namespace isoglyph {

/// label_batch.cpp has the functions that edit labels, and batch_update.cpp those of a frame.
class ISOGLYPH_HIDDEN LabelBatch::State {
 public:
  explicit State(const BatchOptions& options);

  StyleId add_style(const Style& style);
  bool replace_style(StyleId id, const Style& style);
  bool remove_style(StyleId id);
  [[nodiscard]] bool has_style(StyleId id) const { return style_ids_.slot_of(id) != kNoSlot; }
  void warm(std::string_view text, StyleId style, double scale);

  LabelId add();
  bool remove(LabelId id);
  [[nodiscard]] bool contains(LabelId id) const { return label_ids_.slot_of(id) != kNoSlot; }

  [[nodiscard]] LabelTransform transform(LabelId id) const {
    const std::uint32_t slot = label_ids_.slot_of(id);
    return slot != kNoSlot ? instances_[slot].appearance.transform : LabelTransform();
  }
  /// These two return false if there is no such label.
  template <class Value>
  bool set_appearance(LabelId id, Value Appearance::* member, const Value& value);
  bool edit_content(LabelId id, const auto& change);
  bool set_label(LabelId id, const Label& label, std::optional<StyleId> style);
  bool set_text(LabelId id, std::string_view text);
  bool set_box_size(LabelId id, double width, double height);
  bool set_style(LabelId id, StyleId style);
  bool set_z_index(LabelId id, int z_index);

  LabelContent& measured(LabelId id);
  TextGeometry text_geometry(LabelId id) { return builder_.text_geometry(measured(id)); }
  const BatchList& update(const BatchFrame& frame);
  [[nodiscard]] BatchList::Pass pass_of(LabelId id) const;
  [[nodiscard]] const Host& host() const { return host_; }

 private:
  static constexpr std::uint32_t kNoSlot = HandleTable<LabelId>::kNoSlot;
  /// Records are allocated this many at a time, so that they are contiguous in the table.
  static constexpr std::uint32_t kRecordsInBlock = 64;

  struct SharedStyle {
    Style style;
    Typefaces typefaces;
  };

  void enqueue(std::uint32_t slot) {
    if (!std::exchange(instances_[slot].is_queued, true)) queue_.push_back(slot);
  }
  void enqueue_content(std::uint32_t slot);
  [[nodiscard]] const Style* shared_style_of(const LabelContent& content) const;
  void apply_changes(LabelContent& content);
  void check_style_handle(const LabelContent& content) const;
  void mark_users_of_changed_styles();
  void follow_families();

  void look_at_needy();
  void look_at(std::uint32_t slot);
  bool prepare_content(std::uint32_t slot);
  bool wait_for_font(std::uint32_t slot);
  Cell* record_of(std::uint32_t slot);
  void bring_up_to_date(std::uint32_t slot, bool may_make_room);
  void keep_waiting(std::uint32_t slot);
  bool make_room(std::uint32_t slot, bool is_table_full);
  void drop_mesh(std::uint32_t slot);
  void drop_retired_meshes();
  void set_in_view(std::uint32_t slot, bool is_in_view);
  void give_up(std::uint32_t slot, const Error& error);
  void report(std::uint32_t slot, const Error& error);
  void withdraw_report(std::uint32_t slot);
  void retry_cramped_labels();
  void publish(const BatchFrame& frame);

  Host host_;
  ContentBuilder builder_;
  QuadOrder order_;

  HandleTable<StyleId> style_ids_;
  std::deque<SharedStyle> styles_;
  std::vector<StyleId> changed_styles_;

  HandleTable<LabelId> label_ids_;
  std::vector<LabelInstance> instances_;
  std::deque<LabelContent> contents_;  ///< A deque, so that growing never moves the contents.
  std::vector<CellPool::Block> record_blocks_;
  std::uint64_t last_serial_ = 0;
  /// The labels that the next frame must look at. Its capacity is enough for all the labels.
  std::vector<std::uint32_t> queue_;
  // These three last for one frame.
  std::vector<std::uint32_t> needy_;       ///< The labels of the queue whose content needs work.
  std::vector<std::uint32_t> cramped_;     ///< The labels whose fields found no room in the atlas.
  std::vector<std::uint32_t> unfinished_;  ///< The labels that the next frame must look at too.

  /// The labels that have left the view, oldest first, each with its mesh's size in cells at that
  /// time.
  std::deque<std::pair<std::uint32_t, std::uint32_t>> retired_;
  std::size_t retired_cells_ = 0;
  std::size_t retired_in_frame_ = 0;
  LabelContent put_off_;  ///< Where `measured` lays out a change that has been put off.

  Viewpoint viewpoint_;
  bool must_look_at_all_ = false;  ///< The camera has moved, or an exception has cut a frame short.
  std::uint64_t frames_ = 0;
  std::uint64_t last_retry_frame_ = 0;
  /// The last frame that dropped all the meshes out of view.
  std::uint64_t last_clearing_frame_ = 0;
  bool has_cramped_labels_ = false;  ///< The atlas or the table had no room for some label.
  bool may_have_room_ = false;       ///< A label has changed or left since then.
  std::vector<BatchList::Skipped> skipped_, listed_skipped_;
  bool skipped_has_changed_ = false;
  std::vector<DrawList::Rect> dirty_atlas_;
  BatchList list_;
};

}  // namespace isoglyph
