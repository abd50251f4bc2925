#pragma once

#include <map>
#include <string>
#include <vector>

#include "print/pdf_file.hpp"
#include "text/typeface.hpp"

namespace isoglyph {

/// Whether the embedding permissions in the font's OS/2 table allow its outlines in a document.
bool may_embed(const Font& font);

/// The subsets of fonts that a PDF's text uses.
class PdfFonts {
 public:
  struct Code {
    PdfObject font = 0;
    std::uint16_t cid = 0;
    int advance = 0;  ///< In thousandths of an em.
  };

  explicit PdfFonts(PdfFile& file) : file_(&file) {}

  /// Returns the code for a glyph. A glyph gets a separate code for each text that it stands for,
  /// so that every code has one meaning. The glyph is blank if the typeface has no outlines that
  /// may be embedded.
  Code code_of(const Typeface& typeface, GlyphIndex glyph, const std::u32string& characters);
  /// Writes the fonts. Call it once, after all the text.
  void finish();

 private:
  struct Subset {
    PdfObject object = 0;
    std::string name;
    std::string metrics;  ///< Entries of the font's descriptor.
    bool has_outlines = false;
    std::map<std::pair<GlyphIndex, std::u32string>, Code> codes{};
    std::vector<std::string> charstrings{};  ///< Indexed by CID, like the next two lists.
    std::vector<int> advances{};
    std::vector<std::u32string> texts{};
    Bounds<Design> box{0, 0, 1, 1};
  };

  Subset& subset_for(const Typeface& typeface);
  void write(const Subset& subset);

  PdfFile* file_;
  std::vector<Subset> subsets_;
  std::map<std::uint32_t, std::size_t> by_typeface_;
};

}  // namespace isoglyph
