#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "geometry/outline.hpp"

namespace isoglyph {

/// In all of a shape's outlines, control points included.
inline constexpr std::size_t kMaxShapePoints = 2'000'000;
void require_few_points(std::size_t count);

/// Reads numbers as SVG writes them: "1.5.5-2e3" is three.
class NumberScanner {
 public:
  explicit NumberScanner(std::string_view text) : text_(text) {}

  /// Passes over white space, and returns what is left.
  std::string_view rest();
  bool accept(std::string_view word);
  /// A finite number. Nothing is consumed if there is none.
  std::optional<double> number();
  /// The same, with the comma that may follow it.
  std::optional<double> list_item();
  [[nodiscard]] std::size_t offset() const { return at_; }

 private:
  std::string_view text_;
  std::size_t at_ = 0;
};

struct EllipticArc {
  Vec2 radii;
  double rotation_degrees = 0;
  bool large = false;
  bool sweep = false;  ///< Towards greater angles.
};

/// Adds SVG's arc from the outline's last point, as cubics of at most a quarter turn.
void arc_to(Outline& outline, EllipticArc arc, Point<Design> end);

struct PathData {
  Outline outline;
  std::vector<bool> closed;                 ///< For each move: whether its subpath ends in Z.
  std::optional<std::size_t> error_offset;  ///< Where reading stopped, if not at the end.
};

/// Reads SVG path data. A subpath that is closed by Z ends exactly at its start.
PathData parse_path_data(std::string_view text);

}  // namespace isoglyph
