#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "label/arrangement.hpp"
#include "label/markup.hpp"

namespace isoglyph {

/// The shapes of a label's letters and where they lie, before any paint. It does not depend on the
/// label's position, unless the label has a leader.
struct LabelGeometry {
  /// A label's markup, and all that its meaning depends on.
  struct Markup {
    ParsedMarkup parsed;
    std::string key;
    std::shared_ptr<const Label::Tags> tags;  ///< Kept alive, because `key` holds their address.
  };

  ShapedText text;
  std::shared_ptr<const Markup> markup{};
  bool splits_clusters = false;  ///< No part has glyphs of two clusters.
  std::array<Parts, 2> parts{};  ///< [0] keeps joined letters apart, and [1] merges them.
  std::array<bool, 2> has_parts{};
  std::optional<Arrangement> arrangement{};  ///< Empty unless `needs_arrangement`.

  [[nodiscard]] const Layout& layout() const {
    return arrangement ? arrangement->layout : text.layout;
  }
  /// The label's spans and its text. For markup, these are the results of parsing it.
  [[nodiscard]] std::span<const Label::Span> spans(const Label& label) const {
    return markup ? markup->parsed.spans : label.spans;
  }
  [[nodiscard]] const std::string& plain_text(const Label& label) const {
    return markup ? markup->parsed.text : label.text;
  }
};

/// From the straight layout, with y up, to the label's em.
inline const Affine& place_of_part(const LabelGeometry& geometry, std::size_t part) {
  return geometry.arrangement ? geometry.arrangement->parts[part].place : kFlipY;
}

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
  /// The two steps of `build`, which reuse the memory of `set`. Only `bend` reads outlines.
  /// `is_animated` means that a batch animates the label.
  void lay_out(const Label& label, bool is_animated, LabelGeometry& set);
  void bend(const Label& label, LabelGeometry& set);
  /// Call this between `lay_out` and `bend`, to read outlines within a budget. Returns whether all
  /// have been read.
  bool read_outlines(const LabelGeometry& set, GlyphBudget& budget) {
    return finder_.read_outlines(set.text, budget);
  }
  /// The parts that suit the label's style and bend.
  const Parts& parts_of(LabelGeometry& set, const Label& label);
  /// Each part's outlines in pixels, with y down. Fails for a baked atlas.
  std::vector<Shape> outlines(LabelGeometry& set, const Label& label);

  FontLibrary& fonts() { return engine_.fonts(); }
  Breaks& breaks() { return engine_.breaks(); }
  /// No geometry that uses one of these typefaces may be used again.
  void close_fonts_if(const std::function<bool(const Typeface&)>& is_closing);

 private:
  const Label& read_markup(const Label& label, LabelGeometry& set);
  ShapedText spread(const Label& label, const TextPath& path);

  LayoutEngine engine_;
  PartFinder finder_;
  Label plain_;
  std::string key_;
};

/// Whether the label itself reveals or animates its letters. `spans` are those of its geometry.
bool animates_itself(const Label& label, std::span<const Label::Span> spans);

inline bool trails_off(const Label::Span& span) {
  return std::ranges::count(span.animations, LetterAnimation::Kind::fade_out,
                            &LetterAnimation::kind) > 0;
}

/// Adds to `key` all of the label that a LabelGeometry depends on.
void append_label_key(const Label& label, std::string& key);

/// The start of the label's text, on one line and in quotes, for messages.
std::string name_of(const Label& label);

}  // namespace isoglyph
