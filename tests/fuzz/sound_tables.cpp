#include "fuzz/sound_tables.hpp"

#include <vector>

#include "support/font_tables.hpp"

namespace isoglyph::test {
namespace {

constexpr int kClasses = 3;
constexpr int kDeltaRows = 2;

/// A table's fields, and then the tables that its offsets lead to.
class Linked {
 public:
  Linked& add(std::initializer_list<std::int64_t> values) { return add_bytes(words(values)); }
  Linked& add_bytes(const std::string& bytes) {
    fields_ += bytes;
    return *this;
  }
  Linked& link(std::string table) {
    children_.emplace_back(fields_.size(), std::move(table));
    return add({0});
  }
  /// Their count, and then an offset to each.
  Linked& link_some(std::int64_t count, const auto& make) {
    add({count});
    for (int i = 0; i < count; ++i) link(make());
    return *this;
  }

  [[nodiscard]] std::string bytes() const {
    std::string all = fields_;
    for (const auto& [at, table] : children_) {
      all.replace(at, 2, words({std::ssize(all)}));
      all += table;
    }
    return all;
  }

 private:
  std::string fields_;
  std::vector<std::pair<std::size_t, std::string>> children_;
};

class LookupMaker {
 public:
  LookupMaker(Choices& choices, bool is_gsub) : choices_(&choices), is_gsub_(is_gsub) {}

  /// Its rules call only later lookups, so that none calls itself. In GPOS, the last of several
  /// lookups adjusts single glyphs.
  std::string lookup(int index, int count) {
    first_callable_ = index + 1;
    lookups_ = count;
    int type = is_gsub_ ? choices_->one_of(std::array{4, 6, 1, 5, 2, 3, 8})
                        : choices_->one_of(std::array{2, 2, 8, 7, 1});
    if (!is_gsub_ && index > 0 && index == count - 1) type = 1;
    const bool is_extension = choices_->below(4) == 3;
    const int extension_type = is_gsub_ ? 7 : 9;
    return Linked()
        .add({is_extension ? extension_type : type,
              choices_->one_of(std::array{0, 0, 0, 8, 4, 2, 12})})
        .link_some(1 + choices_->below(3),
                   [&] {
                     return (is_extension ? words({1, type, 0, 8}) : "") +
                            (is_gsub_ ? substitution(type) : positioning(type));
                   })
        .bytes();
  }

  std::string classes(int count) {
    const bool has_ranges = choices_->flag();
    std::string table = has_ranges ? words({2, kLayoutGlyphs / 2}) : words({1, 0, kLayoutGlyphs});
    for (int glyph = 0; glyph < kLayoutGlyphs; glyph += has_ranges ? 2 : 1)
      table += (has_ranges ? words({glyph, glyph + 1}) : "") + words({choices_->below(count)});
    return table;
  }

 private:
  int glyph() { return choices_->below(kLayoutGlyphs); }

  std::vector<int> some_glyphs() {
    std::vector<int> glyphs;
    for (int next = choices_->below(6); next < kLayoutGlyphs; next += 1 + choices_->below(8))
      glyphs.push_back(next);
    return glyphs;
  }

  std::string coverage(const std::vector<int>& glyphs) {
    if (choices_->flag()) {
      std::string table = words({1, std::ssize(glyphs)});
      for (const int glyph : glyphs) table += words({glyph});
      return table;
    }
    std::string ranges;
    for (std::size_t first = 0, last = 0; first < glyphs.size(); first = ++last) {
      while (last + 1 < glyphs.size() && glyphs[last + 1] == glyphs[last] + 1) ++last;
      ranges += words({glyphs[first], glyphs[last], static_cast<std::int64_t>(first)});
    }
    return words({2, std::ssize(ranges) / 6}) + ranges;
  }

  std::string numbers(std::int64_t count, int limit) {
    std::string bytes;
    for (int i = 0; i < count; ++i) bytes += words({choices_->below(limit)});
    return bytes;
  }

  std::string counted_glyphs(std::int64_t count) {
    return words({count}) + numbers(count, kLayoutGlyphs);
  }

  /// A subtable of format 1 that has a table for each glyph which it covers.
  std::string by_glyph(const auto& make) {
    const std::vector<int> glyphs = some_glyphs();
    return Linked().add({1}).link(coverage(glyphs)).link_some(std::ssize(glyphs), make).bytes();
  }

