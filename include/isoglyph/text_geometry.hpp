#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "isoglyph/bend.hpp"
#include "isoglyph/export.h"

// For text fields, links and buttons in text. docs/carets.md has examples.

namespace isoglyph {

/// A place between two grapheme clusters.
struct Caret {
  std::size_t byte = 0;
  /// Where a line wraps, or the direction changes, one byte offset has two places on the screen. A
  /// caret stands beside the character after it or, if this is set, beside the character before it.
  bool is_upstream = false;

  friend bool operator==(const Caret&, const Caret&) = default;
};

/// The first six are as the keys on a keyboard, and follow what is on the screen, whichever way the
/// text runs. In vertical text, left and right go along a column, and up and down go to the next.
enum class CaretMove : std::uint8_t {
  left,
  right,
  word_left,
  word_right,
  up,
  down,
  line_start,
  line_end,
  previous,  ///< These four go by the order of the text, as Backspace and Delete do.
  next,
  previous_word,
  next_word,
};

/// Where the text of one label is, as it was when this was made. Points are in the label's pixels,
/// with y down: its position, rotation and bend are applied, but not a batch's transform. Copies
/// are cheap, it needs nothing else to stay alive, and any number of threads may read it.
///
/// A byte offset inside a cluster counts as that cluster's start, and one past the text that is
/// laid out counts as its end.
class ISOGLYPH_API TextGeometry {
 public:
  using Point = Curve::Point;
  /// Clockwise from the top left, as the text stands.
  using Quad = std::array<Point, 4>;

  /// The stroke to draw for a caret.
  struct CaretShape {
    Point top{};
    Point bottom{};
    std::size_t line = 0;
    double along = 0;     ///< How far along its line it is, in pixels. Keep it as `move`'s goal.
    bool is_rtl = false;  ///< The direction of the character that it stands beside.
  };
  struct Link {
    std::string target;
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct IconBox {
    std::string name;
    std::size_t byte = 0;
    Quad quad{};
  };

  class State;
  /// Get one from a Typesetter or a LabelBatch.
  explicit TextGeometry(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  /// The label's text, without its tags if it is markup.
  [[nodiscard]] const std::string& text() const;

  /// The caret that is nearest to a point.
  [[nodiscard]] Caret caret_at(double x, double y) const;
  [[nodiscard]] CaretShape shape_of(Caret caret) const;
  /// `goal` is for `up` and `down`: pass the `along` that the caret had before the first such move,
  /// so that short lines do not pull it aside.
  [[nodiscard]] Caret move(Caret caret, CaretMove step, std::optional<double> goal = {}) const;

  /// Covers the bytes from `begin` to `end`, as a selection does. A straight line takes one quad
  /// for each stretch of the range, and a bent line takes one for each cluster.
  [[nodiscard]] std::vector<Quad> quads_of(std::size_t begin, std::size_t end) const;

  /// In the order of the text. Neighbouring spans with the same target are one link.
  [[nodiscard]] std::span<const Link> links() const;
  /// Null unless the point is on a link, and inside any box that clips.
  [[nodiscard]] const Link* link_at(double x, double y) const;
  /// Those that are laid out, line by line.
  [[nodiscard]] std::span<const IconBox> icons() const;

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace isoglyph
