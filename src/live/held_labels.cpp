#include "live/held_labels.hpp"

namespace isoglyph::live {
namespace {

/// A point that moves less than this counts as unmoved, as when a finer vector tile replaces it.
constexpr double kUnmovedPixels = 0.5;
/// A line has a name in each cell of each level, so without a limit a long pan would fill the
/// memory.
constexpr std::size_t kMaxHeldShapes = 50'000;

std::uint64_t key_of(const ShapeState& shape) {
  return mixed(shape.rank.hash, GridCell{shape.cell.level}.hash());
}

}  // namespace

void HeldLabels::note(const TownState& town, std::uint64_t serial) {
  const StoredFeature& feature = *town.town->feature;
  noted_towns_[identity_of(*town.town)] = {*feature.layer, *feature.id,       town.at,
                                           town.placement, town.scales.least, serial};
}

void HeldLabels::note(const ShapeState& shape) {
  if (shape.label) noted_shapes_[key_of(shape)] = *shape.label;
}

void HeldLabels::forget_what_was_noted() {
  noted_towns_.clear();
  noted_shapes_.clear();
}

void HeldLabels::hold_what_was_noted(const FeatureStore& store, double zoom) {
  if (shapes_.size() > kMaxHeldShapes) shapes_.clear();
  // `merge` keeps the existing entry for a key, so the newly noted names win.
  noted_towns_.merge(towns_);
  noted_shapes_.merge(shapes_);
  towns_ = std::exchange(noted_towns_, {});
  shapes_ = std::exchange(noted_shapes_, {});
  seen_scale_ = std::exp2(zoom);
  cells_.clear();
  levels_.clear();
  for (auto entry = towns_.begin(); entry != towns_.end();) {
    HeldTown& held = entry->second;
    const StoredFeature* feature = store.find(held.layer, held.id);
    const std::span<const Town> towns =
        feature != nullptr && feature->has_towns_in_tree ? feature->towns : std::span<const Town>();
    const auto town = std::ranges::find(towns, entry->first, identity_of);
    if (town == towns.end()) {
      entry = towns_.erase(entry);
      continue;
    }
    ++entry;
    held.first_scale = std::max(held.first_scale, std::exp2(town->zooms.least));
    held.town = length(town->at - held.at) * held.first_scale < kUnmovedPixels ? &*town : nullptr;
    if (held.town == nullptr) continue;
    const int level = level_of(std::log2(held.first_scale));
    levels_.insert(level);
    cells_[cell_at(town->at, level, kTownCellPixels)].push_back(&held);
  }
}

const HeldTown* HeldLabels::find(const Town& town) const {
  const auto found = towns_.empty() ? towns_.end() : towns_.find(identity_of(town));
  return found != towns_.end() ? &found->second : nullptr;
}

const LiveLabel* HeldLabels::find(const ShapeState& shape) const {
  const auto found = shapes_.find(key_of(shape));
  return found != shapes_.end() ? &found->second : nullptr;
}

std::span<const HeldTown* const> HeldLabels::towns_in(const GridCell& cell) const {
  const auto found = cells_.find(cell);
  return found != cells_.end() ? std::span(found->second) : std::span<const HeldTown* const>();
}

}  // namespace isoglyph::live
