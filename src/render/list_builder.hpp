#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "geometry/affine.hpp"
#include "label/runtime_atlas.hpp"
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

struct LabelPass {
  std::size_t label = 0;
  Affine to_pixels;  ///< It only turns, scales and moves.
  std::size_t uniforms = 0;
  int features = 0;
  double tap_reach_em = 0;                            ///< Lists take in the slots within this.
  const std::vector<std::string>* without = nullptr;  ///< For a knockout.
};

/// Writes draw lists, one after another into the same memory.
class ListBuilder {
 public:
  ListBuilder();

  void start();
  /// These return the first cell. A set of uniforms that repeats the last one is not added again.
  std::size_t add_uniforms(std::span<const Cell> cells);
  std::size_t add_color(const Cell& color);

  /// A label's pass is its fields, and then its end. No colour may be added between them.
  void add_field(const PlacedField& field);
  void end_pass(const LabelPass& pass);

  const DrawList& finish(const RuntimeAtlas& atlas);

 private:
  struct Layer {
    std::vector<DrawList::Vertex> vertices;
    std::vector<Cell> labels;
    int features = 0;
  };
  /// One label of the first layer.
  struct MapHalo {
    const std::vector<std::string>* without = nullptr;  ///< In `knockouts_`, if it is one.
    std::size_t first_vertex = 0;
    std::size_t end_vertex = 0;
    std::size_t first_cell = 0;
  };
  enum LayerName : std::uint8_t { kMapHaloLayer, kEffectsLayer, kLettersLayer, kLayers };

  void sort_map_halos();
  void start_pass(std::span<const std::string> without);
  void extend_pass(std::span<const DrawList::Vertex> vertices, std::span<const Cell> labels,
                   int features);

  std::vector<Cell> table_;
  std::size_t last_uniforms_ = 0;
  std::array<Layer, kLayers> layers_;
  std::vector<MapHalo> map_halos_;
  std::set<std::vector<std::string>> knockouts_;
  std::vector<Box> boxes_;
  PieceCutter cutter_;
  std::vector<DrawList::Vertex> vertices_;
  std::vector<DrawList::Pass> passes_;
  DrawList list_;
};

}  // namespace isoglyph
