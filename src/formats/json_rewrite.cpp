#include "formats/json_rewrite.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

// NOLINTBEGIN(misc-no-recursion): as deep as the values, which parse_json limits.

namespace isoglyph {
namespace {

using nlohmann::json;
using Text = std::string_view;

constexpr Text kSpaces = " \t\r\n";

/// Takes valid JSON apart, from the front.
class Scanner {
 public:
  explicit Scanner(Text text) : rest_(text) {}

  [[nodiscard]] Text rest() const { return rest_; }
  [[nodiscard]] bool sees(char c) const { return rest_.starts_with(c); }
  Text take(std::size_t count) {
    const Text taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }
  [[nodiscard]] Text since(Text start) const {
    return start.substr(0, start.size() - rest_.size());
  }

  /// Spaces and comments.
  Text gap(Text spaces = kSpaces) {
    const Text start = rest_;
    for (take(rest_.find_first_not_of(spaces)); sees('/'); take(rest_.find_first_not_of(spaces)))
      take(rest_[1] == '/' ? rest_.find_first_of("\r\n") : rest_.find("*/", 2) + 2);
    return since(start);
  }

  Text value() {
    const Text start = rest_;
    int depth = 0;
    do {
      gap();
      if (sees('"')) {
        for (take(1); !sees('"');) take(sees('\\') ? 2 : 1);
        take(1);
      } else {
        depth +=
            static_cast<int>(sees('{') || sees('[')) - static_cast<int>(sees('}') || sees(']'));
        take(std::max<std::size_t>(rest_.find_first_of("{}[],:/ \t\r\n"), 1));
      }
    } while (depth > 0);
    return since(start);
  }

