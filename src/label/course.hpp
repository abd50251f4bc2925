#pragma once

#include <functional>

#include "geometry/track.hpp"
#include "isoglyph/label.hpp"

// The line that a curved label follows. Lengths are in em, with y down, and heights count upwards
// from the track as the text reads.

namespace isoglyph {

/// Takes what a user should know of a label, as the rest of a sentence that starts with its name.
using Remark = std::function<void(std::string_view)>;

struct Course {
  Track track;
  double anchor = 0;  ///< How far along the track the layout's x is 0.
  double offset = 0;  ///< The height of the first baseline.
};

/// A curvature that would take the text past a full circle is lessened.
Course course_on_arc(double curvature, const Layout& layout, const Remark& remark);
/// It is smoothed further where the text could not take a bend.
Course course_on_path(const TextPath& path, const Label& label, const Layout& layout,
                      const Remark& remark);

/// Lengths beside a track, at one height where it arches and at another where it sags.
class Ruler {
 public:
  Ruler(const Track& track, double arch_height, double sag_height);

  /// How far along the track one is, after going `length` on from `along`.
  [[nodiscard]] double advanced(double along, double length) const;
  [[nodiscard]] double length() const { return lengths_.back(); }

 private:
  std::vector<double> alongs_, lengths_;
};

/// The ruler on which a line's letters never crowd.
inline Ruler ruler_for(const Course& course, const Layout& layout, const Layout::Line& line) {
  const double baseline = course.offset + line.baseline;
  return {course.track, baseline, baseline + layout.top};
}

}  // namespace isoglyph
