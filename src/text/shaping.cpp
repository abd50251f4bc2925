#include "text/shaping.hpp"

#include <algorithm>
#include <cmath>

#include "unicode/properties.hpp"

namespace isoglyph {
namespace {

constexpr int kSpacesInATab = 4;

/// A tab is shaped as a space, and by itself, or kerning would move its stop.
bool share_a_run(const Paragraph::Unit& a, const Paragraph::Unit& b) {
  return a.typeface == b.typeface && a.script == b.script && a.level == b.level && !a.is_tab &&
         !b.is_tab;
}

void turn_ligatures_off(std::vector<hb_feature_t>& features, unsigned begin, unsigned end) {
  for (const char* tag : {"liga", "clig", "dlig", "hlig", "calt"})
    features.push_back({tag_of(tag), 0, begin, end});
}

/// The glyph at the start of `text`, and how many units it takes.
std::pair<std::uint32_t, std::size_t> look_up(const StoredFont& font, std::u16string_view text,
                                              bool ligatures) {
  // The longest one that `text` starts with sorts last among those that it does.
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

void set_tabs(const Paragraph& paragraph, std::vector<ShapedGlyph>& glyphs) {
  double pen = 0;
  for (ShapedGlyph& glyph : glyphs) {
    const double stop = kSpacesInATab * glyph.advance;
    if (paragraph.units[glyph.unit].is_tab && stop > 0) {
      glyph.advance = ((std::floor((pen / stop) + 0.125) + 1) * stop) - pen;
    }
    pen += glyph.advance;
  }
}

}  // namespace

std::vector<hb_feature_t> parse_features(std::span<const std::string> features) {
  std::vector<hb_feature_t> parsed;
  for (const std::string& text : features) {
    if (hb_feature_from_string(text.c_str(), -1, &parsed.emplace_back()) == 0) {
      fail(
          R"("{}" is no OpenType feature; write them one by one, as in "smcp", "-liga" or "salt=2")",
          text);
    }
  }
  return parsed;
}

void LineShaper::set_style(const Style& style) {
  features_ = parse_features(style.features);
  language_ = hb_language_from_string(style.language.c_str(), -1);
  spacing_ = style.spacing;
}

void LineShaper::list_features(const Paragraph& paragraph, Run line, Run run) {
  const hb_script_t script = paragraph.units[run.begin].script;
  run_features_.clear();
  if (spacing_ != 0 && !is_joined(script))
    turn_ligatures_off(run_features_, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END);
  run_features_.insert(run_features_.end(), features_.begin(), features_.end());
  has_span_features_ = false;
  for (std::size_t i = run.begin + 1; i < run.end; ++i) {
    // One glyph cannot have two colours.
    if (!paragraph.units[i].starts_span || is_joined(script)) continue;
    const auto at = static_cast<unsigned>(i - line.begin);
    run_features_.push_back({tag_of("liga"), 0, at - 1, at});
    has_span_features_ = true;
  }
}

/// Returns false if the run needs HarfBuzz.
bool LineShaper::shape_plain_run(const Paragraph& paragraph, Run run,
                                 std::vector<ShapedGlyph>& out) {
  const Paragraph::Unit& first = paragraph.units[run.begin];
  if (first.level % 2 != 0 || has_span_features_ || !PlainShaper::takes(first.script)) return false;
  std::vector<PlainShaper>& shapers = first.typeface->plain_shapers;
  auto shaper = std::ranges::find_if(shapers, [&](const PlainShaper& one) {
    return one.is_for(first.script, language_, run_features_);
  });
  if (shaper == shapers.end()) {
    constexpr std::size_t kMostShapers = 12;
    if (shapers.size() == kMostShapers) return false;
    shaper = shapers.emplace(shaper, *first.typeface->font, first.script, language_, run_features_);
  }
  const std::u16string_view text =
      std::u16string_view(paragraph.text).substr(run.begin, run.end - run.begin);
  if (!shaper->shape(text, plain_glyphs_)) return false;
  const double units = 1 / first.typeface->ems_per_unit;
  const std::size_t start = out.size();
  out.resize(start + text.size());
  for (std::size_t i = 0; i < text.size(); ++i) {
    out[start + i] = {first.typeface,
                      plain_glyphs_[i].index,
                      run.begin + i,
                      plain_glyphs_[i].advance / units,
                      {}};
  }
  return true;
}

void LineShaper::shape_with_font(const Paragraph& paragraph, Run line, Run run,
                                 std::vector<ShapedGlyph>& out) {
  const Paragraph::Unit& first = paragraph.units[run.begin];
  list_features(paragraph, line, run);
  if (shape_plain_run(paragraph, run, out)) return;
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  // The rest of the line is context, so that letters join across a change of font.
  hb_buffer_add_utf16(buffer, reinterpret_cast<const std::uint16_t*>(&paragraph.text[line.begin]),
                      static_cast<int>(line.end - line.begin),
                      static_cast<unsigned>(run.begin - line.begin),
                      static_cast<int>(run.end - run.begin));
  hb_buffer_set_direction(buffer, first.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
  hb_buffer_set_script(buffer, first.script);
  hb_buffer_set_language(buffer, language_);
  hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);

  hb_shape(first.typeface->font->harfbuzz(), buffer, run_features_.data(),
           static_cast<unsigned>(run_features_.size()));

  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, &count);
  const double units = 1 / first.typeface->ems_per_unit;
  const std::size_t start = out.size();
  out.resize(start + count);
  for (unsigned i = 0; i < count; ++i) {
    out[start + i] = {first.typeface,
                      infos[i].codepoint,
                      line.begin + infos[i].cluster,
                      places[i].x_advance / units,
                      {places[i].x_offset / units, places[i].y_offset / units}};
  }
}

void LineShaper::shape_with_atlas(const Paragraph& paragraph, Run run,
                                  std::vector<ShapedGlyph>& out) const {
  const Typeface* typeface = paragraph.units[run.begin].typeface;
  const StoredFont& font = *typeface->stored;
  const auto start = static_cast<std::ptrdiff_t>(out.size());
  const std::u16string_view text = std::u16string_view(paragraph.text).substr(0, run.end);
  for (std::size_t unit = run.begin; unit < run.end;) {
    const auto [glyph, length] = look_up(font, text.substr(unit), spacing_ == 0);
    if (!is_default_ignorable(first_character(text.substr(unit)).first)) {
      out.push_back(
          {typeface, glyph, unit, glyph == kNoGlyph ? 0.5 : font.glyphs[glyph].advance, {}});
    }
    unit += length;
  }
  if (paragraph.units[run.begin].level % 2 != 0) {
    std::reverse(out.begin() + start, out.end());
    return;
  }
  for (auto glyph = out.begin() + start; out.end() - glyph > 1; ++glyph) {
    glyph->advance += font.kerning(glyph->glyph, glyph[1].glyph);
  }
}

void LineShaper::add_spacing(const Paragraph& paragraph, std::vector<ShapedGlyph>& glyphs) const {
  const auto joins = [&](const ShapedGlyph& glyph) {
    // HarfBuzz lists the letters and the marks together.
    const hb_unicode_general_category_t category =
        category_of(first_character(std::u16string_view(paragraph.text).substr(glyph.unit)).first);
    return is_joined(paragraph.units[glyph.unit].script) &&
           category >= HB_UNICODE_GENERAL_CATEGORY_LOWERCASE_LETTER &&
           category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
  };
  for (std::size_t i = 0; i + 1 < glyphs.size(); ++i) {
    const ShapedGlyph& next = glyphs[i + 1];
    const bool is_boundary = glyphs[i].unit != next.unit &&
                             paragraph.units[std::max(glyphs[i].unit, next.unit)].starts_cluster;
    // A tab keeps the space's own advance, from which `set_tabs` works out its stop.
    const bool is_live_tab = paragraph.units[glyphs[i].unit].is_tab && paragraph.baked == nullptr;
    if (is_boundary && !is_live_tab && (!joins(glyphs[i]) || !joins(next)))
      glyphs[i].advance += spacing_;
  }
}

void LineShaper::shape_baked_string(const Paragraph& paragraph, Run line,
                                    std::vector<ShapedGlyph>& out) const {
  const auto [begin, end] = line;
  for (const StoredPlacement& one : *paragraph.baked) {
    const auto unit = static_cast<std::size_t>(
        std::ranges::lower_bound(paragraph.units, paragraph.units.front().byte + one.cluster, {},
                                 &Paragraph::Unit::byte) -
        paragraph.units.begin());
    if (unit < begin || unit >= end) continue;
    out.push_back({(*paragraph.baked_fonts)[one.font], one.glyph, unit, one.advance, one.offset});
  }
  // A soft hyphen that a break has made visible was no part of the string.
  if (end > begin && paragraph.text[end - 1] == u'-' &&
      std::ranges::count(out, end - 1, &ShapedGlyph::unit) == 0) {
    shape_with_atlas(paragraph, {end - 1, end}, out);
  }
}

void LineShaper::shape(const Paragraph& paragraph, std::size_t begin, std::size_t end,
                       std::vector<ShapedGlyph>& glyphs) {
  glyphs.clear();
  if (paragraph.baked != nullptr) {
    shape_baked_string(paragraph, {begin, end}, glyphs);
    if (spacing_ != 0) add_spacing(paragraph, glyphs);
    return;
  }

  runs_.clear();
  levels_.clear();
  for (std::size_t i = begin; i < end; ++i) {
    if (i == begin || !share_a_run(paragraph.units[i - 1], paragraph.units[i])) {
      runs_.push_back({i, i});
      levels_.push_back(paragraph.units[i].level);
    }
    ++runs_.back().end;
  }
  const bool is_reordered = std::ranges::any_of(levels_, [](int level) { return level != 0; });
  const std::vector<std::int32_t> order =
      is_reordered ? visual_order(levels_) : std::vector<std::int32_t>();
  for (std::size_t i = 0; i < runs_.size(); ++i) {
    const Run run = runs_[is_reordered ? static_cast<std::size_t>(order[i]) : i];
    if (paragraph.units[run.begin].typeface->font) {
      shape_with_font(paragraph, {begin, end}, run, glyphs);
    } else {
      shape_with_atlas(paragraph, run, glyphs);
    }
  }
  if (spacing_ != 0) add_spacing(paragraph, glyphs);
  set_tabs(paragraph, glyphs);
}

}  // namespace isoglyph
