#pragma once

#include <array>
#include <optional>

#include "label/arrangement.hpp"

namespace isoglyph {

/// All that is known of a label's letters before they are painted. Its position is no part of it.
struct SetLabel {
  SetText text;
  std::array<std::optional<Parts>, 2> parts;  ///< With joined letters apart, and merged.
  std::optional<Arrangement> arrangement;     ///< Unless it is straight.

  [[nodiscard]] const Layout& layout() const {
    return arrangement ? arrangement->layout : text.layout;
  }
};

inline Hull hull_of(const SetLabel& set) {
  return set.arrangement ? set.arrangement->hull : straight_hull(set.text.layout);
}

/// Lays labels out, and bends them. For one thread at a time.
class LabelSetter {
 public:
  explicit LabelSetter(OnWarning on_warning = {}, Host host = {})
      : engine_(std::move(on_warning), std::move(host)) {}

  /// `label` has been checked.
  SetLabel set(const Label& label);
  /// Those that the label's style and arrangement call for.
  const Parts& parts_of(SetLabel& set, const Label& label);
  /// Each part's outlines in pixels, with y down. Fails for a baked atlas.
  std::vector<Shape> outlines(SetLabel& set, const Label& label);

  FontLibrary& fonts() { return engine_.fonts(); }
  /// Call once fonts have been closed.
  void forget_glyphs() { finder_.forget_glyphs(); }

 private:
  SetText spread(const Label& label, const TextPath& path);

  LayoutEngine engine_;
  PartFinder finder_;
};

/// Adds to `key` all of the label that a SetLabel depends on.
void append_label_key(const Label& label, std::string& key);

/// The start of its text, on one line and in quotes.
std::string name_of(const Label& label);

}  // namespace isoglyph
