#pragma once

#include <unordered_set>

#include "live/sent_labels.hpp"

namespace isoglyph::live {

/// Labels this near to the viewport are shown too, so that a pan finds them ready.
inline constexpr double kViewMarginPixels = 96;

/// The solver ignores perspective, pins and a rotation that is under way. So the labels are also
/// tested on the screen, and of two that overlap the less important is hidden. No label is moved.
class ScreenOverlaps {
 public:
  /// Removes the hidden labels from `chosen`. Without `may_all_overlap`, only pinned labels hide
  /// others.
  void drop_from(std::vector<Chosen>& chosen, const ViewRequest& request, bool may_all_overlap,
                 const SentLabels& sent, Looks& looks);

 private:
  /// The labels that were hidden since the camera last rested. They stay hidden until it rests
  /// again.
  std::unordered_set<std::uint64_t> pushed_off_;
};

}  // namespace isoglyph::live
