#include "host/installed_fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "font/font.hpp"
#include "font/traits.hpp"

namespace isoglyph {
namespace {

using Candidates = std::vector<const InstalledFont*>;

std::string comparable(std::string_view name) {
  std::string key = to_lower(name);
  std::erase(key, ' ');
  return key;
}

/// `key` has been made comparable.
bool has_name(const std::vector<std::string>& names, const std::string& key) {
  return std::ranges::any_of(names, [&](const std::string& one) { return comparable(one) == key; });
}

FontTraits named_traits(const InstalledFont& font) {
  return with_named_traits(font.traits, font.styles.front());
}

/// A font has a weight or a width if either its numbers or its style's name say so.
bool passes(const InstalledFont& font, const StyleFilter& filter) {
  const FontTraits named = named_traits(font);
  const auto has = [&](std::optional<double> wanted, double FontTraits::* trait) {
    return !wanted || std::abs(*wanted - font.traits.*trait) < 1 ||
           std::abs(*wanted - named.*trait) < 1;
  };
  return has(filter.weight, &FontTraits::weight) &&
         has(filter.width_percent, &FontTraits::width_percent) &&
         filter.is_italic.value_or(font.traits.is_italic) == font.traits.is_italic &&
         (filter.style_name.empty() || has_name(font.styles, comparable(filter.style_name)));
}

/// The face that is most like `wanted`. Among equals it is the first. Null if there is none.
const InstalledFont* nearest_face(const Candidates& faces, const FontTraits& wanted) {
  const auto distance = [&](const InstalledFont* font) {
    const FontTraits traits = named_traits(*font);
    // As in CSS, a tie between two weights goes to the one that is further from the regular.
    const double lean = wanted.weight > 500 ? -traits.weight : traits.weight;
    return std::tuple(!font->has_outlines, !font->can_shape, traits.is_italic != wanted.is_italic,
                      std::abs(traits.width_percent - wanted.width_percent),
                      std::abs(traits.weight - wanted.weight), lean);
  };
  return faces.empty() ? nullptr : std::ranges::min(faces, {}, distance);
}

/// A Type 1 font and its OpenType twin may give different numbers for one style.
const InstalledFont& shapeable_twin(const InstalledFont& font, const Candidates& family) {
  const auto twin = std::ranges::find_if(family, [&](const InstalledFont* other) {
    return other->can_shape && other->styles.front() == font.styles.front();
  });
  return font.can_shape || twin == family.end() ? font : **twin;
}

bool is_generic(const std::string& key) {
  return key == "sans-serif" || key == "sans" || key == "serif" || key == "monospace";
}

/// The faces of a family, in the system's order of preference.
Candidates faces_of(const FontCatalog& catalog, const std::string& family,
                    const std::string& properties) {
  Candidates faces = catalog.ranked(family, properties, "");
  std::string key = comparable(family);
  if (is_generic(key)) {
    const auto first = std::ranges::find_if(
        faces, [](const InstalledFont* font) { return font->can_shape && font->has_outlines; });
    if (first != faces.end()) key = comparable((*first)->families.front());
  }
  std::erase_if(faces, [&](const InstalledFont* font) { return !has_name(font->families, key); });
  return faces;
}

FontLocation find_in(const FontCatalog& catalog, const std::string& name) {
  const std::string family = name.substr(0, name.find(':'));
  const std::string properties = name.substr(family.size());
  const std::optional<StyleFilter> filter = catalog.parse(properties);
  if (!filter) fail(R"("{}" is no font style; write it as in "Noto Sans:bold:italic")", properties);

  if (Candidates faces = faces_of(catalog, family, properties); !faces.empty()) {
    const Candidates whole_family = faces;
    std::erase_if(faces, [&](const InstalledFont* font) { return !passes(*font, *filter); });
    const FontTraits wanted{filter->weight.value_or(400), filter->width_percent.value_or(100),
                            filter->is_italic.value_or(false)};
    if (const InstalledFont* best = nearest_face(faces, wanted))
      return shapeable_twin(*best, whole_family).location;
    throw UnusableFont(ErrorCode::not_found,
                       fmt::format(R"({} is not installed in the style "{}"; {})", family,
                                   properties.substr(1), catalog.advice(family)));
  }
  const std::string key = comparable(name);
  Candidates faces;
  for (const InstalledFont& font : catalog.all()) {
    if (has_name(font.names, key) || comparable(font.families.front() + font.styles.front()) == key)
      faces.push_back(&font);
  }
  const auto shapes = std::ranges::find(faces, true, &InstalledFont::can_shape);
  if (!faces.empty()) return (shapes != faces.end() ? *shapes : faces.front())->location;
  throw UnusableFont(
      ErrorCode::not_found,
      fmt::format("\"{}\" is neither a file nor an installed font; {}", name, catalog.advice("")));
}

/// Whether `words` spell out a script's code, as "Tamil" does "Taml" and "Lao" does "Laoo".
bool names_script(std::span<const std::string_view> words, const std::string& script) {
  if (words.empty()) return false;
  if (script == "Hani" || script == "Hira" || script == "Kana" || script == "Hang" ||
      script == "Bopo")
    return words.front() == "CJK";
  std::string name;
  for (const std::string_view word : words) name += to_lower(word);
  const std::string code = to_lower(script);
  std::size_t at = 0;
  for (const char letter : code) at = name.find(letter, at);
  return at != std::string::npos && name.front() == code.front();
}

/// Large families have a sibling for each script, as Noto Serif has Noto Serif Devanagari. Gives 0
/// for such a sibling, 1 for a variant of one, such as Noto Sans Arabic UI, and 2 for other fonts.
int sibling_rank(const std::string& family, const std::string& other, const std::string& script) {
  const std::vector<std::string_view> ours = split(family, ' ');
  const std::vector<std::string_view> theirs = split(other, ' ');
  const auto own_words = std::ranges::mismatch(ours, theirs).in2;
  const auto shared = static_cast<std::size_t>(own_words - theirs.begin());
  if (shared == 0 || shared < std::min<std::size_t>(ours.size(), 2) ||
      !names_script({own_words, theirs.end()}, script))
    return 2;
  return theirs.size() == shared + 1 || *own_words == "CJK" ? 0 : 1;
}

bool can_draw_text(const InstalledFont& font) {
  return font.can_shape && (font.has_outlines || font.is_color);
}

Candidates rank_fallbacks(const FontCatalog& catalog, const FallbackQuery& query) {
  // Colour fonts take the first rank or the last, and the siblings' ranks lie between.
  std::array<Candidates, 5> by_rank;
  const int color_rank = query.prefers_color ? 0 : 4;
  for (const InstalledFont* font :
       catalog.ranked(query.family, "", query.language.empty() ? "en" : query.language)) {
    if (!can_draw_text(*font)) continue;
    const int rank = font->is_color
                         ? color_rank
                         : 1 + sibling_rank(query.family, font->families.front(), query.script);
    by_rank.at(static_cast<std::size_t>(rank)).push_back(font);
  }
  Candidates all;
  for (const Candidates& some : by_rank) all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace

const FontCatalog& InstalledFonts::catalog() {
  if (!catalog_) catalog_ = load_font_catalog();
  return *catalog_;
}

void InstalledFonts::forget() {
  fallbacks_.clear();
  catalog_.reset();
}

FontLocation InstalledFonts::find(const std::string& name) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = found_.find(name); known != found_.end()) return known->second;
  if (catalog_ && catalog_->is_stale()) forget();
  return found_[name] = find_in(catalog(), name);
}

std::optional<FontLocation> InstalledFonts::find_fallback(const FallbackQuery& query) {
  const std::scoped_lock lock(mutex_);
  Ranking& fonts = fallbacks_[{query.family, query.language, query.script, query.prefers_color}];
  if (fonts.empty()) fonts = rank_fallbacks(catalog(), query);
  // The first family that can draw the cluster, and then that family's nearest face.
  Candidates faces;
  for (const InstalledFont* font : fonts) {
    if ((faces.empty() || font->families.front() == faces.front()->families.front()) &&
        std::ranges::all_of(query.characters, std::cref(font->has)) &&
        std::ranges::count(query.rejected, font->location) == 0)
      faces.push_back(font);
  }
  const InstalledFont* best = nearest_face(faces, query.traits);
  return best != nullptr ? std::optional(best->location) : std::nullopt;
}

std::vector<std::string> InstalledFonts::list() {
  const std::scoped_lock lock(mutex_);
  std::set<std::string> names;
  for (const InstalledFont& font : catalog().all()) {
    if (!can_draw_text(font)) continue;
    names.insert(font.families.front());
    if (comparable(font.styles.front()) != "regular")
      names.insert(font.families.front() + ' ' + font.styles.front());
  }
  return {names.begin(), names.end()};
}

}  // namespace isoglyph
