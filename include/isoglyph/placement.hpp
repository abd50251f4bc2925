#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// The ways in which a label bends. The members are the keys of a scene, which docs/maps.md
// describes. Points are in pixels, with y down.

namespace isoglyph {

/// One line: the points, or else the SVG path data.
struct Curve {
  struct Point {
    double x = 0;
    double y = 0;
  };
  std::vector<Point> points{};
  std::string data{};
};

struct TextPath {
  Curve curve{};      ///< A scene's `along`.
  double offset = 0;  ///< Of the first baseline, in em. Positive is above, as the text reads.
  /// The share of the curve's length at which the text is aligned. By default 0, 0.5 or 1.
  std::optional<double> at{};
  std::optional<double> smoothing{};  ///< In em. By default 1 for points, and 0.25 for data.
  bool upright = true;
  bool spread = false;
};

struct TextWarp {
  /// From the ascender to the descender, or else just round the letters.
  enum class Box : std::uint8_t { line, ink };

  struct Arc {
    double degrees = 0;  ///< Positive arches.
  };
  /// The factors on the lengths of the box's sides.
  struct Trapezoid {
    double left = 1;
    double right = 1;
    double top = 1;
    double bottom = 1;
  };
  struct Quad {
    std::array<Curve::Point, 4> corners{};  ///< Clockwise from the top left.
  };
  struct Curves {
    Curve top{};
    Curve bottom{};
  };

  std::variant<Arc, Trapezoid, Quad, Curves> shape = Arc{0};
  Box box = Box::line;
};

}  // namespace isoglyph
