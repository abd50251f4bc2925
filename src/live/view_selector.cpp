#include "live/view_selector.hpp"

#include "base/sorted.hpp"

namespace isoglyph::live {
namespace {

/// The settled results are dropped once they reach this size. They would come out the same again.
constexpr std::size_t kMaxSettled = 600'000;
constexpr int kMaxPinnedCopies = 8;
constexpr std::size_t kFewNames = 8;

/// Stays the same when a line or an area is put again unchanged.
std::uint64_t fingerprint_of_shapes(const StoredFeature& feature) {
  std::uint64_t hash = 0;
  const auto add = [&](const Named& named, const Extent& extent) {
    hash = mixed(mixed(hash, named.name), named.look->hash);
    hash = mixed(mixed(hash, Vec2{extent.left, extent.bottom}), Vec2{extent.right, extent.top});
  };
  if (!feature.shapes) return hash;
  for (const LinePiece& piece : feature.shapes->lines) add(piece, piece.extent);
  if (const std::optional<NamedArea>& area = feature.shapes->area) add(*area, area->extent);
  return hash;
}

std::uint64_t key_in_copy(std::uint64_t key, double shift) {
  return shift == 0 ? key : mixed(key, Vec2{shift, 0});
}

std::uint64_t town_key(const Town& town, Placement placement) {
  return mixed(identity_of(town), placement);
}

bool is_near_viewport(const MapView& view, const LocalView& local, const Box& box) {
  return overlap(
      placing::box_at(local.origin + box.middle(), Vec2{box.width(), box.height()} * 0.5),
      view.viewport().grown(kViewMarginPixels));
}

}  // namespace

bool ViewSelector::set_pinned(const std::string& layer, const std::string& id, bool is_pinned) {
  if (!store_.set_pinned(layer, id, is_pinned)) return false;
  if (!is_pinned) {
    pins_.erase({layer, id});
  } else if (const auto [place, is_new] = pins_.try_emplace({layer, id}); is_new) {
    hold_shown_labels(*store_.find(layer, id), place->second);
    if (place->second.placements.empty()) store_.set_aside(layer, id);
  }
  return true;
}

void ViewSelector::hold_shown_labels(const StoredFeature& feature, Pin& pin) const {
  pin.fingerprint = fingerprint_of_shapes(feature);
  for (const auto& [key, sent] : sent_.by_key()) {
    if (sent.label.id != *feature.id || sent.label.layer != *feature.layer) continue;
    if (sent.town != 0) {
      pin.placements[sent.town] = sent.placement;
    } else if (std::ranges::count(pin.shapes, sent.own_key, &LiveLabel::key) == 0) {
      LiveLabel& label = pin.shapes.emplace_back(sent.label);
      label.key = sent.own_key;
      label.anchor.x -= sent.shift;
    }
  }
}

ActiveRanges& ViewSelector::ranges_for(const ViewRequest& request) {
  if (std::exchange(revision_, store_.revision()) != store_.revision()) {
    turned_.reset();
    north_up_.reset();
    for (HeldLabels* held : {&held_north_up_, &held_turned_})
      held->hold_what_was_noted(store_, request.view.zoom());
  }
  if (!north_up_)
    north_up_ =
        std::make_unique<ActiveRanges>(store_, Affine(), held_north_up_, nullptr, deadline_);
  if (!request.is_turning &&
      !is_same(std::exchange(frame_, request.view.frame()), request.view.frame())) {
    turned_.reset();
    held_turned_ = {};
  }
  if (is_same(frame_, Affine())) return *north_up_;
  if (!turned_)
    turned_ =
        std::make_unique<ActiveRanges>(store_, frame_, held_turned_, north_up_.get(), deadline_);
  return *turned_;
}

void ViewSelector::choose_towns(ActiveRanges& ranges, const MapView& view, int level,
                                std::vector<Chosen>& chosen) {
  const Vec2 reach = store_.longest_reach();
  const Extent extent = view.extent_of_level(level, kViewMarginPixels + std::max(reach.x, reach.y));
  if (!extent.has_area()) return;
  for_each_cell(store_.world(), extent, level, kTownCellPixels,
                [&](const GridCell& cell, double shift) {
                  if (shift != 0 && !view.repeats_world()) return;
                  for (TownState* state : ranges.cells().towns_in(cell).list) {
                    if (!state->is_placed && state->settled_level >= level) continue;
                    const std::optional<LocalView> local = view.near(state->at + Vec2{shift, 0});
                    if (!local || level_of(local->zoom) != level ||
                        !is_near_viewport(view, *local, placing::box_at({}, state->reach)))
                      continue;
                    ranges.settle(*state, level);
                    const Town& town = *state->town;
                    if (!state->is_placed || town.feature->is_pinned ||
                        !is_near_viewport(view, *local, state->name_at(level)))
                      continue;
                    const ZoomRange zooms{std::log2(state->scales.least), town.zooms.most};
                    // A name that first shows at a rule's own zoom must not miss it by a rounding
                    // error.
                    if (zooms.contains(local->zoom + 1e-9))
                      chosen.push_back({key_in_copy(town_key(town, state->placement), shift),
                                        *local, shift, zooms, &town, &town, state->placement});
                  }
                });
}

void ViewSelector::choose_shapes(ActiveRanges& ranges, const MapView& view, int level,
                                 std::vector<Chosen>& chosen) {
  const Extent extent = view.extent_of_level(level, kViewMarginPixels);
  if (!extent.has_area()) return;
  std::vector<ShiftedShape> shapes = ranges.cells().shapes_near(extent, level);
  sort_unique(shapes);
  for (const auto& [state, shift] : shapes) {
    ranges.settle(*state);
    if (!state->label) continue;
    const LiveLabel& label = *state->label;
    const double x = label.anchor.x + shift;
    const std::optional<LocalView> local = view.near({x, label.anchor.y});
    if (!local || level_of(local->zoom) != level || !label.zooms.contains(local->zoom) ||
        (store_.world().is_earth() && !view.repeats_world() &&
         (x < 0 || x > placing::kEarthPixels)))
      continue;
    const Box& bounds = state->footprint.bounds();
    if (is_near_viewport(view, *local, bounds.grown(std::max(bounds.width(), bounds.height()) / 2)))
      chosen.push_back({.key = key_in_copy(label.key, shift),
                        .view = *local,
                        .shift = shift,
                        .zooms = label.zooms,
                        .named = &state->named(),
                        .label = &label});
  }
}

void ViewSelector::choose_pinned(const MapView& view, std::vector<Chosen>& chosen) {
  std::erase_if(pins_, [&](const auto& pin) {
    const StoredFeature* feature = store_.find(pin.first.first, pin.first.second);
    return feature == nullptr || !feature->is_pinned;
  });
  const int copies = view.repeats_world() ? kMaxPinnedCopies : 0;
  const auto add = [&](Chosen one, Vec2 at, Vec2 reach) {
    one.is_pinned = true;
    const std::uint64_t key = one.key;
    for (int copy = -copies; copy <= copies; ++copy) {
      one.shift = view.nearest_shift(at.x) + (copy * placing::kEarthPixels);
      const std::optional<LocalView> local = view.near(at + Vec2{one.shift, 0});
      if (!local || !is_near_viewport(view, *local, placing::box_at({}, reach))) continue;
      one.key = key_in_copy(key, one.shift);
      one.view = *local;
      chosen.push_back(one);
    }
  };
  for (auto& [name, pin] : pins_) {
    const StoredFeature& feature = *store_.find(name.first, name.second);
    if (const std::uint64_t now = fingerprint_of_shapes(feature);
        std::exchange(pin.fingerprint, now) != now) {
      pin.shapes.clear();
    } else if (pin.shapes.empty() && feature.shapes) {
      hold_shown_labels(feature, pin);
    }
    if (!pin.shapes.empty() && feature.shapes->area)
      std::erase_if(chosen, [&](const Chosen& one) {
        return !one.is_pinned && one.label != nullptr && one.label->id == *feature.id &&
               one.label->layer == *feature.layer;
      });
    for (const Town& town : feature.towns) {
      const Placement placement = pin.placements[town.rank.hash];
      if (!forms_of(town, store_.looks()).empty())
        add({.key = town_key(town, placement), .town = &town, .placement = placement}, town.at,
            reach_of(town));
    }
    constexpr Vec2 kShapeReachPixels{500, 500};
    for (const LiveLabel& label : pin.shapes)
      add({.key = label.key, .label = &label}, label.anchor, kShapeReachPixels);
  }
}

bool ViewSelector::is_nearly_empty(const MapView& view) const {
  std::size_t seen = 0;
  for (const auto& [key, sent] : sent_.by_key()) {
    const std::optional<LocalView> local = view.near(sent.label.anchor);
    if (local && sent.label.zooms.contains(local->zoom) &&
        is_near_viewport(view, *local, placing::box_at({})) && ++seen == kFewNames / 2)
      return false;
  }
  return true;
}

std::optional<ViewReply> ViewSelector::select(const ViewRequest& request, double seconds) {
  const MapView& view = request.view;
  if (view.is_empty()) return sent_.reply_with({}, store_.looks());
  deadline_ = Deadline(seconds);
  ActiveRanges& ranges = ranges_for(request);
  const bool may_all_overlap = view.is_pitched() || !is_same(ranges.frame(), view.frame());
  std::vector<Chosen> chosen;
  try {
    for (int level = store_.world().first_level(); level <= kLastLevel; ++level) {
      choose_shapes(ranges, view, level, chosen);
      choose_towns(ranges, view, level, chosen);
    }
  } catch (const OutOfTime&) {
    store_.freeze_indices();
    // If the view has no names, send those found so far. In any other view, they could collide with
    // the names that are already there.
    if (chosen.size() < kFewNames || !pins_.empty() || !is_nearly_empty(view)) return std::nullopt;
    overlaps_.drop_from(chosen, request, may_all_overlap, sent_, store_.looks());
    return sent_.reply_with(chosen, store_.looks(), true);
  }
  choose_pinned(view, chosen);
  overlaps_.drop_from(chosen, request, may_all_overlap, sent_, store_.looks());
  ViewReply reply = sent_.reply_with(chosen, store_.looks());
  store_.release_indices();
  if (north_up_->cells().size() + (turned_ ? turned_->cells().size() : 0) >
      kMaxSettled + (100 * chosen.size())) {
    turned_.reset();
    north_up_.reset();
    for (HeldLabels* held : {&held_north_up_, &held_turned_}) held->forget_what_was_noted();
  }
  return reply;
}

}  // namespace isoglyph::live
