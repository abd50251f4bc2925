#include "atlas/inputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "atlas/icons.hpp"
#include "atlas/string_glyphs.hpp"
#include "base/paths.hpp"
#include "base/sorted.hpp"

namespace isoglyph {
namespace {

struct Choice {
  std::size_t input = 0;
  Font font;
  const StringGlyphs::OfFont* needed = nullptr;  ///< Null without texts.
  GlyphSelection selection{};
};

/// Adds what the texts need of a font to what was chosen from it.
void add_shaped(const StringGlyphs::OfFont& needed, GlyphSelection& selection) {
  if (selection.kind != IdKind::code_point)
    fail("texts go with a set of characters, not with glyph indices");
  for (const auto [code_point, glyph] : needed.glyphs) {
    if (code_point != 0) selection.ids.push_back(code_point);
    if (code_point == 0) selection.shaped.push_back(glyph);
  }
  sort_unique(selection.ids);
}

GlyphSelection select_glyphs(const FontInput& input, const Choice& choice, bool adds_space) {
  GlyphSelection selection =
      input.takes_all_glyphs ? all_glyphs(choice.font) : input.selection.value_or(GlyphSelection());
  if (choice.needed != nullptr) {
    add_shaped(*choice.needed, selection);
  } else if (!input.selection && !input.takes_all_glyphs) {
    selection = printable_ascii();
  } else if (selection.ids.empty() && input.icons.empty()) {
    fail("the set of glyphs is empty; name at least one");
  }
  const auto space = std::ranges::lower_bound(selection.ids, U' ');
  if (adds_space && selection.kind == IdKind::code_point &&
      (space == selection.ids.end() || *space != ' ') && choice.font.glyph_for(' ')) {
    selection.ids.insert(space, ' ');
  }
  std::erase_if(selection.ids, [&](std::uint32_t id) {
    return std::ranges::count(input.icons, id, &IconInput::code_point) > 0;
  });
  return selection;
}

void load_choices(std::span<const FontInput> inputs, std::vector<Choice> choices,
                  const InputOptions& options, AtlasContent& content) {
  std::size_t glyphs = 0;
  for (Choice& choice : choices) {
    choice.selection = select_glyphs(inputs[choice.input], choice, options.adds_space);
    glyphs += count_glyphs(choice.font, choice.selection);
  }
  if (glyphs > kMaxAtlasGlyphs)
    fail(ErrorCode::over_limit, "{} glyphs are over the limit of {} in one atlas; bake several",
         glyphs, kMaxAtlasGlyphs);
  for (const auto& [number, font, needed, selection] : choices) {
    const FontInput& input = inputs[number];
    LoadedGlyphs loaded = load_glyphs(font, selection, options.with_kerning);
    content.reports.push_back({number, font.full_name(),
                               selection.ids.size() + selection.shaped.size(),
                               loaded.font.glyphs.size(), std::move(loaded.missing)});
    for (const IconInput& icon : input.icons) add_icon(loaded.font, icon.code_point, icon.drawing);
    if (needed != nullptr) loaded.font.ligatures = needed->ligatures;
    loaded.font.name = input.name;
    loaded.font.scale = input.scale;
    content.fonts.push_back(std::move(loaded.font));
  }
}

/// An icon is no part of any string: it ends one, and the next starts after it.
void split_at_icons(std::span<const FontInput> inputs, std::string& text) {
  for (const FontInput& input : inputs) {
    for (const IconInput& icon : input.icons) {
      const std::string code = to_utf8(icon.code_point);
      for (std::size_t at = text.find(code); at != std::string::npos; at = text.find(code, at + 1))
        text.replace(at, code.size(), code.size(), '\n');
    }
  }
}

/// Among fallbacks, a character is missing only if no font has it, and is reported once.
void drop_covered_characters(AtlasContent& content) {
  std::set<std::uint32_t> covered;
  for (const AtlasFont& font : content.fonts) {
    for (const AtlasGlyph& glyph : font.glyphs) covered.insert(glyph.id);
  }
  for (AtlasContent::Report& report : content.reports)
    std::erase_if(report.missing, [&](std::uint32_t id) { return !covered.insert(id).second; });
}

AtlasContent load_for_texts(std::span<const FontInput> inputs, InputOptions options,
                            LayoutEngine engine) {
  options.style.font.clear();
  for (const FontInput& input : inputs) options.style.font.push_back(to_text(input.font));
  if (engine.fonts().open(options.style.font).front()->atlas)
    fail("an atlas is baked from fonts, not from another atlas; name a font");
  for (SourceText& source : options.texts) split_at_icons(inputs, source.text);
  StringGlyphs found = find_string_glyphs(options.texts, options.style, engine);
  if (found.strings.empty()) fail("the texts to bake hold no text; put a string on each line");

  AtlasContent content{.strings = std::move(found.strings),
                       .missing_in_texts = {found.missing.begin(), found.missing.end()}};
  std::vector<Choice> choices;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      const Font& font = *engine.fonts().open(inputs[i].font).font;
      choices.push_back({i, font, &found.fonts.at(choices.size())});
    } catch (const UnusableFont& error) {
      content.skipped.emplace_back(error.what());
    }
  }
  load_choices(inputs, std::move(choices), options, content);
  drop_covered_characters(content);
  return content;
}

}  // namespace

AtlasContent load_content(std::span<const FontInput> inputs, InputOptions options, const Host& host,
                          const OnWarning& on_warning) {
  if (!options.texts.empty())
    return load_for_texts(inputs, std::move(options), LayoutEngine(on_warning, host));
  std::vector<Choice> choices;
  choices.reserve(inputs.size());
  for (const FontInput& input : inputs) choices.push_back({choices.size(), Font(input.font, host)});
  AtlasContent content;
  load_choices(inputs, std::move(choices), options, content);
  return content;
}

void require_glyphs(const AtlasContent& content) {
  if (content.strings.empty() && std::ranges::all_of(content.fonts, [](const AtlasFont& font) {
        return font.glyphs.empty();
      })) {
    fail(ErrorCode::not_found,
         "{} has none of the chosen glyphs; choose others, or take all its glyphs",
         path_text(content.fonts.front().file));
  }
}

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

std::string describe_missing(const AtlasContent::Report& report, IdKind kind) {
  const std::size_t count = report.missing.size();
  return fmt::format("{} lacks {} {}{}: {}", report.full_name, count,
                     kind == IdKind::code_point ? "character" : "glyph", count == 1 ? "" : "s",
                     list_ids(kind, report.missing));
}

}  // namespace isoglyph
