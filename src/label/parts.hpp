#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "text/layout.hpp"

namespace isoglyph {

/// Glyphs that are drawn from one field: most often one, or else a run of those that touch.
struct Part {
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  std::uint64_t id = 0;  ///< The same for the same shape, in any label.
};

struct Parts {
  std::vector<Part> list;
  bool abut = false;  ///< Some may meet edge to edge, so the shader must mend the joins.
};

/// Finds the glyphs that touch. It keeps their outlines' silhouettes.
class PartFinder {
 public:
  /// Words of joined scripts are too many to keep a field for each, so they are merged only if
  /// `merge_joined` is set. Nor are glyphs merged across spans.
  Parts find(const SetText& text, const Label& label, bool merge_joined);

 private:
  struct Silhouette {
    Bounds<Em> ink;
    std::vector<Bounds<Em>> bands;  ///< From the bottom up. Made when first needed.
  };
  Silhouette& silhouette_of(const SetText::Source& source);
  bool touch(const SetText& text, std::size_t first, std::size_t second);

  std::unordered_map<std::uint64_t, Silhouette> silhouettes_;
};

}  // namespace isoglyph
