#include "atlas/inputs.hpp"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "atlas/icons.hpp"
#include "atlas/string_glyphs.hpp"
#include "base/paths.hpp"
#include "base/sorted.hpp"
#include "font/color_glyph.hpp"

namespace isoglyph {
namespace {

struct Choice {
  std::size_t input = 0;
  Font font;
  const StringGlyphs::OfFont* needed = nullptr;  ///< Null without texts.
  GlyphSelection selection{};
  std::size_t color_glyphs = 0;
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

/// A field has no colours. If the atlas had these glyphs, a font after it could not supply them.
std::size_t drop_color_glyphs(const Font& font, GlyphSelection& selection) {
  if (!font.is_color()) return 0;
  const auto is_color = [&](GlyphIndex glyph) { return has_color(font, glyph); };
  return std::erase_if(selection.shaped, is_color) +
         std::erase_if(selection.ids, [&](std::uint32_t id) {
           const auto glyph = selection.kind == IdKind::glyph_index ? id : font.glyph_for(id);
           return glyph && is_color(*glyph);
         });
}

void load_choices(std::span<const FontInput> inputs, std::vector<Choice> choices,
                  const InputOptions& options, AtlasContent& content) {
  std::size_t glyphs = 0;
  for (Choice& choice : choices) {
    choice.selection = select_glyphs(inputs[choice.input], choice, options.adds_space);
    choice.color_glyphs = drop_color_glyphs(choice.font, choice.selection);
    glyphs += count_glyphs(choice.font, choice.selection);
  }
  if (glyphs > kMaxAtlasGlyphs)
    fail(ErrorCode::over_limit, "{} glyphs are over the limit of {} in one atlas; bake several",
         glyphs, kMaxAtlasGlyphs);
  for (const auto& [number, font, needed, selection, color_glyphs] : choices) {
    const FontInput& input = inputs[number];
    LoadedGlyphs loaded = load_glyphs(font, selection, options.with_kerning);
    content.reports.push_back({number, font.full_name(),
                               selection.ids.size() + selection.shaped.size() + color_glyphs,
                               loaded.font.glyphs.size(), std::move(loaded.missing), color_glyphs});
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

/// Strings and ligatures cannot refer to glyphs that are left out.
void drop_color_strings(const Typefaces& typefaces, StringGlyphs& found) {
  std::erase_if(found.strings, [&](const AtlasString& string) {
    return std::ranges::any_of(string.glyphs, [&](const Layout::Glyph& glyph) {
      return has_color(*typefaces[glyph.font]->font, glyph.index);
    });
  });
  for (std::size_t i = 0; i < typefaces.size(); ++i) {
    std::erase_if(found.fonts[i].ligatures, [&](const AtlasLigature& ligature) {
      return has_color(*typefaces[i]->font, ligature.glyph);
    });
  }
}

/// The inputs that can be baked. Layout alone would also take fonts that have only colour bitmaps.
std::vector<std::size_t> usable_inputs(std::span<const FontInput> inputs, FontLibrary& fonts,
                                       std::vector<std::string>& skipped) {
  std::vector<std::size_t> usable;
  ErrorCode first_code = ErrorCode::bad_font;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    try {
      require_outlines(*fonts.open(inputs[i].font).font);
      usable.push_back(i);
    } catch (const UnusableFont& error) {
      if (skipped.empty()) first_code = error.code();
      skipped.emplace_back(error.what());
    } catch (const Error&) {
      usable.push_back(i);  // Opening the whole list tells an atlas from a damaged font.
    }
  }
  if (usable.empty() && !skipped.empty()) fail(first_code, "font: {}", skipped.front());
  for (const std::string& cause : skipped) fonts.warn("a font is passed over: " + cause);
  return usable;
}

AtlasContent load_for_texts(std::span<const FontInput> inputs, InputOptions options,
                            LayoutEngine engine) {
  AtlasContent content;
  const std::vector<std::size_t> usable = usable_inputs(inputs, engine.fonts(), content.skipped);
  options.style.font.clear();
  for (const std::size_t i : usable) options.style.font.push_back(to_text(inputs[i].font));
  const Typefaces typefaces = engine.fonts().open(options.style.font);
  if (typefaces.front()->atlas)
    fail("an atlas is baked from fonts, not from another atlas; name a font");
  for (SourceText& source : options.texts) split_at_icons(inputs, source.text);
  StringGlyphs found = find_string_glyphs(options.texts, options.style, engine);
  if (found.strings.empty()) fail("the texts to bake hold no text; put a string on each line");
  drop_color_strings(typefaces, found);

  content.strings = std::move(found.strings);
  content.missing_in_texts.assign(found.missing.begin(), found.missing.end());
  std::vector<Choice> choices;
  choices.reserve(usable.size());
  for (std::size_t i = 0; i < usable.size(); ++i)
    choices.push_back({usable[i], *typefaces.at(i)->font, &found.fonts.at(i)});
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
  for (const FontInput& input : inputs) {
    choices.push_back({choices.size(), Font(input.font, host)});
    require_outlines(choices.back().font);
  }
  AtlasContent content;
  load_choices(inputs, std::move(choices), options, content);
  return content;
}

void require_glyphs(const AtlasContent& content) {
  if (content.strings.empty() && std::ranges::all_of(content.fonts, [](const AtlasFont& font) {
        return font.glyphs.empty();
      })) {
    for (const AtlasContent::Report& report : content.reports) {
      if (report.color_glyphs > 0) fail("nothing is left to bake: {}", describe_color(report));
    }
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

std::string describe_color(const AtlasContent::Report& report) {
  return fmt::format(
      "colour glyphs are left out of a baked atlas, here {} of {}; to draw them, put that font "
      "after the atlas in a style's list of fonts",
      report.color_glyphs, report.full_name);
}

}  // namespace isoglyph
