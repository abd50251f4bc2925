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
  add_pages(1);
}

void RuntimeAtlas::grow_to_limit() { add_pages(max_pages_ - pages_); }

void RuntimeAtlas::start_frame() {
  ++frame_;
  dirty_.clear();
}

RuntimeAtlas::Entry* RuntimeAtlas::look_up(const Key& key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return nullptr;
  Entry& entry = found->second;
  if (entry.last_frame != frame_ && entry.pins == 0)
    unpinned_.splice(unpinned_.end(), unpinned_, entry.place_in_queue);
  entry.last_frame = frame_;
  return recent_[Hash()(key) % kRecentEntries] = &entry;
}

RuntimeAtlas::Entry& RuntimeAtlas::reserve(const Key& key, Extent size) {
  Entry entry{.key = key, .last_frame = frame_, .size = size};
  try {
    for (int y = 0; y + kTileOverlap < size.height; y += kPageHeight - kTileOverlap) {
      for (int x = 0; x + kTileOverlap < size.width; x += kWidth - kTileOverlap) {
        entry.tiles.push_back(
            {place({std::min(size.width - x, kWidth), std::min(size.height - y, kPageHeight)}), x,
             y});
      }
    }
  } catch (...) {
    for (const Tile& tile : entry.tiles) release(tile.place);
    throw;
  }
  Entry& kept = entries_[key] = std::move(entry);
  kept.place_in_queue = unpinned_.insert(unpinned_.end(), &kept);
  return kept;
}

void RuntimeAtlas::paint(Entry& entry, const Paint& paint) {
  for (const auto& [at, x, y] : entry.tiles) {
    paint(pixels_.view().window(at.x, at.y, at.width, at.height), x, y);
    dirty_.push_back(at);
    painted_rows_ = std::max(painted_rows_, at.y + at.height);
  }
  entry.is_painted = true;
}

RuntimeAtlas::Entry& RuntimeAtlas::add(const Key& key, Extent size, const Paint& paint) {
  Entry& entry = reserve(key, size);
  try {
    this->paint(entry, paint);
  } catch (...) {
    erase(entry);
    throw;
  }
  return entry;
}

void RuntimeAtlas::erase(Entry& entry) {
  for (const Tile& tile : entry.tiles) release(tile.place);
  const Key key = entry.key;
  recent_[Hash()(key) % kRecentEntries] = nullptr;
  unpinned_.erase(entry.place_in_queue);
  entries_.erase(key);
}

std::optional<RuntimeAtlas::Rect> RuntimeAtlas::place_on_shelf(Extent size, int tallest) {
  for (auto& [y, shelf] : shelves_) {
    if (shelf.height < size.height || shelf.height > tallest) continue;
    if (const auto x = shelf.gaps.take(size.width)) return Rect{*x, y, size.width, size.height};
  }
  return std::nullopt;
}

/// Uses only a shelf of about the picture's height, or else starts a new shelf.
std::optional<RuntimeAtlas::Rect> RuntimeAtlas::try_to_place(Extent size) {
  const int height = (size.height + kShelfStep - 1) / kShelfStep * kShelfStep;
  if (const auto at = place_on_shelf(size, height + (height / 4))) return at;
  if (!free_rows_.has(height) && pages_ < max_pages_) add_pages(1);
  const std::optional<int> y = free_rows_.take(height);
  if (!y) return std::nullopt;
  shelves_[*y].height = height;
  shelves_[*y].gaps.give(0, kWidth);
  return place_on_shelf(size, height);
}

RuntimeAtlas::Rect RuntimeAtlas::place(Extent size) {
  for (std::size_t count = 1;; count *= 2) {
    if (const auto at = try_to_place(size)) return *at;
    if (!evict(count)) break;
  }
  // Any taller shelf is the last resort, because one small picture could keep it from being freed.
  if (const auto at = place_on_shelf(size, kPageHeight)) return *at;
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

void RuntimeAtlas::add_pages(int count) {
  if (count == 0) return;
  const int rows = pages_ * kPageHeight;
  if (pixels_.view().height <= rows + (count * kPageHeight)) {
    // Rows take no memory until they are written. The extra row is for SIMD loads past a tile's
    // end.
    constexpr int kFirstPages = 4;
    const int room = std::min(std::max({4 * pages_, kFirstPages, pages_ + count}), max_pages_);
    Image<std::uint8_t> larger(kWidth, (room * kPageHeight) + 1, 4);
    std::copy(pixels_.view().first_row, pixels_.view().pixel(0, painted_rows_),
              larger.view().first_row);
    pixels_ = std::move(larger);
  }
  free_rows_.give(rows, count * kPageHeight);
  pages_ += count;
}

/// Drops up to `count` entries that have no pin, and that this frame has not used.
bool RuntimeAtlas::evict(std::size_t count) {
  std::size_t evicted = 0;
  for (auto next = unpinned_.begin(); next != unpinned_.end() && evicted < count;) {
    Entry& entry = **next++;
    if (entry.last_frame == frame_) continue;
    erase(entry);
    ++evicted;
  }
  return evicted > 0;
}

}  // namespace isoglyph
