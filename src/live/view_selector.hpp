#pragma once

#include "live/active_ranges.hpp"
#include "live/screen_overlaps.hpp"

namespace isoglyph::live {

/// The half of a live map that owns the features. It answers each view with the labels to show.
class ViewSelector {
 public:
  ViewSelector(const MapLabelOptions& options, const Host& host) : store_(options, host) {}

  /// Change the features through the store, but pin them through `set_pinned` below.
  FeatureStore& store() { return store_; }
  bool set_pinned(const std::string& layer, const std::string& id, bool is_pinned);

  /// If the time runs out, the reply is partial or empty. The next call continues the work, as it
  /// also does after FontIsLoading.
  std::optional<ViewReply> select(const ViewRequest& request, double seconds);

 private:
  struct Pin {
    std::map<std::uint64_t, Placement> placements;  ///< By the hash of each town's rank.
    std::vector<LiveLabel> shapes;
    std::uint64_t fingerprint = 0;  ///< A hash of the lines and the area that `shapes` name.
  };

  ActiveRanges& ranges_for(const ViewRequest& request);
  void choose_towns(ActiveRanges& ranges, const MapView& view, int level,
                    std::vector<Chosen>& chosen);
  void choose_shapes(ActiveRanges& ranges, const MapView& view, int level,
                     std::vector<Chosen>& chosen);
  void choose_pinned(const MapView& view, std::vector<Chosen>& chosen);
  [[nodiscard]] bool is_nearly_empty(const MapView& view) const;
  void hold_shown_labels(const StoredFeature& feature, Pin& pin) const;

  FeatureStore store_;
  Deadline deadline_;
  std::uint64_t revision_ = 0;
  Affine frame_;
  HeldLabels held_north_up_;
  HeldLabels held_turned_;
  std::unique_ptr<ActiveRanges> north_up_;
  std::unique_ptr<ActiveRanges> turned_;
  std::map<std::pair<std::string, std::string>, Pin> pins_;
  SentLabels sent_;
  ScreenOverlaps overlaps_;
};

}  // namespace isoglyph::live
