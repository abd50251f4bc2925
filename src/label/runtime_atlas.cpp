#include "label/runtime_atlas.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr int kShelfStep = 8;
constexpr int kTileOverlap = 2;

}  // namespace

std::optional<int> RuntimeAtlas::Gaps::take(int length) {
  const auto gap =
      std::ranges::find_if(lengths_, [&](const auto& one) { return one.second >= length; });
  if (gap == lengths_.end()) return std::nullopt;
  const auto [start, room] = *gap;
  lengths_.erase(gap);
  if (room > length) lengths_[start + length] = room - length;
  return start;
}

void RuntimeAtlas::Gaps::give(int start, int length) {
  if (const auto after = lengths_.extract(start + length)) length += after.mapped();
  const auto next = lengths_.lower_bound(start);
  if (next != lengths_.begin() && std::prev(next)->first + std::prev(next)->second == start) {
    std::prev(next)->second += length;
  } else {
    lengths_[start] = length;
  }
}

bool RuntimeAtlas::Gaps::has(int length) const {
  return std::ranges::any_of(lengths_, [&](const auto& one) { return one.second >= length; });
}

RuntimeAtlas::RuntimeAtlas(int max_pages) : max_pages_(max_pages) {
  if (max_pages < 1 || max_pages > kMostPages) {
    fail("an atlas has from 1 to {} pages, not {}", kMostPages, max_pages);
  }
  add_page();
}

void RuntimeAtlas::start_frame() {
  ++frame_;
  dirty_.clear();
}

const RuntimeAtlas::Entry* RuntimeAtlas::find(const Key& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  found->second.last_frame = frame_;
  return &found->second;
}

RuntimeAtlas::Entry& RuntimeAtlas::add(const Key& key, Extent size, const Paint& paint) {
  Entry entry{.size = size, .last_frame = frame_};
  try {
    for (int y = 0; y + kTileOverlap < size.height; y += kPageHeight - kTileOverlap) {
      for (int x = 0; x + kTileOverlap < size.width; x += kWidth - kTileOverlap) {
        const Rect at =
            place({std::min(size.width - x, kWidth), std::min(size.height - y, kPageHeight)});
        entry.tiles.push_back({at, x, y});
        paint(pixels_.view().window(at.x, at.y, at.width, at.height), x, y);
        dirty_.push_back(at);
      }
    }
  } catch (...) {
    for (const Tile& tile : entry.tiles) release(tile.place);
    throw;
  }
  return entries_[key] = std::move(entry);
}

std::optional<RuntimeAtlas::Rect> RuntimeAtlas::try_to_place(Extent size) {
  const int height = (size.height + kShelfStep - 1) / kShelfStep * kShelfStep;
  const auto on_shelf = [&](int tallest) -> std::optional<Rect> {
    for (auto& [y, shelf] : shelves_) {
      if (shelf.height < height || shelf.height > tallest) continue;
      if (const auto x = shelf.gaps.take(size.width)) return Rect{*x, y, size.width, size.height};
    }
    return std::nullopt;
  };
  if (const auto at = on_shelf(height + (height / 4))) return at;
  if (!free_rows_.has(height) && pages_ < max_pages_) add_page();
  if (const auto y = free_rows_.take(height)) {
    shelves_[*y].height = height;
    shelves_[*y].gaps.give(0, kWidth);
    return on_shelf(height);
  }
  return on_shelf(kPageHeight);
}

RuntimeAtlas::Rect RuntimeAtlas::place(Extent size) {
  do {
    if (const auto at = try_to_place(size)) return *at;
  } while (evict_older_half());
  fail(ErrorCode::does_not_fit,
       "these labels need more than the atlas's {} pages; allow more, or draw fewer at once",
       max_pages_);
}

void RuntimeAtlas::release(const Rect& place) {
  Shelf& shelf = shelves_.at(place.y);
  shelf.gaps.give(place.x, place.width);
  if (shelf.gaps.has(kWidth)) {
    free_rows_.give(place.y, shelf.height);
    shelves_.erase(place.y);
  }
}

void RuntimeAtlas::add_page() {
  const int rows = pages_ * kPageHeight;
  if (pixels_.view().height <= rows + kPageHeight) {
    // Untouched rows take no memory. The spare one is for vectors that read past a tile's end.
    constexpr int kFirstPages = 4;
    Image<std::uint8_t> larger(
        kWidth, (std::min(std::max(4 * pages_, kFirstPages), max_pages_) * kPageHeight) + 1, 4);
    std::copy(pixels_.view().first_row, pixels_.view().pixel(0, rows), larger.view().first_row);
    pixels_ = std::move(larger);
  }
  free_rows_.give(rows, kPageHeight);
  ++pages_;
}

bool RuntimeAtlas::evict_older_half() {
  std::vector<std::pair<std::uint64_t, Key>> unused;
  for (const auto& [key, entry] : entries_) {
    if (entry.last_frame != frame_) unused.emplace_back(entry.last_frame, key);
  }
  std::ranges::sort(unused);
  unused.resize((unused.size() + 1) / 2);
  for (const auto& [frame, key] : unused) {
    for (const Tile& tile : entries_.at(key).tiles) release(tile.place);
    entries_.erase(key);
  }
  return !unused.empty();
}

}  // namespace isoglyph
