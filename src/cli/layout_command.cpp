#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/text_options.hpp"
#include "isoglyph/typesetter.hpp"

namespace isoglyph::cli {
namespace {

using Json = nlohmann::ordered_json;

/// Drops the last digits of sums, so that 0.259 + 0.52 reads 0.779.
double tidy(double em) { return rounded(em, 1e12); }

Json describe(const Layout& layout) {
  Json glyphs = Json::array();
  for (const Layout::Glyph& g : layout.glyphs) {
    glyphs.push_back({{"index", g.index},
                      {"x", tidy(g.x)},
                      {"y", tidy(g.y)},
                      {"advance", tidy(g.advance)},
                      {"cluster", g.cluster},
                      {"font", g.font},
                      {"line", g.line},
                      {"angle", tidy(g.angle)},
                      {"size", tidy(g.size)}});
  }
  Json lines = Json::array();
  for (const Layout::Line& line : layout.lines) {
    lines.push_back({{"left", tidy(line.left)},
                     {"baseline", tidy(line.baseline)},
                     {"width", tidy(line.width)},
                     {"begin", line.begin},
                     {"end", line.end}});
  }
  return {{"glyphs", std::move(glyphs)},
          {"lines", std::move(lines)},
          {"fonts", layout.fonts},
          {"missing", std::vector<std::uint32_t>(layout.missing.begin(), layout.missing.end())},
          {"left", tidy(layout.left)},
          {"top", tidy(layout.top)},
          {"width", tidy(layout.width)},
          {"height", tidy(layout.height)},
          {"scale", tidy(layout.scale)},
          {"overflows", layout.overflows}};
}

}  // namespace

void run_layout(const Invocation& invocation) {
  LabelFlags flags;
  std::optional<std::string> text;
  const auto take_text = [&](const std::string& word) { return !text && (text = word); };
  const CommandLine command{
      "[--font FONT] [FLAGS] TEXT",
      "Prints a text's glyphs and their places as JSON, in em with y up.",
      {{"Input",
        {{"text", "TEXT", "The text, if it starts with a dash. - reads standard input.",
          [&](Values& v) { text = v.text(); }}}},
       flags.options()},
      take_text};
  if (!parse(command, invocation)) return;
  if (!text) fail("give a text, as in: isoglyph layout --font Roboto-Regular.ttf \"Lisboa\"");
  Typesetter typesetter({.on_warning = warn, .host = program_host()});
  fmt::print("{}\n", describe(typesetter.lay_out(flags.make_label(*text)))
                         .dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace isoglyph::cli
