#include "render/layout_cache.hpp"

#include "label/text_geometry_state.hpp"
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

bool is_worth_reusing(const LabelGeometry& set) {
  constexpr std::size_t kMostGlyphs = 64;
  return set.text.sources.capacity() <= kMostGlyphs && !set.arrangement && !set.markup;
}

}  // namespace

void LayoutCache::trim() {
  const auto open_fonts = [&] { return fonts().typefaces().size(); };
  if (glyphs_ < (2 * glyphs_kept_) + kSpareGlyphs && open_fonts() < (2 * fonts_kept_) + kSpareFonts)
    return;
  spare_entries_.clear();
  for (auto next = entries_.begin(); next != entries_.end();) {
    const auto entry = next++;
    if (entry->second.kept_until_frame > frame_) continue;
    Entries::node_type dropped = entries_.extract(entry);
    if (is_worth_reusing(dropped.mapped().set)) spare_entries_.push_back(std::move(dropped));
  }
  drafts_.clear();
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

/// Leaves the label's key in `key_`.
LayoutCache::Entry* LayoutCache::look_up(const Label& label) {
  check_label(label);
  key_.clear();
  append_label_key(label, key_);
  if (entries_.empty()) return nullptr;
  const auto found = entries_.find(key_);
  return found != entries_.end() ? &found->second : nullptr;
}

LayoutCache::Entry& LayoutCache::add(LabelGeometry set) {
  set.text.paragraphs.reset();
  glyphs_ += weight_of(set);
  return entries_.emplace(key_, Entry{std::move(set)}).first->second;
}

LayoutCache::Entry& LayoutCache::add_unwrapped(const Label& label) {
  if (spare_entries_.empty()) return add(geometry_builder_.build(label));
  Entries::node_type node = std::move(spare_entries_.back());
  spare_entries_.pop_back();
  Entry& entry = node.mapped();
  geometry_builder_.lay_out(label, false, entry.set);
  geometry_builder_.bend(label, entry.set);
  entry.kept_until_frame = 0;
  entry.clustered_parts = nullptr;
  glyphs_ += weight_of(entry.set);
  node.key() = key_;
  return entries_.insert(std::move(node)).position->second;
}

LabelGeometry& LayoutCache::draft_of(const Label& label) {
  constexpr std::size_t kDrafts = 32;
  drafts_.resize(kDrafts);
  Draft& draft = drafts_[std::hash<std::string>()(label.text) % kDrafts];
  if (draft.key == key_) return draft.set;
  draft.key.clear();
  geometry_builder_.lay_out(label, false, draft.set);
  geometry_builder_.bend(label, draft.set);
  draft.key = key_;
  return draft.set;
}

LayoutCache::Entry& LayoutCache::find(const Label& label) {
  if (Entry* known = look_up(label)) return *known;
  return wraps(label) ? add(draft_of(label)) : add_unwrapped(label);
}

LabelGeometry& LayoutCache::measure(const Label& label) {
  if (Entry* known = look_up(label)) return known->set;
  return wraps(label) ? draft_of(label) : add_unwrapped(label).set;
}

TextGeometry LayoutCache::text_geometry(const Label& label) {
  return make_text_geometry(label, measure(label), geometry_builder_);
}

}  // namespace isoglyph