  /// One or two rules.
  std::string set_of(const auto& make) {
    return Linked().link_some(1 + choices_->below(2), make).bytes();
  }

  std::string substitution(int type) {
    if (type == 5 || type == 6) return context(type == 6);
    if (type == 2 || type == 3)
      return by_glyph([&] { return counted_glyphs(1 + choices_->below(2)); });
    if (type == 4) {
      return by_glyph([&] {
        return set_of([&] {
          const int parts = 1 + choices_->below(3);
          const std::string head = words({glyph(), parts});
          return head + numbers(parts - 1, kLayoutGlyphs);
        });
      });
    }
    const std::vector<int> glyphs = some_glyphs();
    Linked table;
    table.add({type == 1 ? 2 : 1}).link(coverage(glyphs));
    for (int side = 0; side < 2 && type == 8; ++side) add_coverages(table, choices_->below(2));
    return table.add_bytes(counted_glyphs(std::ssize(glyphs))).bytes();
  }

  /// A record of a value. The fields from 0x10 up are offsets to deltas.
  void add_value(Linked& table, int format) {
    for (int field = 1; field <= format; field *= 2) {
      if ((format & field) == 0) continue;
      if (field < 0x10) {
        table.add({choices_->below(256) - 128});
      } else {
        table.link(words({0, choices_->below(kDeltaRows), 0x8000}));
      }
    }
  }

  std::string positioning(int type) {
    if (type == 7 || type == 8) return context(type == 8);
    const int first = choices_->one_of(std::array{4, 4, 5, 0x44, 0x57, 0});
    const int second = choices_->one_of(std::array{0, 0, 0, 4, 1, 0x44});
    const bool by_class = type == 2 && choices_->flag();
    const std::vector<int> glyphs = some_glyphs();
    Linked table;
    table.add({by_class ? 2 : 1}).link(coverage(glyphs)).add({first});
    const auto add_pair = [&](Linked& parent) {
      add_value(parent, first);
      add_value(parent, second);
    };
    if (type == 1) {
      add_value(table, first);
    } else if (by_class) {
      table.add({second}).link(classes(kClasses)).link(classes(kClasses)).add({kClasses, kClasses});
      for (int cell = 0; cell < kClasses * kClasses; ++cell) add_pair(table);
    } else {
      table.add({second}).link_some(std::ssize(glyphs), [&] {
        const std::vector<int> seconds = some_glyphs();
        Linked set;
        set.add({std::ssize(seconds)});
        for (const int glyph : seconds) add_pair(set.add({glyph}));
        return set.bytes();
      });
    }
    return table.bytes();
  }

  void add_coverages(Linked& table, int count) {
    table.link_some(count, [&] { return coverage(some_glyphs()); });
  }

  /// Each is a place in the input, and a lookup.
  std::string calls(int inputs) {
    if (first_callable_ == lookups_) return "";
    const int place = choices_->below(inputs);
    // An atlas's kerning leaves out a pair that reaches past the input of the rule which calls it.
    if (!is_gsub_ && place == inputs - 1) return words({place, lookups_ - 1});
    return words({place, first_callable_ + choices_->below(lookups_ - first_callable_)});
  }

  /// Its items are glyphs or classes, below `limit`.
  std::string rule(bool is_chained, int limit) {
    const int inputs = 1 + choices_->below(3);
    const std::string own_calls = calls(inputs);
    const std::string call_count = words({std::ssize(own_calls) / 4});
    const std::string input = numbers(inputs - 1, limit);
    if (!is_chained) return words({inputs}) + call_count + input + own_calls;
    std::array<std::string, 2> sides;
    for (std::string& side : sides) {
      const int count = choices_->below(3);
      side = words({count}) + numbers(count, limit);
    }
    return sides[0] + words({inputs}) + input + sides[1] + call_count + own_calls;
  }

  std::string context(bool is_chained) {
    const int format = 1 + choices_->below(3);
    if (format == 1)
      return by_glyph([&] { return set_of([&] { return rule(is_chained, kLayoutGlyphs); }); });
    Linked table;
    table.add({format});
    if (format == 2) {
      table.link(coverage(some_glyphs()));
      for (int i = 0; i < (is_chained ? 3 : 1); ++i) table.link(classes(kClasses));
      return table
          .link_some(kClasses, [&] { return set_of([&] { return rule(is_chained, kClasses); }); })
          .bytes();
    }
    const int inputs = 1 + choices_->below(3);
    const std::string own_calls = calls(inputs);
    if (is_chained) {
      for (const int count : {choices_->below(3), inputs, choices_->below(3)})
        add_coverages(table, count);
      table.add({std::ssize(own_calls) / 4});
    } else {
      table.add({inputs, std::ssize(own_calls) / 4});
      for (int i = 0; i < inputs; ++i) table.link(coverage(some_glyphs()));
    }
    return table.add_bytes(own_calls).bytes();
  }

