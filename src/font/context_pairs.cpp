#include "font/context_pairs.hpp"

#include <array>
#include <map>

#include <hb-ot.h>

#include "font/harfbuzz.hpp"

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
  HarfBuzzFont font_;
  hb_script_t script_;
  hb::unique_ptr<hb_buffer_t> buffer_{hb_buffer_create()};
};

}  // namespace

PairLookup shape_context_pairs(const Font& font, hb_script_t script,
                               const std::set<unsigned>& lookups,
                               std::span<const GlyphIndex> glyphs,
                               const std::function<int(GlyphIndex, GlyphIndex)>& plain_units) {
  const HarfBuzzFont harfbuzz = to_harfbuzz(font, Substitutions::hidden);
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

}  // namespace isoglyph
