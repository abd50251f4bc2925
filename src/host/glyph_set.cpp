#include "host/glyph_set.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <set>

#include <utf8.h>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "host/files.hpp"

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSpaces = " \t\r\n";
constexpr std::string_view kSeparators = " \t\r\n,;";

struct Members {
  IdKind kind = IdKind::code_point;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;  ///< Inclusive.
  std::set<fs::path> files;  ///< A file adds nothing the second time, so cycles end.
};

void add_file(const fs::path& path, Members& members, int depth);

class SetParser {
 public:
  SetParser(SourceText source, fs::path folder, Members& members, int depth)
      : source_(std::move(source)), folder_(std::move(folder)), members_(&members), depth_(depth) {}

  void parse() {  // NOLINT(misc-no-recursion): includes nest up to kMaxIncludeDepth.
    for (skip(kSeparators); !rest().empty(); skip(kSeparators)) {
      if (rest().starts_with("@include")) {
        include();
      } else if (accept('[')) {
        range();
      } else if (rest().starts_with('"')) {
        require_characters();
        for (const char32_t character : literal(true)) add(character, character);
      } else {
        const std::uint32_t member = single();
        add(member, member);
      }
      if (!rest().empty() && kSeparators.find(rest().front()) == std::string_view::npos) {
        error("expected a space or a comma between two items");
      }
    }
  }

 private:
  [[nodiscard]] std::string_view rest() const { return std::string_view(source_.text).substr(at_); }
  [[noreturn]] void error(std::string_view message) const { fail_at(source_, at_, message); }
  void add(std::uint32_t first, std::uint32_t last) { members_->ranges.emplace_back(first, last); }

  void skip(std::string_view characters) {
    at_ = std::min(source_.text.find_first_not_of(characters, at_), source_.text.size());
  }

  bool accept(char character) {
    const bool found = rest().starts_with(character);
    at_ += found ? 1 : 0;
    return found;
  }

  void require_characters() const {
    if (members_->kind == IdKind::glyph_index) {
      error("a set of glyph indices takes only numbers; characters go in a character set");
    }
  }

  void range() {
    skip(kSpaces);
    const std::uint32_t first = single();
    skip(kSpaces);
    if (!accept(',') && !accept(';')) error("expected a comma, as in [0x20, 0x7E]");
    skip(kSpaces);
    const std::uint32_t last = single();
    skip(kSpaces);
    if (!accept(']')) error("expected the ] that ends this range");
    if (first <= last) add(first, last);
  }

  std::uint32_t single() {
    if (!rest().starts_with('\'')) return number();
    require_characters();
    const std::size_t start = at_;
    const std::u32string characters = literal(true);
    if (characters.size() != 1) {
      fail_at(source_, start, "single quotes hold one character; put several in double quotes");
    }
    return characters.front();
  }

  std::uint32_t number() {
    const bool hexadecimal = rest().starts_with("0x") || rest().starts_with("0X");
    const char* const text = source_.text.data();
    std::uint32_t value = 0;
    const auto [end, status] =
        std::from_chars(text + at_ + (hexadecimal ? 2 : 0), text + source_.text.size(), value,
                        hexadecimal ? 16 : 10);
    if (status == std::errc::invalid_argument) {
      if (rest().starts_with("U+") || rest().starts_with("u+")) {
        error("write a code point as 0x20AC, not as U+20AC");
      }
      error(members_->kind == IdKind::glyph_index
                ? "expected a glyph index or a range such as [1, 99]"
                : R"(expected a number, a range such as [0x20, 0x7E], or text in straight quotes, )"
                  R"(as in "ABC" (in a shell, '"ABC"'))");
    }
    if (status != std::errc() || value > kLastCodePoint) error("this number is over 0x10FFFF");
    at_ = static_cast<std::size_t>(end - text);
    return value;
  }

