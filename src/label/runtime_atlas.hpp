#pragma once

#include <array>
#include <cstdint>
#include <functional>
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

/// One RGBA texture that takes pictures as they are needed. It grows by pages, which are stacked so
/// that one draw call can reach them all, and then makes room by dropping what is not in use.
class RuntimeAtlas {
 public:
  using Rect = DrawList::Rect;
  using Key = std::array<std::uint64_t, 3>;

  /// An odd number of cache lines, so that a glyph's rows do not all compete for one set.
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
  struct Entry {
    std::vector<Tile> tiles;
    Extent size;
    Point<Em> origin;  ///< Of the picture's corner. This and what follows are the caller's.
    Bounds<Em> ink;
    std::uint64_t last_frame = 0;
  };
  /// Fills a tile, given where it starts in the picture.
  using Paint = std::function<void(ImageView<std::uint8_t> texels, int x, int y)>;

  explicit RuntimeAtlas(int max_pages);

  /// What is found or added stays where it is until the next frame starts.
  void start_frame();
  const Entry* find(const Key& key);
  /// A picture that is larger than a page is cut into tiles.
  Entry& add(const Key& key, Extent size, const Paint& paint);

  [[nodiscard]] ImageView<const std::uint8_t> texels() const {
    return pixels_.view().window(0, 0, kWidth, pages_ * kPageHeight);
  }
  /// What changed in this frame.
  [[nodiscard]] std::span<const Rect> dirty() const { return dirty_; }

 private:
  /// The free stretches of a line.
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
      const std::uint64_t mixed = (key[0] * 0x9E3779B97F4A7C15U) ^ key[1] ^ key[2];
      return static_cast<std::size_t>(mixed ^ (mixed >> 32U));
    }
  };

  std::optional<Rect> try_to_place(Extent size);
  Rect place(Extent size);
  void release(const Rect& place);
  void add_page();
  bool evict_older_half();

  int max_pages_;
  int pages_ = 0;
  std::uint64_t frame_ = 0;
  Image<std::uint8_t> pixels_{kWidth, 1, 4};
  Gaps free_rows_;
  std::map<int, Shelf> shelves_;  ///< By their first rows.
  std::unordered_map<Key, Entry, Hash> entries_;
  std::vector<Rect> dirty_;
};

}  // namespace isoglyph
