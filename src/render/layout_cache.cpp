#include "render/layout_cache.hpp"

#include "style/limits.hpp"

namespace isoglyph {
namespace {

/// An entry's own memory is about that of this many glyphs.
constexpr std::size_t kOverheadGlyphs = 8;
constexpr std::size_t kSpareGlyphs = 200'000;
/// An axis that is animated opens a font in each frame.
constexpr std::size_t kSpareFonts = 32;

/// Its memory, in glyphs. Bent outlines take that of about twenty each.
std::size_t weight_of(const LabelGeometry& set) {
  return (set.text.sources.size() * (set.arrangement ? 20 : 1)) + kOverheadGlyphs;
}

}  // namespace

void LayoutCache::trim() {
  const auto open_fonts = [&] { return fonts().typefaces().size(); };
  if (glyphs_ < (2 * glyphs_kept_) + kSpareGlyphs && open_fonts() < (2 * fonts_kept_) + kSpareFonts)
    return;
  std::erase_if(entries_, [&](const auto& one) { return one.second.kept_until_frame <= frame_; });
  glyphs_ = 0;
  std::set<std::uint32_t> used;
  for (const auto& [key, entry] : entries_) {
    glyphs_ += weight_of(entry.set);
    for (const Typeface* typeface : entry.set.text.typefaces) used.insert(typeface->id);
  }
  if (open_fonts() >= used.size() + kSpareFonts)
    geometry_builder_.close_fonts_if([&](const Typeface& one) { return !used.contains(one.id); });
  glyphs_kept_ = glyphs_;
  fonts_kept_ = open_fonts();
}

LayoutCache::Entry& LayoutCache::find(const Label& label) {
  check_label(label);
  key_.clear();
  append_label_key(label, key_);
  auto found = entries_.find(key_);
  if (found == entries_.end()) {
    found = entries_.emplace(key_, Entry{geometry_builder_.build(label)}).first;
    glyphs_ += weight_of(found->second.set);
  }
  return found->second;
}

}  // namespace isoglyph
