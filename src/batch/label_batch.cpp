#include "isoglyph/label_batch.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "base/services.hpp"
#include "batch/batch_state.hpp"

namespace isoglyph {
namespace {

/// NaN passes through, and is reported when the record is written.
float clamped_to_unit(double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); }

/// Letters that touch share a field only while nothing animates them.
void note_new_animation(LabelContent& content) {
  const LabelGeometry& geometry = content.geometry;
  const bool is_animated =
      content.animation.is_on() || animates_itself(content.label, geometry.spans(content.label));
  const bool is_as_laid_out = is_animated == geometry.splits_clusters;
  content.redo_from(is_as_laid_out ? LabelContent::Step::measure : LabelContent::Step::lay_out);
}

/// The label with the changes that have been put off, to which more can be added.
Label& next_label_of(LabelContent& content) {
  if (!content.next_label) content.next_label = std::make_unique<Label>();
  if (!std::exchange(content.has_next_label, true)) *content.next_label = content.label;
  return *content.next_label;
}

bool are_equal(const ClusterPose& a, const ClusterPose& b) {
  const auto numbers_of = [](const ClusterPose& pose) {
    const Color fill = pose.fill.value_or(Color());
    return std::tuple(pose.x, pose.y, pose.scale, pose.rotation, pose.opacity,
                      pose.fill.has_value(), fill.red, fill.green, fill.blue, fill.alpha);
  };
  return numbers_of(a) == numbers_of(b);
}

/// Normalises a reveal, so that two reveals that give the same picture compare equal.
double effective_reveal(const LabelContent& content, double reveal) {
  if (reveal == LabelBatch::kRevealAll) return reveal;
  double fade_length = 0;
  for_each_animation(content.animation, content.geometry.spans(content.label),
                     [&](const LetterAnimation& one) {
                       if (one.kind == LetterAnimation::Kind::fade)
                         fade_length = std::max<double>(fade_length, one.length);
                     });
  if (content.step != LabelContent::Step::lay_out) {
    const auto clusters = static_cast<double>(content.geometry.text.cluster_starts.size());
    reveal = std::clamp(reveal, 0.0, clusters + fade_length);
  }
  return fade_length > 0 ? reveal : std::floor(reveal);
}

}  // namespace

LabelBatch::State::State(const BatchOptions& options)
    : host_(host_or_default(options.host)), builder_(options, host_) {
  list_.is_one_pass = options.one_pass;
  std::random_device random;
  list_.batch = list_.revision =
      std::uniform_int_distribution<std::uint64_t>(1, std::uint64_t{1} << 52U)(random);
}

StyleId LabelBatch::State::add_style(const Style& style) {
  const std::uint32_t slot = style_ids_.take();
  if (slot >= styles_.size()) styles_.resize(slot + 1);
  replace_style(style_ids_.handle_of(slot), style);
  return style_ids_.handle_of(slot);
}

bool LabelBatch::State::replace_style(StyleId id, const Style& style) {
  const std::uint32_t slot = style_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  SharedStyle& shared = styles_[slot];
  const bool is_open = !shared.typefaces.empty() && style.font == shared.style.font &&
                       style.fill.texture == shared.style.fill.texture;
  shared.style = style;
  if (std::ranges::count(changed_styles_, id) == 0) changed_styles_.push_back(id);
  try {
    if (!is_open) builder_.open(style, shared.typefaces);
  } catch (const FontIsLoading&) {  // NOLINT(*-empty-catch): its labels will wait for the font.
  } catch (const Error& error) {
    // Each label that has the style will be skipped and reported.
    builder_.warn(fmt::format("a style cannot be used: {}", error.what()));
  }
  return true;
}

bool LabelBatch::State::remove_style(StyleId id) {
  const std::uint32_t slot = style_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  mark_users_of_changed_styles();
  for (LabelContent& content : contents_) {
    if (content.style != id) continue;
    apply_changes(content);
    content.style = StyleId::none;
  }
  builder_.release(styles_[slot].typefaces);
  style_ids_.release(slot);
  return true;
}

