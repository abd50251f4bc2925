#pragma once

#include <functional>
#include <optional>

#include "place/candidate.hpp"
#include "place/grid_index.hpp"
#include "place/label_measurer.hpp"
#include "place/legibility_map.hpp"
#include "place/solver.hpp"

namespace isoglyph::placing {

/// The round marker of a point, such as a town's dot.
struct Symbol {
  Vec2 at;
  double radius = 0;
  /// A label of a higher priority may hide the symbol. Infinite if no label may hide it.
  double priority = std::numeric_limits<double>::infinity();
  std::uint32_t object = kNone;  ///< The index of the symbol's MapObject.
};

/// Everything that is on the map before any label is placed.
class Obstacles {
 public:
  /// New labels must stay inside `area`. `labels` has the kept labels' boxes, with their margins.
  Obstacles(const Box& area, std::vector<Symbol> symbols, std::span<const OrientedBox> labels,
            LegibilityMap legibility);

  [[nodiscard]] const Box& area() const { return area_; }
  [[nodiscard]] const LegibilityMap& legibility() const { return legibility_; }
  [[nodiscard]] bool has_label_on(const OrientedBox& box) const;
  /// Returns whether `test` is true for any symbol near the box, as GridIndex::any does.
  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard): some tests only visit.
  bool any_symbol(const Box& box, const Test& test) const {
    return symbols_.any(box, test);
  }

 private:
  Box area_;
  GridIndex<Symbol> symbols_;
  GridIndex<OrientedBox> labels_;
  LegibilityMap legibility_;
};

/// Grows a label's boxes to cover effects such as its halo, plus padding against other labels.
std::vector<OrientedBox> with_margins(std::vector<OrientedBox> boxes, const Style& style);

/// The candidates of one label that avoid all obstacles. The solver chooses among them.
struct CandidateSet {
  struct Entry {
    Candidate candidate;
    std::vector<OrientedBox> boxes;     ///< The collision boxes, with their margins.
    std::vector<std::uint32_t> hidden;  ///< The objects whose symbols the candidate would hide.
  };
  std::vector<Entry> list;
  std::string_view reason_if_empty;
};

inline constexpr std::string_view kNotClearOfSymbols =
    "no place for it is clear of the other symbols";

/// Collects the candidates of one label. It rejects a candidate that hits an obstacle, and adds the
/// cost of the background to every other candidate.
class CandidateFilter {
 public:
  /// `label` has the text and the style. `own` is the symbol that a point's label belongs to.
  CandidateFilter(const Obstacles& obstacles, LabelMeasurer& measurer, Label label, double priority,
                  std::optional<Symbol> own = {});

  /// A candidate to start from: the name on one line, with its style's size and spacing.
  [[nodiscard]] Candidate base() const { return base_; }
  [[nodiscard]] std::size_t count() const { return candidates_.list.size(); }
  [[nodiscard]] const Box& area() const { return obstacles_->area(); }
  /// The gap to leave between letters of this size and the symbol or line that they name.
  [[nodiscard]] double gap_pixels(double size);

  /// Measure a candidate, as the functions of the same names in LabelMeasurer do.
  Box box_of(const Candidate& candidate);
  std::vector<OrientedBox> boxes_of(const Candidate& candidate);

  /// Sets a further cost for the candidates added after this call. Infinity rejects a candidate.
  void set_extra_cost(std::function<double(std::span<const OrientedBox>)> extra_cost) {
    extra_cost_ = std::move(extra_cost);
  }
  /// Keeps the candidate unless it is rejected. `boxes` must be `boxes_of(candidate)`.
  void add(Candidate candidate, std::vector<OrientedBox> boxes);
  /// Returns the candidates, cheapest first. `reason_if_empty` is used if `add` rejected nothing.
  CandidateSet finish(std::string_view reason_if_empty) &&;

 private:
  [[nodiscard]] bool clears_symbols(std::span<const OrientedBox> boxes,
                                    std::vector<std::uint32_t>& hidden) const;

  const Obstacles* obstacles_;
  LabelMeasurer* measurer_;
  Label label_;
  Candidate base_;
  double priority_;
  std::optional<Symbol> own_;
  double fill_luminance_;
  std::function<double(std::span<const OrientedBox>)> extra_cost_;
  CandidateSet candidates_;
  int max_tests_passed_ = -1;
};

}  // namespace isoglyph::placing
