#pragma once

#include <array>
#include <vector>

#include "atlas/runtime_atlas.hpp"
#include "geometry/affine.hpp"
#include "render/pieces.hpp"
#include "render/table.hpp"

namespace isoglyph {

/// A field as one label uses it.
struct PlacedField {
  const RuntimeAtlas::Entry* entry = nullptr;
  double texels_per_em = 1;
  Bounds<Em> needed;  ///< The part of it to draw.
  Affine to_label;    ///< From its own em, with y up, to the label's, with y down.
  int role = 0;
  std::size_t tint = 0;
};

/// Writes draw lists, one after another into the same memory.
class ListBuilder {
 public:
  ListBuilder();

  void start();
  /// These return the first cell. A look that repeats the last one is not added again.
  std::size_t add_look(std::span<const Cell> cells);
  std::size_t add_color(const Cell& color);

  /// A label's pass is its fields, and then its end. No colour may be added between them.
  void add_field(const PlacedField& field);
  /// `to_pixels` only turns, scales and moves. Lists take in the slots within `tap_reach_em`.
  void end_pass(const Affine& to_pixels, std::size_t look, int features, double tap_reach_em);

  const DrawList& finish(const RuntimeAtlas& atlas);

 private:
  struct Layer {
    std::vector<DrawList::Vertex> vertices;
    std::vector<Cell> labels;
    int features = 0;
  };
  std::vector<Cell> table_;
  std::size_t last_look_ = 0;
  std::array<Layer, 2> layers_;
  std::vector<Box> boxes_;
  PieceCutter cutter_;
  std::vector<DrawList::Vertex> vertices_;
  std::vector<DrawList::Pass> passes_;
  DrawList list_;
};

}  // namespace isoglyph
