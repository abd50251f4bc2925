#pragma once

#include <unordered_map>

#include "live/live_label.hpp"

namespace isoglyph::live {

/// The half of a live map that owns the labels in the batch. It moves, bends and fades the labels
/// that the ViewSelector has sent, and asks for others when the view changes.
class LabelDisplay {
 public:
  /// The batch must outlive the display.
  LabelDisplay(LabelBatch& batch, const MapLabelOptions& options, Host host);
  LabelDisplay(const LabelDisplay&) = delete;
  LabelDisplay(LabelDisplay&&) = delete;
  LabelDisplay& operator=(const LabelDisplay&) = delete;
  LabelDisplay& operator=(LabelDisplay&&) = delete;
  ~LabelDisplay();

  /// Starts a frame. Fails, and changes nothing, for a bad camera or time.
  void look(const MapCamera& camera, double time_seconds);
  /// The next request for the selector. Empty if the view has not changed, or a reply is still
  /// awaited.
  std::optional<ViewRequest> next_request();
  void receive(ViewReply reply);
  /// Call this when the features have changed, so that the last request is made again.
  void ask_again() { last_request_.reset(); }
  /// Writes the frame into the batch. Returns whether the labels are at rest.
  bool show();
  /// Whether the next frame would differ, even with no reply and no change of camera.
  [[nodiscard]] bool is_animating() const { return is_fading_ || request().is_moving; }

  std::vector<ShownName> names();
  std::optional<ShownName> name_at(Vec2 point);

 private:
  struct Shown {
    LiveLabel live;
    LabelId name = LabelId::none;
    LabelId picture = LabelId::none;
    double opacity = 0;
    bool is_wanted = true;
    bool is_in_range = false;
    bool needs_work = true;
    bool is_set = false;  ///< The batch has `live`'s text.
    bool is_bent_exactly = false;
    Vec2 origin{};
    Affine to_screen{};  ///< From the name's em, with y down.
    LocalView bent_for{};
    Reading reading{};
    double set_size = 0;
  };
  struct LookLabel {
    LabelLook look;
    Label label;
  };

  [[nodiscard]] ViewRequest request() const;
  [[nodiscard]] bool needs_bending(const Shown& shown, const LocalView& local) const;
  void set_labels(Shown& shown, const LocalView& local);
  void place(Shown& shown, const LocalView& local);
  /// Returns whether the label is still fading.
  bool show(Shown& shown, double fade_step);
  void remove_labels(const Shown& shown);
  /// Null while a font is loading, and for a label that cannot be drawn.
  const Layout* layout_of(const Shown& shown);
  static ShownName describe(const Shown& shown, const Layout* layout);

  LabelBatch* batch_;
  Host host_;
  World world_;
  double fade_seconds_;
  std::vector<LookLabel> looks_;
  std::vector<Shown> labels_;
  std::unordered_map<std::uint64_t, std::size_t> places_;  ///< Each key's index in `labels_`.

  MapView view_;
  bool has_view_changed_ = false;
  double given_seconds_ = 0;
  double time_seconds_ = 0;  ///< Only increases, even if the given time goes back or stands still.
  double elapsed_seconds_ = 0;
  double moved_at_seconds_ = -kNoZoom;
  double turned_at_seconds_ = -kNoZoom;
  std::optional<ViewRequest> last_request_;
  bool awaits_reply_ = false;
  bool is_fading_ = false;
};

}  // namespace isoglyph::live
