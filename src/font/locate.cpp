#include "font/locate.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <set>
#include <span>

#include <fontconfig/fontconfig.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

using Config = std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)>;
using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

const FcChar8* to_fc(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

const char* string_in(const FcPattern* pattern, const char* key, int index) {
  FcChar8* value = nullptr;
  FcPatternGetString(pattern, key, index, &value);
  return reinterpret_cast<const char*>(value);
}

std::string comparable(std::string_view name) {
  std::string key = to_lower(name);
  std::erase(key, ' ');
  return key;
}

bool has_name(const FcPattern* font, const char* key, const std::string& name) {
  for (int i = 0; string_in(font, key, i) != nullptr; ++i) {
    if (comparable(string_in(font, key, i)) == comparable(name)) return true;
  }
  return false;
}

/// fontconfig passes over the words that it does not know.
Pattern parse_properties(const std::string& properties) {
  Pattern parsed(FcNameParse(to_fc(properties)), FcPatternDestroy);
  const auto is_known = [](std::string_view word) {
    return word.empty() || word.find('=') != std::string_view::npos ||
           FcNameGetConstant(to_fc(std::string(word))) != nullptr;
  };
  if (!parsed || !std::ranges::all_of(split(properties, ':'), is_known)) {
    fail(R"("{}" is no font style; write it as in "Noto Sans:bold:italic")", properties);
  }
  return parsed;
}

bool has_style(const FcPattern* font, const FcPattern* asked) {
  for (const std::string_view key : {FC_WEIGHT, FC_WIDTH, FC_SLANT}) {
    double wanted = 0;
    double found = 0;
    if (FcPatternGetDouble(asked, std::string(key).c_str(), 0, &wanted) != FcResultMatch) continue;
    FcPatternGetDouble(font, std::string(key).c_str(), 0, &found);
    // Italic and oblique stand for each other.
    if (key == FC_SLANT ? (wanted > 0) != (found > 0) : wanted != found) return false;
  }
  const char* style = string_in(asked, FC_STYLE, 0);
  return style == nullptr || has_name(font, FC_STYLE, style);
}

bool is_called(const FcPattern* font, const std::string& name) {
  const char* family = string_in(font, FC_FAMILY, 0);
  const char* style = string_in(font, FC_STYLE, 0);
  return has_name(font, FC_FULLNAME, name) || has_name(font, FC_POSTSCRIPT_NAME, name) ||
         (family != nullptr && style != nullptr &&
          comparable(std::string(family) + style) == comparable(name));
}

Pattern best_of_family(FcConfig* config, const std::string& family, const FcPattern* asked) {
  const Pattern wanted(FcPatternDuplicate(asked), FcPatternDestroy);
  FcPatternAddString(wanted.get(), FC_FAMILY, to_fc(family));
  FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
  FcConfigSubstitute(config, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  // A match would be edited to claim any slant that was asked for. The sorted fonts are their own.
  FcFontSet* sorted = FcFontSort(config, wanted.get(), FcFalse, nullptr, &result);
  Pattern best(
      sorted != nullptr && sorted->nfont > 0 ? FcPatternDuplicate(sorted->fonts[0]) : nullptr,
      FcPatternDestroy);
  if (sorted != nullptr) FcFontSetDestroy(sorted);
  return best;
}

FontLocation location_of(const FcPattern* font) {
  FontLocation location{string_in(font, FC_FILE, 0)};
  FcPatternGetInteger(font, FC_INDEX, 0, &location.face);
  return location;
}

}  // namespace

bool looks_like_a_path(const std::string& name) {
  constexpr std::array<std::string_view, 6> kExtensions = {".ttf", ".otf",  ".ttc",
                                                           ".otc", ".woff", ".woff2"};
  const std::filesystem::path path(to_lower(name));
  return path.has_parent_path() ||
         std::ranges::find(kExtensions, path.extension().string()) != kExtensions.end();
}

FontLocation locate_font(const std::string& name) {
  if (is_plain_file(name)) return {name};
  if (looks_like_a_path(name)) fail("there is no font file {}; check the path", name);

  const std::string family = name.substr(0, name.find(':'));
  const std::string key = comparable(family);
  const bool generic = key == "sans-serif" || key == "sans" || key == "serif" || key == "monospace";
  const Config config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Pattern asked = parse_properties(name.substr(family.size()));
  const Pattern best = best_of_family(config.get(), family, asked.get());
  if (best && (generic || has_name(best.get(), FC_FAMILY, family))) {
    if (has_style(best.get(), asked.get())) return location_of(best.get());
    throw UnusableFont(fmt::format(
        R"({0} is not installed in the style "{1}"; `fc-list "{0}" style` lists those that are)",
        family, name.substr(family.size() + 1)));
  }
  if (const FcFontSet* all = FcConfigGetFonts(config.get(), FcSetSystem)) {
    for (const FcPattern* font : std::span(all->fonts, static_cast<std::size_t>(all->nfont))) {
      if (is_called(font, name)) return location_of(font);
    }
  }
  throw UnusableFont(fmt::format(
      "\"{}\" is neither a file nor an installed font; `fc-list : family` lists those", name));
}

std::vector<std::string> list_installed_fonts() {
  const Config config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  std::set<std::string> names;
  const FcFontSet* all = FcConfigGetFonts(config.get(), FcSetSystem);
  for (int i = 0; all != nullptr && i < all->nfont; ++i) {
    FcBool outline = FcFalse;
    FcPatternGetBool(all->fonts[i], FC_OUTLINE, 0, &outline);
    const char* family = string_in(all->fonts[i], FC_FAMILY, 0);
    const char* style = string_in(all->fonts[i], FC_STYLE, 0);
    if (outline == FcFalse || family == nullptr) continue;
    names.insert(family);
    if (style != nullptr && comparable(style) != "regular")
      names.insert(fmt::format("{} {}", family, style));
  }
  return {names.begin(), names.end()};
}

std::vector<InstalledFont> list_fallbacks(const std::string& family, const std::string& style,
                                          const std::string& language) {
  // The character sets live in its caches.
  const std::shared_ptr<FcConfig> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Pattern wanted(FcPatternCreate(), FcPatternDestroy);
  FcPatternAddString(wanted.get(), FC_FAMILY, to_fc(family));
  FcPatternAddString(wanted.get(), FC_STYLE, to_fc(style));
  FcPatternAddString(wanted.get(), FC_LANG, to_fc(language.empty() ? "en" : language));
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  const std::shared_ptr<FcFontSet> sorted(
      FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result), [config](FcFontSet* set) {
        if (set != nullptr) FcFontSetDestroy(set);
      });
  std::vector<InstalledFont> fonts;
  for (int i = 0; sorted && i < sorted->nfont; ++i) {
    const FcPattern* font = sorted->fonts[i];
    FcBool outline = FcFalse;
    FcBool color = FcFalse;
    FcCharSet* characters = nullptr;
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    FcPatternGetBool(font, FC_COLOR, 0, &color);
    FcPatternGetCharSet(font, FC_CHARSET, 0, &characters);
    if (outline == FcFalse || color != FcFalse || characters == nullptr) continue;
    fonts.push_back({location_of(font), [sorted, characters](char32_t c) {
                       return FcCharSetHasChar(characters, c) != FcFalse;
                     }});
  }
  return fonts;
}

}  // namespace isoglyph
