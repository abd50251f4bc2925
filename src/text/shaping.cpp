#include "text/shaping.hpp"

#include <algorithm>

#include "font/color_glyph.hpp"

namespace isoglyph {
namespace {

/// The glyph is built in place. Copying a struct that was just written member by member stalls the
/// processor.
[[gnu::always_inline]] inline ShapedGlyph& add_glyph(const Paragraph& paragraph, std::size_t unit,
                                                     std::uint32_t index, double advance,
                                                     std::vector<ShapedGlyph>& out) {
  const Paragraph::Unit& own = paragraph.units[unit];
  ShapedGlyph& glyph = out.emplace_back();
  glyph.typeface = own.typeface;
  glyph.glyph = index;
  glyph.unit = static_cast<std::uint32_t>(unit);
  glyph.byte = own.byte;
  glyph.format = own.format;
  glyph.traits = own.traits;
  glyph.advance = advance;
  return glyph;
}

/// The glyph at the start of `text`, and how many units it takes.
std::pair<std::uint32_t, std::size_t> look_up(const StoredFont& font, std::u16string_view text,
                                              bool ligatures) {
  // Of the ligatures that `text` starts with, the longest sorts last, so search backwards.
  for (auto one = font.ligatures.upper_bound(text); ligatures && one != font.ligatures.begin();) {
    if (!(--one)->first.starts_with(text.front())) break;
    if (text.starts_with(one->first)) return {one->second, one->first.size()};
  }
  const auto [c, units] = first_character(text);
  auto found = font.by_code_point.find(c);
  if (found == font.by_code_point.end() && is_white_space(c)) {
    found = font.by_code_point.find(' ');
  }
  if (found != font.by_code_point.end()) return {found->second, units};
  return {font.by_index.contains(0) ? font.by_index.at(0) : kNoGlyph, units};
}

}  // namespace

/// A tab is shaped as a space, and by itself, or kerning would move its stop.
bool Shaper::share_a_run(const Paragraph::Unit& a, const Paragraph::Unit& b) const {
  return a.typeface == b.typeface && a.script == b.script && a.traits.level == b.traits.level &&
         a.traits.is_upright == b.traits.is_upright && !a.is_tab && !b.is_tab &&
         (a.format == b.format || shape_alike((*formats_)[a.format], (*formats_)[b.format]));
}

void Shaper::list_features(const Paragraph::Unit& first) {
  const Format& format = (*formats_)[first.format];
  features_.clear();
  if (format.spacing != 0 && !first.traits.is_joined) {
    for (const char* tag : {"liga", "clig", "dlig", "hlig", "calt"})
      features_.push_back({tag_of(tag), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  }
  features_.insert(features_.end(), format.features.begin(), format.features.end());
}

/// Returns false if the run needs HarfBuzz.
bool Shaper::shape_plain_run(const Paragraph& paragraph, UnitRange run,
                             std::vector<ShapedGlyph>& out) {
  const Paragraph::Unit& first = paragraph.units[run.begin];
  if (first.traits.level % 2 != 0 || first.traits.is_upright || !PlainShaper::takes(first.script))
    return false;
  hb_language_t language = (*formats_)[first.format].language;
  std::vector<PlainShaper>& shapers = first.typeface->plain_shapers;
  auto shaper = std::ranges::find_if(shapers, [&](const PlainShaper& one) {
    return one.is_for(first.script, language, features_);
  });
  if (shaper == shapers.end()) {
    constexpr std::size_t kMostShapers = 12;
    if (shapers.size() == kMostShapers) return false;
    shaper = shapers.emplace(shaper, *first.typeface->font, first.script, language, features_);
  }
  const std::u16string_view text =
      std::u16string_view(paragraph.text).substr(run.begin, run.end - run.begin);
  if (!shaper->shape(text, plain_glyphs_)) return false;
  const double units = 1 / first.typeface->ems_per_unit;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto& [index, advance, is_kerned] = plain_glyphs_[i];
    add_glyph(paragraph, run.begin + i, index, advance / units, out).is_unsafe_to_break = is_kerned;
  }
  return true;
}

void Shaper::shape_with_harfbuzz(const Paragraph& paragraph, UnitRange line, UnitRange run,
                                 std::vector<ShapedGlyph>& out) {
  const Paragraph::Unit& first = paragraph.units[run.begin];
  const bool is_upright = first.traits.is_upright;
  const bool is_rtl = first.traits.level % 2 != 0 && !is_upright;
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  // The rest of the line is context, so that letters join across a change of font.
  hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(&paragraph.text[line.begin]),
                      static_cast<int>(line.end - line.begin),
                      static_cast<unsigned>(run.begin - line.begin),
                      static_cast<int>(run.end - run.begin));
  const hb_direction_t across = is_rtl ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
  hb_buffer_set_direction(buffer, is_upright ? HB_DIRECTION_TTB : across);
  hb_buffer_set_script(buffer, first.script);
  hb_buffer_set_language(buffer, (*formats_)[first.format].language);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);

