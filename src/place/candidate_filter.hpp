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
  bool is_great = false;
  double hiding_cost = 0;  ///< The extra cost of hiding this symbol, beyond `kCostOfHiding`.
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

/// The gap to leave between a label's letters and the symbol or the line that they name. `ink` is
/// the label's `ink_margin_pixels`.
inline double gap_pixels(double ink, double size) { return std::max(ink - 0.5, 0.15 * size); }

/// Grows a label's boxes to cover effects such as its halo, plus padding against other labels.
std::vector<OrientedBox> with_margins(std::vector<OrientedBox> boxes, const Style& style);

/// The candidates of one label that avoid all obstacles. The solver chooses among them.
struct CandidateSet {
  struct Entry {
    Candidate candidate;
    std::vector<OrientedBox> boxes;     ///< The collision boxes, with their margins.
    std::vector<std::uint32_t> hidden;  ///< The objects whose symbols the candidate would hide.
    std::vector<OrientedBox> zone{};    ///< See Problem::Choice.
  };
  std::vector<Entry> list;
  std::string_view reason_if_empty;
};

inline constexpr std::string_view kNotClearOfSymbols =
    "no place for it is clear of the other symbols";

/// What a rule or a kind of feature asks of all the candidates of a label.
struct FilterOptions {
  double priority = 0;
  std::optional<Symbol> own{};  ///< The symbol that a point's label belongs to.
  /// An icon or a shield that is drawn with the name, with its margins. An icon stays where it is,
  /// and a shield's box is relative to the candidate's position.
  std::optional<OrientedBox> icon{}, shield{};
  double more_gap_pixels = 0;  ///< Between the name and its symbol or line.
  Vec2 shift_pixels{};         ///< Moves each candidate.
  bool has_zone = false;       ///< Keeps the name well away from the other names that have zones.
};

/// Collects the candidates of one label. It rejects a candidate that hits an obstacle, and adds the
/// cost of the background to every other candidate.
class CandidateFilter {
 public:
  /// `label` has the text and the style.
  CandidateFilter(const Obstacles& obstacles, LabelMeasurer& measurer, Label label,
                  const FilterOptions& options);

  /// A candidate to start from: the name on one line, with its style's size and spacing.
  [[nodiscard]] Candidate base() const { return base_; }
  [[nodiscard]] const Label& label() const { return label_; }
  [[nodiscard]] std::size_t count() const { return candidates_.list.size(); }
  [[nodiscard]] const Box& area() const { return obstacles_->area(); }
  /// Infinite if there is no candidate yet.
  [[nodiscard]] double lowest_cost() const { return lowest_cost_; }
  /// How many of the candidates hide no major town.
  [[nodiscard]] std::size_t harmless_count() const { return count() - hiding_great_count_; }
  /// The gap to leave between letters of this size and the symbol or line that they name.
  [[nodiscard]] double gap_pixels(double size);

  /// Measure a candidate, as the functions of the same names in LabelMeasurer do.
  Box box_of(const Candidate& candidate);
  std::vector<OrientedBox> boxes_of(const Candidate& candidate);

  /// How far a leader can run towards `end` before it meets a symbol that lies on that end, as a
  /// tiny land's capital does.
  [[nodiscard]] double leader_reach(Vec2 start, Vec2 end) const;

  /// Sets a further cost for the candidates added after this call. Infinity rejects a candidate.
  using ExtraCost = std::function<double(Candidate&, std::span<const OrientedBox>)>;
  void set_extra_cost(ExtraCost extra_cost) { extra_cost_ = std::move(extra_cost); }
  /// Keeps the candidate unless it is rejected. `boxes` must be `boxes_of(candidate)`.
  void add(Candidate candidate, std::vector<OrientedBox> boxes);
  /// Adds a candidate with no text, for which only the icon is drawn.
  void add_icon_alone(double cost);
  /// Returns the candidates, cheapest first. `reason_if_empty` is used if `add` rejected nothing.
  CandidateSet finish(std::string_view reason_if_empty) &&;

 private:
  /// The symbols that a candidate lies on, or seems to name.
  struct Hidden {
    std::vector<std::uint32_t> objects;
    bool has_great = false;
    double cost = 0;
  };
  [[nodiscard]] bool hide(const Symbol& symbol, Hidden& hidden) const;
  [[nodiscard]] bool clears_symbols(std::span<const OrientedBox> boxes, double margin,
                                    bool must_be_nearest, Hidden& hidden) const;
  [[nodiscard]] bool clears_symbols(const Candidate& candidate,
                                    std::span<const OrientedBox> letters,
                                    std::span<const OrientedBox> attached, Hidden& hidden) const;
  [[nodiscard]] std::vector<OrientedBox> attached_boxes(const Candidate& candidate) const;
  int test_and_keep(Candidate candidate, const std::vector<OrientedBox>& letters);

  const Obstacles* obstacles_;
  LabelMeasurer* measurer_;
  Label label_;
  Candidate base_;
  FilterOptions options_;
  double fill_luminance_;
  ExtraCost extra_cost_;
  double lowest_cost_ = std::numeric_limits<double>::infinity();
  std::size_t hiding_great_count_ = 0;
  CandidateSet candidates_;
  int max_tests_passed_ = -1;
};

}  // namespace isoglyph::placing
