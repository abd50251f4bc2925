// Glyphs that every subtable treats alike are put in one group, and one member of each group is
// looked up. The work is that of the font's classes, not of its pairs.

#include "font/kerning.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_map>

#include <hb-aat.h>
#include <hb-ot.h>

#include "base/error.hpp"
#include "font/context_pairs.hpp"
#include "font/pair_tables.hpp"

namespace isoglyph {
namespace {

using Row = std::vector<int>;

constexpr std::size_t kMaxGroupPairs = std::size_t{1} << 27U;

/// The lookups that kern one script.
using Plan = std::set<std::size_t>;
/// Punctuation and digits take the plan of their neighbour, and this one when both are such.
constexpr std::size_t kCommonPlan = 0;
/// A glyph with no code point could be of any script.
constexpr std::size_t kAnyPlan = 1;

const GroupMember* find_member(const std::vector<GroupMember>& members, GlyphIndex glyph) {
  const auto found = std::ranges::lower_bound(members, glyph, {}, &GroupMember::glyph);
  return found != members.end() && found->glyph == glyph ? &*found : nullptr;
}

int units_between(const PairLookup& lookup, GlyphIndex first, GlyphIndex second) {
  for (const PairSubtable& subtable : lookup) {
    const GroupMember* row = find_member(subtable.firsts, first);
    if (row == nullptr) continue;
    const GroupMember* column = find_member(subtable.seconds, second);
    const auto& cells = subtable.rows[row->group];
    const auto cell = std::ranges::find(cells, column != nullptr ? column->group : 0,
                                        &PairSubtable::Cell::column);
    if (cell != cells.end()) return cell->units;
  }
  return 0;
}

/// The GPOS lookups that HarfBuzz would use to kern a script, and whether `kern` is among them.
std::pair<std::set<unsigned>, bool> kerning_lookups(hb_font_t* font, hb_script_t script) {
  hb_face_t* face = hb_font_get_face(font);
  std::array<hb_tag_t, HB_OT_MAX_TAGS_PER_SCRIPT> tags{};
  unsigned tag_count = tags.size();
  hb_ot_tags_from_script_and_language(script, HB_LANGUAGE_INVALID, &tag_count, tags.data(), nullptr,
                                      nullptr);
  unsigned script_index = 0;
  hb_tag_t chosen = 0;
  hb_ot_layout_table_select_script(face, HB_OT_TAG_GPOS, tag_count, tags.data(), &script_index,
                                   &chosen);
  // For Hebrew alone, HarfBuzz does not fall back on the lookups of another script.
  if (script == HB_SCRIPT_HEBREW && chosen != tag_of("hebr")) return {};
  unsigned language = 0;
  hb_ot_layout_script_select_language(face, HB_OT_TAG_GPOS, script_index, 0, nullptr, &language);
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(font, &axes);
  unsigned variation = 0;
  hb_ot_layout_table_find_feature_variations(face, HB_OT_TAG_GPOS, coordinates, axes, &variation);

  std::set<unsigned> lookups;
  const auto add_feature = [&](hb_tag_t tag) {
    unsigned feature = 0;
    if (hb_ot_layout_language_find_feature(face, HB_OT_TAG_GPOS, script_index, language, tag,
                                           &feature) == 0) {
      return false;
    }
    for (unsigned i = 0, count = 1, lookup = 0;; ++i) {
      hb_ot_layout_feature_with_variations_get_lookups(face, HB_OT_TAG_GPOS, feature, variation, i,
                                                       &count, &lookup);
      if (count == 0) return true;
      lookups.insert(lookup);
    }
  };
  add_feature(tag_of("dist"));
  const bool has_kern = add_feature(tag_of("kern"));
  return {lookups, has_kern};
}

/// HarfBuzz prefers `kerx` to GPOS, unless the font has both GSUB and GPOS and no `morx`.
bool uses_kerx(const Font& font) {
  hb_face_t* face = hb_font_get_face(font.harfbuzz());
  return hb_aat_layout_has_positioning(face) != 0 &&
         (hb_ot_layout_has_positioning(face) == 0 || hb_ot_layout_has_substitution(face) == 0 ||
          hb_aat_layout_has_substitution(face) != 0);
}

/// Reads each lookup once, when a script first needs it.
class Planner {
 public:
  /// `encoded` are those of the `wanted` glyphs that have a code point.
  Planner(const Font& font, std::vector<GlyphIndex> wanted, std::vector<GlyphIndex> encoded)
      : font_(&font),
        encoded_(std::move(encoded)),
        wanted_(wanted),
        reader_(font, font.harfbuzz(), std::move(wanted)) {
    plans_ = {make_plan(HB_SCRIPT_INVALID), {}};
  }

