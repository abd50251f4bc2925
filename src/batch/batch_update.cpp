// One frame of a LabelBatch. It looks at the labels that changed, or at all of them if the camera
// moved: it writes their records, finds which are in view, and makes the meshes that those need.
// Then it puts the quads in order.

#include <algorithm>
#include <atomic>
#include <cmath>

#include <hwy/cache_control.h>

#include "batch/batch_state.hpp"

namespace isoglyph {
namespace {

void prefetch(const void* start, std::size_t bytes) {
  constexpr std::size_t kCacheLineBytes = 64;
  constexpr std::size_t kMostBytes = 2048;
  for (std::size_t at = 0; at < std::min(bytes, kMostBytes); at += kCacheLineBytes)
    hwy::Prefetch(static_cast<const char*>(start) + at);
  // Without this, GCC finds that the function has no effect, and drops the calls to it.
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

template <class List>
void prefetch_items(const List& list) {
  prefetch(list.data(), list.size() * sizeof(typename List::value_type));
}

void prefetch_lists_of(const LabelContent& content) {
  const ShapedText& text = content.geometry.text;
  prefetch_items(content.label.text);
  prefetch_items(content.label.style.font);
  prefetch_items(content.label.style.outlines);
  prefetch_items(text.typefaces);
  prefetch_items(text.layout.glyphs);
  prefetch_items(text.layout.lines);
  prefetch_items(text.layout.fonts);
  prefetch_items(text.sources);
  prefetch_items(text.cluster_starts);
  prefetch_items(content.geometry.parts[0].list);
  prefetch_items(content.fields);
}

}  // namespace

const BatchList& LabelBatch::State::update(const BatchFrame& frame) {
  if (!(std::abs(frame.time_seconds) < 1e12) || std::isnan(frame.budget_seconds)) {
    fail("a frame needs a finite time and a budget, not {:g} and {:g}", frame.time_seconds,
         frame.budget_seconds);
  }
  if (frame.order > DrawOrder::far_to_near) fail("the frame's draw order is unknown");
  const ImageView<const std::uint8_t> texels = builder_.atlas().texels();
  const Viewpoint viewpoint(frame.camera, texels.width, texels.height);
  const bool has_camera_moved = std::exchange(viewpoint_, viewpoint) != viewpoint;
  ++frames_;
  builder_.start_frame(frame);
  mark_users_of_changed_styles();
  retry_cramped_labels();

  list_.waiting = 0;
  needy_.clear();
  // Reading a record right after writing it would stall the processor, so this loop comes first.
  for (const std::uint32_t slot : queue_) {
    if (instances_[slot].needs_work) {
      needy_.push_back(slot);
    } else if (instances_[slot].is_in_view) {
      record_of(slot);
    }
  }
  look_at_needy();
  if (has_camera_moved) {
    for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) look_at(slot);
  } else {
    for (const std::uint32_t slot : queue_) look_at(slot);
  }
  queue_.clear();
  // Only now is it known which labels are out of view, and can give up their fields.
  for (const std::uint32_t slot : cramped_) {
    builder_.atlas().release_frame();
    bring_up_to_date(slot, true);
  }
  cramped_.clear();