  hb_shape(first.typeface->font->harfbuzz(), buffer, features_.data(),
           static_cast<unsigned>(features_.size()));

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, &count);
  const double units = 1 / first.typeface->ems_per_unit;
  for (unsigned done = 0; done < count; ++done) {
    const unsigned i = is_rtl ? count - 1 - done : done;
    const hb_glyph_position_t& place = places[i];
    ShapedGlyph& glyph = add_glyph(paragraph, line.begin + infos[i].cluster, infos[i].codepoint,
                                   (is_upright ? -place.y_advance : place.x_advance) / units, out);
    glyph.offset = is_upright ? Vec2{-place.y_offset / units, place.x_offset / units}
                              : Vec2{place.x_offset / units, place.y_offset / units};
    glyph.is_unsafe_to_break =
        (hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_BREAK) != 0;
    // HarfBuzz finds the top of a glyph from its outline, which a colour glyph need not have.
    if (const Typeface& face = *first.typeface;
        is_upright && face.is_color && has_color(*face.font, infos[i].codepoint))
      glyph.offset.x = (glyph.advance + face.ascender + face.descender) / 2;
  }
}

/// One glyph cannot have two colours. So if a ligature crosses the edge of a span, the run is
/// shaped again with ligatures off at those edges. The run's glyphs start at `out[first]`.
void Shaper::part_ligatures(const Paragraph& paragraph, UnitRange line, UnitRange run,
                            std::size_t first, std::vector<ShapedGlyph>& out) {
  const auto is_edge = [&](std::size_t unit) {
    return paragraph.units[unit].format != paragraph.units[unit - 1].format;
  };
  bool is_crossed = false;
  for (std::size_t i = first; i < out.size() && !is_crossed; ++i) {
    const std::size_t end = i + 1 < out.size() ? out[i + 1].unit : run.end;
    for (std::size_t unit = out[i].unit + 1; unit < end; ++unit)
      is_crossed = is_crossed || is_edge(unit);
  }
  if (!is_crossed) return;

  // HarfBuzz goes over the whole run for each feature, so a run with very many edges is cut up.
  constexpr std::size_t kMostEdges = 256;
  out.resize(first);
  const std::size_t own_features = features_.size();
  for (UnitRange piece{run.begin, run.begin}; piece.end < run.end; piece.begin = piece.end) {
    features_.resize(own_features);
    for (++piece.end; piece.end < run.end; ++piece.end) {
      if (!is_edge(piece.end)) continue;
      if (features_.size() == own_features + kMostEdges) break;
      const auto at = static_cast<unsigned>(piece.end - line.begin);
      features_.push_back({tag_of("liga"), 0, at - 1, at});
    }
    shape_with_harfbuzz(paragraph, line, piece, out);
  }
}

