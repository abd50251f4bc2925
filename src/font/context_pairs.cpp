#include "font/context_pairs.hpp"

#include <array>
#include <map>

#include <hb-ot.h>
#include <hb-cplusplus.hh>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace isoglyph {
namespace {

// About a second's work. The pairs of the highest glyphs go without their contextual part.
constexpr std::size_t kMaxShapedPairs = 500'000;
// Glyphs go through the shaper as private-use characters, which have no properties of their own.
constexpr hb_codepoint_t kFirstStandIn = 0xF0000;

/// For each first glyph, the seconds that a rule could match it with.
std::map<GlyphIndex, std::set<GlyphIndex>> find_candidates(hb_face_t* face,
                                                           const std::set<unsigned>& lookups,
                                                           std::span<const GlyphIndex> glyphs) {
  std::map<GlyphIndex, std::set<GlyphIndex>> candidates;
  std::size_t count = 0;
  for (const unsigned lookup : lookups) {
    const hb::unique_ptr before(hb_set_create());
    const hb::unique_ptr input(hb_set_create());
    const hb::unique_ptr after(hb_set_create());
    hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, before.get(), input.get(),
                                       after.get(), nullptr);
    for (const GlyphIndex first : glyphs) {
      const bool is_input = hb_set_has(input.get(), first) != 0;
      if (!is_input && hb_set_has(before.get(), first) == 0) continue;
      if (count > kMaxShapedPairs) break;
      for (const GlyphIndex second : glyphs) {
        if (hb_set_has(input.get(), second) != 0 ||
            (is_input && hb_set_has(after.get(), second) != 0)) {
          count += candidates[first].insert(second).second ? 1U : 0U;
        }
      }
    }
  }
  return candidates;
}

/// The font with no table that would replace a glyph of a pair.
hb::unique_ptr<hb_font_t> without_substitutions(const Font& font) {
  const auto read_table = [](hb_face_t*, hb_tag_t tag, void* face) {
    const bool is_hidden =
        tag == 0 || tag == tag_of("GSUB") || tag == tag_of("morx") || tag == tag_of("mort");
    return is_hidden ? nullptr : hb_face_reference_table(static_cast<hb_face_t*>(face), tag);
  };
  const hb::unique_ptr face(
      hb_face_create_for_tables(read_table, hb_font_get_face(font.harfbuzz()), nullptr));
  hb::unique_ptr plain(hb_font_create(face));
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(font.harfbuzz(), &axes);
  if (axes > 0) hb_font_set_var_coords_normalized(plain.get(), coordinates, axes);
  hb_font_make_immutable(plain.get());
  return plain;
}

class GlyphShaper {
 public:
  GlyphShaper(hb_font_t* parent, hb_script_t script)
      : font_(hb_font_create_sub_font(parent)), script_(script) {
    const hb::unique_ptr functions(hb_font_funcs_create());
    const auto glyph_of = [](hb_font_t*, void*, hb_codepoint_t stand_in, hb_codepoint_t* glyph,
                             void*) -> hb_bool_t {
      *glyph = stand_in - kFirstStandIn;
      return stand_in >= kFirstStandIn ? 1 : 0;
    };
    hb_font_funcs_set_nominal_glyph_func(functions, glyph_of, nullptr, nullptr);
    hb_font_set_funcs(font_.get(), functions, nullptr, nullptr);
  }

  int width(std::initializer_list<GlyphIndex> glyphs) {
    hb_buffer_t* buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    for (const GlyphIndex glyph : glyphs) hb_buffer_add(buffer, kFirstStandIn + glyph, 0);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_script(buffer, script_);
    const bool backwards = hb_script_get_horizontal_direction(script_) == HB_DIRECTION_RTL;
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(font_.get(), buffer, nullptr, 0);
    unsigned count = 0;
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
    int units = 0;
    for (const hb_glyph_position_t& position : std::span(positions, count))
      units += position.x_advance;
    return units;
  }

 private:
  hb::unique_ptr<hb_font_t> font_;
  hb_script_t script_;
  hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
};

}  // namespace

PairLookup shape_context_pairs(const Font& font, hb_script_t script,
                               const std::set<unsigned>& lookups,
                               std::span<const GlyphIndex> glyphs,
                               const std::function<int(GlyphIndex, GlyphIndex)>& plain_units) {
  const hb::unique_ptr<hb_font_t> harfbuzz = without_substitutions(font);
  GlyphShaper shaper(harfbuzz.get(), script);
  std::map<GlyphIndex, int> widths;
  const auto alone = [&](GlyphIndex glyph) {
    const auto [known, is_new] = widths.emplace(glyph, 0);
    if (is_new) known->second = shaper.width({glyph});
    return known->second;
  };
  PairList list;
  for (const auto& [first, seconds] :
       find_candidates(hb_font_get_face(harfbuzz.get()), lookups, glyphs)) {
    for (const GlyphIndex second : seconds) {
      const int units =
          shaper.width({first, second}) - alone(first) - alone(second) - plain_units(first, second);
      if (units != 0) list[first].emplace_back(second, units);
    }
  }
  return {to_subtable(list)};
}

PairLookup shape_all_pairs(const Font& font, hb_script_t script,
                           std::span<const GlyphIndex> glyphs) {
  // About ten seconds' work for one thread.
  constexpr std::size_t kMostGlyphs = 4096;
  if (glyphs.size() > kMostGlyphs) {
    fail(ErrorCode::over_limit,
         "{} has Apple's kerning tables, which are read for at most {} glyphs; choose fewer "
         "glyphs, or leave kerning out",
         font.full_name(), kMostGlyphs);
  }
  const hb::unique_ptr<hb_font_t> harfbuzz = without_substitutions(font);
  std::vector<int> widths;
  widths.reserve(glyphs.size());
  for (GlyphShaper shaper(harfbuzz.get(), script); const GlyphIndex glyph : glyphs)
    widths.push_back(shaper.width({glyph}));
  std::vector<PairList::mapped_type> rows(glyphs.size());
  parallel_for(glyphs.size(), [&](std::size_t first) {
    GlyphShaper shaper(harfbuzz.get(), script);
    for (std::size_t second = 0; second < glyphs.size(); ++second) {
      const int units =
          shaper.width({glyphs[first], glyphs[second]}) - widths[first] - widths[second];
      if (units != 0) rows[first].emplace_back(glyphs[second], units);
    }
  });
  PairList list;
  for (std::size_t first = 0; first < glyphs.size(); ++first) {
    if (!rows[first].empty()) list[glyphs[first]] = std::move(rows[first]);
  }
  return {to_subtable(list)};
}

}  // namespace isoglyph
