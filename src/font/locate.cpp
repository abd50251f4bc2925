#include "font/locate.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include <fontconfig/fontconfig.h>

#include "base/error.hpp"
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

Pattern best_of_family(FcConfig* config, const std::string& family, const std::string& properties) {
  const Pattern wanted(FcNameParse(to_fc(properties)), FcPatternDestroy);
  if (!wanted) fail(R"("{}" is no font style; write it as in "Noto Sans:bold")", properties);
  FcPatternAddString(wanted.get(), FC_FAMILY, to_fc(family));
  FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
  FcConfigSubstitute(config, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultNoMatch;
  return {FcFontMatch(config, wanted.get(), &result), FcPatternDestroy};
}

FontLocation location_of(const FcPattern* font) {
  FontLocation location{string_in(font, FC_FILE, 0)};
  FcPatternGetInteger(font, FC_INDEX, 0, &location.face);
  return location;
}

bool looks_like_a_path(const std::string& name) {
  constexpr std::array<std::string_view, 6> kExtensions = {".ttf", ".otf",  ".ttc",
                                                           ".otc", ".woff", ".woff2"};
  const std::filesystem::path path(to_lower(name));
  return path.has_parent_path() ||
         std::ranges::find(kExtensions, path.extension().string()) != kExtensions.end();
}

}  // namespace

FontLocation locate_font(const std::string& name) {
  if (std::filesystem::is_regular_file(name)) return {name};
  if (looks_like_a_path(name)) fail("there is no font file {}; check the path", name);

  const std::string family = name.substr(0, name.find(':'));
  const std::string key = comparable(family);
  const bool generic = key == "sans-serif" || key == "sans" || key == "serif" || key == "monospace";
  const Config config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  const Pattern best = best_of_family(config.get(), family, name.substr(family.size()));
  if (best && (generic || has_name(best.get(), FC_FAMILY, family))) return location_of(best.get());
  if (const FcFontSet* all = FcConfigGetFonts(config.get(), FcSetSystem)) {
    for (const FcPattern* font : std::span(all->fonts, static_cast<std::size_t>(all->nfont))) {
      if (has_name(font, FC_FULLNAME, name) || has_name(font, FC_POSTSCRIPT_NAME, name)) {
        return location_of(font);
      }
    }
  }
  fail("\"{}\" is neither a file nor an installed font; `fc-list : family` lists those", name);
}

}  // namespace isoglyph
