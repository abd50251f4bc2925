#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "isoglyph/batch_list.hpp"
#include "isoglyph/label.hpp"
#include "isoglyph/renderers.hpp"
#include "isoglyph/text_geometry.hpp"

// Labels that stay from frame to frame, so that a frame costs only what changed.
// docs/game-loop.md has examples.

namespace isoglyph {

/// The handle of a style that labels share.
enum class StyleId : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

/// Places a label in the world. The label's own lengths are in pixels, with y down, so the default
/// suits 2D drawing with `pixel_matrix`.
struct LabelTransform {
  std::array<float, 3> position{};  ///< Where the label's point (0, 0) goes.
  float scale = 1;                  ///< The length in the world of one of the label's pixels.
  float rotation = 0;               ///< In degrees, clockwise in the label's own plane.
  /// The directions of the label's x and y. Their lengths multiply the scale. In a 3D world whose y
  /// is up, an upright sign has `down = {0, -1, 0}`.
  std::array<float, 3> right{1, 0, 0};
  std::array<float, 3> down{0, 1, 0};

  friend bool operator==(const LabelTransform&, const LabelTransform&) = default;
};

/// A label that faces the camera uses only the lengths of its transform's `right` and `down`.
enum class LabelFacing : std::uint8_t {
  fixed,   ///< It lies in the plane that its transform gives.
  camera,  ///< It faces the camera, and looks smaller further away.
  screen   ///< It faces the camera, and its `scale` is in pixels of the viewport at any distance.
};

/// Multiplies all of a label's colours. Unlike a Color's, its alpha is 1 by default.
struct Tint {
  Color color;

  constexpr Tint(double red, double green, double blue, double alpha = 1)
      : color{red, green, blue, alpha} {}
  constexpr Tint(const Color& whole) : color(whole) {}  // NOLINT(google-explicit-constructor)
};

/// Nothing of a label is drawn outside this rectangle.
struct LabelClip {
  enum class Space : std::uint8_t {
    world,  ///< The world's x and y, as for a scrolling panel in 2D.
    label   ///< The label's own pixels, before its transform. The rectangle moves with the label.
  };
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
  Space space = Space::world;

  friend bool operator==(const LabelClip&, const LabelClip&) = default;
};

/// Labels of a lower z-index always come first. Among equals, older labels come first.
enum class DrawOrder : std::uint8_t {
  /// All the effects, and then all the letters, so that no halo covers another label's letters.
  effects_first,
  painter,      ///< Each label with its effects, over the labels before it.
  far_to_near,  ///< As `painter`, but labels of equal z-index are ordered by their depth.
  none          ///< The list has no passes. Use this to save their cost if you draw with `pass_of`.
};

struct BatchCamera {
  Matrix matrix{};  ///< From the world to clip space: the projection times the view.
  float width = 0;  ///< Of the viewport, in pixels.
  float height = 0;
  bool clip_y_is_down = false;  ///< Set it if y = -1 is the top of the picture, as in Vulkan.
};

/// The camera for plain 2D drawing, in pixels with y down.
constexpr BatchCamera pixel_camera(float width, float height, bool clip_y_is_down = false) {
  // A window that is minimised has no size.
  if (width <= 0 || height <= 0) return {};
  BatchCamera camera{pixel_matrix(width, height), width, height, clip_y_is_down};
  if (clip_y_is_down) {
    camera.matrix[5] = 2 / height;
    camera.matrix[13] = -1;
  }
  return camera;
}

struct BatchOptions {
  /// The atlas has all its pages from the start, so its texture is never resized. A page is 2032 x
  /// 512 texels, and takes 4 MB.
  int atlas_pages = 8;
  /// Generate new fields on the host's executor. They then arrive a frame or more later.
  bool use_executor = false;
  OnWarning on_warning{};      ///< Receives each distinct warning once. It must not use the batch.
  std::optional<Host> host{};  ///< Without a host, names are files and installed fonts.
  /// Draws each label's letters and effects together, in one layer of quads, so that a game engine
  /// can fade the label or run a user's shader on it. Draw the list with a shader that is built on
  /// shaders/one_pass.glsl: the library's own renderers refuse such a list. Halos that read the map
  /// are left out.
  bool one_pass = false;
};

struct BatchFrame {
  BatchCamera camera{};
  double time_seconds = 0;  ///< For animations, and for styles with noise.
  DrawOrder order = DrawOrder::effects_first;
  /// The time that this frame may spend on new glyphs. The frame always makes at least one glyph,
  /// if any is needed. With infinity, it makes all of them.
  double budget_seconds = 0.001;
};

/// Keeps labels, and turns them into a draw list in each frame. Use it from one thread at a time.
///
/// The setters only store their arguments, and never throw for a bad value. A colour or an opacity
/// is clamped, and bytes that are not UTF-8 become U+FFFD. Any other mistake makes `update` skip
/// and report that one label. For a handle that has been removed, or that belongs to another batch,
/// a setter does nothing and returns false.
class ISOGLYPH_API LabelBatch {
 public:
  static constexpr double kRevealAll = std::numeric_limits<double>::infinity();

