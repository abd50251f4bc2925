#pragma once

#include <functional>
#include <string>
#include <vector>

#include "isoglyph/scene.hpp"
#include "label/feature.hpp"
#include "label/letter_animation.hpp"
#include "label/paint_groups.hpp"
#include "print/mark.hpp"

namespace isoglyph {

/// How a halo's soft edge becomes strokes.
struct HaloDetail {
  double strokes_per_pixel = 1;
  int most_strokes = 1;
  bool can_blur = false;  ///< An edge that needs more strokes becomes one stroke with a blur.
};

struct PlacedBitmap {
  Bitmap bitmap;
  Affine place;  ///< From the bitmap's pixels to the scene's, both with y down.
};

/// A label as shapes and the marks that paint them, for SVG and PDF to write. Distances become
/// strokes, and fades become stacks of strokes.
class VectorLabel {
 public:
  /// Animated letters are taken as they stand at that time. `label` must outlive this.
  VectorLabel(const Label& label, double time_seconds, HaloDetail detail, GeometryBuilder& builder);

  // The three passes of drawing. Each mark may be empty.

  /// The halo in this colour, under the letters too.
  [[nodiscard]] Mark halo(const Color& color, double opacity) const;
  /// The highlights, the shadow, a halo that is painted, and the glow.
  [[nodiscard]] Mark effects() const;
  /// The outlines, the fills and the pictures. The result is always a group.
  [[nodiscard]] Mark letters() const;

  [[nodiscard]] const Label& label() const { return *label_; }
  [[nodiscard]] const LabelGeometry& geometry() const { return set_; }
  [[nodiscard]] const Parts& parts() const { return parts_; }
  [[nodiscard]] const std::string& text() const { return set_.plain_text(*label_); }
  /// False for a baked atlas. The shapes are then empty.
  [[nodiscard]] bool has_outlines() const { return !set_.text.typefaces.front()->atlas; }
  [[nodiscard]] bool is_shown(std::size_t part) const { return opacity_of(part) > 0; }
  [[nodiscard]] bool is_bent(std::size_t part) const;
  /// One part stands for the whole leader, which is to be stroked along `Label::leader`.
  [[nodiscard]] bool is_leader(std::size_t part) const {
    return parts_.list[part].kind == Part::Kind::leader;
  }
  [[nodiscard]] double leader_width_pixels() const;
  /// In pixels. All are wound the same way, so that they add up under the nonzero rule.
  [[nodiscard]] const Shape& shape(std::size_t part) const { return shapes_[part]; }
  [[nodiscard]] double slant(std::size_t part) const;
  /// From the em of `shape_of` to pixels, for a part that is not bent.
  [[nodiscard]] Affine own_place(std::size_t part) const;
  /// Holds all that the marks paint. `bottom` is its least y.
  [[nodiscard]] Bounds<Design> region() const;
  /// A picture's pixels, with that many to a pixel of the scene if the picture has the detail.
  [[nodiscard]] PlacedBitmap bitmap_of(const Mark& picture, double scale) const;
  /// Each style that some part has, with its span's paint.
  [[nodiscard]] std::vector<const Style*> styles() const;

 private:
  /// Parts that share a paint and an opacity.
  struct Group : PaintGroup {
    double opacity = 1;
  };
  using Groups = std::vector<const Group*>;

  void add_group(const PaintGroup& paint);
  [[nodiscard]] double opacity_of(std::size_t part) const;
  [[nodiscard]] std::optional<Color> fill_of(std::size_t part) const;
  /// From the straight layout to pixels.
  [[nodiscard]] Affine place_of(std::size_t part) const;
  /// The groups other than highlights, sorted into lists whose members have equal keys. A group
  /// whose key is empty is left out.
  [[nodiscard]] std::vector<Groups> alike_in(
      const std::function<std::vector<double>(const Group&)>& key_of) const;

  /// The letters, grown by `em` beyond their thickness.
  [[nodiscard]] Mark ink_of(const Group& group, const Color& color, double em,
                            Style::Join join) const;
  /// Full strength at `inner_em` and none at `outer_em`. `profile` takes 1 at the inner edge and 0
  /// at the outer edge.
  [[nodiscard]] Mark fade_of(const Groups& groups, const Color& color, double inner_em,
                             double outer_em, int strokes, double (*profile)(double)) const;
  [[nodiscard]] Mark shadow_of(const Groups& groups) const;
  /// The fill and that many outlines, or nothing if they hide what lies under them anyway.
  [[nodiscard]] std::vector<Mark> cut_outs_of(std::size_t outlines, bool is_effect) const;
  void add_fills(const Group& group, std::vector<Mark>& marks) const;

  const Label* label_;
  HaloDetail detail_;
  LabelGeometry set_;
  Parts parts_;
  GradientPlanes planes_;
  std::vector<PartPose> poses_;
  std::vector<Group> groups_;
  std::vector<Shape> shapes_;
  Bounds<Design> ink_;
};

/// Makes each outline run clockwise, and fill by the nonzero rule.
Shape wound_alike(Shape shape);

/// The halo of a label whose halo reads the map, in the mode `paint` or in one of the blends.
Mark blended_halo_of(const VectorLabel& shapes, const Color& auto_color);
/// In black, as strong as the knockout is.
Mark knockout_of(const VectorLabel& shapes);

}  // namespace isoglyph
