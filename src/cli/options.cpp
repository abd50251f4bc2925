#include "cli/options.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"
#include "host/files.hpp"

namespace isoglyph::cli {
namespace {

bool has_name(std::string_view names, std::string_view name) {
  return std::ranges::count(split(names, '|'), name) > 0;
}

std::string_view without_dashes(std::string_view word) {
  return word.substr(std::min({word.find_first_not_of('-'), word.size(), std::size_t{2}}));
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
  if (dashes.empty() && !command.take_word && nearest != name && is_plain_file(to_path(word))) {
    return fmt::format("{}; put a flag before a file, such as -font", problem);
  }
  if (dashes.empty() && to_lower(word).ends_with(".svg")) return problem + "; put -svg before it";
  if (name == "font" && command.usage.find("FONT") != std::string_view::npos && command.take_word)
    return problem + "; name the font with no flag";
  if (nearest.empty()) return fmt::format("{}; see {} --help", problem, invocation.name);
  if (nearest == before_equals && nearest != name) {
    return fmt::format("{}; put a space in place of the =", problem);
  }
  return fmt::format("{}; did you mean {}{}?", problem, dashes.empty() ? "-" : dashes, nearest);
}

/// How many of `words` belong to the option before them. None if they fall short.
std::optional<std::size_t> count_values(const CommandLine& command, const Option& option,
                                        Words words) {
  std::size_t count = split(option.arguments, ' ').size();
  while (option.arguments.ends_with("...") && count < words.size() &&
         !words[count].starts_with('-')) {
    ++count;
  }
  // A file's name that is itself a flag was surely left out.
  const bool lacks_file = option.arguments.starts_with("FILE") && !words.empty() &&
                          words[0].starts_with('-') &&
                          find_option(command, without_dashes(words[0])) != nullptr;
  if (words.size() < count || lacks_file) return std::nullopt;
  return count;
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

std::filesystem::path Values::output_file() {
  std::filesystem::path name = file();
  if (descriptor_named(name) == 1) reserve_stdout_for_data();
  return name;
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
      if (line.size() >= kFlagColumns) {
        fmt::print("{}\n", line);
        line.clear();
      }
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
    const std::string_view name = without_dashes(word);
    const std::size_t dashes = word.size() - name.size();
    if ((dashes == 0 || word == "-") && command.take_word && command.take_word(word)) continue;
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
    const std::optional<std::size_t> count = count_values(command, *option, words);
    if (!count) {
      complain(fmt::format("{} must be followed by {}", word, option->arguments));
      continue;
    }
    Values values(word, words.first(*count));
    try {
      option->apply(values);
    } catch (const Error& error) {
      if (option->strictness == Strictness::strict) throw;
      complain(error.what());
    }
    if (values.finished()) return false;
    words = words.subspan(*count);
  }
  return true;
}

}  // namespace isoglyph::cli
