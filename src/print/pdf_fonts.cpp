#include "print/pdf_fonts.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/ranges.h>

#include "image/deflate.hpp"
#include "print/cff_font.hpp"

namespace isoglyph {
namespace {

/// The name has only letters, digits and hyphens, which need no escapes in PDF or PostScript.
std::string postscript_name_of(const Typeface& typeface) {
  constexpr std::size_t kLongestName = 100;
  std::string name = "Text";
  if (const Font* font = typeface.font.get()) {
    name = font->family() + '-' + font->style();
    for (const Axis& axis : font->axes()) {
      if (axis.value != axis.standard) name += fmt::format("-{}{:.0f}", axis.tag, axis.value);
    }
  }
  std::erase_if(name, [](char c) {
    return c != '-' && (c < '0' || c > '9') && (c < 'A' || c > 'Z') && (c < 'a' || c > 'z');
  });
  return name.substr(0, kLongestName);
}

std::string descriptor_metrics_of(const Typeface& typeface) {
  constexpr int kSymbolic = 4;
  constexpr int kItalic = 64;
  const FontTraits traits = typeface.font ? typeface.font->traits() : FontTraits();
  // PDF requires the cap height and the stem width, but viewers use them only to imitate a missing
  // font.
  return fmt::format(
      "/Flags {}/ItalicAngle {}/Ascent {:.0f}/Descent {:.0f}/CapHeight 700/StemV {:.0f}",
      kSymbolic + (traits.is_italic ? kItalic : 0), traits.is_italic ? -12 : 0,
      typeface.ascender * kCffUnitsPerEm, typeface.descender * kCffUnitsPerEm, traits.weight / 5);
}

/// Six capitals that differ between subsets, so that a program which merges PDFs keeps them apart.
std::string subset_tag_of(std::span<const std::string> charstrings, PdfObject object) {
  const std::string all = fmt::format("{} {}", object, fmt::join(charstrings, ""));
  std::uint32_t hash = crc32_of({reinterpret_cast<const std::uint8_t*>(all.data()), all.size()});
  std::string tag;
  for (; tag.size() < 6; hash /= 26) tag += static_cast<char>('A' + (hash % 26));
  return tag;
}

std::string to_unicode_cmap(std::span<const std::u32string> texts) {
  constexpr std::size_t kMostInABlock = 100;
  constexpr std::size_t kMostCharacters = 128;
  std::string cmap =
      "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap\n"
      "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def\n"
      "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def\n"
      "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange\n";
  for (std::size_t first = 1; first < texts.size(); first += kMostInABlock) {
    const std::size_t end = std::min(first + kMostInABlock, texts.size());
    cmap += fmt::format("{} beginbfchar\n", end - first);
    for (std::size_t cid = first; cid < end; ++cid) {
      // PDF viewers guess the text of a code that has none, so map such a code to a zero-width
      // space.
      const std::u32string text = texts[cid].empty() ? U"\u200B" : texts[cid];
      cmap += fmt::format("<{:04X}> <{}>\n", cid, utf16_hex(text.substr(0, kMostCharacters)));
    }
    cmap += "endbfchar\n";
  }
  return cmap + "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n";
}

}  // namespace

bool may_embed(const Font& font) {
  constexpr std::size_t kTypeAt = 8;
  constexpr unsigned kRestricted = 2;
  const std::string table = font.table(tag_of("OS/2"));
  if (table.size() < kTypeAt + 2) return true;
  // If several of the low bits are set, the least restrictive one applies.
  const bool is_bitmap_only = (static_cast<std::uint8_t>(table[kTypeAt]) & 2U) != 0;
  return !is_bitmap_only && (static_cast<std::uint8_t>(table[kTypeAt + 1]) & 14U) != kRestricted;
}

PdfFonts::Subset& PdfFonts::subset_for(const Typeface& typeface) {
  constexpr std::size_t kMostCids = 65000;
  const auto found = by_typeface_.find(typeface.id);
  if (found != by_typeface_.end() && subsets_[found->second].texts.size() < kMostCids)
    return subsets_[found->second];
  by_typeface_[typeface.id] = subsets_.size();
  subsets_.push_back({.object = file_->reserve(),
                      .name = postscript_name_of(typeface),
                      .metrics = descriptor_metrics_of(typeface),
                      .has_outlines = typeface.font && may_embed(*typeface.font),
                      .charstrings = {cff_charstring({}, 0)},
                      .advances = {0},
                      .texts = {std::u32string()}});
  return subsets_.back();
}

PdfFonts::Code PdfFonts::code_of(const Typeface& typeface, GlyphIndex glyph,
                                 const std::u32string& characters) {
  Subset& subset = subset_for(typeface);
  const auto [found, is_new] = subset.codes.try_emplace({glyph, characters});
  if (!is_new) return found->second;
  Outline outline;
  double advance = kCffUnitsPerEm / 2;
  if (typeface.font) {
    const double scale = typeface.ems_per_unit * kCffUnitsPerEm;
    Glyph loaded = typeface.font->load_glyph(glyph);
    advance = std::clamp(loaded.advance * scale, 0.0, kCffFarthestUnits);
    if (subset.has_outlines)
      outline = transformed(std::move(loaded.outline), scaling(scale, scale));
  }
  found->second = {subset.object, static_cast<std::uint16_t>(subset.texts.size()),
                   static_cast<int>(std::lround(advance))};
  subset.box.include(tight_bounds(outline));
  subset.charstrings.push_back(cff_charstring(outline, found->second.advance));
  subset.advances.push_back(found->second.advance);
  subset.texts.push_back(characters);
  return found->second;
}

void PdfFonts::write(const Subset& subset) {
  const std::string name = subset_tag_of(subset.charstrings, subset.object) + '+' + subset.name;
  const Bounds<Design> box = subset.box.grown(1);
  const PdfObject program = file_->add(
      pdf_deflated_stream("/Subtype/CIDFontType0C", cff_font(name, subset.charstrings, box)));
  const PdfObject descriptor =
      file_->add(fmt::format("<</Type/FontDescriptor/FontName/{}/FontBBox{}{}/FontFile3 {} 0 R>>",
                             name, pdf_box(box), subset.metrics, program));
  const PdfObject glyphs = file_->add(
      fmt::format("<</Type/Font/Subtype/CIDFontType0/BaseFont/{}/CIDSystemInfo<</Registry(Adobe)"
                  "/Ordering(Identity)/Supplement 0>>/FontDescriptor {} 0 R/W[0[{}]]>>",
                  name, descriptor, fmt::join(subset.advances, " ")));
  const PdfObject meanings = file_->add(pdf_deflated_stream("", to_unicode_cmap(subset.texts)));
  file_->set(subset.object, fmt::format("<</Type/Font/Subtype/Type0/BaseFont/{}/Encoding/Identity-H"
                                        "/DescendantFonts[{} 0 R]/ToUnicode {} 0 R>>",
                                        name, glyphs, meanings));
}

void PdfFonts::finish() {
  for (const Subset& subset : subsets_) write(subset);
}

}  // namespace isoglyph
