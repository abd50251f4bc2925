#include "cli/print_placement.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/console.hpp"
#include "cli/platform.hpp"

namespace isoglyph::cli {
namespace {

/// A spreadsheet takes a cell that starts with an apostrophe as text, and never as a formula.
std::string as_cell(std::string_view text) {
  const std::string line = on_one_line(text);
  const bool may_be_formula = line.find_first_of("=+-@\"") == 0 && !parse_real(line);
  return may_be_formula ? "'" + line : line;
}

}  // namespace

void print_dropped(std::span<const PlacedMap::Dropped> dropped) {
  constexpr std::size_t kMostOnTerminal = 12;
  const bool is_brief = is_terminal(stdout);
  std::map<std::string, std::size_t> counts;
  std::size_t unlisted = 0;
  for (const PlacedMap::Dropped& one : dropped) {
    if (is_brief && ++counts[one.reason.substr(0, one.reason.find('"'))] > kMostOnTerminal) {
      ++unlisted;
    } else {
      fmt::print("{}\t{}\t{}\t{}\n", as_cell(one.layer), as_cell(one.name), one.reason,
                 one.feature.substr(one.feature.rfind('@') + 1));
    }
  }
  if (unlisted > 0)
    fmt::print("… and {} more; send the output to a file for all of them\n", unlisted);
}

void print_faults(std::span<const PlacedMap::Fault> faults) {
  std::array<std::size_t, kFaultNames.size()> counts{};
  for (const PlacedMap::Fault& fault : faults) {
    const auto kind = static_cast<std::size_t>(fault.kind);
    ++counts.at(kind);
    fmt::print(report_stream(), "fault\t{}\t{}\n", kFaultNames.at(kind), as_cell(fault.feature));
  }
  for (std::size_t i = 0; i < counts.size(); ++i)
    fmt::print(report_stream(), "total\t{}\t{}\n", kFaultNames.at(i), counts.at(i));
}

}  // namespace isoglyph::cli
