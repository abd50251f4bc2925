#include <algorithm>
#include <mutex>
#include <unordered_map>

#include <fontconfig/fontconfig.h>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "host/font_catalog.hpp"

namespace isoglyph {
namespace {

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;

const FcChar8* to_fc(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

void append_strings(const FcPattern* pattern, const char* key, std::vector<std::string>& strings) {
  FcChar8* value = nullptr;
  for (int i = 0; FcPatternGetString(pattern, key, i, &value) == FcResultMatch; ++i)
    strings.emplace_back(reinterpret_cast<const char*>(value));
}

std::string string_in(const FcPattern* pattern, const char* key) {
  FcChar8* value = nullptr;
  FcPatternGetString(pattern, key, 0, &value);
  return value != nullptr ? reinterpret_cast<const char*>(value) : "";
}

bool flag_in(const FcPattern* pattern, const char* key) {
  FcBool value = FcFalse;
  FcPatternGetBool(pattern, key, 0, &value);
  return value != FcFalse;
}

StyleFilter style_in(const FcPattern* pattern) {
  StyleFilter style{.style_name = string_in(pattern, FC_STYLE)};
  double value = 0;
  if (FcPatternGetDouble(pattern, FC_WEIGHT, 0, &value) == FcResultMatch)
    style.weight = FcWeightToOpenTypeDouble(value);
  if (FcPatternGetDouble(pattern, FC_WIDTH, 0, &value) == FcResultMatch)
    style.width_percent = value;
  if (FcPatternGetDouble(pattern, FC_SLANT, 0, &value) == FcResultMatch)
    style.is_italic = value > 0;
  return style;
}

InstalledFont describe(const FcPattern* pattern) {
  InstalledFont font{.location = {to_path(string_in(pattern, FC_FILE))}};
  FcPatternGetInteger(pattern, FC_INDEX, 0, &font.location.face);
  append_strings(pattern, FC_FAMILY, font.families);
  append_strings(pattern, FC_STYLE, font.styles);
  append_strings(pattern, FC_FULLNAME, font.names);
  append_strings(pattern, FC_POSTSCRIPT_NAME, font.names);
  if (font.styles.empty()) font.styles.emplace_back("Regular");
  const StyleFilter style = style_in(pattern);
  font.traits = {style.weight.value_or(400), style.width_percent.value_or(100),
                 style.is_italic.value_or(false)};
  const std::string format = string_in(pattern, FC_FONTFORMAT);
  font.has_outlines = flag_in(pattern, FC_OUTLINE);
  font.can_shape = format == "TrueType" || format == "CFF";
  font.is_color = flag_in(pattern, FC_COLOR);
  FcCharSet* characters = nullptr;
  FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters);
  font.has = [characters](char32_t c) { return FcCharSetHasChar(characters, c) != FcFalse; };
  return font;
}

using FileTimes = std::vector<std::filesystem::file_time_type>;

/// When each of the configuration's files and folders last changed. `FcConfigUptoDate` compares
/// only whole seconds, so it misses a font that is installed just after the configuration was
/// loaded.
FileTimes times_of_files(FcConfig* config) {
  FileTimes times;
  for (const auto list_paths :
       {FcConfigGetConfigFiles, FcConfigGetConfigDirs, FcConfigGetFontDirs}) {
    const std::unique_ptr<FcStrList, decltype(&FcStrListDone)> paths(list_paths(config),
                                                                     FcStrListDone);
    while (const FcChar8* path = FcStrListNext(paths.get())) {
      std::error_code missing;
      times.push_back(
          std::filesystem::last_write_time(to_path(reinterpret_cast<const char*>(path)), missing));
    }
  }
  return times;
}

/// The file from which a configuration would be loaded now, which the environment can change.
std::string main_config_file() {
  const std::unique_ptr<FcChar8, decltype(&FcStrFree)> file(FcConfigFilename(nullptr), FcStrFree);
  return file ? reinterpret_cast<const char*>(file.get()) : "";
}

struct LoadedConfig {
  std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcInitLoadConfigAndFonts(),
                                                               FcConfigDestroy};
  std::string file = main_config_file();
  FileTimes times = times_of_files(config.get());

