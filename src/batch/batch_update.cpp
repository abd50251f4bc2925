// One frame of a LabelBatch. It first looks at the labels that changed, or at all of them if the
// camera moved: it writes their records, and finds which are in view. Then it makes the meshes that
// the labels in view need, and last it puts their quads in order.

#include <algorithm>
#include <cmath>

#include "batch/batch_state.hpp"

namespace isoglyph {

const BatchList& LabelBatch::State::update(const BatchFrame& frame) {
  if (!(std::abs(frame.time_seconds) < 1e12) || std::isnan(frame.budget_seconds)) {
    fail("a frame needs a finite time and a budget, not {:g} and {:g}", frame.time_seconds,
         frame.budget_seconds);
  }
  if (frame.order > DrawOrder::far_to_near) fail("the frame's draw order is unknown");
  const ImageView<const std::uint8_t> texels = builder_.atlas().texels();
  const FrameUniforms uniforms = frame_uniforms(frame.camera, texels.width, texels.height);
  const bool has_camera_moved = std::exchange(uniforms_, uniforms) != uniforms;
  builder_.start_frame(frame);
  mark_users_of_changed_styles();
  retry_cramped_labels();

  list_.waiting = 0;
  in_need_.clear();
  if (has_camera_moved) {
    for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) look_at(slot);
  } else {
    for (const std::uint32_t slot : queue_) look_at(slot);
  }
  queue_.clear();
  for (const std::uint32_t slot : in_need_) bring_up_to_date(slot);

  publish(frame);
  builder_.end_frame();
  return list_;
}

void LabelBatch::State::look_at(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  const bool was_queued = std::exchange(instance.is_queued, false);
  if (instance.serial == 0) return;
  const Appearance& appearance = instance.appearance;
  const float opacity = appearance.opacity * appearance.tint[3];
  if (!appearance.is_visible || opacity == 0) {
    set_in_view(instance, false);
    return;
  }
  if (instance.needs_work && !prepare_content(slot)) return;

  Record record;
  if (!write_record(appearance, instance.frame, record)) {
    set_in_view(instance, false);
    if (was_queued)
      report(slot, Error("its transform, tint, opacity or clip has a number that is not finite"));
    return;
  }
  if (instance.is_skipped) withdraw_report(slot);
  const Sighting sighting = sighting_of(record, instance.bounds, uniforms_);
  set_in_view(instance, sighting.is_in_view);
  if (!sighting.is_in_view) return;

  if (std::exchange(instance.depth, sighting.depth) != sighting.depth) order_.note_new_depth();
  Cell* stored = &builder_.pool().cells()[instance.record];
  if (!std::equal(record.begin(), record.end(), stored)) {
    std::ranges::copy(record, stored);
    builder_.pool().mark_dirty(instance.record, kRecordCells);
  }
  const int level = level_for(sighting.pixels_per_em);
  if (std::exchange(instance.level, level) != level) instance.needs_work = true;
  // Effects that lie under opaque letters must keep out from under faded ones.
  const bool is_faded = opacity < 1;
  if (std::exchange(instance.is_faded, is_faded) != is_faded &&
      instance.mesh.passes[LabelMesh::kEffects].piece_count > 0) {
    contents_[slot].redo_from(LabelContent::Step::make_mesh);
    instance.needs_work = true;
  }
  if (instance.needs_work) in_need_.push_back(slot);
}

/// Takes the label as far as its bounds. Returns false if there is nothing more to do for it in
/// this frame.
bool LabelBatch::State::prepare_content(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  if (content.failure) return false;
  try {
    take_record(slot);
    if (!content.is_waiting || !instance.is_in_view) apply_changes(content);
    check_style_handle(content);
    ContentBuilder::check(instance, content);
    if (content.step >= LabelContent::Step::make_mesh) return true;

    // Text that is far from the view is not even laid out.
    const std::optional<Box> estimate =
        instance.is_in_view ? std::nullopt : estimate_bounds(content);
    if (Record record; estimate && write_record(instance.appearance, instance.frame, record) &&
                       !sighting_of(record, *estimate, uniforms_).is_in_view)
      return false;
    if (builder_.measure(instance, content, true)) return true;
    // While the outlines are read, the label's last mesh still shows, and still moves.
    if (!instance.is_in_view) instance.bounds = estimate.value_or(Box{-1e6F, -1e6F, 1e6F, 1e6F});
    return true;
  } catch (const Error& error) {
    give_up(slot, error);
    return false;
  }
}

void LabelBatch::State::take_record(std::uint32_t slot) {
  if (instances_[slot].record != 0) return;
  const std::uint32_t block = slot / kRecordsInBlock;
  if (block >= record_blocks_.size()) record_blocks_.resize(block + 1);
  builder_.pool().resize(record_blocks_[block], std::size_t{kRecordsInBlock} * kRecordCells);
  instances_[slot].record = record_blocks_[block].first + (slot % kRecordsInBlock * kRecordCells);
}

void LabelBatch::State::bring_up_to_date(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  const PlacedMesh before = instance.mesh;
  const bool follows_time = builder_.follow_time(instance, content);
  bool is_ready = false;
  while (content.step >= LabelContent::Step::make_mesh) {
    try {
      is_ready = builder_.make_mesh(instance, content);
      break;
    } catch (const Error& error) {
      if (error.code() == ErrorCode::does_not_fit && make_room(slot)) continue;
      give_up(slot, error);
      return;
    }
  }
  if (instance.mesh != before) order_.invalidate();
  content.is_waiting = !content.is_shown;
  is_ready = is_ready && !content.style_has_changed && !content.next_label;
  if (!is_ready) ++list_.waiting;
  instance.needs_work = !is_ready || follows_time;
  if (instance.needs_work) enqueue(slot);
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
  const int level = std::min(instances_[slot].level, content.most_level);
  if (level <= kCoarsestLevel) return false;
  content.most_level = level - 1;
  builder_.warn("the atlas is full, so some labels are drawn from coarser fields; give it more pages");
  return true;
}

void LabelBatch::State::retry_cramped_labels() {
  // A try that fails has spent the frame's budget, and has pushed unused fields out.
  constexpr std::uint64_t kFramesBetweenTries = 32;
  if (++frames_ % kFramesBetweenTries != 0 || !has_cramped_labels_ || !may_have_room_) return;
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
  instance.needs_work = true;
  if (std::exchange(instance.is_in_view, false)) order_.invalidate();
  report(slot, error);
  // A change that was put off may be the very one that mends the label.
  if (content.style_has_changed || content.next_label) {
    content.failure.reset();
    retry_.push_back(slot);
  }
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
  for (const std::uint32_t slot : retry_) enqueue(slot);
  list_.waiting += static_cast<std::uint32_t>(retry_.size());
  retry_.clear();
  RuntimeAtlas& atlas = builder_.atlas();
  list_.passes = order_.passes(instances_, frame.order, uniforms_, builder_.pool());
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
