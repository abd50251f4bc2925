#pragma once

#include <optional>
#include <set>
#include <vector>

#include "label/field_store.hpp"
#include "label/label_geometry.hpp"
#include "render/pieces.hpp"
#include "render/table.hpp"

namespace isoglyph {

/// One label as the shaders see it, in its own em. Both kinds of draw list copy it into their
/// tables.
struct LabelMesh {
  enum Layer : std::uint8_t { kMapHalo, kEffects, kLetters, kLayers };
  /// A pass with no pieces draws nothing.
  struct Pass {
    int features = 0;
    std::uint32_t first_slot = 0;  ///< In `cells`.
    std::uint32_t slot_count = 0;
    std::uint32_t first_piece = 0;
    std::uint32_t piece_count = 0;
  };

  std::vector<Cell> uniforms;
  std::vector<Cell> cells;  ///< Tints, and then slots. A slot's tint counts these cells from 1.
  std::array<Pass, kLayers> passes;
  std::vector<Piece> pieces;
  std::vector<std::uint32_t> members;        ///< Of the pieces: numbers among their pass's slots.
  std::vector<RuntimeAtlas::Entry*> fields;  ///< All that the slots read. Some may repeat.

  [[nodiscard]] std::span<const Piece> pieces_of(const Pass& pass) const {
    return std::span(pieces).subspan(pass.first_piece, pass.piece_count);
  }
  /// Copies `cells` to `table`, from its cell `first` on.
  void copy_cells(std::span<Cell> table, std::size_t first) const;
  /// Writes the list of a piece of `pass`, four slots to a cell. `first` is as in `copy_cells`.
  void write_list(const Pass& pass, const Piece& piece, std::size_t first, Cell* list) const;
};

constexpr std::size_t cells_of_list(std::size_t slots) { return (slots + 3) / 4; }

/// How one part of a label is animated.
struct PartPose {
  Affine motion;  ///< In the label's em, with y down.
  double scale = 1;
  double opacity = 1;  ///< With 0, the part is left out.
  std::optional<Color> fill{};
};

struct MeshRequest {
  const Label* label = nullptr;
  const LabelGeometry* geometry = nullptr;
  const Parts* parts = nullptr;
  double pixels_per_em = 1;
  double time_seconds = 0;
  Affine to_map{};                    ///< From the label's em to where its halo samples the map.
  bool is_faded = false;              ///< The label will be drawn with a further opacity under 1.
  std::span<const PartPose> poses{};  ///< None, or one for each part.
};

/// From the straight layout, with y up, to the label's em.
inline const Affine& place_of_part(const LabelGeometry& geometry, std::size_t part) {
  return geometry.arrangement ? geometry.arrangement->parts[part].place : kFlipY;
}

/// Makes meshes, and asks the store for the fields that they read.
class MeshBuilder {
 public:
  MeshBuilder(FieldStore& fields, FontLibrary& fonts) : fields_(&fields), fonts_(&fonts) {}

  /// Returns false if some field is not ready. The mesh then has only its `fields`, which are the
  /// ones that are ready.
  bool build(const MeshRequest& request);
  [[nodiscard]] LabelMesh& mesh() { return mesh_; }

 private:
  /// A field as the label uses it.
  struct PlacedField {
    const RuntimeAtlas::Entry* entry = nullptr;
    double texels_per_em = 1;
    Bounds<Em> needed;  ///< The part of it to draw.
    Affine to_label;    ///< From its own em, with y up, to the label's, with y down.
    int role = 0;
    std::uint32_t tint = 0;
  };
  struct TintNeeds {
    bool has_tints = false;
    bool is_translucent = false;
    bool has_cluster_cells = false;
  };

  const Style& narrowed(const StoredAtlas& atlas);
  TintNeeds add_tints();
  void add_map_halo_samples(double width_em);
  int add_shape(double reach_em);
  RuntimeAtlas::Entry* field_of(std::size_t number, const FieldSpec& spec, double slant);
  void add_fields(int role, const FieldSpec& spec, double reach_em, Vec2 shift);
  void add_slots(const PlacedField& field);
  void end_pass(LabelMesh::Layer layer, int features);
  bool use(RuntimeAtlas::Entry* entry);

  FieldStore* fields_;
  FontLibrary* fonts_;
  LabelMesh mesh_;
  PieceCutter cutter_;
  std::set<std::pair<const StoredAtlas*, double>> warned_of_;

  // These describe the label that is being built.
  MeshRequest request_;
  const StoredAtlas* baked_ = nullptr;
  Style fitted_;
  FieldPlan plan_;
  std::vector<std::uint32_t> tints_;  ///< For each part, or empty.
  std::vector<Box> boxes_;            ///< Of the slots of the pass that has not ended yet.
  bool is_complete_ = true;
};

}  // namespace isoglyph
