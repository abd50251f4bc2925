#include "render/layout_cache.hpp"

#include "style/limits.hpp"

namespace isoglyph {
namespace {

/// An entry's own memory is about that of this many glyphs.
constexpr std::size_t kOverheadGlyphs = 8;
constexpr std::size_t kSpareGlyphs = 200'000;
/// An axis that is animated opens a font in each frame.
constexpr std::size_t kSpareFonts = 32;

}  // namespace

void LayoutCache::trim() {
  if (glyphs_ < (2 * glyphs_kept_) + kSpareGlyphs &&
      fonts().size() < (2 * fonts_kept_) + kSpareFonts)
    return;
  std::erase_if(entries_, [&](const auto& one) { return one.second.kept_until_frame <= frame_; });
  glyphs_ = 0;
  std::set<std::uint32_t> used;
  for (const auto& [key, entry] : entries_) {
    glyphs_ += entry.text.sources.size() + kOverheadGlyphs;
    for (const Typeface* typeface : entry.text.typefaces) used.insert(typeface->id);
  }
  if (fonts().size() >= used.size() + kSpareFonts) {
    fonts().close_all_but(used);
    finder_ = {};
  }
  glyphs_kept_ = glyphs_;
  fonts_kept_ = fonts().size();
}

LayoutCache::Entry& LayoutCache::find(const Label& label) {
  check_label(label);
  key_.clear();
  append_layout_key(label, key_);
  auto found = entries_.find(key_);
  if (found == entries_.end()) {
    found = entries_.emplace(key_, Entry{engine_.lay_out(label)}).first;
    glyphs_ += found->second.text.sources.size() + kOverheadGlyphs;
  }
  return found->second;
}

const Parts& LayoutCache::parts_of(Entry& entry, const Label& label, bool merge_joined) {
  std::optional<Parts>& parts = entry.parts.at(merge_joined ? 1 : 0);
  if (!parts) parts = finder_.find(entry.text, label, merge_joined);
  return *parts;
}

}  // namespace isoglyph