  ISOGLYPH_ABI explicit LabelBatch(const BatchOptions& options = {});
  LabelBatch(const LabelBatch&) = delete;
  LabelBatch(LabelBatch&&) noexcept;
  LabelBatch& operator=(const LabelBatch&) = delete;
  LabelBatch& operator=(LabelBatch&&) noexcept;
  ~LabelBatch();

  /// Opens the style's fonts and its texture now, so call it while the game loads.
  StyleId add_style(const Style& style);
  /// Changes every label that has this style.
  bool replace_style(StyleId id, const Style& style);
  /// Labels that have the style keep their look.
  bool remove_style(StyleId id);
  /// Makes the fields of `text` now, however long that takes. `scale` is about how many pixels of
  /// the viewport one of the label's pixels will cover. Throws for a mistake in the style.
  void warm(std::string_view text, StyleId style, double scale = 1);

  /// If `style` has been removed, the label is still added, and `update` skips and reports it.
  LabelId add(std::string_view text, StyleId style, Label::Align align = Label::Align::left);
  /// Adds a label that needs wrapping, rich text or a bend. A `style` other than `none` takes the
  /// place of `label.style`. The label's position and rotation apply before its transform.
  LabelId add(const Label& label, StyleId style = StyleId::none);
  bool remove(LabelId id);
  [[nodiscard]] bool contains(LabelId id) const;

  /// Replaces the Label that `add` was given. The transform, the tint and the other settings below
  /// stay. A label that has a shared style keeps it, unless `style` names another one. Pass
  /// `StyleId::none` to use `label.style` instead.
  bool set_label(LabelId id, const Label& label, std::optional<StyleId> style = {});
  /// Drops the label's spans, unless the text is the same as before. Markup stays on.
  bool set_text(LabelId id, std::string_view text);
  /// Resizes the label's box, or gives it one. Its text is wrapped again, but not shaped again.
  bool set_box_size(LabelId id, double width, double height);
  bool set_style(LabelId id, StyleId style);

  bool set_transform(LabelId id, const LabelTransform& transform);
  /// Returns the default LabelTransform for a handle that has been removed.
  [[nodiscard]] LabelTransform transform(LabelId id) const;
  bool set_facing(LabelId id, LabelFacing facing);
  bool set_tint(LabelId id, const Tint& tint);
  /// Fades the label as a whole, so that its shadow does not show through its letters.
  bool set_opacity(LabelId id, double opacity);
  bool set_visible(LabelId id, bool is_visible);
  bool set_clip(LabelId id, const std::optional<LabelClip>& clip);
  bool set_z_index(LabelId id, int z_index);

  /// Shows only this many clusters, in reading order. Spaces and line ends count. A ligature shows
  /// once all of its clusters do. With `kRevealAll`, the label's own `reveal` applies.
  bool set_reveal(LabelId id, double clusters);
  /// One pose for each cluster, in reading order. Clusters that get no pose stay at rest.
  bool set_poses(LabelId id, std::span<const ClusterPose> poses);
  /// Animations add to each other, and to the poses. They advance with `BatchFrame::time_seconds`.
  bool set_animations(LabelId id, std::span<const LetterAnimation> animations);

  /// `lay_out`, `text_geometry` and `cluster_count` lay the label out at once. They throw for a
  /// handle that has been removed, and for a label that `update` would skip. The layout is valid
  /// until the next call on the batch.
  const Layout& lay_out(LabelId id);
  TextGeometry text_geometry(LabelId id);
  /// Counts the clusters that start in the first `bytes` of the text. Use it to convert a span's
  /// `begin` and `end` to cluster numbers.
  std::size_t cluster_count(LabelId id, std::size_t bytes = std::string_view::npos);

  /// Brings the list up to date. Throws only if the frame's time, budget, order or viewport is
  /// invalid. The list stays valid and unchanged until the next `update` or `warm`.
  const BatchList& update(const BatchFrame& frame);
  /// A pass that draws one label from the textures of the last list. Use it in a scene graph that
  /// orders its objects itself. The pass has no quads if the label is not in view, and it leaves
  /// out a halo that reads the map. Call it after `update`, and before any setter.
  [[nodiscard]] BatchList::Pass pass_of(LabelId id) const;

 private:
  friend class MapLabels;
  [[nodiscard]] const Host& host() const;

  class State;
  /// Another handle to the same batch, which stays valid if the first is moved or destroyed.
  explicit LabelBatch(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace isoglyph
