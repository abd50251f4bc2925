#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "print/label_text.hpp"
#include "print/pdf_content.hpp"
#include "print/pdf_fonts.hpp"
#include "print/rasterizer.hpp"

namespace isoglyph {

/// What the labels of one PDF share.
struct PdfDocument {
  PdfFile* file = nullptr;
  PdfFonts* fonts = nullptr;
  Rasterizer* rasterizer = nullptr;
  /// A form XObject for each shape from which halos and outlines are drawn. The key is the part's
  /// id, its slant, and whether it is stroked. The forms hold paths and not text, so that a search
  /// finds each name only once.
  std::map<std::tuple<std::uint64_t, double, bool>, PdfObject> part_forms{};
  /// The answers of `may_embed`, by typeface.
  std::map<std::uint32_t, bool> may_embed{};
};

/// Writes one label's marks as PDF operators.
class PdfLabel {
 public:
  PdfLabel(const VectorLabel& shapes, PdfDocument& document);

  /// Whether a halo that reads the map can be drawn from `VectorLabel::halo`.
  [[nodiscard]] bool has_vector_edges() const { return has_vector_edges_; }
  void draw(PdfContent& content, const Mark& mark);
  void draw_effects(PdfContent& content);
  /// Draws the letters, and adds the label's searchable text.
  void draw_letters(PdfContent& content);

 private:
  /// Calls `paint` with the content that gives the mark its opacity, blend, clip and cut-outs.
  void within(PdfContent& content, const Mark& mark, const std::function<void(PdfContent&)>& paint);
  void draw_ink(PdfContent& content, const Mark& ink);
  void draw_faded_gradient(PdfContent& content, const Mark& ink);
  void set_paint(PdfContent& content, const VectorPaint& paint) const;
  /// Returns false if the part is not just a moved, turned and scaled copy of a shared shape.
  bool draw_part_form(PdfContent& content, const Mark& ink, std::uint32_t part, double& line_width);
  /// Moves the parts that can be drawn as text from a fill to `text_fills_`.
  void take_text(Mark& fill);
  bool can_be_text(std::uint32_t part);

  const VectorLabel* shapes_;
  PdfDocument* document_;
  bool has_vector_edges_ = true;
  bool has_vector_effects_ = true;
  bool has_vector_shadows_ = true;
  bool has_vector_letters_ = true;
  std::vector<std::optional<Color>> text_fills_;
};

}  // namespace isoglyph