void LabelBatch::State::mark_users_of_changed_styles() {
  if (changed_styles_.empty()) return;
  std::ranges::sort(changed_styles_);
  for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) {
    LabelContent& content = contents_[slot];
    if (!std::ranges::binary_search(changed_styles_, content.style)) continue;
    content.style_has_changed = true;
    enqueue_content(slot);
  }
  changed_styles_.clear();
}

/// Lays every label out again when the host gains a face, which may have a missing character.
void LabelBatch::State::follow_families() {
  if (!builder_.fonts().follow_families()) return;
  for (std::uint32_t slot = 0; slot < instances_.size(); ++slot) {
    if (instances_[slot].serial == 0) continue;
    contents_[slot].redo_from(LabelContent::Step::lay_out);
    enqueue_content(slot);
  }
}

void LabelBatch::State::warm(std::string_view text, StyleId style, double scale) {
  const std::uint32_t slot = style_ids_.slot_of(style);
  if (slot == kNoSlot)
    fail(ErrorCode::not_found, "there is no such style; it may have been removed");
  if (!(scale > 0) || scale > 1e6) fail("the scale must be above 0, and is {:g}", scale);
  follow_families();
  builder_.warm(text, styles_[slot].style, scale);
}

LabelId LabelBatch::State::add() {
  const std::uint32_t slot = label_ids_.take();
  if (slot >= instances_.size()) {
    contents_.emplace_back().label.text.reserve(kLeastTextBytes);
    instances_.emplace_back();
    queue_.reserve(instances_.capacity());
  }
  instances_[slot].serial = ++last_serial_;
  order_.add(instances_, slot);
  enqueue_content(slot);
  return label_ids_.handle_of(slot);
}

bool LabelBatch::State::remove(LabelId id) {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  LabelInstance& instance = instances_[slot];
  LabelContent& content = contents_[slot];
  withdraw_report(slot);
  builder_.drop_mesh(instance, content);
  content.clear();
  builder_.drop_layout(content);
  instance = {.record = instance.record,
              .is_queued = instance.is_queued,
              .is_retired = instance.is_retired};
  order_.note_removal();
  label_ids_.release(slot);
  may_have_room_ = true;
  return true;
}

template <class Value>
bool LabelBatch::State::set_appearance(LabelId id, Value Appearance::* member, const Value& value) {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  LabelInstance& instance = instances_[slot];
  if (instance.appearance.*member == value) return true;
  instance.appearance.*member = value;
  instance.needs_record = true;
  enqueue(slot);
  return true;
}

/// `change` returns whether it has changed anything.
bool LabelBatch::State::edit_content(LabelId id, const auto& change) {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  if (change(contents_[slot])) enqueue_content(slot);
  return true;
}

void LabelBatch::State::enqueue_content(std::uint32_t slot) {
  contents_[slot].failure.reset();
  contents_[slot].awaited_progress.reset();
  instances_[slot].needs_work = true;
  may_have_room_ = true;
  enqueue(slot);
}

const Style* LabelBatch::State::shared_style_of(const LabelContent& content) const {
  const std::uint32_t slot = style_ids_.slot_of(content.style);
  return slot != kNoSlot ? &styles_[slot].style : nullptr;
}

void LabelBatch::State::apply_changes(LabelContent& content) {
  if (!content.has_changes()) return;
  builder_.change_label(content, content.has_next_label ? content.next_label.get() : nullptr,
                        shared_style_of(content));
  content.style_has_changed = content.has_next_label = false;
}

bool LabelBatch::State::set_label(LabelId id, const Label& label, std::optional<StyleId> style) {
  return edit_content(id, [&](LabelContent& content) {
    content.style = style.value_or(content.style);
    if (content.puts_off_changes()) {
      next_label_of(content) = label;
      return true;
    }
    builder_.change_label(content, &label, shared_style_of(content));
    content.style_has_changed = content.has_next_label = false;
    return true;
  });
}

