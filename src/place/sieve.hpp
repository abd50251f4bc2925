#pragma once

#include <functional>
#include <optional>

#include "place/buckets.hpp"
#include "place/ground.hpp"
#include "place/lettering.hpp"
#include "place/solver.hpp"
#include "place/spot.hpp"

namespace isoglyph::placing {

struct Symbol {
  Vec2 at;
  double radius = 0;
  /// A name of a higher priority may take its place. Infinite if none may.
  double priority = std::numeric_limits<double>::infinity();
  std::uint32_t subject = kNone;
};

/// All that is on a map before any name is placed.
class Obstacles {
 public:
  /// Labels stay within `area`. `labels` are the tiles of those that are there, with their margins.
  Obstacles(const Box& area, std::vector<Symbol> symbols, std::span<const Tile> labels,
            Ground ground);

  [[nodiscard]] const Box& area() const { return area_; }
  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] bool has_label_on(const Tile& tile) const;
  /// Tests those whose edges may be in the box, some more than once, until one passes.
  template <class Test>
  // NOLINTNEXTLINE(*-nodiscard): some tests only visit.
  bool any_symbol(const Box& box, const Test& test) const {
    return symbols_.any(box, test);
  }

 private:
  Box area_;
  Buckets<Symbol> symbols_;
  Buckets<Tile> labels_;
  Ground ground_;
};

/// The tiles with room for all of the label's ink, and for enough paper to part it from the next.
std::vector<Tile> with_margins(std::vector<Tile> tiles, const Style& style);

/// The spots that one label could take, whatever becomes of the others.
struct Options {
  struct Option {
    Spot spot;
    std::vector<Tile> tiles;            ///< With their margins.
    std::vector<std::uint32_t> hidden;  ///< The subjects whose symbols would give way.
  };
  std::vector<Option> list;
  std::string_view why_none;
};

inline constexpr std::string_view kNotClearOfSymbols =
    "no place for it is clear of the other symbols";

/// Takes the spots that are offered for one label, and keeps those that no obstacle rules out.
class Sieve {
 public:
  /// `label` has the text and the style. A point's label has its own symbol.
  Sieve(const Obstacles& obstacles, Lettering& lettering, Label label, double priority,
        std::optional<Symbol> own = {});

  /// As the name would be with no stretching.
  [[nodiscard]] Spot usual() const { return usual_; }
  [[nodiscard]] std::size_t count() const { return options_.list.size(); }
  [[nodiscard]] const Box& area() const { return obstacles_->area(); }
  /// From the letters to the edge of their own symbol or line.
  [[nodiscard]] double gap_pixels(double size);

  /// Those of Lettering.
  Box box_of(const Spot& spot);
  std::vector<Tile> tiles_of(const Spot& spot);

  /// What each spot from now on costs for where its tiles lie. Infinity rules it out.
  void set_judge(std::function<double(std::span<const Tile>)> judge) { judge_ = std::move(judge); }
  /// `tiles` are the spot's.
  void offer(Spot spot, std::vector<Tile> tiles);
  /// From the cheapest. `why_none` is the reason if nothing was offered.
  Options finish(std::string_view why_none) &&;

 private:
  [[nodiscard]] bool clears_symbols(std::span<const Tile> tiles,
                                    std::vector<std::uint32_t>& hidden) const;

  const Obstacles* obstacles_;
  Lettering* lettering_;
  Label label_;
  Spot usual_;
  double priority_;
  std::optional<Symbol> own_;
  double fill_luminance_;
  std::function<double(std::span<const Tile>)> judge_;
  Options options_;
  int most_tests_passed_ = -1;
};

}  // namespace isoglyph::placing
