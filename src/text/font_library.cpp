#include "text/font_library.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace isoglyph {
namespace {

bool names_an_atlas(const std::string& name) { return to_lower(name).ends_with(".json"); }

}  // namespace

Typeface& FontLibrary::add(std::string name) {
  Typeface& typeface = typefaces_.emplace_back();
  typeface.id = ++last_id_;
  typeface.name = std::move(name);
  return typeface;
}

const Typeface& FontLibrary::open(const FontRequest& request) {
  const std::string key = to_text(request);
  if (const auto found = by_request_.find(key); found != by_request_.end()) return *found->second;

  auto font = std::make_unique<Font>(request);
  const FontMetrics metrics = font->metrics();
  Typeface& typeface = add(font->full_name());
  typeface.ems_per_unit = 1 / metrics.units_per_em;
  typeface.ascender = metrics.ascender / metrics.units_per_em;
  typeface.descender = metrics.descender / metrics.units_per_em;
  typeface.line_height = metrics.line_height / metrics.units_per_em;
  typeface.shaper = to_harfbuzz(*font);
  typeface.font = std::move(font);
  return *(by_request_[key] = &typeface);
}

Typefaces FontLibrary::open_atlas(const std::string& path) {
  const auto atlas = std::make_shared<const StoredAtlas>(read_stored_atlas(path));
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

const Typefaces& FontLibrary::open(const std::vector<std::string>& names) {
  if (const auto found = lists_.find(names); found != lists_.end()) return found->second;
  if (names.empty()) fail("the list of fonts is empty; name at least one");
  if (std::ranges::any_of(names, names_an_atlas)) {
    if (names.size() > 1) fail("a baked atlas must be the only font; bake the fallbacks into it");
    return lists_.emplace(names, open_atlas(names.front())).first->second;
  }
  Typefaces all;
  std::vector<std::string> skipped;
  for (const std::string& name : names) {
    try {
      all.push_back(&open(parse_font_request(name)));
    } catch (const UnusableFont& error) {
      skipped.emplace_back(error.what());
    }
  }
  if (all.empty()) fail("font: {}", skipped.front());
  for (const std::string& cause : skipped) warn("a font is passed over: " + cause);
  return lists_[names] = std::move(all);
}

const Typeface* FontLibrary::find_installed(std::u32string_view characters, const Typeface& first,
                                            const std::string& language) {
  const auto [place, is_new] = installed_.try_emplace({first.id, language});
  std::vector<InstalledFont>& fonts = place->second;
  if (is_new) fonts = list_fallbacks(first.font->family(), first.font->style(), language);
  for (auto font = fonts.begin(); font != fonts.end();) {
    if (!std::ranges::all_of(characters, std::cref(font->has))) {
      ++font;
      continue;
    }
    try {
      const Typeface& typeface = open({font->location.path.string(), font->location.face, {}});
      if (borrowed_.insert(typeface.name).second) {
        warn(
            fmt::format("{} lacks {}, so the installed font {} stands in; list it to get the same "
                        "on every machine",
                        first.name, describe_character(characters.front()), typeface.name));
      }
      return &typeface;
    } catch (const Error&) {
      font = fonts.erase(font);  // The user did not ask for it, so its faults are not theirs.
    }
  }
  return nullptr;
}

void FontLibrary::close_all_but(const std::set<std::uint32_t>& ids) {
  const auto is_closing = [&](const Typeface* typeface) { return !ids.contains(typeface->id); };
  std::erase_if(lists_,
                [&](const auto& list) { return std::ranges::any_of(list.second, is_closing); });
  std::erase_if(by_request_, [&](const auto& one) { return is_closing(one.second); });
  std::erase_if(installed_, [&](const auto& one) { return !ids.contains(one.first.first); });
  typefaces_.remove_if([&](const Typeface& typeface) { return is_closing(&typeface); });
}

void FontLibrary::warn(const std::string& message) {
  if (on_warning_ && warned_.insert(message).second) on_warning_(message);
}

}  // namespace isoglyph
