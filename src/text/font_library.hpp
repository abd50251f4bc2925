#pragma once

#include <functional>
#include <list>
#include <map>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "base/recent_map.hpp"
#include "font/font_families.hpp"
#include "text/typeface.hpp"

namespace isoglyph {

using Typefaces = std::vector<const Typeface*>;

/// The result of opening a list of font names.
struct FontList {
  Typefaces typefaces;                  ///< There is at least one.
  std::vector<FamilyRequest> families;  ///< They are tried after the typefaces.
};

/// The slant of a synthetic italic.
inline constexpr double kItalicDegrees = 12;

/// The typefaces that one layout engine uses. Their fonts are shared through the host.
class FontLibrary {
 public:
  FontLibrary(OnWarning on_warning, Host host);

  [[nodiscard]] const Host& host() const { return host_; }

  /// Returns at least one typeface. A font that is not installed, or that cannot draw text, is left
  /// out with a warning. A baked atlas gives all its fonts, and must be the first name.
  const FontList& open_list(const std::vector<std::string>& names);
  const Typefaces& open(const std::vector<std::string>& names) {
    return open_list(names).typefaces;
  }
  const Typeface& open(const FontRequest& request);

  /// An empty `file` gives an icon that draws nothing.
  const Typeface& open_icon(const std::filesystem::path& file);

  /// The typeface's nearest relative in this weight and slant: another instance of a variable font,
  /// or another face of an installed family. It may be `typeface` itself.
  const Typeface& variant_of(const Typeface* typeface, std::optional<double> weight,
                             std::optional<bool> is_italic);

  /// A font that has all of `cluster` and goes well with `first`: the host's choice, or else an
  /// installed font. Null if there is none.
  const Typeface* find_fallback(std::u32string_view cluster, const Typeface& first,
                                const std::string& language, bool prefers_color);

  struct FamilySearch {
    std::u32string_view characters;
    std::optional<double> weight;
    std::optional<bool> is_italic;
    std::function<bool(const Typeface*)> suits;
    const Typeface* stand_in =
        nullptr;  ///< Returned while a file that the search needs is loading.
  };
  /// The first face that covers the characters and suits, or null.
  const Typeface* find_in_families(std::span<const FamilyRequest> families,
                                   const FamilySearch& search);
  [[nodiscard]] std::span<const FamilyRequest> fallback_families() const;
  /// A layout continues past a file that is loading, so that all its files are fetched together. It
  /// calls `start_choosing` before it chooses any font. Afterwards it calls `require_all_fonts`,
  /// which throws FontIsLoading if any file was missing.
  void start_choosing() { awaits_a_font_ = false; }
  void require_all_fonts() const;
  /// Takes account of faces that the host has gained. Returns whether earlier layouts are out of
  /// date.
  bool follow_families();
  /// See FontFamilies::progress.
  [[nodiscard]] std::uint64_t progress() const {
    return families_ != nullptr ? families_->progress() : 0;
  }

  /// The typefaces in the order in which they were opened.
  [[nodiscard]] const std::list<Typeface>& typefaces() const { return typefaces_; }
  /// A typeface that is opened again gets a new id.
  void close_if(const std::function<bool(const Typeface&)>& is_closing);
  /// Changes whenever typefaces are closed.
  [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

  /// Passes each distinct message on once, unless thousands of others have come since.
  void warn(const std::string& message);
  void forget_warnings() { warned_.clear(); }

 private:
  Typeface& add(std::string name);
  const Typeface& add_font(const std::string& key, const Font& font, bool is_installed);
  const Typeface& add_installed(const FontLocation& location);
  const Typeface& find_variant(const Typeface& typeface, const FontTraits& wanted);
  const Typeface& instance_of(const Typeface& typeface, std::optional<double> weight,
                              std::optional<bool> is_italic);
  const Typeface* open_face(const FamilyFace& face, const FamilyRequest& request);
  const Typeface* open_first_face(const FamilyRequest& request);
  void pass_over(const Error& cause);
  [[nodiscard]] bool names_an_atlas(const std::string& name) const;
  Typefaces open_atlas(const std::string& name);
  const Typeface* ask_host(std::u32string_view cluster, const Typeface& first,
                           const std::string& language);
  const Typeface* find_installed(std::u32string_view cluster, const Typeface& first,
                                 const std::string& language, bool prefers_color);

  OnWarning on_warning_;
  Host host_;
  RecentMap<std::string, bool> warned_{4096};
  std::list<Typeface> typefaces_;
  std::uint32_t last_id_ = 0;
  std::uint64_t epoch_ = 0;
  std::map<std::string, const Typeface*> by_request_;
  std::map<std::vector<std::string>, FontList> lists_;
  /// The cached results of `find_installed`, by the first typeface's id, the language, the cluster
  /// and `prefers_color`.
  std::map<std::tuple<std::uint32_t, std::string, std::u32string, bool>, const Typeface*>
      installed_;
  std::map<std::tuple<std::uint32_t, double, bool>, const Typeface*> variants_;
  std::vector<FontLocation> unusable_;  ///< Installed fonts that could not be opened.
  std::set<std::string> borrowed_;

  FontFamilies* families_;  ///< May be null.
  std::uint64_t revision_ = 0;
  bool awaits_a_font_ = false;
  /// For each typeface that is the first face of a family: that family, by the typeface's id.
  std::map<std::uint32_t, FamilyRequest> first_faces_;
  std::map<std::string, Error> damaged_;  ///< By resource.
};

}  // namespace isoglyph
