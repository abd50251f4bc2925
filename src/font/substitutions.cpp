#include "font/substitutions.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>

#include "font/layout_tables.hpp"

namespace isoglyph {
namespace {

enum LookupType : std::uint8_t { kSingle = 1, kMultiple, kAlternate, kLigature, kContext, kChain };

/// Reads 16-bit numbers one after another.
class Cursor {
 public:
  explicit Cursor(BigEndian table, std::size_t at = 0) : table_(table), at_(at) {}
  std::uint32_t next() { return table_.u16(std::exchange(at_, at_ + 2)); }

 private:
  BigEndian table_;
  std::size_t at_;
};

class Gsub {
 public:
  explicit Gsub(const Font& font)
      : bytes_(font.table(tag_of("GSUB"))),
        glyphs_(font.glyph_count()),
        budget_(font, "substitutions", bytes_.size()) {
    std::iota(glyphs_.begin(), glyphs_.end(), 0U);
  }

  /// Calls `visit(lookup's index, type, subtable)`.
  template <class Visit>
  void for_each_subtable(const Visit& visit) {
    const BigEndian gsub(bytes_);
    for (std::uint32_t index = 0; index < gsub.follow16(8).u16(0); ++index) {
      const BigEndian lookup = lookup_at(gsub, index);
      const std::size_t subtables = spend(lookup.u16(4));
      for (std::size_t i = 0; i < subtables; ++i) {
        const auto [table, type] = subtable_at(lookup, i, ExtensionType::gsub);
        visit(index, type, table);
      }
    }
  }

  std::vector<GroupMember> coverage(BigEndian table) { return budget_.coverage(table, glyphs_); }
  std::vector<GroupMember> classes(BigEndian table) { return budget_.classes(table, glyphs_); }

  GlyphRun take(Cursor& cursor, std::size_t count) {
    GlyphRun run(spend(count));
    for (GlyphIndex& value : run) value = cursor.next();
    return run;
  }
  /// A count, and then that many numbers.
  GlyphRun take_list(Cursor cursor) { return take(cursor, cursor.next()); }

  [[nodiscard]] std::span<const GlyphIndex> glyphs() const { return glyphs_; }

  std::size_t spend(std::size_t steps) { return budget_.spend(steps); }

 private:
  std::string bytes_;
  GlyphRun glyphs_;
  StepBudget budget_;
};

// Each rule that is kept costs this much, which bounds the memory too.
constexpr std::size_t kStepsForRule = 50;

class ContextReader {
 public:
  ContextReader(Gsub& gsub, const std::function<int(GlyphIndex)>& cost)
      : gsub_(&gsub), cost_(&cost) {}

  void read(std::uint32_t lookup, bool chained, BigEndian table) {
    if (table.u16(0) == 3) {
      Cursor cursor(table, 2);
      add(lookup, read_rule(cursor, chained, 0), [&](std::size_t /*part*/, std::uint32_t offset) {
        return cheapest(gsub_->coverage(table.follow(offset)));
      });
      return;
    }
    const bool by_class = table.u16(0) == 2;
    std::array<Examples, 3> examples;
    for (std::size_t part = 0; by_class && part < examples.size(); ++part) {
      examples.at(part) = examples_of_classes(table.follow16(chained ? 4 + (2 * part) : 4));
    }
    Examples firsts = by_class ? examples[kInput] : Examples();
    if (!by_class) {
      for (const auto [glyph, index] : gsub_->coverage(table.follow16(2))) firsts[index] = glyph;
    }
    const std::size_t class_tables = chained ? 3 : 1;
    const GlyphRun sets = gsub_->take_list(Cursor(table, by_class ? 4 + (2 * class_tables) : 4));
    for (std::uint32_t index = 0; index < sets.size(); ++index) {
      const BigEndian set = table.follow(sets[index]);
      for (const std::uint32_t offset : gsub_->take_list(Cursor(set))) {
        Cursor cursor(set.follow(offset));
        Rule rule = read_rule(cursor, chained, 1);
        rule.parts[kInput].insert(rule.parts[kInput].begin(), by_class ? index : firsts[index]);
        add(lookup, rule, [&](std::size_t part, std::uint32_t value) {
          return by_class ? examples.at(part)[value] : value;
        });
      }
    }
  }

  std::vector<ContextExample> finish() && { return std::move(examples_); }

 private:
  using Examples = std::map<std::uint32_t, GlyphIndex>;
  static constexpr std::size_t kInput = 1;

  struct Rule {
    std::array<GlyphRun, 3> parts;  ///< Before (nearest first), input, after.
    GlyphRun calls;                 ///< A place in the input and a lookup, in turn.
  };