bool LabelBatch::State::set_text(LabelId id, std::string_view text) {
  return edit_content(id, [&](LabelContent& content) {
    const std::string& given = content.given_text.empty() ? content.label.text : content.given_text;
    if (text == (content.has_next_label ? content.next_label->text : given)) return false;
    const bool is_put_off = content.has_next_label || content.puts_off_changes();
    Label& label = is_put_off ? next_label_of(content) : content.label;
    label.text = text;
    label.spans.clear();
    if (is_put_off) return true;
    content.given_text.clear();
    content.has_new_text = true;
    content.redo_from(LabelContent::Step::lay_out);
    content.note_change();
    return true;
  });
}

bool LabelBatch::State::set_box_size(LabelId id, double width, double height) {
  return edit_content(id, [&](LabelContent& content) {
    std::optional<TextBox> box = (content.has_next_label ? *content.next_label : content.label).box;
    if (box && box->width == width && box->height == height) return false;
    if (!box) box.emplace();
    box->width = width;
    box->height = height;
    next_label_of(content).box = box;
    return true;
  });
}

bool LabelBatch::State::set_style(LabelId id, StyleId style) {
  return has_style(style) && edit_content(id, [&](LabelContent& content) {
           if (std::exchange(content.style, style) == style) return false;
           content.style_has_changed = true;
           return true;
         });
}

bool LabelBatch::State::set_z_index(LabelId id, int z_index) {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot) return false;
  if (std::exchange(instances_[slot].z_index, z_index) != z_index) order_.note_new_z_index();
  return true;
}

LabelContent& LabelBatch::State::measured(LabelId id) {
  const std::uint32_t slot = label_ids_.slot_of(id);
  if (slot == kNoSlot)
    fail(ErrorCode::not_found, "there is no such label; it may have been removed");
  mark_users_of_changed_styles();
  follow_families();
  LabelContent& content = contents_[slot];
  check_style_handle(content);
  const auto measure = [&](LabelInstance& instance, LabelContent& own) -> LabelContent& {
    ContentBuilder::check(instance, own);
    builder_.measure(instance, own, false);
    return own;
  };
  if (!content.puts_off_changes()) apply_changes(content);
  if (!content.has_changes()) return measure(instances_[slot], content);

  builder_.drop_layout(put_off_);
  builder_.change_label(put_off_,
                        content.has_next_label ? content.next_label.get() : &content.label,
                        shared_style_of(content));
  LabelInstance unused;
  return measure(unused, put_off_);
}

void LabelBatch::State::check_style_handle(const LabelContent& content) const {
  if (content.style != StyleId::none && !has_style(content.style))
    fail(ErrorCode::not_found, "its style had been removed, or is of another batch");
}

LabelBatch::LabelBatch(const BatchOptions& options) : state_(std::make_shared<State>(options)) {}
LabelBatch::LabelBatch(LabelBatch&&) noexcept = default;
LabelBatch& LabelBatch::operator=(LabelBatch&&) noexcept = default;
LabelBatch::~LabelBatch() = default;

const Host& LabelBatch::host() const { return state_->host(); }

StyleId LabelBatch::add_style(const Style& style) { return state_->add_style(style); }
bool LabelBatch::replace_style(StyleId id, const Style& style) {
  return state_->replace_style(id, style);
}
bool LabelBatch::remove_style(StyleId id) { return state_->remove_style(id); }

void LabelBatch::warm(std::string_view text, StyleId style, double scale) {
  state_->warm(text, style, scale);
}

LabelId LabelBatch::add(std::string_view text, StyleId style, Label::Align align) {
  const LabelId id = state_->add();
  state_->edit_content(id, [&](LabelContent& content) {
    static const Label kBlank;
    content.label = kBlank;
    content.label.text = text;
    content.label.align = align;
    content.style = style;
    content.style_has_changed = true;
    return true;
  });
  return id;
}