void Shaper::shape_with_atlas(const Paragraph& paragraph, UnitRange run,
                              std::vector<ShapedGlyph>& out) const {
  const Paragraph::Unit& first = paragraph.units[run.begin];
  const StoredFont& font = *first.typeface->stored;
  const std::size_t start = out.size();
  const std::u16string_view text = std::u16string_view(paragraph.text).substr(0, run.end);
  for (std::size_t unit = run.begin; unit < run.end;) {
    const auto [glyph, length] =
        look_up(font, text.substr(unit), (*formats_)[first.format].spacing == 0);
    const double advance = glyph == kNoGlyph ? 0.5 : font.glyphs[glyph].advance;
    // An atlas has no vertical metrics, so each glyph gets a CJK character's square.
    constexpr double kSquareTopEm = 0.88;
    if (!is_default_ignorable(first_character(text.substr(unit)).first)) {
      ShapedGlyph& added =
          add_glyph(paragraph, unit, glyph, first.traits.is_upright ? 1 : advance, out);
      if (first.traits.is_upright) added.offset = {kSquareTopEm, -advance / 2};
    }
    unit += length;
  }
  if (first.traits.level % 2 != 0 || first.traits.is_upright) return;
  for (std::size_t i = start + 1; i < out.size(); ++i) {
    const double kerning = font.kerning(out[i - 1].glyph, out[i].glyph);
    out[i - 1].advance += kerning;
    out[i].is_unsafe_to_break = kerning != 0;
  }
}

/// Takes glyphs from their font's em to the label's.
void Shaper::apply_format(const Format& format, std::span<ShapedGlyph> glyphs) const {
  if (format.scale == 1 && format.rise == 0 && !is_vertical_) return;
  for (ShapedGlyph& glyph : glyphs) {
    // Letters that are turned in a column are centred on it.
    if (is_vertical_ && !glyph.traits.is_upright)
      glyph.offset.y -= (glyph.typeface->ascender + glyph.typeface->descender) / 2;
    glyph.advance *= format.scale;
    glyph.offset = (glyph.offset * format.scale) + Vec2{0, format.rise};
  }
}

void Shaper::shape_baked_string(const Paragraph& paragraph, UnitRange line,
                                std::vector<ShapedGlyph>& out) const {
  const auto [begin, end] = line;
  const std::size_t start = out.size();
  for (const StoredPlacement& one : *paragraph.baked) {
    const auto unit = static_cast<std::size_t>(
        std::ranges::lower_bound(paragraph.units, paragraph.units.front().byte + one.cluster, {},
                                 &Paragraph::Unit::byte) -
        paragraph.units.begin());
    if (unit < begin || unit >= end) continue;
    add_glyph(paragraph, unit, one.glyph, one.advance, out).offset = one.offset;
    out.back().typeface = (*paragraph.baked_fonts)[one.font];
  }
  // A soft hyphen that a break has made visible was no part of the string.
  if (end > begin && paragraph.text[end - 1] == u'-' &&
      std::ranges::count(std::span(out).subspan(start), end - 1, &ShapedGlyph::unit) == 0) {
    shape_with_atlas(paragraph, {end - 1, end}, out);
  }
  for (ShapedGlyph& glyph : std::span(out).subspan(start))
    apply_format((*formats_)[glyph.format], {&glyph, 1});
}

void Shaper::shape(const Paragraph& paragraph, UnitRange line, UnitRange range,
                   std::vector<ShapedGlyph>& out) {
  const std::vector<Paragraph::Unit>& units = paragraph.units;
  for (UnitRange run{range.begin, range.begin}; run.end < range.end; run.begin = run.end) {
    const Paragraph::Unit& first = units[run.begin];
    bool has_span_edge = false;
    for (++run.end; run.end < range.end && share_a_run(units[run.end - 1], units[run.end]);
         ++run.end)
      has_span_edge = has_span_edge || units[run.end].format != first.format;
    const Format& format = (*formats_)[first.format];
    const std::size_t start = out.size();
    if (format.icon != nullptr) {
      add_glyph(paragraph, run.begin, 0, format.icon_advance, out).offset =
          format.icon_offset + Vec2{0, format.rise};
      continue;
    }
    if (first.typeface->atlas) {
      shape_with_atlas(paragraph, run, out);
    } else if (list_features(first); !shape_plain_run(paragraph, run, out)) {
      shape_with_harfbuzz(paragraph, line, run, out);
      if (has_span_edge && !first.traits.is_joined)
        part_ligatures(paragraph, line, run, start, out);
    }
    // Letters join from one run to the next.
    if (first.traits.is_joined && start < out.size() && run.begin > line.begin &&
        paragraph.text[run.begin - 1] != u' ' && paragraph.text[run.begin] != u' ')
      out[start].is_unsafe_to_break = true;
    apply_format(format, std::span(out).subspan(start));
  }
}

}  // namespace isoglyph
