#include "print/pdf_text.hpp"

#include <algorithm>
#include <cmath>

namespace isoglyph {
namespace {

/// Writes glyphs between BT and ET. Consecutive glyphs on one baseline share a string.
class PdfPen {
 public:
  PdfPen(PdfFile& file, PdfContent& content) : file_(&file), content_(&content) {}

  /// `place` is from the glyph's em to pixels. Without a fill, the glyph does not show.
  void show(const PdfFonts::Code& code, const Affine& place, const std::optional<Color>& fill) {
    const double size = length(place.y_axis);
    if (!(size > 1e-3)) return;
    set(font_, fmt::format("{} {} Tf", content_->name(PdfContent::Resource::font, code.font),
                           pdf_number(size, 4)));
    set(paint_, fill ? fmt::format("0 Tr {} rg", pdf_color(*fill)) : "3 Tr");
    if (fill && fill->alpha != opacity_) {
      end_string();
      opacity_ = fill->alpha;
      set_blending(*file_, *content_, {opacity_});
    }
    constexpr double kSameEm = 1e-4;
    const Affine step = string_.empty() ? Affine() : inverse(pen_) * place;
    const double change = length(step.x_axis - Vec2{1, 0}) + length(step.y_axis - Vec2{0, 1}) +
                          std::abs(step.offset.y);
    if (string_.empty() || !(change < kSameEm)) {
      end_string();
      content_->add("{} Tm", pdf_matrix(place * scaling(1 / size, 1 / size), 5));
      pen_ = place;
    } else if (const double gap = std::round(step.offset.x * 1e4) / 10; gap != 0) {
      string_ += fmt::format(">{}<", pdf_number(-gap, 1));
      pen_ = pen_ * translation({gap / 1000, 0});
    }
    string_ += fmt::format("{:04X}", code.cid);
    pen_ = pen_ * translation({code.advance / 1000.0, 0});
  }

  void end_string() {
    if (!string_.empty()) content_->add("[<{}>]TJ", string_);
    string_.clear();
  }

 private:
  void set(std::string& state, std::string operators) {
    if (state == operators) return;
    end_string();
    state = std::move(operators);
    content_->add("{}", state);
  }

  PdfFile* file_;
  PdfContent* content_;
  std::string font_, paint_, string_;
  double opacity_ = 1;
  Affine pen_;
};

/// PDF viewers assume that right-to-left text is stored from left to right, and reverse it. Some
/// viewers also reverse an ActualText or a ligature's letters, and others do not. All agree on an
/// upright line with one glyph per character, so this function lays such a line, invisibly, over
/// the label.
void show_unseen_line(PdfFonts& fonts, PdfPen& pen, const VectorLabel& shapes,
                      std::span<const TextGlyph> glyphs, const std::u32string& text) {
  const ShapedText& shaped = shapes.geometry().text;
  Bounds<Design> box;
  for (const TextGlyph& glyph : glyphs) {
    const Layout::Glyph& set = shaped.layout.glyphs[glyph.number];
    for (const double x : {0.0, set.advance / set.size})
      box.include(Point<Design>{} + glyph.place({x, 0}));
  }
  std::vector<PdfFonts::Code> codes;
  double width_em = 0;
  for (const char32_t character : text) {
    const auto has_it = [&](const Typeface* one) { return one->font && one->has(character); };
    const auto found = std::ranges::find_if(shaped.typefaces, has_it);
    const Typeface& typeface =
        found == shaped.typefaces.end() ? *shaped.typefaces.front() : **found;
    const GlyphIndex glyph = typeface.font ? typeface.font->glyph_for(character).value_or(0) : 0;
    codes.push_back(fonts.code_of(typeface, glyph, {character}));
    width_em += codes.back().advance / 1000.0;
  }
  const double size = shapes.label().style.size;
  const bool is_level = box.width() >= box.height();
  const Vec2 ahead = is_level ? Vec2{1, 0} : Vec2{0, -1};
  const double extent = std::max({box.width(), box.height(), size / 2});
  const Vec2 middle{(box.left + box.right) / 2, (box.bottom + box.top) / 2};
  Affine place{ahead * (extent / std::max(width_em, 0.5)), left_of(ahead) * -size,
               middle - (ahead * (extent / 2))};
  for (const PdfFonts::Code& code : codes) {
    pen.show(code, place, std::nullopt);
    place = place * translation({code.advance / 1000.0, 0});
  }
}

}  // namespace

void add_pdf_text(PdfFile& file, PdfFonts& fonts, PdfContent& content, const VectorLabel& shapes,
                  std::span<const TextGlyph> glyphs, std::span<const std::optional<Color>> fills) {
  const std::u32string text = one_line_of(shapes, glyphs);
  const auto has_fill = [](const std::optional<Color>& fill) { return fill.has_value(); };
  if (text.empty() && std::ranges::none_of(fills, has_fill)) return;
  PdfPen pen(file, content);
  content.add("q BT");
  if (has_rtl_text(shapes)) {
    show_unseen_line(fonts, pen, shapes, glyphs, text);
    pen.end_string();
    content.add("ET Q");
    return;
  }
  // Without ActualText, a viewer guesses the words and lines from the glyphs' positions.
  content.add("/Span<</ActualText{}>>BDC", pdf_text_string(text));
  std::optional<Color> fill;
  for (const TextGlyph& glyph : glyphs) {
    const ShapedText::Source& source = shapes.geometry().text.sources[glyph.number];
    // A space keeps the paint of the letter before it, so that it does not end the string.
    if (glyph.part) fill = fills[*glyph.part];
    pen.show(fonts.code_of(*source.typeface, source.glyph, glyph.characters), glyph.place, fill);
  }
  pen.end_string();
  content.add("EMC ET Q");
}

}  // namespace isoglyph
