#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/paths.hpp"

// One table of options gives a command both its parser and its help. Flags take one dash or two,
// as those of the tools that we stand in for do, which rules out the usual libraries.

namespace isoglyph::cli {

using Words = std::span<const std::string>;

/// The words after a flag. Each reader takes the next one, or fails with a message naming the flag.
class Values {
 public:
  Values(std::string flag, Words words) : flag_(std::move(flag)), words_(words) {}

  const std::string& text();
  [[nodiscard]] bool empty() const { return next_ == words_.size(); }
  /// Takes the next word only if it is this one.
  bool accept(std::string_view word);
  /// Valid UTF-8, for writing into a file.
  std::string utf8();
  std::filesystem::path file() { return to_path(text()); }
  /// The name of a file to write. If that is standard output, reports go to stderr from now on.
  std::filesystem::path output_file();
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

  /// Ends the command, as the help does.
  void finish() { finished_ = true; }
  [[nodiscard]] bool finished() const { return finished_; }

  /// Fails, saying what was wanted in place of the last word read.
  [[noreturn]] void reject(std::string_view wanted) const;
  [[nodiscard]] const std::string& flag() const { return flag_; }

 private:
  std::string flag_;
  Words words_;
  std::size_t next_ = 0;
  bool finished_ = false;
};

/// Under another tool's name, a lenient flag with a bad value is skipped with a warning.
enum class Strictness : std::uint8_t { strict, lenient };

struct Option {
  std::string_view names;  ///< Without dashes. Aliases follow the first: "o|out".
  std::string_view
      arguments;  ///< One word for each value: "W H". "FILE..." takes all up to a flag.
  std::string_view help;
  std::function<void(Values&)> apply;
  Strictness strictness = Strictness::strict;
};

/// What a flag with no arguments does.
template <class Target, class Value>
auto set_to(Target& target, Value value) {
  return [&target, value](Values& /*none*/) { target = value; };
}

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
  /// The tool that the link is named for, with the version whose interface it has. Unknown flags
  /// are then skipped with a warning, as they are there.
  std::string_view imitated;

  [[nodiscard]] bool stands_in() const { return !imitated.empty(); }
};

void print_help(const CommandLine& command, const std::string& name);

/// Applies the options in order. Returns false if it printed the help or the version instead.
bool parse(const CommandLine& command, const Invocation& invocation);

}  // namespace isoglyph::cli
