#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/recent_map.hpp"
#include "geometry/outline.hpp"
#include "label/glyph_art.hpp"
#include "label/glyph_budget.hpp"
#include "text/layout.hpp"

namespace isoglyph {

/// What is drawn from one field: most often one glyph, or else a run of glyphs that touch.
struct Part {
  /// The last three are rectangles, which have no glyphs. A stroke is a piece of an underline or of
  /// a strike-through. A piece of a leader is not in the layout: only the arrangement places it.
  enum class Kind : std::uint8_t { letters, picture, stroke, highlight, leader };

  std::uint32_t first = 0;  ///< For a rectangle, the first glyph that it decorates.
  std::uint32_t count = 1;
  std::uint64_t id = 0;  ///< Two parts from one PartFinder share an id only if they share a shape.
  Bounds<Em> ink{};      ///< In the layout, before any slant.
  std::uint32_t span = 0;        ///< 1 is the first span, and 0 is none.
  std::optional<float> slant{};  ///< The part's own slant. Empty if it takes the label's slant.
  Kind kind = Kind::letters;

  [[nodiscard]] double slant_or(double labels) const { return slant ? *slant : labels; }
};

/// The part's size, relative to the label's size.
inline double size_of(const Layout& layout, const Part& part) {
  return part.count == 0 ? 1 : layout.glyphs[part.first].size;
}

/// In the part's own em, from the pen of its first glyph, with y up. `slant` leans the outlines. A
/// picture gives its silhouette, which is traced for a field of that resolution.
Shape shape_of(const ShapedText& text, const Part& part, double slant, double texels_per_em = 128);
/// From the part's own em to the layout. A raised mark leans with its letter.
Affine to_layout(const ShapedText& text, const Part& part, double slant);

struct Parts {
  std::vector<Part> list;  ///< The parts that have glyphs come first, in the order of the layout.
  bool abut = false;       ///< Some parts may meet edge to edge, so the shader must hide the seams.
  /// Every part is a stroke, or letters of the label's own size and weight.
  bool are_uniform = true;
  bool has_own_slants = false;  ///< Some parts lean, even if the label does not.
  Bounds<Em> ink;               ///< The box round the ink of all the parts.
};

/// Which glyphs that touch may share a field. Glyphs of different spans never do.
struct Merging {
  /// A joined script has too many different words to keep a field for each. So its letters are
  /// merged only for the styles and bends that need it.
  bool joined_scripts = false;
  bool across_clusters = true;  ///< Off for letters that move or appear one by one.
};

/// Finds the glyphs that touch. It keeps their outlines' silhouettes.
class PartFinder {
 public:
  /// The result replaces `parts`, whose memory it reuses.
  void find(const ShapedText& text, const Label& label, std::span<const Label::Span> spans,
            Merging merging, Parts& parts);

  /// Gives ids to the rectangles from `first` on, which have just been added.
  void identify_rectangles(const ShapedText& text, std::size_t first, Parts& parts);

  /// Reads the outlines that `find` will need, for as long as the budget lasts. Returns whether it
  /// has them all.
  bool read_outlines(const ShapedText& text, GlyphBudget& budget);

  /// Reserves `count` new ids, and returns the first.
  std::uint64_t new_ids(std::size_t count) { return std::exchange(next_id_, next_id_ + count); }
  /// Call it when the typeface is closed.
  void forget_glyphs(const Typeface& typeface) {
    silhouettes_.erase(typeface.id);
    forget_text();
  }
  /// Call it before any text is laid out anew.
  void forget_text() { text_read_ = nullptr; }

 private:
  struct Silhouette {
    Bounds<Em> ink;
    bool is_picture = false;
    std::vector<Bounds<Em>> bands{};  ///< From the bottom up. Made when first needed.
  };
  struct Silhouettes {
    std::unordered_map<std::uint32_t, Silhouette> by_glyph;
    /// A cache of `by_glyph`, indexed by the glyph's low byte.
    std::array<std::pair<const std::uint32_t, Silhouette>*, 256> recent{};
  };

  static Silhouette read_silhouette(const ShapedText::Source& source);
  bool look_up_silhouettes(const ShapedText& text, GlyphBudget* budget);
  bool touch(const ShapedText& text, std::size_t first, std::size_t second);
  [[nodiscard]] Bounds<Em> ink_of(const ShapedText& text, std::size_t glyph) const;
  [[nodiscard]] bool have_one_face(const ShapedText& text, std::size_t first,
                                   std::size_t last) const;
  void group_glyphs(const ShapedText& text, std::span<const Label::Span> spans, Merging merging,
                    Parts& parts);
  std::uint64_t id_of_run(const ShapedText& text, const Part& part);

  std::unordered_map<std::uint32_t, Silhouettes> silhouettes_;  ///< By typeface.
  std::vector<Silhouette*> of_glyphs_;     ///< For each glyph of the last text.
  const ShapedText* text_read_ = nullptr;  ///< That text, if `read_outlines` has just finished it.
  /// The ids of the runs seen lately, by their glyphs and those glyphs' places. A run that is
  /// forgotten gets a new id, which costs only a second field.
  RecentMap<std::string, std::uint64_t> run_ids_{30'000};
  std::string run_key_;
  std::uint64_t next_id_ = std::uint64_t{1} << 63U;  ///< Above the ids of single glyphs.
};

}  // namespace isoglyph
