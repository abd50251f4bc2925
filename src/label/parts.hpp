#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/recent_map.hpp"
#include "geometry/outline.hpp"
#include "label/glyph_budget.hpp"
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

/// Which glyphs that touch may share a field. Glyphs of different spans never do.
struct Merging {
  /// Words of joined scripts are too many to keep a field for each, so they are merged only for
  /// styles and bends that need it.
  bool joined_scripts = false;
  bool across_clusters = true;  ///< Off for letters that move or appear one by one.
};

/// Finds the glyphs that touch. It keeps their outlines' silhouettes.
class PartFinder {
 public:
  /// The result replaces `parts`, whose memory it reuses.
  void find(const ShapedText& text, const Label& label, Merging merging, Parts& parts);

  /// Reads the outlines that `find` will need, for as long as the budget lasts. Returns whether it
  /// has them all.
  bool read_outlines(const ShapedText& text, GlyphBudget& budget);

  /// The first of `count` ids that nothing has had.
  std::uint64_t new_ids(std::size_t count) { return std::exchange(next_id_, next_id_ + count); }
  /// Call it when the typeface is closed.
  void forget_glyphs(const Typeface& typeface) { silhouettes_.erase(typeface.id); }

 private:
  struct Silhouette {
    Bounds<Em> ink;
    std::vector<Bounds<Em>> bands;  ///< From the bottom up. Made when first needed.
  };
  struct Silhouettes {
    std::unordered_map<std::uint32_t, Silhouette> by_glyph;
    /// The last one that was looked up, among the glyphs that have the same low byte.
    std::array<std::pair<const std::uint32_t, Silhouette>*, 256> recent{};
  };

  static Silhouette silhouette_of(const ShapedText::Source& source);
  bool look_up_silhouettes(const ShapedText& text, GlyphBudget* budget);
  bool touch(const ShapedText& text, std::size_t first, std::size_t second);
  std::uint64_t id_of_run(const ShapedText& text, const Part& part);

  std::unordered_map<std::uint32_t, Silhouettes> silhouettes_;  ///< By typeface.
  std::vector<Silhouette*> of_glyphs_;  ///< For each glyph of the last text.
  /// The ids of the runs seen lately, by their glyphs and those glyphs' places. A run that is
  /// forgotten gets a new id, which costs only a second field.
  RecentMap<std::string, std::uint64_t> run_ids_{30'000};
  std::string run_key_;
  std::uint64_t next_id_ = std::uint64_t{1} << 63U;  ///< Above the ids of single glyphs.
};

}  // namespace isoglyph
