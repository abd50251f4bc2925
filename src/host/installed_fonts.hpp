#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "host/font_catalog.hpp"

namespace isoglyph {

/// Chooses among the installed fonts. System describes the functions. Any thread may call them.
class InstalledFonts {
 public:
  FontLocation find(const std::string& name);
  std::optional<FontLocation> find_fallback(const FallbackQuery& query);
  std::vector<std::string> list();

 private:
  using Ranking = std::vector<const InstalledFont*>;

  const FontCatalog& catalog();
  void forget();

  std::mutex mutex_;
  std::unique_ptr<FontCatalog> catalog_;
  std::map<std::string, FontLocation> found_;
  /// The fallbacks for a family, a language, a script and a preference for colour, best first.
  std::map<std::tuple<std::string, std::string, std::string, bool>, Ranking> fallbacks_;
};

}  // namespace isoglyph