LabelId LabelBatch::add(const Label& label, StyleId style) {
  const LabelId id = state_->add();
  state_->set_label(id, label, style);
  return id;
}

bool LabelBatch::remove(LabelId id) { return state_->remove(id); }
bool LabelBatch::contains(LabelId id) const { return state_->contains(id); }

bool LabelBatch::set_label(LabelId id, const Label& label, std::optional<StyleId> style) {
  const bool names_a_style = style && style != StyleId::none;
  return (!names_a_style || state_->has_style(*style)) && state_->set_label(id, label, style);
}

bool LabelBatch::set_text(LabelId id, std::string_view text) { return state_->set_text(id, text); }
bool LabelBatch::set_box_size(LabelId id, double width, double height) {
  return state_->set_box_size(id, width, height);
}
bool LabelBatch::set_style(LabelId id, StyleId style) { return state_->set_style(id, style); }
bool LabelBatch::set_z_index(LabelId id, int z_index) { return state_->set_z_index(id, z_index); }

bool LabelBatch::set_transform(LabelId id, const LabelTransform& transform) {
  return state_->set_appearance(id, &Appearance::transform, transform);
}

LabelTransform LabelBatch::transform(LabelId id) const { return state_->transform(id); }

bool LabelBatch::set_facing(LabelId id, LabelFacing facing) {
  return state_->set_appearance(id, &Appearance::facing, facing);
}

bool LabelBatch::set_tint(LabelId id, const Tint& tint) {
  const auto [red, green, blue, alpha] = tint.color;
  return state_->set_appearance(id, &Appearance::tint,
                                {clamped_to_unit(red), clamped_to_unit(green),
                                 clamped_to_unit(blue), clamped_to_unit(alpha)});
}

bool LabelBatch::set_opacity(LabelId id, double opacity) {
  return state_->set_appearance(id, &Appearance::opacity, clamped_to_unit(opacity));
}

bool LabelBatch::set_visible(LabelId id, bool is_visible) {
  return state_->set_appearance(id, &Appearance::is_visible, is_visible);
}

bool LabelBatch::set_clip(LabelId id, const std::optional<LabelClip>& clip) {
  return state_->set_appearance(id, &Appearance::clip, clip);
}

bool LabelBatch::set_reveal(LabelId id, double clusters) {
  return state_->edit_content(id, [&](LabelContent& content) {
    const double before = std::exchange(content.animation.reveal, clusters);
    const bool looks_the_same =
        effective_reveal(content, before) == effective_reveal(content, clusters);
    if (!looks_the_same) note_new_animation(content);
    return !looks_the_same;
  });
}

bool LabelBatch::set_poses(LabelId id, std::span<const ClusterPose> poses) {
  return state_->edit_content(id, [&](LabelContent& content) {
    if (std::ranges::equal(poses, content.animation.poses, are_equal)) return false;
    content.animation.poses.assign(poses.begin(), poses.end());
    note_new_animation(content);
    return true;
  });
}

bool LabelBatch::set_animations(LabelId id, std::span<const LetterAnimation> animations) {
  return state_->edit_content(id, [&](LabelContent& content) {
    if (std::ranges::equal(animations, content.animation.animations)) return false;
    content.animation.animations.assign(animations.begin(), animations.end());
    note_new_animation(content);
    return true;
  });
}

const Layout& LabelBatch::lay_out(LabelId id) { return state_->measured(id).geometry.layout(); }

TextGeometry LabelBatch::text_geometry(LabelId id) { return state_->text_geometry(id); }

std::size_t LabelBatch::cluster_count(LabelId id, std::size_t bytes) {
  const std::vector<std::uint32_t>& starts = state_->measured(id).geometry.text.cluster_starts;
  return static_cast<std::size_t>(std::ranges::lower_bound(starts, bytes) - starts.begin());
}

const BatchList& LabelBatch::update(const BatchFrame& frame) { return state_->update(frame); }

BatchList::Pass LabelBatch::pass_of(LabelId id) const { return state_->pass_of(id); }

}  // namespace isoglyph
