#pragma once

#include <unordered_map>

#include "label/label_geometry.hpp"

namespace isoglyph {

/// Counts the labels and styles that use each typeface, and closes the unused ones a few at a time.
class FontUsers {
 public:
  void hold(const Typefaces& typefaces);
  /// Also empties `typefaces`.
  void release(Typefaces& typefaces);
  /// Call it once in each frame.
  void close_unused(GeometryBuilder& geometry_builder);

 private:
  struct Use {
    int users = 0;
    std::uint64_t released_at = 0;
  };
  void close_removed(GeometryBuilder& geometry_builder);
  /// Closes the typefaces whose count of users has been set to -1.
  void close_marked(GeometryBuilder& geometry_builder);

  std::unordered_map<std::uint32_t, Use> uses_;
  std::uint64_t releases_ = 0;
  std::size_t fonts_left_open_ = 0;
  bool has_spare_fonts_ = false;
  bool has_newly_unused_fonts_ = false;
  std::uint64_t removals_seen_ = 0;
};

}  // namespace isoglyph
