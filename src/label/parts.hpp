#pragma once

#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "geometry/outline.hpp"
#include "text/layout.hpp"

namespace isoglyph {

/// Glyphs that are drawn from one field: most often one, or else a run of those that touch.
struct Part {
  std::uint32_t first = 0;
  std::uint32_t count = 1;
  std::uint64_t id = 0;  ///< Two parts from one PartFinder share an id only if they share a shape.
  Bounds<Em> ink;        ///< In the layout, before any slant.
};

/// From the pen of the part's first glyph, with y up. `slant` leans the outlines.
Shape shape_of(const ShapedText& text, const Part& part, double slant);
/// Where that pen is in the layout. A raised mark leans with its letter.
Vec2 pen_of(const Layout& layout, const Part& part, double slant);

struct Parts {
  std::vector<Part> list;
  bool abut = false;  ///< Some may meet edge to edge, so the shader must mend the joins.
};

/// Finds the glyphs that touch. It keeps their outlines' silhouettes.
class PartFinder {
 public:
  /// Words of joined scripts are too many to keep a field for each, so they are merged only if
  /// `merge_joined` is set. Nor are glyphs merged across spans.
  Parts find(const ShapedText& text, const Label& label, bool merge_joined);

  /// The first of `count` ids that nothing has had.
  std::uint64_t new_ids(std::size_t count) { return std::exchange(next_id_, next_id_ + count); }
  /// Call once fonts have been closed.
  void forget_glyphs() { silhouettes_.clear(); }

 private:
  std::uint64_t id_of_run(const ShapedText& text, const Part& part);

  struct Silhouette {
    Bounds<Em> ink;
    std::vector<Bounds<Em>> bands;  ///< From the bottom up. Made when first needed.
  };
  Silhouette& silhouette_of(const ShapedText::Source& source);
  bool touch(const ShapedText& text, std::size_t first, std::size_t second);

  std::unordered_map<std::uint64_t, Silhouette> silhouettes_;
  /// The ids of the runs seen lately, by their glyphs and those glyphs' places.
  std::unordered_map<std::string, std::uint64_t> run_ids_;
  std::uint64_t next_id_ = std::uint64_t{1} << 63U;  ///< Above the ids of single glyphs.
};

}  // namespace isoglyph
