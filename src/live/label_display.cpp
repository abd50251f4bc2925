#include "live/label_display.hpp"

#include "base/paths.hpp"
#include "live/looks.hpp"
#include "place/candidate.hpp"
#include "place/object_labels.hpp"

namespace isoglyph::live {
namespace {

/// A camera is at rest once it has been still for this long. One unchanged frame is not enough,
/// because such frames also come between two steps of one gesture.
constexpr double kRestSeconds = 0.15;
constexpr double kPausedFrameSeconds = 1.0 / 60;
constexpr double kLongestStepSeconds = 60;
/// A line's name is bent again once the map under it has been stretched by this share.
constexpr double kMaxStretch = 0.05;
/// How far below and above the baseline a pointer hits a letter.
constexpr double kHitBelowEm = 0.3;
constexpr double kHitAboveEm = 0.95;
constexpr double kHitMarginPixels = 3;

bool are_alike(const ViewRequest& a, const ViewRequest& b) {
  return a.view.is_same_as(b.view) && a.is_turning == b.is_turning && a.is_moving == b.is_moving;
}

/// The rotation and uniform scale nearest to a linear map, given as the image of the x axis.
Vec2 nearest_turn(const Affine& map) {
  return Vec2{map.x_axis.x + map.y_axis.y, map.x_axis.y - map.y_axis.x} * 0.5;
}

bool hits_glyph(const Layout::Glyph& glyph, Vec2 point_em, double margin_em) {
  const Vec2 ahead{std::cos(glyph.angle * kDegree), std::sin(glyph.angle * kDegree)};
  const Vec2 offset = point_em - Vec2{glyph.x, -glyph.y};
  const double along = dot(offset, ahead);
  const double height = -cross(ahead, offset);
  return along > -margin_em && along < std::min(glyph.advance, 1.2 * glyph.size) + margin_em &&
         height > -kHitBelowEm - margin_em && height < kHitAboveEm + margin_em;
}

}  // namespace

LabelDisplay::LabelDisplay(LabelBatch& batch, const MapLabelOptions& options, Host host)
    : batch_(&batch),
      host_(std::move(host)),
      world_{options.coordinates},
      fade_seconds_(options.fade_seconds) {
  if (std::isnan(fade_seconds_) || fade_seconds_ < 0 || fade_seconds_ > 60)
    fail("a fade takes from 0 to 60 seconds, not {:g}", fade_seconds_);
  if (options.coordinates > MapCoordinates::y_up) fail("the map's kind of coordinates is unknown");
  add_dot_files(host_);
}

LabelDisplay::~LabelDisplay() {
  for (const Shown& shown : labels_) remove_labels(shown);
}

void LabelDisplay::remove_labels(const Shown& shown) {
  batch_->remove(shown.name);
  batch_->remove(shown.picture);
}

void LabelDisplay::look(const MapCamera& camera, double time_seconds) {
  if (!std::isfinite(time_seconds)) fail("a map's frame needs a finite time");
  MapView view(camera, world_);
  view.keep_near(view_);
  const double step = std::abs(time_seconds - std::exchange(given_seconds_, time_seconds));
  const double elapsed = step > 0 ? std::min(step, kLongestStepSeconds) : kPausedFrameSeconds;
  // A map at rest may get no frames, and that pause must not count towards a fade.
  elapsed_seconds_ = is_fading_ ? elapsed : 0;
  time_seconds_ += elapsed;
  if (view.is_same_as(view_)) return;
  if (!view_.is_empty()) moved_at_seconds_ = time_seconds_;
  if (!view_.is_empty() && !is_same(view.frame(), view_.frame()))
    turned_at_seconds_ = time_seconds_;
  view_ = view;
  has_view_changed_ = true;
}

ViewRequest LabelDisplay::request() const {
  return {view_, time_seconds_ - turned_at_seconds_ < kRestSeconds,
          time_seconds_ - moved_at_seconds_ < kRestSeconds};
}

std::optional<ViewRequest> LabelDisplay::next_request() {
  if (awaits_reply_ || (last_request_ && are_alike(*last_request_, request()))) return std::nullopt;
  awaits_reply_ = true;
  return last_request_ = request();
}

void LabelDisplay::receive(ViewReply reply) {
  awaits_reply_ = reply.is_partial;
  for (LabelLook& look : reply.new_looks) {
    Label label = blank_label(look, host_);
    looks_.push_back({std::move(look), std::move(label)});
  }
  for (const std::uint64_t key : reply.removed) {
    Shown& shown = labels_[places_.at(key)];
    shown.is_wanted = false;
    shown.needs_work = true;
  }
  for (LiveLabel& live : reply.changed) {
    const auto [place, is_new] = places_.try_emplace(live.key, labels_.size());
    Shown& shown = is_new ? labels_.emplace_back() : labels_[place->second];
    // A key implies the text and the look, so a horizontal name needs only to be moved.
    shown.is_set = shown.is_set && live.path.empty();
    shown.live = std::move(live);
    shown.is_wanted = shown.needs_work = true;
  }
}

bool LabelDisplay::needs_bending(const Shown& shown, const LocalView& local) const {
  if (shown.live.path.empty() || shown.is_bent_exactly) return false;
  if (!request().is_moving || reading_of(shown.live, local) != shown.reading) return true;
  const Affine change = local.linear * inverse(shown.bent_for.linear);
  const Vec2 turn = nearest_turn(change);
  const double stretch = std::abs(length(turn) - 1) + length(change.x_axis - turn);
  // The letters of an area's name are far apart, so a small step would show at its ends.
  return stretch > (shown.live.growth ? kMaxStretch / 50 : kMaxStretch);
}

void LabelDisplay::set_labels(Shown& shown, const LocalView& local) {
  const LiveLabel& live = shown.live;
  const LookLabel& look = looks_[live.look];
  // A shield's number lies over its plate, so the picture is added first.
  if (!live.picture.file.empty() && shown.picture == LabelId::none) {
    Label picture = placing::picture_label(to_path(live.picture.file), look.label.style);
    picture.style.size = live.picture.size;
    picture.spans[0].fill = live.picture.fill;
    picture.x = live.picture.position.x;
    picture.y = live.picture.position.y;
    shown.picture = batch_->add(picture);
  }
  Label label = look.label;
  placing::set_text(label, live.text);
  set_in_view(live, look.look, local, label);
  label.x = label.y = 0;
  if (shown.name == LabelId::none) {
    shown.name = batch_->add(label);
  } else {
    batch_->set_label(shown.name, label);
  }
  shown.is_set = shown.is_bent_exactly = true;
  shown.bent_for = local;
  shown.reading = reading_of(live, local);
  shown.set_size = label.style.size;
}

void LabelDisplay::place(Shown& shown, const LocalView& local) {
  const LiveLabel& live = shown.live;
  shown.is_bent_exactly = shown.is_bent_exactly && is_same(local.linear, shown.bent_for.linear);
  if (!shown.is_set || needs_bending(shown, local)) set_labels(shown, local);
  shown.origin = local.origin;
  Vec2 position = local.origin;
  Vec2 ahead{1, 0};
  double size = shown.set_size;
  if (live.path.empty()) {
    size = looks_[live.look].look.sizes.at(local.zoom);
    position = position + live.offset_pixels + (live.offset_em * size);
  } else if (!shown.is_bent_exactly) {
    ahead = unit(nearest_turn(local.linear * inverse(shown.bent_for.linear)));
  }
  shown.to_screen = {ahead * size, left_of(ahead) * size, position};
  const auto to_floats = [](Vec2 v) {
    return std::array{static_cast<float>(v.x), static_cast<float>(v.y), 0.0F};
  };
  batch_->set_transform(shown.name, {to_floats(position), static_cast<float>(size / shown.set_size),
                                     0, to_floats(ahead), to_floats(left_of(ahead))});
  if (shown.picture != LabelId::none)
    batch_->set_transform(shown.picture, {to_floats(local.origin)});
}

bool LabelDisplay::show(Shown& shown, double fade_step) {
  const std::optional<LocalView> local =
      view_.is_empty() ? std::nullopt : view_.near(shown.live.anchor);
  // Test the zoom here too: the selector's reply is some frames old, and a name must go at once.
  shown.is_in_range = local && shown.live.zooms.contains(local->zoom + 1e-9);
  const bool shows = shown.is_wanted && shown.is_in_range;
  const double opacity =
      local ? std::clamp(shown.opacity + (shows ? fade_step : -fade_step), 0.0, 1.0) : 0;
  const bool is_new = !shown.is_set;
  if (local && (shows || opacity > 0)) place(shown, *local);
  if (std::exchange(shown.opacity, opacity) != opacity || is_new) {
    batch_->set_opacity(shown.name, opacity);
    batch_->set_opacity(shown.picture, opacity);
  }
  return opacity != (shows ? 1 : 0);
}

bool LabelDisplay::show() {
  const double fade_step = fade_seconds_ > 0 ? elapsed_seconds_ / fade_seconds_ : 1;
  const ViewRequest now = request();
  is_fading_ = false;
  for (std::size_t i = labels_.size(); i-- > 0;) {
    Shown& shown = labels_[i];
    if (!has_view_changed_ && !shown.needs_work) continue;
    const bool fades = show(shown, fade_step);
    is_fading_ = is_fading_ || fades;
    shown.needs_work = fades || (now.is_moving && !shown.live.path.empty());
    if (shown.is_wanted || shown.opacity > 0) continue;
    remove_labels(shown);
    places_[labels_.back().live.key] = i;
    places_.erase(shown.live.key);
    std::swap(shown, labels_.back());
    labels_.pop_back();
  }
  has_view_changed_ = false;
  elapsed_seconds_ = 0;
  return !is_animating() && !awaits_reply_ && last_request_ && are_alike(*last_request_, now);
}

const Layout* LabelDisplay::layout_of(const Shown& shown) {
  try {
    return &batch_->lay_out(shown.name);
  } catch (const Error&) {
    // The batch reports the cause.
    return nullptr;
  }
}

ShownName LabelDisplay::describe(const Shown& shown, const Layout* layout) {
  Extent box = extent_at(shown.origin);
  if (layout != nullptr && !layout->glyphs.empty())
    box = mapped(Extent{layout->left, -layout->top, layout->left + layout->width,
                        layout->height - layout->top},
                 shown.to_screen);
  const LiveLabel& live = shown.live;
  return {live.layer,     live.id,  live.name,  shown.name, shown.picture, shown.origin.x,
          shown.origin.y, box.left, box.bottom, box.right,  box.top};
}

std::vector<ShownName> LabelDisplay::names() {
  std::vector<ShownName> names;
  const Box viewport = view_.viewport();
  for (const Shown& shown : labels_) {
    if (!shown.is_wanted || !shown.is_in_range || !shown.is_set) continue;
    ShownName name = describe(shown, layout_of(shown));
    if (viewport.contains(placing::box_at(shown.origin)) ||
        (name.right >= 0 && name.bottom >= 0 && name.left <= viewport.right &&
         name.top <= viewport.bottom))
      names.push_back(std::move(name));
  }
  std::ranges::sort(names, {},
                    [](const ShownName& one) { return std::tie(one.layer, one.id, one.x, one.y); });
  return names;
}

std::optional<ShownName> LabelDisplay::name_at(Vec2 point) {
  // Try with no margin first, so that a direct hit wins over a near miss.
  for (const double margin : {0.0, kHitMarginPixels}) {
    for (const Shown& shown : labels_) {
      if (!shown.is_wanted || !shown.is_in_range || !shown.is_set) continue;
      const Layout* layout = layout_of(shown);
      const Vec2 point_em = inverse(shown.to_screen)(point);
      const double margin_em = margin / length(shown.to_screen.x_axis);
      const auto hits = [&](const Layout::Glyph& glyph) {
        return hits_glyph(glyph, point_em, margin_em);
      };
      if ((shown.picture != LabelId::none &&
           placing::distance({shown.origin, shown.live.picture.half}, point) <= margin) ||
          (layout != nullptr && std::ranges::any_of(layout->glyphs, hits)))
        return describe(shown, layout);
    }
  }
  return std::nullopt;
}

}  // namespace isoglyph::live
