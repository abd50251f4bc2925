#pragma once

#include <list>
#include <map>

#include "live/feature_reader.hpp"
#include "live/town_tree.hpp"

namespace isoglyph::live {

/// A live map's features, with the indices through which placement finds them. While the indices
/// are frozen, edits change only what `find` gives.
class FeatureStore {
 public:
  /// `options.on_warning` receives the problems in the rules, and is not stored.
  FeatureStore(const MapLabelOptions& options, const Host& host);

  /// Each feature replaces any feature that has its id. A bad feature is skipped and reported. For
  /// text that is not GeoJSON, the call fails and changes nothing.
  void put(const std::string& layer, std::string geojson, const PutOptions& options,
           const OnWarning& on_warning);
  /// Completes a `put` with the option `replaces`: removes the features that were not put again.
  void finish_replacing(const std::string& layer, const OnWarning& on_warning);
  bool remove(const std::string& layer, const std::string& id);
  bool remove_layer(const std::string& layer);
  bool set_pinned(const std::string& layer, const std::string& id, bool is_pinned);
  /// Takes a pinned feature's towns out of placement.
  void set_aside(const std::string& layer, const std::string& id);

  /// Placement freezes the indices while one view takes several frames to solve. Otherwise frequent
  /// edits would restart the work each time, and it would never finish.
  void freeze_indices() { are_indices_frozen_ = true; }
  void release_indices();

  /// Null if there is no such feature.
  [[nodiscard]] const StoredFeature* find(const std::string& layer, const std::string& id) const;
  /// Changes whenever what has been placed may be out of date.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The serial of the newest feature that is in the indices.
  [[nodiscard]] std::uint64_t serial() const { return indexed_serial_; }
  [[nodiscard]] World world() const { return world_; }
  Looks& looks() { return looks_; }

  /// Appends the towns that may be named in a cell.
  void find_towns(const GridCell& cell, std::vector<const Town*>& towns) const;
  /// The first level at which `find_towns` gives this town.
  [[nodiscard]] int first_level_of(const Town& town) const;
  /// The greatest `reach_of` of any town.
  [[nodiscard]] Vec2 longest_reach() const { return longest_reach_; }

  struct Shapes {
    std::vector<const LinePiece*> lines;
    std::vector<const NamedArea*> areas;
  };
  /// In no order.
  const Shapes& shapes();

 private:
  using Features = std::unordered_map<std::string, StoredFeature>;
  using IndexStep = void (FeatureStore::*)(StoredFeature&);
  struct Layer {
    Features features;
    /// How many features the layer has been given since it was last replaced.
    std::size_t count = 0;
    /// While the layer is being replaced: the serial of its last old feature.
    std::optional<std::uint64_t> replaced_after{};
    std::string naming_problem{};
    bool has_name = false;
    bool has_twins = false;  ///< Two features came with one id.
  };
  /// The features that have one name, and what they are merged into.
  struct AreaGroup {
    std::vector<const NamedArea*> pieces;
    std::vector<const NamedArea*> named;  ///< Empty if it must be worked out again.
    std::list<NamedArea> merged;
  };
  /// The first and last level at which rules show a town. Each range has a tree of its own, so that
  /// hidden towns do not take the room of shown ones.
  using Levels = std::pair<int, int>;

  [[nodiscard]] Levels levels_of(const Town& town) const;
  void put_feature(const std::string& layer_name, Layer& layer, std::string id, StoredFeature made);
  void erase(Layer& layer, Features::iterator feature);
  /// Runs the step now or, if the indices are frozen, when they are released.
  void change_indices(IndexStep step, StoredFeature& feature);
  void index_towns(StoredFeature& feature);
  void unindex_towns(StoredFeature& feature);
  void index(StoredFeature& feature);
  void unindex(StoredFeature& feature);

  World world_;
  std::string name_property_;
  Looks looks_;
  std::map<std::string, Layer> layers_;
  std::map<Levels, TownTree> trees_;
  std::unordered_map<const StoredFeature*, const std::vector<LinePiece>*> lines_;
  std::unordered_map<std::uint64_t, AreaGroup> area_groups_;
  std::optional<Shapes> shapes_;
  Vec2 longest_reach_;
  std::uint64_t serial_ = 0;
  std::uint64_t indexed_serial_ = 0;
  std::uint64_t revision_ = 0;

  bool are_indices_frozen_ = false;
  std::vector<std::pair<IndexStep, StoredFeature*>> waiting_steps_;
  /// The frozen indices still point into these.
  std::vector<Features::node_type> erased_features_;
  std::vector<std::map<std::string, Layer>::node_type> erased_layers_;
};

}  // namespace isoglyph::live
