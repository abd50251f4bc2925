// The installed fonts without fontconfig: each file in the system's font folders is opened, and
// only its names are read. Its characters are read if it is ever asked for one.

#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "font/font.hpp"
#include "font/font_file.hpp"
#include "font/traits.hpp"
#include "host/environment.hpp"
#include "host/font_catalog.hpp"
#include "host/mapped_file.hpp"
#ifdef ISOGLYPH_NODE
#include "node/font_summary.hpp"
#endif

namespace isoglyph {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> font_folders() {
  if (current_platform() == Platform::windows) {
    return {folder_in("WINDIR") / "Fonts",
            folder_in("LOCALAPPDATA") / "Microsoft" / "Windows" / "Fonts"};
  }
  if (current_platform() == Platform::macos)
    return {"/System/Library/Fonts", "/Library/Fonts", folder_in("HOME") / "Library/Fonts"};
  return {"/usr/share/fonts", "/usr/local/share/fonts", "/system/fonts",
          folder_in("HOME") / ".local/share/fonts", folder_in("HOME") / ".fonts"};
}

/// The families to try for a generic name, which are Windows', macOS' and then Linux's.
std::vector<std::string_view> usual_families(const std::string& generic) {
  if (generic == "serif")
    return {"Times New Roman", "Times", "Noto Serif", "DejaVu Serif", "Liberation Serif"};
  if (generic == "monospace")
    return {"Consolas", "Menlo", "Courier New", "DejaVu Sans Mono", "Noto Sans Mono"};
  return {"Segoe UI",    "Helvetica Neue",  "Arial", "Noto Sans",
          "DejaVu Sans", "Liberation Sans", "Roboto"};
}

/// Han characters have regional forms, so the language chooses among the fonts that have them.
std::vector<std::string_view> families_for_language(const std::string& tag) {
  const std::string language = to_lower(tag) + '-';
  const auto has = [&](const char* part) { return language.find(part) != std::string::npos; };
  if (language.starts_with("ja-"))
    return {"Yu Gothic", "Meiryo", "Hiragino Sans", "Noto Sans CJK JP"};
  if (language.starts_with("ko-"))
    return {"Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans CJK KR"};
  if (!language.starts_with("zh-")) return {};
  if (has("-hant-") || has("-tw-") || has("-hk-"))
    return {"Microsoft JhengHei", "PingFang TC", "Noto Sans CJK TC"};
  return {"Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC"};
}

/// Enough of a font's file for its names and characters.
Bytes bytes_to_list(const fs::path& file) {
#ifdef ISOGLYPH_NODE
  return summarize_font(file);
#else
  return map_file(file);
#endif
}

Font open_installed(const FontLocation& location, const Bytes& bytes) {
  return {std::make_shared<const FontFile>(location.path, bytes, location.face), location.face, {}};
}

InstalledFont describe(const FontLocation& location, const Font& font) {
  InstalledFont described{location, {font.family()}, {font.style()}, {}, font.traits()};
  described.has_outlines = font.has_outlines();
  described.is_color = font.is_color();
  // The catalog is used under a lock, so this needs none of its own.
  described.has = [location,
                   characters = std::optional<std::vector<char32_t>>()](char32_t c) mutable {
    if (!characters) {
      characters.emplace();
      try {
        const Font opened = open_installed(location, bytes_to_list(location.path));
        for (const MappedCharacter one : opened.characters()) characters->push_back(one.code_point);
      } catch (const Error&) {  // NOLINT(*-empty-catch): a font that has gone has no characters.
      }
    }
    return std::ranges::binary_search(*characters, c);
  };
  return described;
}

class FolderCatalog final : public FontCatalog {
 public:
  FolderCatalog() : folders_(font_folders()) {
    std::erase_if(folders_, [](const fs::path& folder) { return !folder.is_absolute(); });
    std::vector<fs::path> files;
    for (const fs::path& folder : folders_) {
      std::error_code error;
      for (fs::recursive_directory_iterator entry(
               folder, fs::directory_options::skip_permission_denied, error);
           !error && entry != fs::end(entry); entry.increment(error)) {
        if (has_font_extension(entry->path())) files.push_back(entry->path());
      }
    }
    std::ranges::sort(files);
    for (const fs::path& file : files) add_faces(file);
  }

  [[nodiscard]] std::span<const InstalledFont> all() const override { return fonts_; }

  [[nodiscard]] std::vector<const InstalledFont*> ranked(
      const std::string& family, const std::string& /*properties*/,
      const std::string& language) const override {
    std::vector<std::string_view> preferred = families_for_language(language);
    preferred.insert(preferred.begin(), family);
    std::ranges::copy(usual_families(to_lower(family)), std::back_inserter(preferred));
    std::vector<const InstalledFont*> fonts;
    fonts.reserve(fonts_.size());
    for (const InstalledFont& font : fonts_) fonts.push_back(&font);
    std::ranges::stable_sort(fonts, {}, [&](const InstalledFont* font) {
      return std::ranges::find(preferred, font->families.front()) - preferred.begin();
    });
    return fonts;
  }

  [[nodiscard]] std::optional<StyleFilter> parse(const std::string& properties) const override {
    StyleFilter filter;
    for (const std::string_view given : split(properties, ':')) {
      const std::string word = to_lower(given);
      if (word.starts_with("style=")) {
        filter.style_name = given.substr(given.find('=') + 1);
      } else if (word == "italic" || word == "oblique" || word == "roman") {
        filter.is_italic = word != "roman";
      } else if (word == "regular" || word == "normal" || word == "book") {
        filter.weight = 400;
      } else if (weight_named(word)) {
        filter.weight = weight_named(word);
      } else if (width_named(word)) {
        filter.width_percent = width_named(word);
      } else if (!word.empty()) {
        return std::nullopt;
      }
    }
    return filter;
  }

  [[nodiscard]] std::string advice(const std::string& /*family*/) const override {
    std::vector<std::string> names(folders_.size());
    std::ranges::transform(folders_, names.begin(), path_text);
    return fmt::format("fonts are looked for in {}", fmt::join(names, ", "));
  }

 private:
  void add_faces(const fs::path& file) {
    try {
      const Bytes bytes = bytes_to_list(file);
      for (int face = 0, faces = 1; face < faces; ++face) {
        const Font font = open_installed({file, face}, bytes);
        faces = font.face_count();
        fonts_.push_back(describe({file, face}, font));
        for (int instance = 1; instance <= font.instance_count(); ++instance) {
          const FontLocation location{file, face | (instance << 16)};
          fonts_.push_back(describe(location, open_installed(location, bytes)));
        }
      }
    } catch (const Error&) {  // NOLINT(*-empty-catch): a font that cannot be used is not listed.
    }
  }

  std::vector<fs::path> folders_;
  std::vector<InstalledFont> fonts_;
};

}  // namespace

std::unique_ptr<FontCatalog> load_font_catalog() { return std::make_unique<FolderCatalog>(); }

}  // namespace isoglyph
