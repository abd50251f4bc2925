#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <hb.h>

#include "font/big_endian.hpp"
#include "font/font.hpp"

namespace isoglyph {

/// Tells where a font's layout tables could do more than kern two neighbours. It errs only towards
/// saying that they could. It knows nothing of marks, nor of glyphs that are ligatures.
class RuleFinder {
 public:
  /// For the lookups that HarfBuzz would use with these properties and features.
  RuleFinder(const Font& font, const hb_segment_properties_t& properties,
             std::span<const hb_feature_t> features);
  RuleFinder(const RuleFinder&) = delete;
  RuleFinder(RuleFinder&&) = delete;
  RuleFinder& operator=(const RuleFinder&) = delete;
  RuleFinder& operator=(RuleFinder&&) = delete;
  ~RuleFinder() = default;

  /// The rules of one subtable that start at one glyph.
  struct Rules {
    enum class Kind : std::uint8_t { any_context, ligatures, context, chained_context };
    Kind kind = Kind::any_context;
    BigEndian subtable;
    std::uint32_t coverage_index = 0;
  };
  [[nodiscard]] std::vector<Rules> rules_starting_at(GlyphIndex glyph) const;
  /// Whether the glyph could be the first of a pair that is kerned.
  [[nodiscard]] bool could_kern(GlyphIndex glyph) const;

 private:
  void add_lookups(BigEndian table, hb_shape_plan_t* plan, bool is_gsub);

  std::string gsub_, gpos_;
  std::vector<std::pair<BigEndian, Rules>> by_coverage_;
  std::vector<BigEndian> pair_coverages_;
  bool has_kern_table_ = false;
  bool has_unknown_rules_ = false;
};

/// Whether one of a glyph's rules could match between these neighbours. A rule is judged by what
/// must follow its first glyph, or else by what must come before it. So if no rule could match any
/// glyph with just one of its neighbours, none can match in the whole run.
bool could_match(std::span<const RuleFinder::Rules> all, GlyphIndex glyph,
                 std::optional<GlyphIndex> before, std::optional<GlyphIndex> after);

}  // namespace isoglyph