  [[nodiscard]] bool is_stale() const {
    return file != main_config_file() || times != times_of_files(config.get());
  }
};

/// Reading fontconfig's files takes as long as laying out a thousand labels, so the hosts of one
/// process share the result for as long as the files are unchanged.
std::shared_ptr<const LoadedConfig> current_config() {
  static std::mutex mutex;
  static std::shared_ptr<const LoadedConfig> loaded;
  const std::scoped_lock lock(mutex);
  if (!loaded || loaded->is_stale()) loaded = std::make_shared<const LoadedConfig>();
  return loaded;
}

class FontconfigCatalog final : public FontCatalog {
 public:
  FontconfigCatalog() {
    const FcFontSet* set = FcConfigGetFonts(loaded_->config.get(), FcSetSystem);
    for (int i = 0; set != nullptr && i < set->nfont; ++i) {
      // A variable font is listed once as a whole, and again for each of its named instances.
      if (flag_in(set->fonts[i], FC_VARIABLE)) continue;
      InstalledFont font = describe(set->fonts[i]);
      if (font.families.empty()) continue;
      index_of_[set->fonts[i]] = fonts_.size();
      fonts_.push_back(std::move(font));
    }
  }

  [[nodiscard]] std::span<const InstalledFont> all() const override { return fonts_; }

  [[nodiscard]] std::vector<const InstalledFont*> ranked(
      const std::string& family, const std::string& properties,
      const std::string& language) const override {
    const Pattern wanted(FcNameParse(to_fc(properties)), FcPatternDestroy);
    FcPatternAddString(wanted.get(), FC_FAMILY, to_fc(family));
    FcPatternAddBool(wanted.get(), FC_OUTLINE, FcTrue);
    if (!language.empty()) FcPatternAddString(wanted.get(), FC_LANG, to_fc(language));
    FcConfigSubstitute(loaded_->config.get(), wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result = FcResultNoMatch;
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
        FcFontSort(loaded_->config.get(), wanted.get(), FcFalse, nullptr, &result),
        FcFontSetDestroy);
    std::vector<const InstalledFont*> fonts;
    for (int i = 0; sorted && i < sorted->nfont; ++i) {
      if (const auto found = index_of_.find(sorted->fonts[i]); found != index_of_.end())
        fonts.push_back(&fonts_[found->second]);
    }
    return fonts;
  }

  [[nodiscard]] std::optional<StyleFilter> parse(const std::string& properties) const override {
    const Pattern parsed(FcNameParse(to_fc(properties)), FcPatternDestroy);
    // fontconfig itself passes over the words that it does not know.
    const auto is_known = [](std::string_view word) {
      return word.empty() || word.find('=') != std::string_view::npos ||
             FcNameGetConstant(to_fc(std::string(word))) != nullptr;
    };
    if (!parsed || !std::ranges::all_of(split(properties, ':'), is_known)) return std::nullopt;
    return style_in(parsed.get());
  }

  [[nodiscard]] bool is_stale() const override { return loaded_->is_stale(); }

  [[nodiscard]] std::string advice(const std::string& family) const override {
    return family.empty() ? "`fc-list : family` lists those"
                          : fmt::format("`fc-list \"{}\" style` lists those that are", family);
  }

 private:
  /// The fonts' character sets live in this configuration's caches.
  std::shared_ptr<const LoadedConfig> loaded_ = current_config();
  std::vector<InstalledFont> fonts_;
  std::unordered_map<const FcPattern*, std::size_t> index_of_;
};

}  // namespace

std::unique_ptr<FontCatalog> load_font_catalog() { return std::make_unique<FontconfigCatalog>(); }

}  // namespace isoglyph
