#include "cli/options.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"

namespace isoglyph::cli {
namespace {

bool has_name(std::string_view names, std::string_view name) {
  return std::ranges::count(split(names, '|'), name) > 0;
}

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

const Option* find_option(const CommandLine& command, std::string_view name) {
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      if (has_name(option.names, name)) return &option;
    }
  }
  return nullptr;
}

std::string describe_unknown(const CommandLine& command, const Invocation& invocation,
                             std::string_view word, std::string_view name) {
  std::vector<std::string_view> names{"help", "version"};
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      for (const std::string_view alias : split(option.names, '|')) names.push_back(alias);
    }
  }
  const std::string_view dashes = word.substr(0, word.size() - name.size());
  const std::string_view before_equals = name.substr(0, name.find('='));
  const std::string_view nearest = nearest_word(before_equals, names);
  const std::string problem = dashes.empty() ? fmt::format("unexpected word \"{}\"", word)
                                             : fmt::format("unknown flag {}", word);
  if (nearest.empty()) return fmt::format("{}; see {} --help", problem, invocation.name);
  if (nearest == before_equals && nearest != name) {
    return fmt::format("{}; put a space in place of the =", problem);
  }
  return fmt::format("{}; did you mean {}{}?", problem, dashes.empty() ? "-" : dashes, nearest);
}

}  // namespace

const std::string& Values::text() { return words_[next_++]; }

bool Values::accept(std::string_view word) {
  const bool found = words_[next_] == word;
  next_ += found ? 1 : 0;
  return found;
}

std::string Values::utf8() { return to_source_text(flag_, text()).text; }

void Values::reject(std::string_view wanted) const {
  fail("{} needs {}, not \"{}\"", flag_, wanted, words_[next_ - 1]);
}

double Values::real() {
  // Nothing that is measured here comes near this, and products of a few such stay finite.
  constexpr double kLargest = 1e12;
  const std::optional<double> value = parse_real(text());
  if (!value) reject("a number such as 2 or 0.5");
  if (std::abs(*value) > kLargest) reject(fmt::format("a number below {:g}", kLargest));
  return *value;
}

double Values::positive_real() {
  constexpr double kSmallest = 1e-12;
  const double value = real();
  if (value < kSmallest) reject("a number above 0");
  return value;
}

double Values::real_at_least(double least) {
  const double value = real();
  if (value < least) reject(fmt::format("a number of at least {}", least));
  return value;
}

int Values::integer(int least, int most) {
  const std::optional<double> value = parse_real(text());
  if (!value || *value != std::floor(*value) || *value < least || *value > most) {
    reject(fmt::format("a whole number from {} to {}", least, most));
  }
  return static_cast<int>(*value);
}

std::size_t Values::choice_index(std::span<const std::string_view> names) {
  const std::string& word = text();
  std::vector<std::string_view> first_names;
  for (const std::string_view aliases : names) {
    if (has_name(aliases, word)) return first_names.size();
    first_names.push_back(split(aliases, '|').front());
  }
  reject(fmt::format("one of {}", fmt::join(first_names, ", ")));
}

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string lower = to_lower(word);
  std::string_view best;
  std::size_t best_distance = (word.size() / 3) + 2;
  for (const std::string_view candidate : candidates) {
    const std::size_t distance = edit_distance(lower, candidate);
    if (distance >= std::min(best_distance, candidate.size())) continue;
    best = candidate;
    best_distance = distance;
  }
  return best;
}

void print_help(const CommandLine& command, const std::string& name) {
  constexpr std::size_t kFlagColumns = 28;
  constexpr std::size_t kColumns = 100;
  fmt::print("Usage: {} {}\n\n{}\nEvery flag takes one dash or two.\n", name, command.usage,
             command.summary);
  for (const OptionGroup& group : command.groups) {
    fmt::print("\n{}\n", group.title);
    for (const Option& option : group.options) {
      std::string line = fmt::format("  -{}{}{}", fmt::join(split(option.names, '|'), ", -"),
                                     option.arguments.empty() ? "" : " ", option.arguments);
      if (line.size() >= kFlagColumns) fmt::print("{}\n", std::exchange(line, ""));
      line.resize(kFlagColumns, ' ');
      for (const std::string_view word : split(option.help, ' ')) {
        if (line.size() + word.size() >= kColumns) {
          fmt::print("{}\n", std::exchange(line, std::string(kFlagColumns, ' ')));
        }
        line.append(" ").append(word);
      }
      fmt::print("{}\n", line);
    }
  }
}

bool parse(const CommandLine& command, const Invocation& invocation) {
  const auto complain = [&](const std::string& message) {
    if (!invocation.stands_in()) throw Error(message);
    warn(message + " (skipped)");
  };
  for (Words words = invocation.words; !words.empty();) {
    const std::string& word = words.front();
    words = words.subspan(1);
    const std::size_t dashes = std::min({word.find_first_not_of('-'), word.size(), std::size_t{2}});
    const std::string_view name = std::string_view(word).substr(dashes);
    if (dashes == 0 && command.take_word && command.take_word(word)) continue;
    if (dashes > 0 && (name == "help" || name == "h")) {
      print_help(command, invocation.name);
      return false;
    }
    if (dashes > 0 && name == "version") {
      print_version(invocation.imitated);
      return false;
    }
    const Option* option = dashes > 0 ? find_option(command, name) : nullptr;
    if (option == nullptr) {
      complain(describe_unknown(command, invocation, word, name));
      continue;
    }
    const std::size_t count = split(option->arguments, ' ').size();
    if (words.size() < count) {
      complain(fmt::format("{} must be followed by {}", word, option->arguments));
      continue;
    }
    Values values(word, words.first(count));
    try {
      option->apply(values);
    } catch (const Error& error) {
      if (option->strictness == Strictness::strict) throw;
      complain(error.what());
    }
    if (values.finished()) return false;
    words = words.subspan(count);
  }
  return true;
}

}  // namespace isoglyph::cli
