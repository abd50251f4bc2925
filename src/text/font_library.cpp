#include "text/font_library.hpp"

#include <algorithm>

#include <hb.h>

#include "base/paths.hpp"
#include "base/services.hpp"
#include "base/text.hpp"
#include "text/icon_art.hpp"

namespace isoglyph {

FontLibrary::FontLibrary(OnWarning on_warning, Host host)
    : on_warning_(std::move(on_warning)),
      host_(std::move(host)),
      families_(Services::of(host_).families.get()) {}

Typeface& FontLibrary::add(std::string name) {
  Typeface& typeface = typefaces_.emplace_back();
  typeface.id = ++last_id_;
  typeface.name = std::move(name);
  return typeface;
}

const Typeface& FontLibrary::add_font(const std::string& key, const Font& font, bool is_installed) {
  if (!font.can_shape()) {
    throw UnusableFont(
        ErrorCode::bad_font,
        path_text(font.location().path) +
            " is not TrueType or OpenType, so text cannot be shaped with it; use the "
            "font's TTF or OTF file");
  }
  const FontMetrics& metrics = font.metrics();
  Typeface& typeface = add(font.full_name());
  typeface.ems_per_unit = 1 / metrics.units_per_em;
  typeface.ascender = metrics.ascender / metrics.units_per_em;
  typeface.descender = metrics.descender / metrics.units_per_em;
  typeface.line_height = metrics.line_height / metrics.units_per_em;
  typeface.is_color = font.is_color();
  if (!typeface.is_color && !font.table(tag_of("SVG ")).empty()) {
    warn(fmt::format(
        "{} has its colours only in an SVG table, which is not drawn; use its COLR or CBDT version",
        typeface.name));
  }
  typeface.is_installed = is_installed;
  if (Services::of(host_).holds(font.location().path)) typeface.resource = font.location().path;
  typeface.font = std::make_unique<const Font>(font);
  return *(by_request_[key] = &typeface);
}

const Typeface& FontLibrary::open(const FontRequest& request) {
  const std::string key = to_text(request);
  const auto found = by_request_.find(key);
  if (found != by_request_.end()) return *found->second;
  const Font font(request, host_);
  return add_font(key, font, font.location().path != to_path(request.name));
}

const Typeface& FontLibrary::add_installed(const FontLocation& location) {
  const std::string key = to_text({path_text(location.path), location.face, {}});
  const auto known = by_request_.find(key);
  return known != by_request_.end() ? *known->second
                                    : add_font(key, open_installed_font(location, host_), true);
}

const Typeface& FontLibrary::open_icon(const std::filesystem::path& file) {
  const std::string name = path_text(file);
  // The zero byte keeps icons' keys apart from fonts' keys.
  const std::string key = '\0' + name;
  if (const auto known = by_request_.find(key); known != by_request_.end()) return *known->second;
  auto art = std::make_unique<const IconArt>(
      file.empty() ? IconArt()
                   : read_icon(file, host_, [&](const std::string& one) { warn(one); }));
  Typeface& typeface = add(name);
  typeface.icon = std::move(art);
  if (Services::of(host_).holds(file)) typeface.resource = file;
  return *(by_request_[key] = &typeface);
}

const Typeface& FontLibrary::find_variant(const Typeface& typeface, const FontTraits& wanted) {
  const Typeface* nearest = &typeface;
  System* system = Services::of(host_).allowed_system();
  if (typeface.is_installed && system != nullptr) {
    const std::string& family = typeface.font->family();
    try {
      const std::optional<FontLocation> found =
          system->find_fallback({{}, "Zyyy", "", family, wanted, unusable_});
      if (found && open_installed_font(*found, host_).family() == family)
        nearest = &add_installed(*found);
    } catch (const Error&) {  // NOLINT(*-empty-catch): the face is made up instead.
    }
  }
  if (const auto first = first_faces_.find(typeface.id); first != first_faces_.end()) {
    FamilyRequest request = first->second;
    request.weight = wanted.weight;
    request.is_italic = wanted.is_italic;
    try {
      if (const Typeface* found = open_first_face(request)) nearest = found;
    } catch (const UnusableFont& error) {
      pass_over(error);
    }
  }
  return instance_of(*nearest, wanted.weight, wanted.is_italic);
}

/// The instance of a variable font that is nearest to this weight and slant, or else `typeface`.
const Typeface& FontLibrary::instance_of(const Typeface& typeface, std::optional<double> weight,
                                         std::optional<bool> is_italic) {
  const Font& font = *typeface.font;
  FontRequest request{path_text(font.location().path), font.location().face, {}};
  bool moves = false;
  for (const Axis& axis : font.axes()) {
    double value = axis.value;
    if (weight && axis.tag == "wght" && axis.most >= 100) value = *weight;
    if (is_italic && *is_italic != font.traits().is_italic) {
      if (axis.tag == "ital") value = *is_italic ? 1 : 0;
      if (axis.tag == "slnt") value = *is_italic ? -kItalicDegrees : 0;
    }
    value = std::clamp(value, axis.least, std::max(axis.least, axis.most));
    moves = moves || value != axis.value;
    request.axes.push_back({axis.tag, value});
  }
  return moves ? open(request) : typeface;
}

const Typeface& FontLibrary::variant_of(const Typeface* typeface, std::optional<double> weight,
                                        std::optional<bool> is_italic) {
  if (!typeface->font || typeface->is_color) return *typeface;
  const FontTraits own = typeface->font->traits();
  const FontTraits wanted{weight.value_or(own.weight), own.width_percent,
                          is_italic.value_or(own.is_italic)};
  if (wanted.weight == own.weight && wanted.is_italic == own.is_italic) return *typeface;
  const std::tuple key(typeface->id, wanted.weight, wanted.is_italic);
  if (const auto known = variants_.find(key); known != variants_.end()) return *known->second;
  const Typeface& variant = find_variant(*typeface, wanted);
  if (!awaits_a_font_) variants_[key] = &variant;
  return variant;
}

/// A resource's name may have no extension, so its first character tells whether it is JSON.
bool FontLibrary::names_an_atlas(const std::string& name) const {
  const std::optional<Bytes> resource = Services::of(host_).find_resource(to_path(name));
  if (!resource) return to_lower(name).ends_with(".json");
  const std::size_t start = resource->view().find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return start != std::string_view::npos && resource->view()[start] == '{';
}

Typefaces FontLibrary::open_atlas(const std::string& name) {
  const auto atlas =
      std::make_shared<const StoredAtlas>(Services::of(host_).atlas_reader()(to_path(name), host_));
  Typefaces all;
  for (const StoredFont& font : atlas->fonts) {
    Typeface& typeface = add(font.name);
    typeface.ascender = font.ascender;
    typeface.descender = font.descender;
    typeface.line_height = font.line_height;
    typeface.atlas = atlas;
    typeface.stored = &font;
    all.push_back(&typeface);
  }
  return all;
}

const FontList& FontLibrary::open_list(const std::vector<std::string>& names) {
  if (const auto found = lists_.find(names); found != lists_.end()) return found->second;
  if (names.empty()) fail("the list of fonts is empty; name at least one");
  FontList list;
  Typefaces& all = list.typefaces;
  std::vector<Error> skipped;
  for (const std::string& name : names) {
    const auto request = families_ != nullptr ? families_->parse(name, host_) : std::nullopt;
    if (!request && names_an_atlas(name)) {
      if (&name != names.data())
        fail("a baked atlas must come first in a list of fonts, and only fonts may follow it");
      all = open_atlas(name);
      continue;
    }
    try {
      if (!request) {
        all.push_back(&open(parse_font_request(name, host_)));
        continue;
      }
      if (all.empty()) all.push_back(open_first_face(*request));
      if (all.front() == nullptr) throw FontIsLoading();
      list.families.push_back(*request);
    } catch (const UnusableFont& error) {
      skipped.emplace_back(error.code(), error.what());
    }
  }
  if (all.empty()) fail(skipped.front().code(), "font: {}", skipped.front().what());
  for (const Error& cause : skipped) pass_over(cause);
  return lists_[names] = std::move(list);
}

const Typeface* FontLibrary::ask_host(std::u32string_view cluster, const Typeface& first,
                                      const std::string& language) {
  const auto& fallback_font = Services::of(host_).options().fallback_font;
  if (!fallback_font) return nullptr;
  const FontTraits traits = first.font->traits();
  const std::string name =
      fallback_font({cluster, language, static_cast<int>(traits.weight), traits.is_italic});
  if (name.empty()) return nullptr;
  try {
    const Typeface& typeface = open(parse_font_request(name, host_));
    if (std::ranges::all_of(cluster, [&](char32_t c) { return typeface.has(c); })) return &typeface;
  } catch (const Error& error) {
    warn(fmt::format("a font is passed over: {}", error.what()));
  }
  return nullptr;
}

const Typeface* FontLibrary::find_installed(std::u32string_view cluster, const Typeface& first,
                                            const std::string& language, bool prefers_color) {
  System* system = Services::of(host_).allowed_system();
  if (system == nullptr) return nullptr;
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), cluster.front());
  while (const std::optional<FontLocation> found =
             system->find_fallback({cluster, letters_of(script), language, first.font->family(),
                                    first.font->traits(), unusable_, prefers_color})) {
    try {
      return &add_installed(*found);
    } catch (const Error&) {
      unusable_.push_back(*found);  // No warning, because the user did not ask for this font.
    }
  }
  return nullptr;
}

