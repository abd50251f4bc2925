#pragma once

#include "label/label_geometry.hpp"
#include "studio/control_points.hpp"

// What dragging each handle does to a label. Positions are in pixels, with y down.

namespace isoglyph {

struct Grip {
  enum class Kind : std::uint8_t {
    left,    ///< Sets the spacing and the curvature.
    middle,  ///< Moves the label.
    right,   ///< Sets the size and the rotation.
    point,   ///< A point of a control line.
    leader,  ///< One of the leader's points.
    corner,  ///< Sets the size of the label's box.
  };
  Kind kind = Kind::middle;
  std::size_t line = 0;
  std::size_t point = 0;
};

inline constexpr std::array<std::string_view, 6> kGripNames{"left",  "middle", "right",
                                                            "point", "leader", "corner"};

Label moved_by(Vec2 shift, const Label& label, const Envelope& envelope);
Pose middle_of(const Label& label, const Envelope& envelope);
/// Moves and rotates the whole label, so that its middle has the pose `wanted`.
Label with_middle_at(const Pose& wanted, const Label& label, const Envelope& envelope);

/// Where a handle is, or nothing if the label lacks it. A label that has control points or a box
/// has no left handle.
std::optional<Vec2> place_of(const Grip& grip, const Label& label, const Envelope& envelope);

/// The label that results when a handle of `start` is dragged by `shift`, or the nearest label that
/// is possible. The result depends only on the arguments, so rounding errors do not add up during a
/// drag. Dragging either end leaves the middle in place. `snaps` keeps angles to steps of 15
/// degrees, and movement to one axis.
Label dragged(const Label& start, const Grip& grip, Vec2 shift, bool snaps,
              GeometryBuilder& geometry_builder);

/// Tells the user why the handle of `result` is not under the pointer. Empty if the handle is
/// there.
std::string_view why_not_followed(const Label& start, const Grip& grip, Vec2 shift,
                                  const Label& result, GeometryBuilder& geometry_builder);

}  // namespace isoglyph
