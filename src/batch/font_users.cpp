#include "batch/font_users.hpp"

#include <algorithm>

#include "base/services.hpp"

namespace isoglyph {

void FontUsers::hold(const Typefaces& typefaces) {
  for (const Typeface* typeface : typefaces) ++uses_[typeface->id].users;
}

void FontUsers::release(Typefaces& typefaces) {
  for (const Typeface* typeface : typefaces) {
    Use& use = uses_[typeface->id];
    use.released_at = ++releases_;
    if (--use.users == 0) has_spare_fonts_ = has_newly_unused_fonts_ = true;
  }
  typefaces.clear();
}

/// Closes the unused fonts whose resources were removed from the host. No label can name them
/// again.
void FontUsers::close_removed(GeometryBuilder& geometry_builder) {
  Services& services = Services::of(geometry_builder.fonts().host());
  const std::uint64_t removals = services.removals();
  const bool has_new_removals = std::exchange(removals_seen_, removals) != removals;
  const bool has_newly_unused_fonts = std::exchange(has_newly_unused_fonts_, false);
  if (removals == 0 || !(has_new_removals || has_newly_unused_fonts)) return;
  bool closes = false;
  for (const Typeface& typeface : geometry_builder.fonts().typefaces()) {
    Use& use = uses_[typeface.id];
    if (use.users != 0 || typeface.resource.empty() || services.holds(typeface.resource)) continue;
    use.users = -1;
    closes = true;
  }
  if (closes) close_marked(geometry_builder);
}

void FontUsers::close_marked(GeometryBuilder& geometry_builder) {
  geometry_builder.close_fonts_if([&](const Typeface& one) { return uses_[one.id].users < 0; });
  std::erase_if(uses_, [](const auto& one) { return one.second.users < 0; });
  fonts_left_open_ = geometry_builder.fonts().typefaces().size();
}

void FontUsers::close_unused(GeometryBuilder& geometry_builder) {
  close_removed(geometry_builder);
  // This many unused fonts stay open with their fields, because a fallback may be needed again.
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
  // Each frame closes as many fonts as it opened, and one more.
  std::ranges::sort(unused);
  unused.resize(std::min(unused.size() - kSpareFonts, opened + 1));
  for (const auto& [released_at, id] : unused) uses_[id].users = -1;
  close_marked(geometry_builder);
}

}  // namespace isoglyph