  std::size_t plan_for(char32_t code_point) {
    if (code_point == 0) return kAnyPlan;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code_point);
    if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED ||
        script == HB_SCRIPT_UNKNOWN) {
      return kCommonPlan;
    }
    const auto [known, is_new] = plan_of_script_.emplace(script, 0);
    if (is_new) {
      const Plan plan = make_plan(script);
      const auto same = std::find(plans_.begin() + kAnyPlan + 1, plans_.end(), plan);
      known->second = static_cast<std::size_t>(same - plans_.begin());
      if (same == plans_.end()) plans_.push_back(plan);
    }
    return known->second;
  }

  [[nodiscard]] const std::vector<Plan>& plans() const { return plans_; }
  [[nodiscard]] const std::vector<PairLookup>& lookups() const { return lookups_; }

 private:
  Plan make_plan(hb_script_t script) {
    Plan plan;
    const auto [indices, has_kern] = kerning_lookups(font_->harfbuzz(), script);
    if (uses_kerx(*font_) || (!has_kern && reader_.has_other_kern_formats()))
      return {shaped_pairs(script)};
    for (const unsigned index : indices) {
      const auto [known, is_new] = from_gpos_.emplace(index, lookups_.size());
      if (is_new) lookups_.push_back(reader_.gpos_lookup(index));
      plan.insert(known->second);
    }
    if (!has_kern) add_kern_table(script, plan);
    std::set<unsigned> contextual = indices;
    std::erase_if(contextual, [&](unsigned index) { return !reader_.is_contextual(index); });
    if (!contextual.empty()) add_context_pairs(script, contextual, plan);
    return plan;
  }

  void add_context_pairs(hb_script_t script, const std::set<unsigned>& contextual, Plan& plan) {
    const auto [known, is_new] = from_context_.emplace(plan, lookups_.size());
    const auto plain_units = [&](GlyphIndex first, GlyphIndex second) {
      int units = 0;
      for (const std::size_t lookup : plan) units += units_between(lookups_[lookup], first, second);
      return units;
    };
    if (is_new)
      lookups_.push_back(shape_context_pairs(*font_, script, contextual, encoded_, plain_units));
    plan.insert(known->second);
  }

  /// Returns the lookup's number. Apple's tables know directions, but no scripts.
  std::size_t shaped_pairs(hb_script_t script) {
    const bool right_to_left = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    const auto [known, is_new] = from_shaping_.emplace(right_to_left, lookups_.size());
    if (is_new) lookups_.push_back(shape_all_pairs(*font_, script, wanted_));
    return known->second;
  }

  void add_kern_table(hb_script_t script, Plan& plan) {
    const bool right_to_left = hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    const auto [known, is_new] = from_kern_.emplace(right_to_left, Plan());
    if (is_new) {
      for (PairLookup& lookup : reader_.kern_table(right_to_left)) {
        known->second.insert(lookups_.size());
        lookups_.push_back(std::move(lookup));
      }
    }
    plan.insert(known->second.begin(), known->second.end());
  }

  const Font* font_;
  std::vector<GlyphIndex> encoded_;
  std::vector<GlyphIndex> wanted_;
  PairTableReader reader_;
  std::vector<PairLookup> lookups_;
  std::vector<Plan> plans_;
  std::map<hb_script_t, std::size_t> plan_of_script_;
  std::map<unsigned, std::size_t> from_gpos_;
  std::map<bool, Plan> from_kern_;
  std::map<bool, std::size_t> from_shaping_;
  std::map<Plan, std::size_t> from_context_;
};

struct Groups {
  struct Example {
    GlyphIndex glyph = 0;
    std::size_t plan = 0;
  };
  std::vector<std::uint32_t> of_entry;
  std::vector<Example> examples;
};

/// Splits the glyphs until no subtable and no plan tells two members of a group apart.
Groups group_alike(std::span<const Groups::Example> entries, const std::vector<PairLookup>& lookups,
                   std::vector<GroupMember> PairSubtable::* side, std::size_t glyph_count) {
  std::vector<std::uint64_t> label(glyph_count);
  std::uint64_t next_label = 1;
  for (const PairLookup& lookup : lookups) {
    for (const PairSubtable& subtable : lookup) {
      std::unordered_map<std::uint64_t, std::uint64_t> split;
      for (const GroupMember member : subtable.*side) {
        const auto [found, is_new] =
            split.emplace((label[member.glyph] << 20U) | member.group, next_label);
        label[member.glyph] = found->second;
        next_label += is_new ? 1 : 0;
      }
    }
  }
  Groups groups;
  std::map<std::pair<std::uint64_t, std::size_t>, std::uint32_t> numbers;
  for (const Groups::Example entry : entries) {
    const auto [found, is_new] =
        numbers.emplace(std::pair(label[entry.glyph], entry.plan), numbers.size());
    groups.of_entry.push_back(found->second);
    if (is_new) groups.examples.push_back(entry);
  }
  return groups;
}

/// Finds the kerning of a first glyph against every group of seconds.
class RowMaker {
 public:
  RowMaker(const Planner& planner, const Groups& seconds)
      : planner_(&planner), seconds_(&seconds) {}

