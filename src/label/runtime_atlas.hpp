#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "atlas/packer.hpp"
#include "geometry/point.hpp"
#include "image/image.hpp"
#include "isoglyph/draw_list.hpp"

namespace isoglyph {

/// One RGBA texture to which pictures are added on demand. It grows by pages, which are stacked so
/// that one draw call can reach them all. Once it has all its pages, it evicts the least recently
/// used pictures.
class RuntimeAtlas {
 public:
  using Rect = DrawList::Rect;
  using Key = std::array<std::uint64_t, 3>;

  /// A row is an odd number of cache lines, so that a glyph's rows do not all map to one cache set.
  static constexpr int kWidth = 2032;
  static constexpr int kPageHeight = 512;
  /// Past this, a float no longer places a sample within 1/256 of a texel.
  static constexpr int kMostPages = 128;

  /// A part of a picture. Neighbours overlap by two texels.
  struct Tile {
    Rect place;
    int x = 0;  ///< Where it starts in the picture.
    int y = 0;
  };
  /// The part of a tile that is drawn. A window with no width draws nothing.
  struct Window {
    Vec2 middle_texel;  ///< In the atlas.
    Vec2 half_texels;
    Vec2 middle_em;
    Vec2 half_em;
    Vec2 per_half_em;  ///< The reciprocals of `half_em`.
  };
  struct Entry {
    // Drawing a glyph reads the first six members, so they are kept together.
    Key key{};
    std::uint64_t last_frame = 0;
    std::vector<Tile> tiles;
    int pins = 0;
    bool is_painted = false;
    /// A cache for the caller: the last two windows of the first tile, by their reach in em.
    std::array<std::pair<double, Window>, 2> windows{{{-1, {}}, {-1, {}}}};
    Extent size;
    Point<Em> origin;  ///< The picture's corner. The caller sets this and `ink`.
    Bounds<Em> ink;
    std::list<Entry*>::iterator place_in_queue{};
  };
  /// Fills a tile, given where it starts in the picture.
  using Paint = std::function<void(ImageView<std::uint8_t> texels, int x, int y)>;

  explicit RuntimeAtlas(int max_pages);
  /// Takes all the pages now, so that the texture never changes its size.
  void grow_to_limit();

  /// An entry that is found or added is not evicted until the next frame starts.
  void start_frame();
  /// Lets what this frame has found or added so far be evicted, unless it has a pin.
  void release_frame() { ++frame_; }
  Entry* find(const Key& key) {
    Entry* recent = recent_[Hash()(key) % kRecentEntries];
    const bool is_hit = recent != nullptr && recent->last_frame == frame_ &&
                        recent->key[0] == key[0] && recent->key[1] == key[1] &&
                        recent->key[2] == key[2];
    return is_hit ? recent : look_up(key);
  }
  /// A picture that is larger than a page is cut into tiles.
  Entry& add(const Key& key, Extent size, const Paint& paint);
  /// The two steps of `add`.
  Entry& reserve(const Key& key, Extent size);
  void paint(Entry& entry, const Paint& paint);
  void erase(Entry& entry);

  /// An entry stays where it is for as long as it has a pin.
  void pin(Entry& entry) {
    if (entry.pins++ == 0) pinned_.splice(pinned_.end(), unpinned_, entry.place_in_queue);
  }
  void unpin(Entry& entry) {
    if (--entry.pins == 0) unpinned_.splice(unpinned_.end(), pinned_, entry.place_in_queue);
  }

  [[nodiscard]] ImageView<const std::uint8_t> texels() const {
    return pixels_.view().window(0, 0, kWidth, pages_ * kPageHeight);
  }
  /// What changed in this frame.
  [[nodiscard]] std::span<const Rect> dirty() const { return dirty_; }
  /// No row past these has ever been painted.
  [[nodiscard]] int painted_rows() const { return painted_rows_; }

 private:
  static constexpr std::size_t kRecentEntries = 2048;

  /// The free intervals of a row or a column.
  class Gaps {
   public:
    std::optional<int> take(int length);
    void give(int start, int length);
    [[nodiscard]] bool has(int length) const;

   private:
    std::map<int, int> lengths_;
  };
  struct Shelf {
    int height = 0;
    Gaps gaps;
  };
  struct Hash {
    std::size_t operator()(const Key& key) const {
      constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15U;
      const std::uint64_t mixed = (key[0] + ((key[1] + key[2]) * kOdd)) * kOdd;
      return static_cast<std::size_t>(mixed >> 32U);
    }
  };

  Entry* look_up(const Key& key);
  std::optional<Rect> place_on_shelf(Extent size, int tallest);
  std::optional<Rect> try_to_place(Extent size);
  Rect place(Extent size);
  void release(const Rect& place);
  void add_pages(int count);
  bool evict(std::size_t count);

  int max_pages_;
  int pages_ = 0;
  int painted_rows_ = 0;
  std::uint64_t frame_ = 0;
  Image<std::uint8_t> pixels_{kWidth, 1, 4};
  Gaps free_rows_;
  std::map<int, Shelf> shelves_;  ///< By their first rows.
  std::unordered_map<Key, Entry, Hash> entries_;
  /// The entry that was last found for each hash. A frame asks for the same few again and again.
  std::vector<Entry*> recent_ = std::vector<Entry*>(kRecentEntries);
  std::list<Entry*> unpinned_;  ///< The least recently used comes first.
  std::list<Entry*> pinned_;
  std::vector<Rect> dirty_;
};

}  // namespace isoglyph
