#pragma once

#include <array>
#include <optional>

#include "label/arrangement.hpp"

namespace isoglyph {

/// The shapes of a label's letters and where they lie, before any paint. It does not depend on the
/// label's position.
struct LabelGeometry {
  ShapedText text;
  std::array<std::optional<Parts>, 2>
      parts;                               ///< [0] keeps joined letters apart, and [1] merges them.
  std::optional<Arrangement> arrangement;  ///< Empty for a straight label.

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
  /// The parts that suit the label's style and bend.
  const Parts& parts_of(LabelGeometry& set, const Label& label);
  /// Each part's outlines in pixels, with y down. Fails for a baked atlas.
  std::vector<Shape> outlines(LabelGeometry& set, const Label& label);

  FontLibrary& fonts() { return engine_.fonts(); }
  /// Call once fonts have been closed.
  void forget_glyphs() { finder_.forget_glyphs(); }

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
