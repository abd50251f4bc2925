#pragma once

#include <array>
#include <optional>

#include "label/arrangement.hpp"

namespace isoglyph {

/// The shapes of a label's letters and where they lie, before any paint. It does not depend on the
/// label's position.
struct LabelGeometry {
  ShapedText text;
  bool splits_clusters = false;  ///< No part has glyphs of two clusters.
  std::array<Parts, 2> parts{};  ///< [0] keeps joined letters apart, and [1] merges them.
  std::array<bool, 2> has_parts{};
  std::optional<Arrangement> arrangement{};  ///< Empty for a straight label.

  [[nodiscard]] const Layout& layout() const {
    return arrangement ? arrangement->layout : text.layout;
  }
};

inline Envelope envelope_of(const LabelGeometry& set) {
  return set.arrangement ? set.arrangement->envelope : straight_envelope(set.text.layout);
}

/// Lays labels out, and bends them. For one thread at a time.
class GeometryBuilder {
 public:
  explicit GeometryBuilder(OnWarning on_warning = {}, Host host = {})
      : engine_(std::move(on_warning), std::move(host)) {}

  /// The label must have passed `check_label`.
  LabelGeometry build(const Label& label);
  /// The two steps of `build`, which reuse the memory of `set`. Only the second reads outlines.
  void lay_out(const Label& label, LabelGeometry& set);
  void bend(const Label& label, LabelGeometry& set);
  /// Between those steps, this reads the outlines while the budget lasts. Returns whether it is
  /// done.
  bool read_outlines(const LabelGeometry& set, GlyphBudget& budget) {
    return finder_.read_outlines(set.text, budget);
  }
  /// The parts that suit the label's style and bend.
  const Parts& parts_of(LabelGeometry& set, const Label& label);
  /// Each part's outlines in pixels, with y down. Fails for a baked atlas.
  std::vector<Shape> outlines(LabelGeometry& set, const Label& label);

  FontLibrary& fonts() { return engine_.fonts(); }
  /// No geometry that uses one of these typefaces may be used again.
  void close_fonts_if(const std::function<bool(const Typeface&)>& is_closing);

 private:
  ShapedText spread(const Label& label, const TextPath& path);

  LayoutEngine engine_;
  PartFinder finder_;
};

/// Adds to `key` all of the label that a LabelGeometry depends on.
void append_label_key(const Label& label, std::string& key);

/// The start of its text, on one line and in quotes.
std::string name_of(const Label& label);

}  // namespace isoglyph