  Row make(Groups::Example first) {
    const std::vector<Plan>& plans = planner_->plans();
    if (first.plan > kAnyPlan) return under_plan(first.glyph, plans[first.plan]);
    std::vector<Row> by_plan;
    by_plan.reserve(plans.size());
    for (const Plan& plan : plans) by_plan.push_back(under_plan(first.glyph, plan));
    Row row(seconds_->examples.size());
    for (std::size_t group = 0; group < row.size(); ++group) {
      const std::size_t plan = std::max(first.plan, seconds_->examples[group].plan);
      row[group] = by_plan[plan][group];
      for (std::size_t other = 0; plan == kAnyPlan && other < plans.size() && row[group] == 0;
           ++other) {
        row[group] = by_plan[other][group];
      }
    }
    return row;
  }

 private:
  using GroupsByColumn = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

  Row under_plan(GlyphIndex first, const Plan& plan) {
    Row row(seconds_->examples.size());
    for (const std::size_t lookup : plan) {
      std::vector<bool> settled(row.size());
      for (const PairSubtable& subtable : planner_->lookups()[lookup]) {
        const GroupMember* member = find_member(subtable.firsts, first);
        if (member == nullptr) continue;
        const GroupsByColumn& groups = groups_by_column(subtable);
        for (const PairSubtable::Cell cell : subtable.rows[member->group]) {
          auto entry = std::ranges::lower_bound(groups, std::pair(cell.column, 0U));
          for (; entry != groups.end() && entry->first == cell.column; ++entry) {
            if (!settled[entry->second]) row[entry->second] += cell.units;
            settled[entry->second] = true;
          }
        }
      }
    }
    return row;
  }

  const GroupsByColumn& groups_by_column(const PairSubtable& subtable) {
    GroupsByColumn& groups = cache_[&subtable];
    if (!groups.empty()) return groups;
    for (const Groups::Example second : seconds_->examples) {
      const GroupMember* member = find_member(subtable.seconds, second.glyph);
      groups.emplace_back(member != nullptr ? member->group : 0, groups.size());
    }
    std::ranges::sort(groups);
    return groups;
  }

  const Planner* planner_;
  const Groups* seconds_;
  std::map<const PairSubtable*, GroupsByColumn> cache_;
};

/// Drops repeated rows, transposes the rest, and renumbers `classes` to match. Class 0 is all
/// zeros.
std::vector<Row> merge_and_transpose(std::vector<Row> rows, std::size_t width,
                                     std::vector<std::uint32_t>& classes) {
  std::map<Row, std::uint32_t> distinct{{Row(width), 0}};
  std::vector<std::uint32_t> renumbered;
  renumbered.reserve(rows.size());
  for (Row& row : rows) {
    const auto next = static_cast<std::uint32_t>(distinct.size());
    renumbered.push_back(distinct.try_emplace(std::move(row), next).first->second);
  }
  for (std::uint32_t& number : classes) number = renumbered[number];
  std::vector<Row> columns(width, Row(distinct.size()));
  for (const auto& [row, number] : distinct) {
    for (std::size_t column = 0; column < width; ++column) columns[column][number] = row[column];
  }
  return columns;
}

}  // namespace

KerningTable read_kerning(const Font& font, std::span<const MappedCharacter> glyphs) {
  if (glyphs.empty()) return {};
  std::set<GlyphIndex> wanted;
  std::set<GlyphIndex> encoded;
  for (const MappedCharacter character : glyphs) {
    wanted.insert(character.glyph);
    if (character.code_point != 0) encoded.insert(character.glyph);
  }
  Planner planner(font, {wanted.begin(), wanted.end()}, {encoded.begin(), encoded.end()});
  std::vector<Groups::Example> entries;
  for (const MappedCharacter character : glyphs) {
    entries.push_back({character.glyph, planner.plan_for(character.code_point)});
  }

  const std::size_t glyph_count = *wanted.rbegin() + 1;
  Groups firsts = group_alike(entries, planner.lookups(), &PairSubtable::firsts, glyph_count);
  Groups seconds = group_alike(entries, planner.lookups(), &PairSubtable::seconds, glyph_count);
  if (firsts.examples.size() * seconds.examples.size() > kMaxGroupPairs) {
    fail(ErrorCode::over_limit,
         "{} has over {} pairs of kerning classes; choose fewer glyphs, or leave kerning out",
         font.full_name(), kMaxGroupPairs);
  }
  RowMaker maker(planner, seconds);
  std::vector<Row> rows;
  rows.reserve(firsts.examples.size());
  for (const Groups::Example first : firsts.examples) rows.push_back(maker.make(first));

  KerningTable table{std::move(firsts.of_entry), std::move(seconds.of_entry), {}};
  std::vector<Row> columns =
      merge_and_transpose(std::move(rows), seconds.examples.size(), table.first_class);
  const std::size_t first_classes = columns.front().size();
  table.units = merge_and_transpose(std::move(columns), first_classes, table.second_class);
  return table;
}

}  // namespace isoglyph