  publish(frame);
  builder_.end_frame();
  return list_;
}

/// Each of these labels has a dozen small lists, which are seldom in the cache. Without asking for
/// them ahead, a fifth of the time would go on waiting for memory.
void LabelBatch::State::look_at_needy() {
  for (std::size_t i = 0; i < needy_.size(); ++i) {
    if (i + 2 < needy_.size()) prefetch(&contents_[needy_[i + 2]], sizeof(LabelContent));
    if (i + 1 < needy_.size()) prefetch_lists_of(contents_[needy_[i + 1]]);
    look_at(needy_[i]);
  }
}

void LabelBatch::State::look_at(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  instance.is_queued = false;
  if (instance.serial == 0 || std::exchange(instance.last_frame, frames_) == frames_) return;
  const Appearance& appearance = instance.appearance;
  const float opacity = appearance.opacity * appearance.tint[3];
  if (!appearance.is_visible || opacity == 0) {
    set_in_view(instance, false);
    return;
  }
  if (instance.needs_work && !prepare_content(slot)) return;

  const Cell* record = record_of(slot);
  if (!instance.has_valid_record) {
    set_in_view(instance, false);
    return;
  }
  const Sighting sighting = viewpoint_.sight(record, instance.bounds, appearance.clip.has_value());
  set_in_view(instance, sighting.is_in_view());
  if (!instance.is_in_view) return;

  if (std::exchange(instance.depth, sighting.depth) != sighting.depth) order_.note_new_depth();
  const bool needs_perspective = !sighting.keeps_shapes || appearance.clip;
  if (std::exchange(instance.needs_perspective, needs_perspective) != needs_perspective)
    order_.invalidate();
  if (std::exchange(instance.needs_upload, false))
    builder_.pool().mark_dirty(instance.record, kRecordCells);
  const Cell& frame = instance.frame;
  const int level =
      level_for((frame[0] * frame[0]) + (frame[1] * frame[1]), sighting.square_pixels_per_em);
  if (std::exchange(instance.level, level) != level) instance.needs_work = true;
  // Effects that lie under opaque letters must keep out from under faded ones.
  const bool is_faded = opacity < 1;
  if (std::exchange(instance.is_faded, is_faded) != is_faded &&
      instance.mesh.passes[LabelMesh::kEffects].piece_count > 0) {
    contents_[slot].redo_from(LabelContent::Step::make_mesh);
    instance.needs_work = true;
  }
  if (instance.needs_work) bring_up_to_date(slot, false);
}

/// Takes the label as far as its bounds. Returns false if there is nothing more to do for it in
/// this frame.
bool LabelBatch::State::prepare_content(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  if (content.failure) return false;
  try {
    if (instance.record == 0) {
      const std::uint32_t block = slot / kRecordsInBlock;
      if (block >= record_blocks_.size()) record_blocks_.resize(block + 1);
      builder_.pool().resize(record_blocks_[block], std::size_t{kRecordsInBlock} * kRecordCells);
      instance.record = record_blocks_[block].first + (slot % kRecordsInBlock * kRecordCells);
    }
    if (!std::exchange(content.is_waiting, false)) apply_changes(content);
    if (content.style_has_changed || content.next_label) keep_waiting(slot);
    check_style_handle(content);
    ContentBuilder::check(instance, content);
    if (content.step >= LabelContent::Step::make_mesh) return true;

    // Text that is far from the view is not even laid out.
    const std::optional<Box> estimate =
        instance.is_in_view ? std::nullopt : estimate_bounds(content);
    if (estimate && !viewpoint_.may_see(record_of(slot), *estimate)) return false;
    if (builder_.measure(instance, content, true)) return true;
    // While the outlines are read, the label's last mesh still shows, and still moves.
    content.is_waiting = true;
    keep_waiting(slot);
    return instance.is_in_view;
  } catch (const Error& error) {
    give_up(slot, error);
    return false;
  }
}

/// Writes the record first, if it is out of date.
Cell* LabelBatch::State::record_of(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  Cell* record = &builder_.pool().cells()[instance.record];
  if (!std::exchange(instance.needs_record, false)) return record;
  instance.needs_upload = true;
  instance.has_valid_record = write_record(instance.appearance, instance.frame, record);
  if (!instance.has_valid_record) {
    report(slot, Error("its transform, tint, opacity or clip has a number that is not finite"));
  } else if (instance.is_skipped) {
    withdraw_report(slot);
  }
  return record;
}

void LabelBatch::State::bring_up_to_date(std::uint32_t slot, bool may_make_room) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  if (content.step < LabelContent::Step::make_mesh) return;
  const PlacedMesh before = instance.mesh;
  const bool follows_time = builder_.follow_time(instance, content);
  bool is_ready = false;
  while (true) {
    try {
      is_ready = builder_.make_mesh(instance, content);
      break;
    } catch (const Error& error) {
      const bool is_cramped = error.code() == ErrorCode::does_not_fit;
      if (is_cramped && may_make_room && make_room(slot)) continue;
      if (is_cramped && !may_make_room) {
        cramped_.push_back(slot);
      } else {
        give_up(slot, error);
      }
      return;
    }
  }
  if (instance.mesh != before) order_.invalidate();
  content.is_waiting = !content.is_shown;
  if (!is_ready) keep_waiting(slot);
  if (follows_time) unfinished_.push_back(slot);
  instance.needs_work = follows_time || instance.waits_in_frame == frames_;
}

/// Counts the label among those that wait, and has the next frame look at it.
void LabelBatch::State::keep_waiting(std::uint32_t slot) {
  if (std::exchange(instances_[slot].waits_in_frame, frames_) == frames_) return;
  ++list_.waiting;
  unfinished_.push_back(slot);
}