  Choices* choices_;
  bool is_gsub_;
  int first_callable_ = 0;
  int lookups_ = 0;
};

/// A count and then, in ascending order, the numbers below `limit` that one choice picks.
std::string some_indices(Choices& choices, int limit) {
  const auto left_out = static_cast<unsigned>(choices.below(256));
  std::string indices;
  for (int i = 0; i < limit; ++i) {
    if (((left_out >> static_cast<unsigned>(i)) & 1U) == 0) indices += words({i});
  }
  return words({std::ssize(indices) / 2}) + indices;
}

std::string layout_table(Choices& choices, bool is_gsub, const std::vector<std::string>& tags) {
  const int lookup_count = 1 + choices.below(4);
  Linked scripts;
  const bool has_hebrew = lookup_count % 2 == 1;
  scripts.add({has_hebrew ? 3 : 2});
  for (const std::string tag : {"DFLT", "hebr", "latn"}) {
    if (tag == "hebr" && !has_hebrew) continue;
    const std::string language =
        words({0, 0xFFFF}) + some_indices(choices, static_cast<int>(tags.size()));
    scripts.add_bytes(tag).link(Linked().link(language).add({0}).bytes());
  }
  Linked features;
  features.add({std::ssize(tags)});
  for (const std::string& tag : tags)
    features.add_bytes(tag).link(words({0}) + some_indices(choices, lookup_count));
  LookupMaker maker(choices, is_gsub);
  int index = 0;
  const std::string lookups =
      Linked().link_some(lookup_count, [&] { return maker.lookup(index++, lookup_count); }).bytes();
  return Linked().add({1, 0}).link(scripts.bytes()).link(features.bytes()).link(lookups).bytes();
}

}  // namespace

std::string sound_gpos(Choices& choices) { return layout_table(choices, false, {"dist", "kern"}); }

std::string sound_gsub(Choices& choices) {
  return layout_table(choices, true, {"calt", "dlig", "liga"});
}

std::string sound_gdef(Choices& choices) {
  // Two regions of the axis. Each row has a wide delta and a narrow one.
  const std::string regions = words({1, 2, 0, 0x4000, 0x4000, 0, 0x1000, 0x3000});
  std::string deltas = words({kDeltaRows, 1, 2, 0, 1});
  for (int row = 0; row < kDeltaRows; ++row) {
    deltas += words({(4 * choices.below(256)) - 512});
    deltas += static_cast<char>(choices.below(256));
  }
  const std::string store = Linked().add({1, 0}).link(regions).add({1, 0}).link(deltas).bytes();
  const int glyph_classes = choices.one_of(std::array{1, 2, 4});
  return Linked()
      .add({1, 3})
      .link(LookupMaker(choices, false).classes(glyph_classes))
      .add({0, 0, 0, 0, 0})
      .link(store)
      .bytes();
}

std::string sound_kern(Choices& choices) {
  const bool is_apple = choices.flag();
  const int subtables = 1 + choices.below(3);
  std::string table = is_apple ? words({1, 0, 0, subtables}) : words({0, subtables});
  for (int i = 0; i < subtables; ++i) {
    // Most run along the line. The others are vertical, or move glyphs across the line.
    const int coverage = is_apple ? choices.one_of(std::array{0, 0, 0x8000, 0x4000})
                                  : choices.one_of(std::array{1, 1, 0, 5});
    std::string pairs;
    for (int pair = choices.below(32); pair < kLayoutGlyphs * kLayoutGlyphs;
         pair += 1 + choices.below(32))
      pairs += words({pair / kLayoutGlyphs, pair % kLayoutGlyphs, choices.below(256) - 128});
    table += is_apple ? words({0, 16 + std::ssize(pairs), coverage, 0})
                      : words({0, 14 + std::ssize(pairs), coverage});
    table += words({std::ssize(pairs) / 6, 0, 0, 0}) + pairs;
  }
  return table;
}

}  // namespace isoglyph::test
