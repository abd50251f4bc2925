#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// Text on a path, and warped text. The members are the keys of a scene, which docs/maps.md
// describes. Points are in pixels, with y down.

namespace isoglyph {

/// One open or closed line. Give either `points`, or SVG path `data`.
struct Curve {
  struct Point {
    double x = 0;
    double y = 0;
  };
  std::vector<Point> points{};
  std::string data{};
};

struct TextPath {
  Curve curve{};      ///< The line to follow. A scene calls it `along`.
  double offset = 0;  ///< From the curve to the first baseline, in em. Positive raises the text.
  /// Where on the curve the text is aligned, from 0 at its start to 1 at its end. The default is 0,
  /// 0.5 or 1, as the label's `align` is left, center or right.
  std::optional<double> at{};
  /// Bends shorter than this many em are smoothed away. The default is 1 for points, and 0.25 for
  /// path data.
  std::optional<double> smoothing{};
  bool upright = true;  ///< Reverse the curve if the text would otherwise be upside down.
  bool spread = false;  ///< Space the letters out until the text fills the curve.
};

struct TextWarp {
  /// The box that is warped. `line` runs from the ascender to the descender, and `ink` fits the
  /// letters tightly.
  enum class Box : std::uint8_t { line, ink };

  struct Arc {
    double degrees = 0;  ///< Positive makes an arch, and negative a bowl.
  };
  /// Each side of the box has its length multiplied by its factor.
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
