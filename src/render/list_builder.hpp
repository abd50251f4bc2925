#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "render/label_mesh.hpp"

namespace isoglyph {

/// Writes draw lists, one after another into the same memory.
class ListBuilder {
 public:
  ListBuilder();

  void start();
  /// `number` is the label's place among those that the user gave.
  void add(const LabelMesh& mesh, const Label& label, std::size_t number);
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
    int features = 0;
  };

  std::size_t add_uniforms(std::span<const Cell> cells);
  void sort_map_halos();
  void start_pass(std::span<const std::string> without);
  void extend_pass(std::span<const DrawList::Vertex> vertices, std::span<const Cell> labels,
                   int features);

  std::vector<Cell> table_;
  std::size_t last_uniforms_ = 0;
  std::array<Layer, LabelMesh::kLayers> layers_;
  std::vector<MapHalo> map_halos_;
  std::set<std::vector<std::string>> knockouts_;
  std::vector<DrawList::Vertex> vertices_;
  std::vector<DrawList::Pass> passes_;
  DrawList list_;
};

}  // namespace isoglyph
