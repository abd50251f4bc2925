#pragma once

#include <functional>

#include "geometry/track.hpp"
#include "isoglyph/label.hpp"

// The line that a curved label follows. Lengths are in em, with y down, and heights count upwards
// from the track as the text reads.

namespace isoglyph {

/// Receives a warning about a label, as the rest of a sentence that starts with the label's name.
using LabelWarning = std::function<void(std::string_view)>;

struct BaselinePath {
  Track track;
  double anchor = 0;  ///< How far along the track the layout's x is 0.
  double offset = 0;  ///< The height of the first baseline.
};

/// A curvature that would take the text past a full circle is reduced, with a warning.
BaselinePath baseline_on_arc(double curvature, const Layout& layout,
                             const LabelWarning& warn_label);
/// The path is smoothed further wherever it bends too tightly for the text.
BaselinePath baseline_on_path(const TextPath& path, const Label& label, const Layout& layout,
                              const LabelWarning& warn_label);

/// Measures lengths along a line parallel to a track. That line is at one height where the track
/// arches, and at another where the track sags.
class Ruler {
 public:
  Ruler(const Track& track, double arch_height, double sag_height);

  /// The position on the track after moving `length` along the parallel line, starting at `along`.
  [[nodiscard]] double advanced(double along, double length) const;
  [[nodiscard]] double length() const { return lengths_.back(); }

 private:
  std::vector<double> alongs_, lengths_;
};

/// The ruler that keeps a line's letters from crowding on the inside of any bend.
inline Ruler ruler_for(const BaselinePath& baseline_path, const Layout& layout,
                       const Layout::Line& line) {
  const double baseline = baseline_path.offset + line.baseline;
  return {baseline_path.track, baseline, baseline + layout.top};
}

}  // namespace isoglyph
