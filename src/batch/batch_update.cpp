// One frame of a LabelBatch. The frame looks at the labels that changed, or at all the labels if
// the camera moved. It writes their records, finds which labels are in view, and makes the meshes
// that are missing. Then it puts the quads in order.

#include <algorithm>
#include <atomic>
#include <cmath>

#include <hwy/cache_control.h>

#include "batch/batch_shaders.hpp"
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

void prefetch_items(const auto& list) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(list));
  prefetch(bytes.data(), bytes.size());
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
  if (frame.order > DrawOrder::none) fail("the frame's draw order is unknown");
  const ImageView<const std::uint8_t> texels = builder_.atlas().texels();
  const Viewpoint viewpoint(frame.camera, texels.width, texels.height);
  if (viewpoint.has_bad_matrix())
    builder_.warn("the camera's matrix has a number that is not finite, so nothing is drawn");
  const bool has_camera_moved = std::exchange(viewpoint_, viewpoint) != viewpoint;
  const bool looks_at_all = std::exchange(must_look_at_all_, true) || has_camera_moved;
  ++frames_;
  builder_.start_frame(frame);
  mark_users_of_changed_styles();
  follow_families();
  retry_cramped_labels();

  list_.waiting = 0;
  needy_.clear();
  cramped_.clear();
  // Reading a record right after writing it would stall the processor, so this loop comes first.
  for (const std::uint32_t slot : queue_) {
    if (instances_[slot].needs_work) {
      needy_.push_back(slot);
    } else if (instances_[slot].is_in_view) {
      record_of(slot);
    }
  }
  look_at_needy();
  if (looks_at_all) {
    for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) look_at(slot);
  } else {
    for (const std::uint32_t slot : queue_) look_at(slot);
  }
  queue_.clear();
  // Only now is it known which labels are out of view, and so can give up their fields.
  for (const std::uint32_t slot : cramped_) {
    builder_.atlas().release_frame();
    bring_up_to_date(slot, true);
  }
  drop_retired_meshes();

  publish(frame);
  must_look_at_all_ = false;
  builder_.end_frame();
  return list_;
}

/// Each of these labels has a dozen small arrays, which are seldom in the cache, so the next
/// labels' arrays are prefetched.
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
    // An invisible label need not finish its wait, so it stops putting changes off.
    if (instance.needs_work) contents_[slot].is_waiting = false;
    set_in_view(slot, false);
    return;
  }
  if (instance.needs_work && !prepare_content(slot)) return;

  const Cell* record = record_of(slot);
  if (!instance.has_valid_record) {
    set_in_view(slot, false);
    return;
  }
  Sighting sighting;
  set_in_view(slot,
              viewpoint_.sight(record, instance.bounds, appearance.clip.has_value(), sighting));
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
  // Effects may lie under opaque letters, but must be cut out from under translucent letters.
  // One-pass drawing always cuts them out.
  const bool is_faded = opacity < 1 && !list_.is_one_pass;
  if (std::exchange(instance.is_faded, is_faded) != is_faded &&
      instance.mesh.passes[LabelMesh::kEffects].piece_count > 0) {
    contents_[slot].redo_from(LabelContent::Step::make_mesh);
    instance.needs_work = true;
  }
  if (instance.needs_work) bring_up_to_date(slot, false);
}

/// Lays the label out and finds its bounds. Returns false if there is nothing more to do for the
/// label in this frame.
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
    if (!content.puts_off_changes() || builder_.never_waits()) apply_changes(content);
    content.is_waiting = false;
    if (content.has_changes()) keep_waiting(slot);
    // The old text's mesh shows until the new one is ready. It is dropped if the label was out of
    // view, or if the new text is to be revealed gradually.
    if (content.has_new_text &&
        (!instance.is_in_view || content.animation.reveal != kRevealAll || content.label.reveal))
      drop_mesh(slot);
    check_style_handle(content);
    ContentBuilder::check(instance, content);
    if (content.step >= LabelContent::Step::make_mesh) return true;

    // Text that is far from the view is not even laid out.
    const std::optional<Box> estimate =
        instance.is_in_view ? std::nullopt : estimate_bounds(content);
    if (estimate && !viewpoint_.may_see(record_of(slot), *estimate)) return false;
    if (content.awaited_progress == builder_.fonts().progress()) return wait_for_font(slot);
    if (builder_.measure(instance, content, true)) return true;
    // While the outlines are read, the label's last mesh still shows, and still moves.
    content.is_waiting = true;
    keep_waiting(slot);
    return instance.is_in_view;
  } catch (const FontIsLoading&) {
    content.awaited_progress = builder_.fonts().progress();
    return wait_for_font(slot);
  } catch (const Error& error) {
    give_up(slot, error);
    return false;
  }
}

