#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "text/typeface.hpp"

namespace isoglyph {

using Typefaces = std::vector<const Typeface*>;

/// Opens each font once, and keeps it.
class FontLibrary {
 public:
  explicit FontLibrary(OnWarning on_warning = {}) : on_warning_(std::move(on_warning)) {}

  /// At least one. Fonts that are not installed or have no outlines are left out with a warning. A
  /// JSON file gives all the fonts of that atlas, and must be the only name.
  const Typefaces& open(const std::vector<std::string>& names);
  const Typeface& open(const FontRequest& request);

  /// The installed font that goes best with `first` among those that have all of `characters`.
  const Typeface* find_installed(std::u32string_view characters, const Typeface& first,
                                 const std::string& language);

  [[nodiscard]] std::size_t size() const { return typefaces_.size(); }
  /// One that is opened again gets a new id.
  void close_all_but(const std::set<std::uint32_t>& ids);

  /// Passes a message on, unless it has been.
  void warn(const std::string& message);
  void forget_warnings() { warned_.clear(); }

 private:
  Typeface& add(std::string name);
  Typefaces open_atlas(const std::string& path);

  OnWarning on_warning_;
  std::set<std::string> warned_;
  std::list<Typeface> typefaces_;
  std::uint32_t last_id_ = 0;
  std::map<std::string, const Typeface*> by_request_;
  std::map<std::vector<std::string>, Typefaces> lists_;
  std::map<std::pair<std::uint32_t, std::string>, std::vector<InstalledFont>> installed_;
  std::set<std::string> borrowed_;
};

}  // namespace isoglyph