  char32_t next_character() {
    auto it = source_.text.begin() + static_cast<std::ptrdiff_t>(at_);
    const char32_t character = utf8::next(it, source_.text.end());
    at_ = static_cast<std::size_t>(it - source_.text.begin());
    return character;
  }

  /// `\f004` and `\u20AC` would quietly stand for five letters and digits.
  void refuse_numeric_escape() const {
    std::string_view digits = rest();
    if (digits.starts_with('u') || digits.starts_with('U') || digits.starts_with('x')) {
      digits.remove_prefix(1);
    }
    digits = digits.substr(0, digits.find_first_not_of("0123456789abcdefABCDEF"));
    std::uint32_t value = 0;
    std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value, 16);
    if (digits.size() < 4 || digits.size() > 8 || value > kLastCodePoint) return;
    fail_at(source_, at_ - 1,
            fmt::format(
                "a backslash does not start a code point here; write 0x{:04X}, outside the quotes",
                value));
  }

  char32_t escaped_character() {
    refuse_numeric_escape();
    switch (const char32_t character = next_character()) {
      case 'n':
      case 'N': return '\n';
      case 'r':
      case 'R': return '\r';
      case 't':
      case 'T': return '\t';
      case 's':
      case 'S': return ' ';
      case '0': return 0;
      default: return character;
    }
  }

  std::u32string literal(bool is_text) {
    const std::size_t start = at_;
    const char quote = source_.text[at_++];
    std::u32string characters;
    while (!accept(quote)) {
      if (rest().empty()) fail_at(source_, start, fmt::format("this {} is never closed", quote));
      const bool escape =
          rest().size() > 1 && (is_text || rest()[1] == quote || rest()[1] == '\\') && accept('\\');
      // A line's end is one character, however the file was saved.
      if (!escape && accept('\r')) {
        accept('\n');
        characters += '\n';
      } else {
        characters += escape ? escaped_character() : next_character();
      }
    }
    return characters.substr(0, characters.find(char32_t{0}));
  }

  void include() {  // NOLINT(misc-no-recursion)
    at_ += std::string_view("@include").size();
    skip(kSpaces);
    if (!rest().starts_with('"')) error("expected a file name in double quotes");
    if (depth_ >= kMaxIncludeDepth)
      error(fmt::format("includes nest over the limit of {} deep", kMaxIncludeDepth));
    const std::size_t start = at_;
    const fs::path path = folder_ / to_path(to_utf8(literal(false)));
    if (!is_plain_file(path)) {
      fail_at(source_, start, fmt::format("there is no file {} to include", path_text(path)));
    }
    add_file(path, *members_, depth_ + 1);
  }

  SourceText source_;
  fs::path folder_;
  Members* members_;
  int depth_;
  std::size_t at_ = 0;
};

void add_file(const fs::path& path, Members& members, int depth) {  // NOLINT(misc-no-recursion)
  std::error_code not_a_plain_path;
  if (!members.files.insert(fs::canonical(path, not_a_plain_path)).second) return;
  SetParser(read_source_text(path), path.parent_path(), members, depth).parse();
}

std::vector<std::uint32_t> expand(Members members) {
  std::ranges::sort(members.ranges);
  std::vector<std::uint32_t> all;
  for (const auto& [first, last] : members.ranges) {
    for (std::uint32_t id = all.empty() ? first : std::max(first, all.back() + 1); id <= last;
         ++id) {
      all.push_back(id);
    }
  }
  return all;
}

}  // namespace

std::vector<std::uint32_t> parse_glyph_set(std::string name, std::string text, IdKind kind) {
  Members members{kind, {}, {}};
  SetParser(to_source_text(std::move(name), std::move(text)), {}, members, 0).parse();
  return expand(std::move(members));
}

std::vector<std::uint32_t> read_glyph_set(const fs::path& path, IdKind kind) {
  Members members{kind, {}, {}};
  add_file(path, members, 0);
  return expand(std::move(members));
}

}  // namespace isoglyph