/// While a font loads, the label's last mesh still shows. Returns whether that mesh is in view.
bool LabelBatch::State::wait_for_font(std::uint32_t slot) {
  keep_waiting(slot);
  return instances_[slot].is_in_view;
}

/// Returns the label's record, after writing it if it is out of date.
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
  const auto can_try_again = [&](const Error& error, bool is_table_full) {
    order_.invalidate();
    const bool is_cramped = error.code() == ErrorCode::does_not_fit;
    if (is_cramped && may_make_room && make_room(slot, is_table_full)) return true;
    if (is_cramped && !may_make_room) {
      cramped_.push_back(slot);
    } else {
      give_up(slot, error);
    }
    return false;
  };
  while (true) {
    try {
      is_ready = builder_.make_mesh(instance, content);
      break;
    } catch (const TableIsFull& error) {
      if (!can_try_again(error, true)) return;
    } catch (const Error& error) {
      if (!can_try_again(error, false)) return;
    }
  }
  if (instance.mesh != before) order_.invalidate();
  content.is_waiting = !content.is_shown;
  if (is_ready) content.waiting_since = 0;
  if (!is_ready) keep_waiting(slot);
  if (follows_time) unfinished_.push_back(slot);
  instance.needs_work = follows_time || instance.waits_in_frame == frames_;
}

/// Counts the label among those that wait, and has the next frame look at it.
void LabelBatch::State::keep_waiting(std::uint32_t slot) {
  if (std::exchange(instances_[slot].waits_in_frame, frames_) == frames_) return;
  if (contents_[slot].waiting_since == 0) contents_[slot].waiting_since = frames_;
  ++list_.waiting;
  unfinished_.push_back(slot);
}

void LabelBatch::State::drop_mesh(std::uint32_t slot) {
  LabelInstance& instance = instances_[slot];
  if (instance.is_in_view && instance.mesh.piece_count() > 0) order_.invalidate();
  builder_.drop_mesh(instance, contents_[slot]);
  instance.needs_work = true;
}

/// A label keeps its mesh for a while after it has left the view, in case it comes back.
void LabelBatch::State::drop_retired_meshes() {
  constexpr std::size_t kSpareCells = 250'000;
  // Each frame drops about as many meshes as it retired, so that no frame takes long.
  for (std::size_t turns = 16 + std::exchange(retired_in_frame_, 0);
       turns > 0 && retired_cells_ > kSpareCells; --turns) {
    const auto [slot, cells] = retired_.front();
    retired_.pop_front();
    retired_cells_ -= cells;
    instances_[slot].is_retired = false;
    if (!instances_[slot].is_in_view) drop_mesh(slot);
  }
}

/// Frees room when the atlas or the table is full. Returns whether the label should try again.
bool LabelBatch::State::make_room(std::uint32_t slot, bool is_table_full) {
  if (std::exchange(last_clearing_frame_, frames_) != frames_) {
    for (std::uint32_t other = 0; other < instances_.size(); ++other) {
      if (!instances_[other].is_in_view) drop_mesh(other);
    }
    return true;
  }
  LabelContent& content = contents_[slot];
  if (!content.is_shown && !content.fields.empty()) {
    drop_mesh(slot);
    return true;
  }

  builder_.abandon_mesh(content);
  // The fields of the levels up to this one all have the least resolution.
  constexpr int kCoarsestLevel = 2;
  const int level = std::min(instances_[slot].level, content.most_level);
  if (is_table_full || level <= kCoarsestLevel) return false;
  has_cramped_labels_ = true;
  may_have_room_ = false;
  content.most_level = level - 1;
  builder_.warn(
      "the atlas is full, so some labels are drawn from coarser fields; give it more pages");
  return true;
}

