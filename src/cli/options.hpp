#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// One table of options gives a command both its parser and its help. Flags take one dash or two,
// as those of the tools that we stand in for do, which rules out the usual libraries.

namespace isoglyph::cli {

using Words = std::span<const std::string>;

/// The words after a flag. Each reader takes the next one, or fails with a message naming the flag.
class Values {
 public:
  Values(std::string flag, Words words) : flag_(std::move(flag)), words_(words) {}

  const std::string& text();
  /// Valid UTF-8, for writing into a file.
  std::string utf8();
  double real();
  double positive_real();
  double real_at_least(double least);
  int integer(int least, int most);

  /// The value of the name that is given. A name may have aliases: "tiff|tif".
  template <class T>
  T choice(std::initializer_list<std::pair<std::string_view, T>> choices) {
    std::vector<std::string_view> names;
    for (const auto& entry : choices) names.push_back(entry.first);
    return choices.begin()[choice_index(names)].second;
  }
  std::size_t choice_index(std::span<const std::string_view> names);

  /// Fails, saying what was wanted in place of the last word read.
  [[noreturn]] void reject(std::string_view wanted) const;
  [[nodiscard]] const std::string& flag() const { return flag_; }

 private:
  std::string flag_;
  Words words_;
  std::size_t next_ = 0;
};

struct Option {
  std::string_view names;      ///< Without dashes. Aliases follow the first: "o|out".
  std::string_view arguments;  ///< One word for each value: "W H".
  std::string_view help;
  std::function<void(Values&)> apply;
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct CommandLine {
  std::string_view usage;  ///< After the program's name.
  std::string_view summary;
  std::vector<OptionGroup> groups;
  /// Takes a word that is no flag, or returns false.
  std::function<bool(const std::string&)> take_word;
};

/// How a command was started.
struct Invocation {
  std::string name;  ///< "isoglyph atlas", or the name of a link to the program.
  Words words;
  /// Under another tool's name, unknown flags are skipped with a warning, as that tool does.
  bool stands_in = false;
};

/// Applies the options in order. Returns false if it printed the help or the version instead.
bool parse(const CommandLine& command, const Invocation& invocation);

/// The candidate that is fewest edits away, or nothing if none is close.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace isoglyph::cli