 private:
  Text rest_;
};

/// One of an object's members, or of a list's items.
struct Entry {
  std::string lead;  ///< The gap before it.
  std::string name;  ///< With the colon, and the gaps round that.
  std::string value;
  std::string pad;    ///< The gap before its comma.
  std::string aside;  ///< A comment after that, on the same line.
};

struct Container {
  std::vector<Entry> entries;
  std::string end;  ///< The gap before the closing bracket.
};

Container take_apart(Text text) {
  Scanner scanner(text.substr(1, text.size() - 2));
  Container all;
  for (all.end = scanner.gap(); !scanner.rest().empty(); all.end += scanner.gap()) {
    Entry& entry = all.entries.emplace_back(Entry{std::exchange(all.end, "")});
    if (text.front() == '{') {
      const Text start = scanner.rest();
      scanner.value();
      scanner.gap();
      scanner.take(1);
      scanner.gap();
      entry.name = scanner.since(start);
    }
    entry.value = scanner.value();
    Scanner ahead = scanner;
    if (const Text pad = ahead.gap(); ahead.sees(',')) {
      entry.pad = pad;
      ahead.take(1);
      scanner = ahead;
    }
    const Text aside = scanner.gap(" \t");
    (scanner.sees('\r') || scanner.sees('\n') ? entry.aside : all.end) = aside;
  }
  return all;
}

std::string put_together(const Container& all, char open, char close) {
  std::string text(1, open);
  bool ends_line = false;
  const auto add_gap = [&](Text gap) {
    // What follows a comment that runs to the end of its line must start another.
    if (ends_line && !gap.starts_with('\n') && !gap.starts_with('\r')) text += '\n';
    text += gap;
  };
  for (const Entry& entry : all.entries) {
    add_gap(entry.lead);
    text += entry.name + entry.value + entry.pad + (&entry == &all.entries.back() ? "" : ",") +
            entry.aside;
    ends_line = !entry.aside.empty();
  }
  add_gap(all.end);
  return text + close;
}

/// The keys that say most come first, and those that only placement reads come last.
std::vector<std::string> keys_of(const json& object) {
  constexpr std::array<Text, 9> kFirst{"version", "text",  "style", "position", "mode",
                                       "width",   "along", "data",  "name"};
  std::vector<std::string> keys;
  for (const auto& member : object.items()) keys.push_back(member.key());
  std::ranges::stable_sort(keys, {}, [&](Text key) {
    return std::pair(std::ranges::find(kFirst, key), key == "feature" || key.starts_with("stamp"));
  });
  return keys;
}

std::string compactly(const json& value) {
  if (value.is_primitive()) return value.dump();
  std::vector<std::string> parts;
  if (value.is_array()) {
    std::ranges::transform(value, std::back_inserter(parts), compactly);
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  for (const std::string& key : keys_of(value))
    parts.push_back(json(key).dump() + ": " + compactly(value[key]));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

/// Builds a container from an old one's entries and new ones.
class Builder {
 public:
  explicit Builder(const Container& old) : old_(&old) {}

  void keep(Entry entry) {
    if (!comments_.empty() || is_first_gone_) {
      const std::size_t text = std::min(entry.lead.find_first_not_of(kSpaces), entry.lead.size());
      entry.lead = comments_ + entry.lead.substr(text);
    }
    comments_.clear();
    is_first_gone_ = false;
    made_.entries.push_back(std::move(entry));
  }
  /// Comments before it may head those that follow, so they stay.
  void drop(const Entry& entry) {
    const bool has_comment = entry.lead.find('/') != std::string::npos;
    if (has_comment || (made_.entries.empty() && !is_first_gone_)) comments_ += entry.lead;
    is_first_gone_ = made_.entries.empty();
  }
  /// It is spaced as the last old one is.
  void add(std::string name, const json& value) {
    Text gap = old_->entries.empty() ? old_->end : old_->entries.back().lead;
    const std::size_t line = gap.rfind('\n');
    std::string lead = made_.entries.empty() ? "" : " ";
    if (line != Text::npos) {
      gap = gap.substr(line, gap.find_first_not_of(kSpaces, line) - line);
      lead = fmt::format("{}{}{}", uses_crlf() ? "\r" : "", gap, old_->entries.empty() ? "  " : "");
    }
    keep({lead, std::move(name), compactly(value)});
  }

  Container finish() && {
    made_.end = (comments_.find('/') == std::string::npos ? "" : comments_) + old_->end;
    return std::move(made_);
  }

 private:
  [[nodiscard]] bool uses_crlf() const {
    return (old_->entries.empty() ? old_->end : old_->entries.back().lead).find('\r') != Text::npos;
  }

  const Container* old_;
  Container made_;
  std::string comments_;
  bool is_first_gone_ = false;
};

std::string changed(Text text, const json& before, const json& after);

void change_members(const Container& old, const json& before, const json& after, Builder& out) {
  std::vector<std::string> keys;
  std::map<std::string, std::size_t> last;
  for (const Entry& entry : old.entries) {
    keys.push_back(json::parse(Scanner(entry.name).value()));
    last[keys.back()] = keys.size() - 1;
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Entry entry = old.entries[i];
    if (!after.contains(keys[i])) {
      out.drop(entry);
      continue;
    }
    // Of a key that is there twice, only the last counts.
    if (last[keys[i]] == i) entry.value = changed(entry.value, before[keys[i]], after[keys[i]]);
    out.keep(std::move(entry));
  }
  for (const std::string& key : keys_of(after)) {
    if (!before.contains(key)) out.add(json(key).dump() + ": ", after[key]);
  }
}

/// Does nothing unless `after` is `before` with some items left out.
bool drop_items(const Container& old, const json& before, const json& after, Builder& out) {
  std::vector<bool> kept;
  std::size_t count = 0;
  for (const json& item : before) {
    kept.push_back(count < after.size() && item == after[count]);
    count += kept.back() ? 1U : 0U;
  }
  if (count < after.size()) return false;
  for (std::size_t i = 0; i < kept.size(); ++i)
    kept[i] ? out.keep(old.entries[i]) : out.drop(old.entries[i]);
  return true;
}

/// Between the items that are the same at either end, the rest are paired in order.
void change_items(const Container& old, const json& before, const json& after, Builder& out) {
  if (drop_items(old, before, after, out)) return;
  const std::size_t fewer = std::min(before.size(), after.size());
  std::size_t start = 0;
  while (start < fewer && before[start] == after[start]) ++start;
  std::size_t same_end = 0;
  while (start + same_end < fewer &&
         before[before.size() - 1 - same_end] == after[after.size() - 1 - same_end])
    ++same_end;
  const std::size_t paired = fewer - same_end;
  for (std::size_t i = 0; i < paired; ++i) {
    Entry entry = old.entries[i];
    entry.value = changed(entry.value, before[i], after[i]);
    out.keep(std::move(entry));
  }
  for (std::size_t i = paired; i < before.size() - same_end; ++i) out.drop(old.entries[i]);
  for (std::size_t i = paired; i < after.size() - same_end; ++i) out.add("", after[i]);
  for (const Entry& entry : std::span(old.entries).last(same_end)) out.keep(entry);
}

std::string changed(Text text, const json& before, const json& after) {
  if (before == after) return std::string(text);
  if (before.type() != after.type() || after.is_primitive()) return compactly(after);
  const Container old = take_apart(text);
  Builder out(old);
  (after.is_object() ? change_members : change_items)(old, before, after, out);
  return put_together(std::move(out).finish(), text.front(), text.back());
}

}  // namespace

std::string rewritten(std::string_view text, const json& before, const json& after) {
  Scanner scanner(text);
  const Text lead = scanner.gap();
  const Text value = scanner.value();
  return fmt::format("{}{}{}", lead, changed(value, before, after), scanner.rest());
}

}  // namespace isoglyph

// NOLINTEND(misc-no-recursion)
