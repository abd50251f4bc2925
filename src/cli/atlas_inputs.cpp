#include "cli/atlas_inputs.hpp"

#include "base/error.hpp"
#include "cli/console.hpp"
#include "host/files.hpp"
#include "host/glyph_set.hpp"
#include "shape/svg.hpp"

namespace isoglyph::cli {
namespace {

std::vector<std::uint32_t> read_set(const SetSource& set) {
  if (set.from == SetSource::From::file) return read_glyph_set(to_path(set.value), set.kind);
  return parse_glyph_set(set.kind == IdKind::code_point ? "-chars" : "-glyphs", set.value,
                         set.kind);
}

FontInput read_input(const AtlasInput& flags) {
  FontInput input{.font = flags.font.value_or(FontRequest()),
                  .name = flags.name,
                  .scale = flags.scale.value_or(1)};
  if (flags.face) input.font.face = flags.face;
  if (const std::optional<SetSource>& set = flags.set) {
    input.takes_all_glyphs = set->from == SetSource::From::whole_font;
    if (!input.takes_all_glyphs) input.selection = GlyphSelection{set->kind, read_set(*set)};
  }
  for (const Icon& icon : flags.icons) {
    input.icons.push_back({icon.code_point, parse_svg(read_source_text(icon.file))});
    for (const std::string& warning : input.icons.back().drawing.warnings) warn(warning);
  }
  return input;
}

void warn_of_cut_kerning(const AtlasFont& font, const std::string& name,
                         const AtlasSettings& settings) {
  const std::size_t pairs = count_kerning_pairs(font);
  const std::size_t most = settings.metadata.max_kerning_pairs;
  if (pairs <= most || !(settings.json || settings.artery || settings.bmfont)) return;
  warn(fmt::format(
      "{} has {} kerning pairs. At most {} are listed, among the lowest code points{}; "
      "-allkerning lists every pair",
      name, pairs, most, settings.json ? R"(, and "kerningClasses" has them all)" : ""));
}

}  // namespace

AtlasContent load_inputs(const AtlasSettings& settings) {
  std::vector<FontInput> inputs;
  inputs.reserve(settings.inputs.size());
  for (const AtlasInput& flags : settings.inputs) inputs.push_back(read_input(flags));
  const bool kerning_is_used =
      settings.json || settings.artery || settings.bmfont || settings.preview;
  InputOptions options{.style = settings.style,
                       .with_kerning = settings.kerning && kerning_is_used,
                       // BMFont's readers draw some other glyph for a space that is not listed.
                       .adds_space = settings.bmfont.has_value()};
  for (const std::filesystem::path& path : settings.texts)
    options.texts.push_back(read_source_text(path));

  AtlasContent content = load_content(inputs, std::move(options), program_host(), warn);
  for (std::size_t i = 0; i < content.fonts.size(); ++i) {
    const AtlasFont& font = content.fonts[i];
    const AtlasContent::Report& report = content.reports[i];
    fmt::print(
        report_stream(), "Loaded geometry of {} out of {} glyphs{}.\n", report.glyphs_found,
        report.glyphs_wanted,
        inputs.size() > 1 ? fmt::format(" from font \"{}\"", inputs[report.input].font.name) : "");
    if (!settings.inputs[report.input].font)
      note(fmt::format("Using {} ({})", report.full_name, path_text(font.file)));
    if (!report.missing.empty()) warn(describe_missing(report, font.id_kind));
    if (report.color_glyphs > 0) warn(describe_color(report));
    warn_of_cut_kerning(font, report.full_name, settings);
  }
  with_advice(ErrorCode::not_found, " with -allglyphs", [&] { require_glyphs(content); });
  return content;
}

}  // namespace isoglyph::cli