/// The atlas is full of fields that labels hold. Returns whether the label should try again.
bool LabelBatch::State::make_room(std::uint32_t slot) {
  bool has_freed = false;
  for (std::uint32_t other = 0; other < instances_.size(); ++other) {
    LabelContent& content = contents_[other];
    if (instances_[other].is_in_view || (content.fields.empty() && content.gathered_fields.empty()))
      continue;
    builder_.drop_mesh(instances_[other], content);
    instances_[other].needs_work = true;
    has_freed = true;
  }
  if (has_freed) return true;

  has_cramped_labels_ = true;
  may_have_room_ = false;
  // The fields of the levels up to this one all have the least resolution.
  constexpr int kCoarsestLevel = 2;
  LabelContent& content = contents_[slot];
  builder_.abandon_mesh(content);
  const int level = std::min(instances_[slot].level, content.most_level);
  if (level <= kCoarsestLevel) return false;
  content.most_level = level - 1;
  builder_.warn(
      "the atlas is full, so some labels are drawn from coarser fields; give it more pages");
  return true;
}

void LabelBatch::State::retry_cramped_labels() {
  // A try that fails has spent the frame's budget, and has pushed unused fields out.
  constexpr std::uint64_t kFramesBetweenTries = 32;
  if (frames_ % kFramesBetweenTries != 0 || !has_cramped_labels_ || !may_have_room_) return;
  has_cramped_labels_ = false;
  for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) {
    LabelContent& content = contents_[slot];
    const bool did_not_fit = content.failure && content.failure->code() == ErrorCode::does_not_fit;
    if (std::exchange(content.most_level, kMostLevel) < kMostLevel || did_not_fit)
      enqueue_content(slot);
  }
}

void LabelBatch::State::set_in_view(LabelInstance& instance, bool is_in_view) {
  if (std::exchange(instance.is_in_view, is_in_view) == is_in_view) return;
  order_.invalidate();
  may_have_room_ = may_have_room_ || !is_in_view;
}

/// The label is skipped until its content changes.
void LabelBatch::State::give_up(std::uint32_t slot, const Error& error) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  builder_.drop_mesh(instance, content);
  content.failure = error;
  content.is_waiting = false;
  // Once the label gets as far as its record again, the report is withdrawn.
  instance.needs_work = instance.needs_record = true;
  if (std::exchange(instance.is_in_view, false)) order_.invalidate();
  report(slot, error);
  // A change that was put off may be the very one that mends the label.
  if (content.style_has_changed || content.next_label) content.failure.reset();
}

void LabelBatch::State::report(std::uint32_t slot, const Error& error) {
  LabelContent& content = contents_[slot];
  if (!std::exchange(instances_[slot].is_skipped, true)) {
    content.place_in_skipped = skipped_.size();
    skipped_.emplace_back();
  }
  BatchList::Skipped& skipped = skipped_[content.place_in_skipped];
  std::string message = fmt::format("{} is not drawn: {}", name_of(content.label), error.what());
  if (message == skipped.message) return;
  skipped = {label_ids_.handle_of(slot), error.code(), std::move(message)};
  skipped_has_changed_ = true;
  builder_.warn(skipped.message);
}

void LabelBatch::State::withdraw_report(std::uint32_t slot) {
  if (!std::exchange(instances_[slot].is_skipped, false)) return;
  const std::size_t place = contents_[slot].place_in_skipped;
  contents_[label_ids_.slot_of(skipped_.back().label)].place_in_skipped = place;
  std::swap(skipped_[place], skipped_.back());
  skipped_.pop_back();
  skipped_has_changed_ = true;
}

void LabelBatch::State::publish(const BatchFrame& frame) {
  for (const std::uint32_t slot : unfinished_) enqueue(slot);
  unfinished_.clear();
  RuntimeAtlas& atlas = builder_.atlas();
  list_.passes = order_.passes(instances_, frame.order, viewpoint_.uniforms(), builder_.pool());
  list_.table = builder_.pool().cells();
  list_.atlas = atlas.texels().first_row;
  list_.atlas_width = atlas.texels().width;
  list_.atlas_height = atlas.texels().height;
  list_.atlas_rows_used = atlas.painted_rows();
  // The atlas's frame starts here, so that what `warm` adds is part of the next list.
  dirty_atlas_.assign(atlas.dirty().begin(), atlas.dirty().end());
  atlas.start_frame();
  list_.dirty_atlas = dirty_atlas_;
  list_.dirty_table = builder_.pool().take_dirty();
  list_.dirty_since = list_.revision;
  if (!list_.dirty_atlas.empty() || !list_.dirty_table.empty()) ++list_.revision;
  if (std::exchange(skipped_has_changed_, false)) listed_skipped_ = skipped_;
  list_.skipped = listed_skipped_;
}

}  // namespace isoglyph