const Typeface* FontLibrary::find_fallback(std::u32string_view cluster, const Typeface& first,
                                           const std::string& language, bool prefers_color) {
  if (const Typeface* chosen = ask_host(cluster, first, language)) return chosen;
  // The cache is bounded, because players can type any number of distinct clusters.
  constexpr std::size_t kMostClusters = 20'000;
  if (installed_.size() >= kMostClusters) installed_.erase(installed_.begin());
  const auto [place, is_new] =
      installed_.try_emplace({first.id, language, std::u32string(cluster), prefers_color});
  if (is_new) place->second = find_installed(cluster, first, language, prefers_color);
  const Typeface* typeface = place->second;
  if (typeface != nullptr && borrowed_.insert(typeface->name).second) {
    const auto lacked = std::ranges::find_if(cluster.begin(), cluster.end() - 1,
                                             [&](char32_t c) { return !first.has(c); });
    warn(fmt::format(
        "{} lacks {}, so the installed font {} stands in; list it to get the same on every machine",
        first.name, describe_character(*lacked), typeface->name));
  }
  return typeface;
}

void FontLibrary::close_if(const std::function<bool(const Typeface&)>& is_closing) {
  std::set<std::uint32_t> ids;
  for (const Typeface& typeface : typefaces_) {
    if (is_closing(typeface)) ids.insert(typeface.id);
  }
  const auto closes = [&](const Typeface* one) { return one != nullptr && ids.contains(one->id); };
  std::erase_if(
      lists_, [&](const auto& list) { return std::ranges::any_of(list.second.typefaces, closes); });
  std::erase_if(first_faces_, [&](const auto& one) { return ids.contains(one.first); });
  std::erase_if(by_request_, [&](const auto& one) { return closes(one.second); });
  const auto involves_one = [&](const auto& one) {
    return ids.contains(std::get<0>(one.first)) || closes(one.second);
  };
  std::erase_if(installed_, involves_one);
  std::erase_if(variants_, involves_one);
  ++epoch_;
  typefaces_.remove_if([&](const Typeface& typeface) { return closes(&typeface); });
}

void FontLibrary::warn(const std::string& message) {
  if (on_warning_ && warned_.find_or_add(message).second) on_warning_(message);
}

}  // namespace isoglyph
