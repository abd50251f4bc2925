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

/// The values from `left` to `line_end` match the keys of a keyboard. They follow the screen,
/// whichever way the text runs. In vertical text, `left` and `right` go along a column, and `up`
/// and `down` go to the next column.
enum class CaretMove : std::uint8_t {
  left,
  right,
  word_left,
  word_right,
  up,
  down,
  line_start,
  line_end,
  previous,  ///< This and the next three follow the order of the text, as Backspace and Delete do.
  next,
  previous_word,
  next_word,
};

/// A snapshot of where one label's text is. Points are in the label's pixels, with y down: the
/// label's position, rotation and bend are applied, but a batch's transform is not. Copies are
/// cheap, a snapshot stays valid after its label is gone, and any number of threads may read it.
///
/// A byte offset inside a cluster counts as that cluster's start. An offset past the text that is
/// laid out counts as that text's end.
class ISOGLYPH_API TextGeometry {
 public:
  using Point = Curve::Point;
  /// The corners, clockwise from the top left of upright text.
  using Quad = std::array<Point, 4>;

  /// The stroke to draw for a caret.
  struct CaretShape {
    Point top{};
    Point bottom{};
    std::size_t line = 0;
    double along = 0;     ///< The distance along the line, in pixels. Pass it to `move` as `goal`.
    bool is_rtl = false;  ///< The character beside the caret runs from right to left.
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
  /// `goal` is for `up` and `down`. Pass the `along` that the caret had before the first move up or
  /// down, so that the caret keeps its column when it passes a short line.
  [[nodiscard]] Caret move(Caret caret, CaretMove step, std::optional<double> goal = {}) const;

  /// The quads that cover the bytes from `begin` to `end`, for drawing a selection. A straight line
  /// has one quad for each unbroken part of the range, and a bent line has one for each cluster.
  [[nodiscard]] std::vector<Quad> quads_of(std::size_t begin, std::size_t end) const;

  /// In the order of the text. Neighbouring spans with the same target are one link.
  [[nodiscard]] std::span<const Link> links() const;
  /// The link at a point. Null if there is none, or if the label's box clips that point away.
  [[nodiscard]] const Link* link_at(double x, double y) const;
  /// The icons that are laid out, line by line.
  [[nodiscard]] std::span<const IconBox> icons() const;

 private:
  std::shared_ptr<const State> state_;
};

}  // namespace isoglyph
