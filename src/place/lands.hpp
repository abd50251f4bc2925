#pragma once

#include "place/solver.hpp"
#include "place/subjects.hpp"

namespace isoglyph::placing {

/// Which land, if any, each part of the map is in.
class Lands {
 public:
  Lands(std::span<const Subject> subjects, const Box& map);

  [[nodiscard]] bool is_empty() const { return owners_.empty(); }
  /// The subject's number, or kNone.
  [[nodiscard]] std::uint32_t owner_at(Vec2 point) const;

  /// Of a label's length.
  struct Shares {
    double abroad = 0;
    double at_sea = 0;
  };
  [[nodiscard]] Shares shares_of(std::span<const Tile> tiles, std::uint32_t home) const;

 private:
  double cell_;
  int width_;
  int height_;
  std::vector<std::uint32_t> owners_;
};

}  // namespace isoglyph::placing
