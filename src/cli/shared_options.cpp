#include "cli/shared_options.hpp"

#include <cmath>
#include <limits>

#include <fmt/ranges.h>
#include <utf8.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "cli/console.hpp"

namespace isoglyph::cli {
namespace {

constexpr double kNarrowestRange = 1e-9;

constexpr std::array<std::string_view, 8> kCorrectionModes = {
    "disabled|disable|none|false|0",
    "auto-mixed|auto|mixed|default",
    "auto-fast|fast",
    "auto-full|full",
    "distance-fast|distance|indiscriminate|indiscriminate-fast",
    "distance-full|indiscriminate-full",
    "edge-fast",
    "edge-full|edge"};

}  // namespace

Range read_symmetric_range(Values& values) {
  const double width = values.real();
  if (std::abs(width) < kNarrowestRange) values.reject("a width other than 0");
  return {-width / 2, width / 2};
}

Range read_asymmetric_range(Values& values) {
  const Range range{values.real(), values.real()};
  if (std::abs(range.width()) < kNarrowestRange)
    values.reject("a second end that differs from the first");
  return range;
}

Extent read_extent(Values& values, int max_side) {
  return {values.integer(1, max_side), values.integer(1, max_side)};
}

int read_face(Values& values) { return values.integer(0, 0xFFFF); }

std::optional<std::uint32_t> parse_code_point(std::string_view word) {
  if (word.size() > 2 && word.starts_with('\'') && word.ends_with('\'')) {
    word = word.substr(1, word.size() - 2);
    if (word.size() == 1) return static_cast<unsigned char>(word.front());
    if (!utf8::is_valid(word.begin(), word.end()) ||
        utf8::distance(word.begin(), word.end()) != 1) {
      return std::nullopt;
    }
    return utf8::peek_next(word.begin(), word.end());
  }
  if (word.starts_with('u') || word.starts_with('U')) word.remove_prefix(1);
  const std::optional<std::uint32_t> number =
      word.starts_with('+') ? parse_whole_number("0x" + std::string(word.substr(1)))
                            : parse_whole_number(word);
  return number <= kLastCodePoint ? number : std::nullopt;
}

ImageFormat read_format(Values& values) {
  return static_cast<ImageFormat>(values.choice_index(kImageFormatNames));
}

ImageFormat format_for(const std::filesystem::path& path, std::optional<ImageFormat> given) {
  const std::optional<ImageFormat> implied = format_of_file(path);
  const ImageFormat format = given.value_or(implied.value_or(ImageFormat::png));
  if (implied ? extension_of(*implied) != extension_of(format) : !given) {
    warn(fmt::format("{} is written as {}, which its name does not say", path_text(path),
                     name_of(format)));
  }
  return format;
}

Option face_option(std::optional<int>& face) {
  return {"face", "N", "The face of a collection, from 0.",
          [&](Values& v) { face = read_face(v); }};
}

Option angle_option(FieldOptions& field) {
  return {
      "angle", "A",
      "Edges that meet at a narrower angle make a corner. In radians, or in degrees as in 170d. "
      "Default: 3.",
      [&](Values& v) {
        const std::string word = to_lower(v.text());
        const bool degrees = word.ends_with('d');
        const auto angle = parse_real(word.substr(0, word.size() - (degrees ? 1 : 0)));
        if (!angle) v.reject("an angle such as 3 or 170d");
        field.corner_angle_radians = *angle * (degrees ? kDegree : 1);
      }};
}

Option error_correction_option(FieldOptions& field, Strictness strictness) {
  return {
      "errorcorrection", "MODE",
      "disabled leaves the specks in. The other modes (give help for a list) are all alike here.",
      [&](Values& v) {
        if (v.accept("help")) {
          fmt::print("{}\n", fmt::join(kCorrectionModes, "\n"));
          v.finish();
        } else {
          field.correct_errors = v.choice_index(kCorrectionModes) != 0;
        }
      },
      strictness};
}

Option fit_option(bool& fits_edge) {
  return {"fit", "",
          "Fit the bytes near the edge to the outline: half the error, in a few times as long.",
          [&](Values&) { fits_edge = true; }};
}

OptionGroup idle_options(std::vector<Option> more) {
  more.insert(
      more.end(),
      {{"overlap|nooverlap", "", "Overlaps are always removed.", [](Values&) {}},
       {"coloringstrategy|edgecoloring", "NAME", "There is one way to colour edges.",
        [](Values& v) { v.choice<int>({{"simple", 0}, {"inktrap", 0}, {"distance", 0}}); },
        Strictness::lenient},
       {"seed", "N", "Nothing is random.",
        [](Values& v) {
          const std::string& word = v.text();
          if (word.empty() || word.find_first_not_of("0123456789") != std::string::npos) {
            v.reject("a whole number");
          }
        }},
       {"errordeviationratio|errorimproveratio", "R", "Errors are measured against the true shape.",
        [](Values& v) { v.positive_real(); }}});
  return {"Accepted, with no effect", std::move(more)};
}

Option threads_option(int& threads) {
  return {"threads", "N", "Use at most N threads. Default: all cores.",
          [&](Values& v) { threads = v.integer(0, std::numeric_limits<int>::max()); }};
}

}  // namespace isoglyph::cli
