#include "live/feature_store.hpp"

#include <numeric>

#include "live/town_forms.hpp"
#include "place/geojson.hpp"

namespace isoglyph::live {
namespace {

/// One call reports at most this many bad features one by one.
constexpr std::size_t kMaxReportedFeatures = 10;
constexpr std::size_t kMaxWaitingSteps = 1'000'000;

/// Groups areas that touch, directly or through others. Returns each area's group, as the index of
/// one of its members.
std::vector<std::size_t> clusters_of(std::span<const NamedArea* const> from_left) {
  std::vector<std::size_t> leaders(from_left.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader_of = [&](std::size_t i) {
    while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  for (std::size_t i = 0; i < from_left.size(); ++i) {
    const Extent own = from_left[i]->extent.grown(from_left[i]->side / 1000);
    for (std::size_t j = i + 1; j < from_left.size() && from_left[j]->extent.left <= own.right;
         ++j) {
      if (touch(own, from_left[j]->extent)) leaders[leader_of(j)] = leader_of(i);
    }
  }
  for (std::size_t i = 0; i < leaders.size(); ++i) leaders[i] = leader_of(i);
  return leaders;
}

/// The merged area takes its name and look from the piece of the highest rank.
NamedArea merged_area(std::span<const NamedArea* const> pieces) {
  NamedArea whole = *std::ranges::max(pieces, {}, &NamedArea::rank);
  whole.areas.clear();
  whole.courses.reset();
  whole.side = 0;
  for (const NamedArea* piece : pieces) {
    std::ranges::copy(piece->areas, std::back_inserter(whole.areas));
    whole.extent.include(piece->extent);
    whole.side = std::hypot(whole.side, piece->side);
  }
  return whole;
}

}  // namespace

FeatureStore::FeatureStore(const MapLabelOptions& options, const Host& host)
    : world_{options.coordinates},
      name_property_(options.name_property.empty() ? "name" : options.name_property),
      looks_(options, host) {}

void FeatureStore::put(const std::string& layer_name, std::string geojson,
                       const PutOptions& options, const OnWarning& on_warning) {
  const std::string source_name = fmt::format("the layer \"{}\"", on_one_line(layer_name, 100));
  std::vector<bool> is_bad;
  std::size_t bad_count = 0;
  const auto report = [&](std::size_t index, const std::string& cause) {
    is_bad.resize(std::max(is_bad.size(), index + 1));
    is_bad[index] = true;
    if (++bad_count <= kMaxReportedFeatures && on_warning)
      on_warning(fmt::format("{}: features[{}] is skipped: {}", source_name,
                             options.first_index + index, cause));
  };
  SourceText source = to_source_text(source_name, std::move(geojson));
  placing::Layer given =
      placing::layer_of_geojson(placing::parse_map_json(source), source_name, report);
  source = {};
  given.name = layer_name;
  if (world_.is_earth() && !given.crs.empty())
    fail(ErrorCode::bad_document, "{} is in {}; a live map needs longitudes and latitudes",
         source_name, given.crs);

  // All the features are read first, so that a mistake in a style throws before anything has
  // changed.
  is_bad.resize(given.features.size());
  std::vector<StoredFeature> made;
  made.reserve(given.features.size());
  for (const placing::Feature& feature : given.features) {
    const std::string problem = problem_with(feature, world_);
    if (!problem.empty() && !is_bad[made.size()]) report(made.size(), problem);
    made.push_back(problem.empty()
                       ? read_feature({&given, name_property_, world_, &looks_, options}, feature)
                       : StoredFeature());
  }
  auto& [stored_name, layer] = *layers_.try_emplace(layer_name).first;
  if (options.replaces) layer = {std::move(layer.features), 0, serial_};
  for (std::size_t i = 0; i < made.size(); ++i) {
    // A bad feature does not replace the stored feature that has its id.
    if (is_bad[i]) {
      ++layer.count;
      continue;
    }
    layer.has_name = layer.has_name || !made[i].towns.empty() || made[i].shapes;
    std::string id = id_of(given.features[i]).value_or(fmt::format("#{}", layer.count));
    // When a whole layer is set, two features with one id are both kept. The second loses its id.
    if (const StoredFeature* twin = layer.replaced_after ? find(layer_name, id) : nullptr;
        twin != nullptr && twin->serial > layer.replaced_after) {
      if (!std::exchange(layer.has_twins, true) && on_warning)
        on_warning(fmt::format(
            R"({}: several features have the id "{}"; all but the first count as having none)",
            source_name, on_one_line(id, 100)));
      id = fmt::format("#{}", layer.count);
    }
    ++layer.count;
    put_feature(stored_name, layer, std::move(id), std::move(made[i]));
  }
  const auto lacks_property = [&](const placing::Feature& one) {
    return !one.properties.contains(name_property_);
  };
  if (!layer.has_name && !made.empty() && bad_count == 0 &&
      std::ranges::all_of(given.features, lacks_property))
    layer.naming_problem = placing::describe_missing_name(given, name_property_, false, false);
  if (bad_count > kMaxReportedFeatures && on_warning)
    on_warning(fmt::format("{}: {} more bad features are skipped", source_name,
                           bad_count - kMaxReportedFeatures));
}

void FeatureStore::put_feature(const std::string& layer_name, Layer& layer, std::string id,
                               StoredFeature made) {
  if (const auto old = layer.features.find(id); old != layer.features.end()) {
    made.is_pinned = old->second.is_pinned;
    erase(layer, old);
  }
  auto& [stored_id, feature] = *layer.features.emplace(std::move(id), std::move(made)).first;
  feature.layer = &layer_name;
  feature.id = &stored_id;
  feature.serial = ++serial_;
  for (Town& town : feature.towns) town.feature = &feature;
  change_indices(&FeatureStore::index, feature);
}

void FeatureStore::erase(Layer& layer, Features::iterator feature) {
  Features::node_type node = layer.features.extract(feature);
  change_indices(&FeatureStore::unindex, node.mapped());
  if (are_indices_frozen_) erased_features_.push_back(std::move(node));
}

void FeatureStore::change_indices(IndexStep step, StoredFeature& feature) {
  // Limit the queue, in case a program keeps editing but draws no more frames.
  if (waiting_steps_.size() >= kMaxWaitingSteps) release_indices();
  if (are_indices_frozen_) {
    waiting_steps_.emplace_back(step, &feature);
  } else {
    (this->*step)(feature);
  }
}

void FeatureStore::release_indices() {
  are_indices_frozen_ = false;
  for (const auto& [step, feature] : std::exchange(waiting_steps_, {})) (this->*step)(*feature);
  erased_features_.clear();
  erased_layers_.clear();
}

void FeatureStore::finish_replacing(const std::string& layer_name, const OnWarning& on_warning) {
  Layer& layer = layers_[layer_name];
  const std::uint64_t last_old = layer.replaced_after.value_or(0);
  layer.replaced_after.reset();
  for (auto next = layer.features.begin(); next != layer.features.end();) {
    if (const auto one = next++; one->second.serial <= last_old) erase(layer, one);
  }
  if (!layer.has_name && !layer.naming_problem.empty() && on_warning)
    on_warning(layer.naming_problem);
}

const StoredFeature* FeatureStore::find(const std::string& layer, const std::string& id) const {
  const auto own = layers_.find(layer);
  if (own == layers_.end()) return nullptr;
  const auto feature = own->second.features.find(id);
  return feature == own->second.features.end() ? nullptr : &feature->second;
}

bool FeatureStore::remove(const std::string& layer, const std::string& id) {
  if (find(layer, id) == nullptr) return false;
  erase(layers_.at(layer), layers_.at(layer).features.find(id));
  return true;
}

bool FeatureStore::remove_layer(const std::string& layer) {
  if (!layers_.contains(layer)) return false;
  auto node = layers_.extract(layer);
  for (auto& [id, feature] : node.mapped().features)
    change_indices(&FeatureStore::unindex, feature);
  if (are_indices_frozen_) erased_layers_.push_back(std::move(node));
  return true;
}

bool FeatureStore::set_pinned(const std::string& layer, const std::string& id, bool is_pinned) {
  if (find(layer, id) == nullptr) return false;
  StoredFeature& feature = layers_.at(layer).features.at(id);
  feature.is_pinned = is_pinned;
  if (!is_pinned) change_indices(&FeatureStore::index_towns, feature);
  return true;
}

void FeatureStore::set_aside(const std::string& layer, const std::string& id) {
  change_indices(&FeatureStore::unindex_towns, layers_.at(layer).features.at(id));
}

FeatureStore::Levels FeatureStore::levels_of(const Town& town) const {
  const auto within = [&](double zoom) {
    return static_cast<int>(std::clamp<double>(zoom, world_.first_level(), kLastLevel));
  };
  return {within(std::floor(town.zooms.least)), within(std::ceil(town.zooms.most) - 1)};
}

void FeatureStore::index_towns(StoredFeature& feature) {
  if (std::exchange(feature.has_towns_in_tree, true)) return;
  for (const Town& town : feature.towns) {
    trees_.try_emplace(levels_of(town), world_.first_level()).first->second.add(town);
    const Vec2 reach = reach_of(town);
    longest_reach_ = {std::max(longest_reach_.x, reach.x), std::max(longest_reach_.y, reach.y)};
    ++revision_;
  }
}

void FeatureStore::index(StoredFeature& feature) {
  indexed_serial_ = feature.serial;
  if (!feature.is_pinned) index_towns(feature);
  if (!feature.shapes) return;
  for (LinePiece& piece : feature.shapes->lines) piece.feature = &feature;
  if (!feature.shapes->lines.empty()) lines_[&feature] = &feature.shapes->lines;
  if (std::optional<NamedArea>& area = feature.shapes->area) {
    area->feature = &feature;
    AreaGroup& group = area_groups_[area->group];
    group.pieces.push_back(&*area);
    group.named.clear();
  }
  shapes_.reset();
  ++revision_;
}

void FeatureStore::unindex_towns(StoredFeature& feature) {
  if (!std::exchange(feature.has_towns_in_tree, false)) return;
  for (const Town& town : feature.towns) {
    trees_.at(levels_of(town)).remove(town);
    ++revision_;
  }
}

void FeatureStore::unindex(StoredFeature& feature) {
  unindex_towns(feature);
  if (!feature.shapes) return;
  lines_.erase(&feature);
  if (const std::optional<NamedArea>& area = feature.shapes->area) {
    AreaGroup& group = area_groups_.at(area->group);
    std::erase(group.pieces, &*area);
    group.named.clear();
    if (group.pieces.empty()) area_groups_.erase(area->group);
  }
  shapes_.reset();
  ++revision_;
}

void FeatureStore::find_towns(const GridCell& cell, std::vector<const Town*>& towns) const {
  for (const auto& [levels, tree] : trees_) {
    if (cell.level >= levels.first && cell.level <= levels.second) tree.find(cell, towns);
  }
}

int FeatureStore::first_level_of(const Town& town) const {
  const Levels levels = levels_of(town);
  return std::max(trees_.at(levels).first_level_of(town), levels.first);
}

const FeatureStore::Shapes& FeatureStore::shapes() {
  if (shapes_) return *shapes_;
  Shapes& all = shapes_.emplace();
  for (const auto& [feature, pieces] : lines_) {
    for (const LinePiece& piece : *pieces) all.lines.push_back(&piece);
  }
  for (auto& [hash, group] : area_groups_) {
    if (group.named.empty()) {
      std::ranges::sort(group.pieces, {}, [](const NamedArea* one) {
        return std::pair(one->extent.left, one->rank.hash);
      });
      const std::vector<std::size_t> leaders = clusters_of(group.pieces);
      std::map<std::size_t, std::vector<const NamedArea*>> clusters;
      for (std::size_t i = 0; i < leaders.size(); ++i)
        clusters[leaders[i]].push_back(group.pieces[i]);
      group.merged.clear();
      for (const auto& [leader, pieces] : clusters)
        group.named.push_back(pieces.size() == 1 ? pieces[0]
                                                 : &group.merged.emplace_back(merged_area(pieces)));
    }
    std::ranges::copy(group.named, std::back_inserter(all.areas));
  }
  return all;
}

}  // namespace isoglyph::live
