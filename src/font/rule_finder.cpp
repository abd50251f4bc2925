#include "font/rule_finder.hpp"

#include <algorithm>

#include <hb-ot.h>
#include <hb-cplusplus.hh>

#include "font/layout_tables.hpp"

namespace isoglyph {
namespace {

using Rules = RuleFinder::Rules;
using Neighbour = std::optional<GlyphIndex>;

/// A damaged font could otherwise make one pair take seconds.
constexpr std::size_t kMostRules = 500;

/// The offset of the record that holds the glyph, in a table whose records start at 4. A record
/// is one glyph, or else a range and a number. It searches just as HarfBuzz does, so that the two
/// agree even on a table that is out of order.
std::optional<std::size_t> find_record(BigEndian table, GlyphIndex glyph, bool has_ranges) {
  for (int low = 0, high = static_cast<int>(table.u16(2)) - 1; low <= high;) {
    const int middle = (low + high) / 2;
    const std::size_t at = 4 + (static_cast<std::size_t>(middle) * (has_ranges ? 6 : 2));
    if (glyph < table.u16(at)) {
      high = middle - 1;
    } else if (glyph > table.u16(at + (has_ranges ? 2 : 0))) {
      low = middle + 1;
    } else {
      return at;
    }
  }
  return std::nullopt;
}

std::optional<std::uint32_t> index_in_coverage(BigEndian coverage, GlyphIndex glyph) {
  const bool has_ranges = coverage.u16(0) == 2;
  const std::optional<std::size_t> at = find_record(coverage, glyph, has_ranges);
  if (!at) return std::nullopt;
  return has_ranges ? coverage.u16(*at + 4) + glyph - coverage.u16(*at)
                    : static_cast<std::uint32_t>((*at - 4) / 2);
}

std::uint32_t class_in(BigEndian classes, GlyphIndex glyph) {
  if (classes.u16(0) == 1) {
    const std::size_t place = glyph - classes.u16(2);
    return place < classes.u16(4) ? classes.u16(6 + (2 * place)) : 0;
  }
  const std::optional<std::size_t> at = find_record(classes, glyph, true);
  return at && classes.u16(0) == 2 ? classes.u16(*at + 4) : 0;
}

/// Apple's tables have state machines, which may look at any number of glyphs.
bool has_state_machines(const Font& font) {
  const std::string kern = font.table(tag_of("kern"));
  const BigEndian table(kern);
  const bool is_pair_list = table.u16(0) == 0 && table.u16(2) <= 1 && table.u16(8) <= 1;
  return !is_pair_list ||
         std::ranges::any_of(std::array{"morx", "mort", "kerx", "trak"},
                             [&](const char* tag) { return !font.table(tag_of(tag)).empty(); });
}

/// Nothing for a subtable that only moves single glyphs, or kerns the first of two.
std::optional<Rules::Kind> kind_of(BigEndian subtable, std::uint32_t type, bool is_gsub) {
  using enum Rules::Kind;
  if (type == (is_gsub ? 5U : 7U)) return context;
  if (type == (is_gsub ? 6U : 8U)) return chained_context;
  if (is_gsub) return type == 4 ? ligatures : any_context;
  // A pair that also moves its second glyph keeps that glyph from starting the next pair.
  const bool is_plain = type == 1 || (type == 2 && subtable.u16(6) == 0);
  return is_plain ? std::nullopt : std::optional(any_context);
}

/// The glyphs at which the subtable's rules start.
BigEndian first_coverage(BigEndian subtable, std::optional<Rules::Kind> kind) {
  if (kind < Rules::Kind::context || subtable.u16(0) != 3) return subtable.follow16(2);
  return subtable.follow16(kind == Rules::Kind::context ? 6
                                                        : 6 + (std::size_t{2} * subtable.u16(2)));
}

/// Where a rule has the glyph, the class or the coverage that is next to its first glyph.
struct NextToFirst {
  enum class Side : std::uint8_t { neither, before, input, after };
  Side side = Side::neither;
  std::size_t offset = 0;
};

/// `start` is the offset of the rule's first count. `lists_first` is set if the rule's input lists
/// the first glyph too.
NextToFirst next_to_first(BigEndian rule, std::size_t start, bool is_chained, bool lists_first) {
  using enum NextToFirst::Side;
  const std::size_t skipped = lists_first ? 2 : 0;
  if (!is_chained)
    return rule.u16(start) > 1 ? NextToFirst{input, start + 4 + skipped} : NextToFirst();
  const std::size_t inputs = start + 2 + (std::size_t{2} * rule.u16(start));
  if (rule.u16(inputs) > 1) return {input, inputs + 2 + skipped};
  const std::size_t lookahead = inputs + 2 + (rule.u16(inputs) == 1 ? skipped : 0);
  if (rule.u16(lookahead) > 0) return {after, lookahead + 2};
  return rule.u16(start) > 0 ? NextToFirst{before, start + 2} : NextToFirst();
}

bool could_match_context(const Rules& rules, GlyphIndex glyph, Neighbour before, Neighbour after) {
  using Side = NextToFirst::Side;
  const BigEndian& subtable = rules.subtable;
  const bool is_chained = rules.kind == Rules::Kind::chained_context;
  const std::uint32_t format = subtable.u16(0);
  const auto classes_of = [&](Side side) {
    return subtable.follow16(is_chained ? 2 + (2 * static_cast<std::size_t>(side)) : 4);
  };
  const auto could_match_rule = [&](BigEndian rule, std::size_t start) {
    const auto [side, offset] = next_to_first(rule, start, is_chained, format == 3);
    const Neighbour neighbour = side == Side::before ? before : after;
    if (side == Side::neither || !neighbour) return side == Side::neither;
    if (format == 3) return index_in_coverage(rule.follow16(offset), *neighbour).has_value();
    return rule.u16(offset) == (format == 1 ? *neighbour : class_in(classes_of(side), *neighbour));
  };
  if (format == 3) return could_match_rule(subtable, 2);

  const std::size_t classed_sets = is_chained ? 10 : 6;
  const std::size_t sets = format == 1 ? 4 : classed_sets;
  const std::size_t index =
      format == 1 ? rules.coverage_index : class_in(classes_of(Side::input), glyph);
  if (index >= subtable.u16(sets)) return false;
  const BigEndian set = subtable.follow16(sets + 2 + (2 * index));
  for (std::size_t i = 0; i < set.u16(0); ++i) {
    if (i == kMostRules || could_match_rule(set.follow16(2 + (2 * i)), 0)) return true;
  }
  return false;
}

bool could_match_ligature(const Rules& rules, Neighbour after) {
  const BigEndian set = rules.subtable.follow16(6 + (std::size_t{2} * rules.coverage_index));
  for (std::size_t i = 0; i < set.u16(0); ++i) {
    const BigEndian ligature = set.follow16(2 + (2 * i));
    if (i == kMostRules || ligature.u16(2) < 2 || ligature.u16(4) == after) return true;
  }
  return false;
}

}  // namespace

RuleFinder::RuleFinder(const Font& font, const hb_segment_properties_t& properties,
                       std::span<const hb_feature_t> features)
    : gsub_(font.table(tag_of("GSUB"))),
      gpos_(font.table(tag_of("GPOS"))),
      has_kern_table_(!font.table(tag_of("kern")).empty()),
      has_unknown_rules_(has_state_machines(font)) {
  // HarfBuzz has these in every plan, but uses them only beside a fraction slash.
  std::vector<hb_feature_t> all;
  for (const char* tag : {"frac", "numr", "dnom"})
    all.push_back({tag_of(tag), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END});
  all.insert(all.end(), features.begin(), features.end());
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(font.harfbuzz(), &axes);
  const std::array<const char*, 2> shapers = {"ot", nullptr};
  const hb::unique_ptr plan(hb_shape_plan_create2(hb_font_get_face(font.harfbuzz()), &properties,
                                                  all.data(), static_cast<unsigned>(all.size()),
                                                  coordinates, axes, shapers.data()));
  // A font with Graphite's rules may be shaped by those.
  has_unknown_rules_ = has_unknown_rules_ || !font.table(tag_of("Silf")).empty();
  add_lookups(BigEndian(gsub_), plan.get(), true);
  add_lookups(BigEndian(gpos_), plan.get(), false);
}

void RuleFinder::add_lookups(BigEndian table, hb_shape_plan_t* plan, bool is_gsub) {
  constexpr std::uint32_t kIgnoresBaseGlyphs = 2;
  // Each of a font's glyphs is looked for in each subtable, and that must not stall a frame.
  constexpr std::size_t kMostSubtables = 2000;
  const hb::unique_ptr lookups(hb_set_create());
  hb_ot_shape_plan_collect_lookups(plan, is_gsub ? HB_OT_TAG_GSUB : HB_OT_TAG_GPOS, lookups.get());
  has_unknown_rules_ = has_unknown_rules_ || table.u16(0) > 1;
  for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &index) != 0;) {
    const BigEndian lookup = lookup_at(table, index);
    for (std::size_t i = 0; i < lookup.u16(4) && !has_unknown_rules_; ++i) {
      const auto [subtable, type] =
          subtable_at(lookup, i, is_gsub ? ExtensionType::gsub : ExtensionType::gpos);
      std::optional<Rules::Kind> kind = kind_of(subtable, type, is_gsub);
      const bool is_contextual = kind >= Rules::Kind::context;
      const std::uint32_t format = subtable.u16(0);
      const BigEndian coverage = first_coverage(subtable, kind);
      if ((lookup.u16(2) & kIgnoresBaseGlyphs) != 0) kind = Rules::Kind::any_context;
      if (kind) by_coverage_.emplace_back(coverage, Rules{*kind, subtable});
      if (!is_gsub && type == 2) pair_coverages_.push_back(coverage);
      has_unknown_rules_ = format > (is_contextual ? 3 : 2) ||
                           std::max(by_coverage_.size(), pair_coverages_.size()) > kMostSubtables ||
                           (kind == Rules::Kind::ligatures && format != 1);
    }
  }
}

std::vector<Rules> RuleFinder::rules_starting_at(GlyphIndex glyph) const {
  if (has_unknown_rules_) return {{Rules::Kind::any_context, BigEndian(gsub_)}};
  std::vector<Rules> found;
  for (const auto& [coverage, rules] : by_coverage_) {
    if (const std::optional<std::uint32_t> index = index_in_coverage(coverage, glyph))
      found.push_back({rules.kind, rules.subtable, *index});
  }
  return found;
}

bool RuleFinder::could_kern(GlyphIndex glyph) const {
  return has_kern_table_ || std::ranges::any_of(pair_coverages_, [&](BigEndian coverage) {
           return index_in_coverage(coverage, glyph).has_value();
         });
}

bool could_match(std::span<const Rules> all, GlyphIndex glyph, Neighbour before, Neighbour after) {
  return all.size() > kMostRules || std::ranges::any_of(all, [&](const Rules& rules) {
           if (rules.kind == Rules::Kind::ligatures) return could_match_ligature(rules, after);
           return rules.kind == Rules::Kind::any_context ||
                  could_match_context(rules, glyph, before, after);
         });
}

}  // namespace isoglyph
