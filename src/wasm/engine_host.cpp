// The engine's Host in a web page. Fonts are registered as families, and the page fetches their
// files.

#include <algorithm>
#include <span>

#include "api/c_handles.hpp"
#include "base/paths.hpp"
#include "base/services.hpp"
#include "font/font_families.hpp"
#include "text/stored_atlas.hpp"
#include "web.hpp"

WEB_IMPORT(fetch) void page_fetch(const char* resource);
/// Finds word boundaries. Writes their byte offsets to `offsets`, which has room for `size` of
/// them, and returns their number.
WEB_IMPORT(findWords)
std::size_t page_find_words(const char* text, std::size_t size, const char* language,
                            std::size_t* offsets);

namespace isoglyph {
namespace {

/// Takes the place of the reader of baked atlases, so that the module leaves out that code.
StoredAtlas refuse_atlas(const std::filesystem::path& json, const Host& /*host*/) {
  fail(ErrorCode::unsupported, "{} is no font; a baked atlas is drawn with loadAtlas and prepare",
       path_text(json));
}

std::vector<std::size_t> find_words_in_page(std::string_view text, std::string_view language) {
  std::vector<std::size_t> offsets(text.size());
  offsets.resize(
      page_find_words(text.data(), text.size(), std::string(language).c_str(), offsets.data()));
  return offsets;
}

}  // namespace

Host::Host() : Host(HostOptions()) {}

Host::Host(HostOptions options)
    : services_(std::make_shared<Services>(std::move(options), nullptr, refuse_atlas)) {}

void Host::add(const std::string& name, Bytes bytes) {
  services_->add(to_path(name), std::move(bytes));
}

}  // namespace isoglyph

using namespace isoglyph;

WEB_EXPORT isoglyph_host* web_host_create(bool page_finds_words) {
  const Host host({.word_breaks = page_finds_words ? find_words_in_page : nullptr});
  Services::of(host).families = std::make_shared<FontFamilies>(
      [](const std::string& resource) { page_fetch(resource.c_str()); });
  return new isoglyph_host{host};
}

/// `settings` is empty, or like "?opsz=20". A `least_weight` of 0 means that the weight is not
/// given.
WEB_EXPORT void web_add_face(isoglyph_host* host, const char* family, const char* resource,
                             const char* settings, const FamilyFace::Range* ranges,
                             std::size_t range_count, double least_weight, double most_weight,
                             bool is_italic, bool is_fallback) {
  FontRequest own = parse_font_request(settings, host->host);
  FamilyFace face{resource,           {ranges, ranges + range_count}, {}, is_italic, own.face,
                  std::move(own.axes)};
  if (least_weight > 0) face.weights = {least_weight, most_weight};
  Services::of(host->host).families->add_face(family, std::move(face), is_fallback);
}

WEB_EXPORT void web_forget_failures(isoglyph_host* host) {
  Services::of(host->host).families->forget_failures();
}

/// Ends the wait for a resource. `failure` is empty if the resource has been added.
WEB_EXPORT void web_settle(isoglyph_host* host, const char* resource, const char* failure) {
  Services::of(host->host).families->settle(resource, failure);
}
