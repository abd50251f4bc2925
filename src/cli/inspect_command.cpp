#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <hb.h>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/shared_options.hpp"
#include "font/ligatures.hpp"
#include "font/substitutions.hpp"

namespace isoglyph::cli {
namespace {

using Json = nlohmann::ordered_json;

std::string dump(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json describe_faces(const Font& font) {
  Json faces = Json::array();
  for (int index = 0; index < font.face_count(); ++index) {
    const Font face({path_text(font.location().path), index}, program_host());
    faces.push_back({{"index", index}, {"family", face.family()}, {"style", face.style()}});
  }
  return faces;
}

Json describe_coverage(const Font& font) {
  const std::vector<MappedCharacter> characters = font.characters();
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
  std::map<std::string, int> scripts;
  for (const auto [code_point, glyph] : characters) {
    if (ranges.empty() || ranges.back().second + 1 != code_point)
      ranges.emplace_back(code_point, 0);
    ranges.back().second = code_point;
    ++scripts[letters_of(hb_unicode_script(hb_unicode_funcs_get_default(), code_point))];
  }
  return {{"characters", characters.size()}, {"scripts", scripts}, {"ranges", ranges}};
}

Json describe_ligatures(const Font& font) {
  Json all = Json::array();
  for (const Ligature& ligature : find_ligatures(font)) {
    Json one = {{"text", to_utf8(ligature.text)}, {"index", ligature.glyph}};
    for (const auto& [key, value] : {std::pair("name", font.glyph_name(ligature.glyph)),
                                     {"feature", ligature.feature},
                                     {"before", to_utf8(ligature.before)},
                                     {"after", to_utf8(ligature.after)}}) {
      if (!value.empty()) one[key] = value;
    }
    all.push_back(std::move(one));
  }
  return all;
}

Json describe(const Font& font) {
  Json axes = Json::array();
  for (const Axis& axis : font.axes()) {
    axes.push_back({{"tag", axis.tag},
                    {"name", axis.name},
                    {"min", axis.least},
                    {"default", axis.standard},
                    {"max", axis.most}});
  }
  Json features = Json::object();
  for (const char* table : {"GSUB", "GPOS"}) {
    features[table] = Json::array();
    for (const Feature& one : read_features(font, tag_of(table)))
      features[table].push_back(one.tag);
  }
  return {{"file", path_text(font.location().path)},
          {"faces", describe_faces(font)},
          {"face", font.face_index()},
          {"family", font.family()},
          {"style", font.style()},
          {"glyphs", font.glyph_count()},
          {"unitsPerEm", static_cast<int>(font.metrics().units_per_em)},
          {"axes", axes},
          {"features", features},
          {"coverage", describe_coverage(font)},
          {"ligatures", describe_ligatures(font)}};
}

/// A font's own names may hold control characters, which must not reach a terminal.
std::string plain(const Json& value) {
  const std::string text = dump(value);
  return value.is_string() ? text.substr(1, text.size() - 2) : text;
}

void print_items(std::string_view title, const std::vector<std::string>& items) {
  constexpr std::size_t kIndent = 13;
  constexpr std::size_t kColumns = 100;
  std::string line = fmt::format("{:<{}}", title, kIndent);
  for (const std::string& item : items) {
    if (line.size() > kIndent && line.size() + item.size() + 2 >= kColumns) {
      fmt::print("{},\n", std::exchange(line, std::string(kIndent, ' ')));
    }
    line += (line.size() > kIndent ? ", " : "") + item;
  }
  fmt::print("{}{}\n", line, items.empty() ? "none" : "");
}

template <class Describe>
void print_list(std::string_view title, const Json& list, const Describe& describe_item) {
  std::vector<std::string> items;
  for (const auto& [key, value] : list.items()) items.push_back(describe_item(key, value));
  print_items(title, items);
}

void print_table(const Json& font) {
  using Key = const std::string&;
  print_items("File", {plain(font["file"])});
  print_items("Font",
              {plain(font["family"]) + " " + plain(font["style"]),
               plain(font["glyphs"]) + " glyphs", plain(font["unitsPerEm"]) + " units per em"});
  print_list("Faces", font["faces"], [&](Key index, const Json& face) {
    return fmt::format("{} {} {}{}", index, plain(face["family"]), plain(face["style"]),
                       font["faces"].size() > 1 && face["index"] == font["face"] ? " (shown)" : "");
  });
  print_list("Axes", font["axes"], [](Key, const Json& axis) {
    return fmt::format("{} ({}) {:g} to {:g} [{:g}]", plain(axis["tag"]), plain(axis["name"]),
                       axis["min"].get<double>(), axis["max"].get<double>(),
                       axis["default"].get<double>());
  });
  for (const auto& [table, tags] : font["features"].items()) {
    print_list(table, tags, [](Key, const Json& tag) { return plain(tag); });
  }
  const Json& coverage = font["coverage"];
  print_items("Characters", {plain(coverage["characters"])});
  print_list("Scripts", coverage["scripts"],
             [](Key script, const Json& count) { return script + " " + plain(count); });
  // As a set that -chars takes. The JSON has them all.
  constexpr std::size_t kRangesShown = 200;
  std::vector<std::string> ranges;
  for (const auto& [first, last] : coverage["ranges"].get<std::vector<std::pair<int, int>>>()) {
    ranges.push_back(first == last ? fmt::format("0x{:X}", first)
                                   : fmt::format("[0x{:X}, 0x{:X}]", first, last));
  }
  if (ranges.size() > kRangesShown) {
    ranges[kRangesShown] = fmt::format("and {} more (see -json)", ranges.size() - kRangesShown);
    ranges.resize(kRangesShown + 1);
  }
  print_items("Ranges", ranges);

  print_items("Ligatures", {std::to_string(font["ligatures"].size())});
  if (!font["ligatures"].empty())
    fmt::print("\n{:>7}  {:<24} {:<28} Needs\n", "Glyph", "Text", "Name");
  for (const Json& ligature : font["ligatures"]) {
    std::string needs;
    if (ligature.contains("feature")) needs.append(" ").append(plain(ligature["feature"]));
    // Neighbours are often invisible, such as a joiner.
    if (ligature.contains("before")) needs += " after " + ligature["before"].dump(-1, ' ', true);
    if (ligature.contains("after")) needs += " before " + ligature["after"].dump(-1, ' ', true);
    const std::string line =
        fmt::format("{:>7}  {:<24} {:<28}{}", plain(ligature["index"]), dump(ligature["text"]),
                    plain(ligature.value("name", "")), needs);
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

}  // namespace

void run_inspect(const Invocation& invocation) {
  std::optional<FontRequest> request;
  std::optional<int> face;
  bool as_json = false;
  const CommandLine command{
      "FONT [-face N] [-json]",
      "Lists a font's faces, axes, features, characters and ligatures. FONT is a file or an "
      "installed family.",
      {{"Flags",
        {face_option(face),
         {"json", "", "Print JSON, not a table.", [&](Values&) { as_json = true; }}}}},
      [&](const std::string& word) {
        if (request) return false;
        request = parse_font_request(word);
        return true;
      }};
  if (!parse(command, invocation)) return;
  if (!request) fail("name a font, as in: isoglyph inspect Roboto-Regular.ttf");
  if (face) request->face = face;
  const Json font = describe(Font(*request, program_host()));
  if (as_json) {
    fmt::print("{}\n", dump(font));
  } else {
    print_table(font);
  }
}

}  // namespace isoglyph::cli
