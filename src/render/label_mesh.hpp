#pragma once

#include <optional>
#include <set>
#include <vector>

#include "label/field_store.hpp"
#include "label/letter_animation.hpp"
#include "label/paint_groups.hpp"
#include "render/pieces.hpp"
#include "render/style_uniforms.hpp"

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
  /// The other groups' uniforms, then tints, and then slots. A slot's tint counts these cells
  /// from 1.
  std::vector<Cell> cells;
  bool has_other_groups = false;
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

struct MeshRequest {
  const Label* label = nullptr;
  const LabelGeometry* geometry = nullptr;
  const Parts* parts = nullptr;
  double pixels_per_em = 1;
  double time_seconds = 0;
  Affine to_map{};                    ///< From the label's em to where its halo samples the map.
  bool is_faded = false;              ///< The label will be drawn with a further opacity under 1.
  std::span<const PartPose> poses{};  ///< None, or one for each part.
  bool is_one_pass = false;           ///< A layer of effects has the letters too, and stands alone.
};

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
  struct SlotUse {
    Affine to_label;  ///< From the field's em, with y up, to the label's, with y down.
    int role = 0;
    std::uint32_t tint = 0;
  };
  /// A PaintGroup, or all of a label that is one group, and how it is drawn.
  struct Group {
    const Style* style = nullptr;
    double size = 1;
    Part::Kind kind = Part::Kind::letters;
    const std::vector<std::uint32_t>* parts = nullptr;  ///< Null for all of them.
    Reach reach{};
    FieldPlan plan{};
    PassFeatures features{};
    std::size_t first_uniform = 0;  ///< In the mesh's cells, for each group but the first.
  };
  /// What the parts' own colours, opacities and scales call for.
  struct TintNeeds {
    bool has_tints = false;
    bool is_translucent = false;
    bool has_cluster_cells = false;
  };

  void for_each_part(const Group& group, const auto& visit) const {
    const std::size_t count =
        group.parts != nullptr ? group.parts->size() : request_.parts->list.size();
    for (std::size_t i = 0; i < count; ++i) visit(group.parts != nullptr ? (*group.parts)[i] : i);
  }
  [[nodiscard]] const Label::Span* span_of(std::size_t part) const;
  [[nodiscard]] double opacity_of(std::size_t part) const;
  [[nodiscard]] std::optional<Color> fill_of(std::size_t part) const;
  [[nodiscard]] bool turns_gradient(const Group& group, std::size_t part) const;

  void list_groups();
  void narrow(Group& group, Style& fitted);
  void plan(Group& group);
  [[nodiscard]] TintNeeds find_tint_needs() const;
  void write_uniforms(Group& group, const TintNeeds& needs, std::vector<Cell>& cells);
  [[nodiscard]] Cell tint_of(const Group& group, std::size_t part,
                             const GradientPlanes& planes) const;
  void add_tints(const TintNeeds& needs);
  void add_map_halo_samples(const Group& group);
  void add_passes(int shared_features);
  int add_letters(const Group& group, double reach_em);
  int add_shape(const Group& group, double reach_em);
  [[nodiscard]] double unit_of(const Group& group) const;
  RuntimeAtlas::Entry* field_of(const Group& group, std::size_t number, const FieldSpec& spec,
                                double slant, double unit);
  void add_fields(const Group& group, int role, const FieldSpec& spec, double reach_em, Vec2 shift);
  void add_pictures(const Group& group);
  [[nodiscard]] Affine posed(std::size_t part, const Affine& to_label) const;
  void add_slots(const RuntimeAtlas::Entry& entry, double texels_per_em, const Bounds<Em>& needed,
                 const SlotUse& slot);
  void add_slot(const RuntimeAtlas::Window& window, const SlotUse& slot);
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
  std::optional<Bounds<Em>> clip_;
  PaintGrouper grouper_;
  std::vector<Group> groups_;
  Style fitted_;
  std::vector<Cell> group_uniforms_;
  std::vector<std::uint32_t> tints_;  ///< For each part, or empty.
  std::vector<Box> boxes_;            ///< Of the slots of the pass that has not ended yet.
  bool is_complete_ = true;
};

}  // namespace isoglyph
