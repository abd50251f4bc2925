#include "render/layout_cache.hpp"

#include "style/limits.hpp"

namespace isoglyph {
namespace {

/// An entry's own memory is about that of this many glyphs.
constexpr std::size_t kOverheadGlyphs = 8;
constexpr std::size_t kSpareGlyphs = 200'000;
/// A program may prepare several lists in turn.
constexpr std::uint64_t kFramesKept = 8;

}  // namespace

void LayoutCache::start_frame() {
  ++frame_;
  if (glyphs_ < (2 * glyphs_kept_) + kSpareGlyphs) return;
  std::erase_if(entries_,
                [&](const auto& one) { return one.second.last_frame + kFramesKept < frame_; });
  glyphs_ = 0;
  for (const auto& [key, entry] : entries_) glyphs_ += entry.text.sources.size() + kOverheadGlyphs;
  glyphs_kept_ = glyphs_;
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
  found->second.last_frame = frame_;
  return found->second;
}

const Parts& LayoutCache::parts_of(Entry& entry, const Label& label, bool merge_joined) {
  std::optional<Parts>& parts = entry.parts.at(merge_joined ? 1 : 0);
  if (!parts) parts = finder_.find(entry.text, label, merge_joined);
  return *parts;
}

}  // namespace isoglyph
