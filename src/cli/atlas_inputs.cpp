#include "cli/atlas_inputs.hpp"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "atlas/icons.hpp"
#include "atlas/load.hpp"
#include "base/error.hpp"
#include "cli/console.hpp"
#include "shape/svg.hpp"
#include "text/string_glyphs.hpp"

namespace isoglyph::cli {
namespace {

FontRequest request_of(const AtlasInput& input) {
  FontRequest request = input.font.value_or(FontRequest());
  if (input.face) request.face = input.face;
  return request;
}

GlyphSelection select_glyphs(const Font& font, const std::optional<SetSource>& set) {
  if (!set) return printable_ascii();
  if (set->from == SetSource::From::whole_font) return all_glyphs(font);
  if (set->from == SetSource::From::file) return {set->kind, read_glyph_set(set->value, set->kind)};
  const char* flag = set->kind == IdKind::code_point ? "-chars" : "-glyphs";
  return {set->kind, parse_glyph_set(flag, set->value, set->kind)};
}

/// Runs of three or more are given by their ends.
std::string list_ids(IdKind kind, std::span<const std::uint32_t> ids) {
  std::vector<std::string> items;
  for (std::size_t first = 0; first < ids.size();) {
    std::size_t last = first;
    while (last + 1 < ids.size() && ids[last + 1] == ids[last] + 1) ++last;
    if (last - first < 2) last = first;
    items.push_back(describe_id(kind, ids[first]) +
                    (last > first ? " to " + describe_id(kind, ids[last]) : ""));
    first = last + 1;
  }
  return fmt::format("{}", fmt::join(items, ", "));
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

/// Adds what the texts need of a font to what was chosen from it.
void add_shaped(const StringGlyphs::OfFont& needed, GlyphSelection& selection) {
  if (selection.kind != IdKind::code_point)
    fail("-text goes with -chars or -charset, not with glyph indices");
  for (const auto [code_point, glyph] : needed.glyphs) {
    if (code_point != 0) selection.ids.push_back(code_point);
    if (code_point == 0) selection.shaped.push_back(glyph);
  }
  std::ranges::sort(selection.ids);
  selection.ids.erase(std::ranges::unique(selection.ids).begin(), selection.ids.end());
}

struct Choice {
  const AtlasInput* input = nullptr;
  const Font* font = nullptr;
  const StringGlyphs::OfFont* needed = nullptr;  ///< Null without texts.
  GlyphSelection selection;
};

Choice choose(const AtlasInput& input, const Font& font, const StringGlyphs::OfFont* needed,
              const AtlasSettings& settings) {
  GlyphSelection selection =
      needed != nullptr && !input.set ? GlyphSelection() : select_glyphs(font, input.set);
  if (needed != nullptr) add_shaped(*needed, selection);
  const bool by_character = selection.kind == IdKind::code_point;
  if (selection.ids.empty() && input.icons.empty() && needed == nullptr)
    fail("the set of glyphs is empty; name at least one");
  // BMFont's readers draw some other glyph for a space that is not listed.
  const auto space = std::ranges::lower_bound(selection.ids, U' ');
  if (settings.bmfont && by_character && (space == selection.ids.end() || *space != ' ') &&
      font.glyph_for(' ')) {
    selection.ids.insert(space, ' ');
  }
  std::erase_if(selection.ids, [&](std::uint32_t id) {
    return std::ranges::count(input.icons, id, &Icon::code_point) > 0;
  });
  return {&input, &font, needed, std::move(selection)};
}

AtlasFont load_choice(const Choice& choice, const AtlasSettings& settings) {
  const AtlasInput& input = *choice.input;
  const Font& font = *choice.font;
  const GlyphSelection& selection = choice.selection;
  const std::string name = font.full_name();
  const bool by_character = selection.kind == IdKind::code_point;
  const bool kerning_is_used =
      settings.json || settings.artery || settings.bmfont || settings.preview;
  LoadedGlyphs loaded = load_glyphs(font, selection, settings.kerning && kerning_is_used);
  fmt::print(
      report_stream(), "Loaded geometry of {} out of {} glyphs{}.\n", loaded.font.glyphs.size(),
      selection.ids.size() + selection.shaped.size(),
      settings.inputs.size() > 1 ? fmt::format(" from font \"{}\"", request_of(input).name) : "");
  if (!input.font) note(fmt::format("Using {} ({})", name, font.location().path.string()));
  if (!loaded.missing.empty()) {
    warn(fmt::format("{} lacks {}: {}", name,
                     counted(loaded.missing.size(), by_character ? "character" : "glyph"),
                     list_ids(selection.kind, loaded.missing)));
  }
  for (const Icon& icon : input.icons) {
    const Drawing drawing = parse_svg(read_source_text(icon.file));
    for (const std::string& warning : drawing.warnings) warn(warning);
    add_icon(loaded.font, icon.code_point, drawing);
  }
  if (choice.needed != nullptr) loaded.font.ligatures = choice.needed->ligatures;
  loaded.font.name = input.name;
  loaded.font.scale = input.scale.value_or(1);
  warn_of_cut_kerning(loaded.font, name, settings);
  return std::move(loaded.font);
}

std::vector<AtlasFont> load_choices(const std::vector<Choice>& choices,
                                    const AtlasSettings& settings) {
  std::size_t glyphs = 0;
  for (const Choice& choice : choices) glyphs += count_glyphs(*choice.font, choice.selection);
  if (glyphs > kMaxAtlasGlyphs)
    fail("{} glyphs are over the limit of {} in one atlas; bake several", glyphs, kMaxAtlasGlyphs);
  std::vector<AtlasFont> fonts;
  fonts.reserve(choices.size());
  for (const Choice& choice : choices) fonts.push_back(load_choice(choice, settings));
  return fonts;
}

/// An icon is no part of any string: it ends one, and the next starts after it.
std::vector<SourceText> read_texts(const AtlasSettings& settings) {
  std::vector<SourceText> texts;
  for (const std::filesystem::path& path : settings.texts) {
    std::string& text = texts.emplace_back(read_source_text(path)).text;
    for (const AtlasInput& input : settings.inputs) {
      for (const Icon& icon : input.icons) {
        const std::string code = to_utf8(icon.code_point);
        for (std::size_t at = text.find(code); at != std::string::npos;
             at = text.find(code, at + 1)) {
          text.replace(at, code.size(), code.size(), '\n');
        }
      }
    }
  }
  return texts;
}

LoadedInputs load_for_texts(const AtlasSettings& settings) {
  LayoutEngine engine(warn);
  Style style = settings.style;
  style.font.clear();
  for (const AtlasInput& input : settings.inputs) style.font.push_back(to_text(request_of(input)));
  if (engine.fonts().open(style.font).front()->atlas)
    fail("an atlas is baked from fonts, not from another atlas; name one with -font");
  StringGlyphs found = find_string_glyphs(read_texts(settings), style, engine);
  if (found.strings.empty()) fail("the files of -text hold no text; put a string on each line");
  std::vector<Choice> choices;
  for (const AtlasInput& input : settings.inputs) {
    try {
      const Font& font = *engine.fonts().open(request_of(input)).font;
      choices.push_back(choose(input, font, &found.fonts.at(choices.size()), settings));
    } catch (const UnusableFont&) {
      continue;  // The engine has warned of it.
    }
  }
  return {load_choices(choices, settings), std::move(found.strings)};
}

}  // namespace

LoadedInputs load_inputs(const AtlasSettings& settings) {
  if (!settings.texts.empty()) return load_for_texts(settings);
  std::map<std::string, Font> opened;
  std::vector<Choice> choices;
  choices.reserve(settings.inputs.size());
  for (const AtlasInput& input : settings.inputs) {
    const FontRequest request = request_of(input);
    const Font& font = opened.try_emplace(to_text(request), request).first->second;
    choices.push_back(choose(input, font, nullptr, settings));
  }
  std::vector<AtlasFont> fonts = load_choices(choices, settings);
  if (std::ranges::all_of(fonts, [](const AtlasFont& font) { return font.glyphs.empty(); })) {
    fail("{} has none of the chosen glyphs; choose others, or take all with -allglyphs",
         fonts.front().file.string());
  }
  return {std::move(fonts), {}};
}

}  // namespace isoglyph::cli
