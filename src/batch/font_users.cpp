#include "batch/font_users.hpp"

#include <algorithm>

namespace isoglyph {

void FontUsers::hold(const Typefaces& typefaces) {
  for (const Typeface* typeface : typefaces) ++uses_[typeface->id].users;
}

void FontUsers::release(Typefaces& typefaces) {
  for (const Typeface* typeface : typefaces) {
    Use& use = uses_[typeface->id];
    use.released_at = ++releases_;
    has_spare_fonts_ = --use.users == 0 || has_spare_fonts_;
  }
  typefaces.clear();
}

void FontUsers::close_unused(GeometryBuilder& geometry_builder) {
  // These stay open with their fields, since a fallback font may be needed only now and then.
  constexpr std::size_t kSpareFonts = 16;
  const std::list<Typeface>& open = geometry_builder.fonts().typefaces();
  const std::size_t opened = open.size() - std::exchange(fonts_left_open_, open.size());
  if (open.size() <= kSpareFonts || (opened == 0 && !has_spare_fonts_)) return;

  std::vector<std::pair<std::uint64_t, std::uint32_t>> unused;
  for (const Typeface& typeface : open) {
    const Use& use = uses_[typeface.id];
    if (use.users == 0) unused.emplace_back(use.released_at, typeface.id);
  }
  has_spare_fonts_ = unused.size() > kSpareFonts;
  if (!has_spare_fonts_) return;
  // Closing keeps pace with opening, and catches up by one font in each frame.
  std::ranges::sort(unused);
  unused.resize(std::min(unused.size() - kSpareFonts, opened + 1));
  for (const auto& [released_at, id] : unused) uses_[id].users = -1;
  geometry_builder.close_fonts_if([&](const Typeface& one) { return uses_[one.id].users < 0; });
  for (const auto& [released_at, id] : unused) uses_.erase(id);
  fonts_left_open_ = open.size();
}

}  // namespace isoglyph