void LabelBatch::State::retry_cramped_labels() {
  // Retries are spaced out, because a failed one wastes the frame's budget and evicts unused
  // fields.
  constexpr std::uint64_t kFramesBetweenTries = 32;
  const bool is_due = last_retry_frame_ == 0 || frames_ - last_retry_frame_ >= kFramesBetweenTries;
  if (!has_cramped_labels_ || !may_have_room_ || (!is_due && !builder_.never_waits())) return;
  last_retry_frame_ = frames_;
  has_cramped_labels_ = false;
  for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) {
    LabelContent& content = contents_[slot];
    const bool did_not_fit = content.failure && content.failure->code() == ErrorCode::does_not_fit;
    if (did_not_fit) withdraw_report(slot);
    if (std::exchange(content.most_level, kMostLevel) < kMostLevel || did_not_fit)
      enqueue_content(slot);
  }
}

void LabelBatch::State::set_in_view(std::uint32_t slot, bool is_in_view) {
  LabelInstance& instance = instances_[slot];
  if (instance.is_in_view == is_in_view) return;
  instance.is_in_view = is_in_view;
  order_.invalidate();
  if (is_in_view) return;
  may_have_room_ = true;
  if (std::exchange(instance.is_retired, true)) return;
  retired_cells_ += retired_.emplace_back(slot, contents_[slot].block.size).second;
  ++retired_in_frame_;
}

/// The label is skipped until its content changes, or until there may be room for it.
void LabelBatch::State::give_up(std::uint32_t slot, const Error& error) {
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  drop_mesh(slot);
  instance.is_in_view = false;
  content.is_waiting = false;
  // The failure is not recorded if a change is pending, because that change may fix the label.
  if (!content.has_changes()) content.failure = error;
  if (error.code() == ErrorCode::does_not_fit) {
    has_cramped_labels_ = true;
    may_have_room_ = false;
  }
  // The report is withdrawn when the label's record is next written.
  instance.needs_record = true;
  report(slot, error);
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

BatchList::Pass LabelBatch::State::pass_of(LabelId id) const {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot || !instances_[slot].is_in_view) return {};
  const LabelInstance& instance = instances_[slot];
  BatchList::Pass own{.uniforms = viewpoint_.uniforms()};
  int any_features = instance.needs_perspective ? core::kPerspective : 0;
  int all_features = ~0;
  // The pieces of the letters follow those of the effects.
  for (const LabelMesh::Layer layer : {LabelMesh::kLetters, LabelMesh::kEffects}) {
    const PlacedMesh::Pass& pass = instance.mesh.passes.at(layer);
    if (pass.piece_count == 0) continue;
    own.uniforms[kFirstPieceUniform] = static_cast<float>(pass.first_piece);
    own.quad_count += pass.piece_count;
    any_features |= pass.features;
    all_features &= pass.features;
  }
  own.shader = shader_for(any_features, all_features);
  own.features = static_cast<std::uint32_t>(any_features);
  return own;
}

void LabelBatch::State::publish(const BatchFrame& frame) {
  // The longest wait goes first, so that a label that keeps changing cannot take every budget.
  if (list_.waiting > 1) {
    std::ranges::sort(unfinished_, {}, [&](std::uint32_t slot) {
      return std::pair(contents_[slot].waiting_since - 1, slot);
    });
  }
  for (const std::uint32_t slot : unfinished_) enqueue(slot);
  unfinished_.clear();
  RuntimeAtlas& atlas = builder_.atlas();
  list_.passes = order_.passes(instances_, frame.order, viewpoint_.uniforms(), builder_.pool(),
                               builder_.order_block().first);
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
