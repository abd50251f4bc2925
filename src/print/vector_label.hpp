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

/// Describes a label as shapes and as the marks that paint them, for the SVG and PDF writers. An
/// effect that reaches some distance from the letters becomes a stroke, and a soft edge becomes a
/// stack of strokes.
class VectorLabel {
 public:
  /// Animated letters are frozen at `time_seconds`. `label` must outlive this object.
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
  /// Whether this part is the leader. One part stands for the whole leader, and the writer strokes
  /// it along `Label::leader`.
  [[nodiscard]] bool is_leader(std::size_t part) const {
    return parts_.list[part].kind == Part::Kind::leader;
  }
  [[nodiscard]] double leader_width_pixels() const;
  /// A part's shape, in pixels. All shapes have the same winding, so that they add up under the
  /// nonzero rule.
  [[nodiscard]] const Shape& shape(std::size_t part) const { return shapes_[part]; }
  [[nodiscard]] double slant(std::size_t part) const;
  /// From the em of `shape_of` to pixels, for a part that is not bent.
  [[nodiscard]] Affine own_place(std::size_t part) const;
  /// A box around everything that the marks paint. `bottom` is its least y.
  [[nodiscard]] Bounds<Design> region() const;
  /// Returns a picture's pixels, at `scale` pixels per scene pixel if the picture has that much
  /// detail.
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
  /// Sorts the groups, except highlights, into lists whose members have equal keys. A group whose
  /// key is empty is left out.
  [[nodiscard]] std::vector<Groups> alike_in(
      const std::function<std::vector<double>(const Group&)>& key_of) const;

  /// The letters, grown by `em` beyond their thickness.
  [[nodiscard]] Mark ink_of(const Group& group, const Color& color, double em,
                            Style::Join join) const;
  /// A soft edge, with full strength at `inner_em` and none at `outer_em`. The argument of
  /// `profile` is 1 at the inner edge and 0 at the outer edge.
  [[nodiscard]] Mark fade_of(const Groups& groups, const Color& color, double inner_em,
                             double outer_em, int strokes, double (*profile)(double)) const;
  [[nodiscard]] Mark shadow_of(const Groups& groups) const;
  /// The shapes to cut out of a mark: the fill and this many outlines. Empty if those shapes are
  /// opaque, and so hide the mark anyway.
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
/// The label's knockout halo as a black mark, whose opacity is the knockout's strength.
Mark knockout_of(const VectorLabel& shapes);

}  // namespace isoglyph