  /// `implied` is 1 where the first glyph of the input is counted but not stored.
  Rule read_rule(Cursor& cursor, bool chained, std::uint32_t implied) {
    Rule rule;
    if (chained) rule.parts[0] = gsub_->take(cursor, cursor.next());
    const std::uint32_t inputs = std::max(cursor.next(), implied) - implied;
    std::size_t calls = chained ? 0 : cursor.next();
    rule.parts[kInput] = gsub_->take(cursor, inputs);
    if (chained) {
      rule.parts[2] = gsub_->take(cursor, cursor.next());
      calls = cursor.next();
    }
    rule.calls = gsub_->take(cursor, 2 * calls);
    return rule;
  }

  template <class ToGlyph>
  void add(std::uint32_t lookup, Rule rule, const ToGlyph& to_glyph) {
    if (rule.calls.empty()) return;
    gsub_->spend(kStepsForRule);
    ContextExample& example = examples_.emplace_back(ContextExample{.lookup = lookup});
    std::ranges::reverse(rule.parts[0]);
    for (std::size_t part = 0; part < rule.parts.size(); ++part) {
      for (const std::uint32_t value : rule.parts.at(part)) {
        example.glyphs.push_back(to_glyph(part, value));
      }
    }
    for (std::size_t i = 0; i < rule.calls.size(); i += 2) {
      example.calls.push_back({rule.parts[0].size() + rule.calls[i], rule.calls[i + 1]});
    }
  }

  [[nodiscard]] GlyphIndex cheapest(const std::vector<GroupMember>& members) const {
    const auto cost = [&](GroupMember member) { return (*cost_)(member.glyph); };
    return members.empty() ? 0 : std::ranges::min(members, {}, cost).glyph;
  }

  Examples examples_of_classes(BigEndian table) {
    std::vector<std::uint32_t> class_of(gsub_->spend(gsub_->glyphs().size()));
    for (const auto [glyph, group] : gsub_->classes(table)) class_of[glyph] = group;
    Examples examples;
    for (const GlyphIndex glyph : gsub_->glyphs()) {
      GlyphIndex& best = examples.try_emplace(class_of[glyph], glyph).first->second;
      if ((*cost_)(glyph) < (*cost_)(best)) best = glyph;
    }
    return examples;
  }

  Gsub* gsub_;
  const std::function<int(GlyphIndex)>* cost_;
  std::vector<ContextExample> examples_;
};

}  // namespace

std::vector<Substitution> read_substitutions(const Font& font) {
  Gsub gsub(font);
  std::vector<Substitution> all;
  gsub.for_each_subtable([&](std::uint32_t lookup, std::uint32_t type, BigEndian table) {
    if (type > kLigature) return;
    const auto add = [&](GlyphRun from, GlyphIndex to) {
      gsub.spend(kStepsForRule);
      all.push_back({std::move(from), to, lookup, type == kLigature});
    };
    for (const auto [glyph, index] : gsub.coverage(table.follow16(2))) {
      const std::uint32_t entry = table.u16(6 + (2 * std::size_t{index}));
      if (type == kSingle) {
        add({glyph}, table.u16(0) == 1 ? (glyph + table.u16(4)) & 0xFFFFU : entry);
        continue;
      }
      const BigEndian set = table.follow(entry);
      for (const std::uint32_t value : gsub.take_list(Cursor(set))) {
        if (type != kLigature) {
          add({glyph}, value);
          continue;
        }
        Cursor cursor(set.follow(value));
        const GlyphIndex ligature = cursor.next();
        GlyphRun from = gsub.take(cursor, std::max(cursor.next(), 1U) - 1);
        from.insert(from.begin(), glyph);
        add(std::move(from), ligature);
      }
    }
  });
  return all;
}

std::vector<ContextExample> read_context_examples(const Font& font,
                                                  const std::function<int(GlyphIndex)>& cost) {
  Gsub gsub(font);
  ContextReader reader(gsub, cost);
  gsub.for_each_subtable([&](std::uint32_t lookup, std::uint32_t type, BigEndian table) {
    if (type == kContext || type == kChain) reader.read(lookup, type == kChain, table);
  });
  return std::move(reader).finish();
}

std::vector<Feature> read_features(const Font& font, std::uint32_t table) {
  const std::string bytes = font.table(table);
  const BigEndian list = BigEndian(bytes).follow16(6);
  std::map<std::string, std::set<std::uint32_t>> lookups;
  // Features may share a list, which lets a small damaged table describe endless work.
  std::size_t budget = 16 * bytes.size();
  for (std::size_t i = 0, at = 2; i < list.u16(0) && at < list.size(); ++i, at += 6) {
    const BigEndian feature = list.follow16(at + 4);
    std::set<std::uint32_t>& indices = lookups[letters_of(list.u32(at))];
    for (std::size_t k = 0; k < feature.u16(2) && budget > 0; ++k, --budget) {
      indices.insert(feature.u16(4 + (2 * k)));
    }
  }
  std::vector<Feature> features;
  features.reserve(lookups.size());
  for (auto& [tag, indices] : lookups) features.push_back({tag, std::move(indices)});
  return features;
}

}  // namespace isoglyph
