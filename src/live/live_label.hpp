#pragma once

#include "live/map_view.hpp"
#include "place/rules.hpp"

// The messages between the ViewSelector and the LabelDisplay. On the web, the two run on different
// threads.

namespace isoglyph::live {

/// The part of a Look that the display needs. Many labels share one.
struct LabelLook {
  std::string style;   ///< As JSON.
  std::string folder;  ///< The style's paths are relative to this folder.
  std::string language{};
  placing::SizeByZoom sizes{};
  double spacing = 0;
  bool is_bold = false;
  bool is_italic = false;
  std::optional<Color> highlight{};
};

/// The look's style as its JSON has it.
Style style_of(const LabelLook& look, const Host& host);
/// A label in this look, with no text.
Label blank_label(const LabelLook& look, const Host& host);

/// An icon, a dot or a shield's plate.
struct Picture {
  std::string file;  ///< Empty if there is no picture.
  double size = 0;
  Vec2 position{};  ///< From the anchor, in pixels.
  Vec2 half{};      ///< Half the picture's width and height. Its middle is at the anchor.
  std::optional<Color> fill{};
};

/// How an area's name grows with the zoom.
struct Growth {
  double area_side = 0;  ///< The side of a square of the same area, in the world's units.
  double fit_size = 0;   ///< The largest size that stays inside the area, in the world's units.
  double gaps = 0;       ///< What a letter spacing of 1 em adds to the width.
  double max_more_spacing_em = 0;
  bool may_shrink = true;  ///< The name may be smaller than its look's size.

  /// `full_size` is the size of the name's look.
  [[nodiscard]] double least_size(double full_size) const;
  [[nodiscard]] double size_at(double zoom, double full_size) const;
};

struct LiveLabel {
  std::uint64_t key = 0;  ///< A label that keeps its key is changed in place, with no fade.
  std::string layer{};
  std::string id{};
  std::string name{};
  std::uint32_t look = 0;
  std::string text{};
  Vec2 anchor{};
  ZoomRange zooms{};

  /// A horizontal name's offset from the anchor is the sum of these two.
  Vec2 offset_pixels{};
  Vec2 offset_em{};
  Label::Align align = Label::Align::center;
  Picture picture{};

  /// For a name that lies along the map: a line in the world, from the anchor.
  Polyline path{};
  double width_em = 0;  ///< With the spacing of its look.
  double side_em = 0;   ///< From the path to the middle of the letters, towards the path's left.
  double drop_em = 0;   ///< From the middle of the letters down to the first baseline.
  bool turns_to_column = false;  ///< Where the path is steep, the name becomes a vertical column.
  std::optional<Growth> growth{};
};

/// How a name that lies along the map is read in one view.
struct Reading {
  bool is_reversed = false;
  bool is_column = false;
  friend bool operator==(Reading, Reading) = default;
};
Reading reading_of(const LiveLabel& live, const LocalView& view);

/// Sets the size, position and path of `label` for a view, in pixels from the anchor. The label
/// must already have its look and its text.
void set_in_view(const LiveLabel& live, const LabelLook& look, const LocalView& view, Label& label);

struct ViewRequest {
  MapView view;
  /// The bearing or the pitch is still changing, so the selector does not solve for it yet.
  bool is_turning = false;
  bool is_moving = false;
};

/// What differs from the previous reply.
struct ViewReply {
  std::vector<LabelLook> new_looks;
  std::vector<LiveLabel> changed;  ///< The labels that are new or have changed.
  std::vector<std::uint64_t> removed;
  /// The reply has only the first names for an empty view, and the request is still being worked
  /// on. On the web no reply is partial, because the worker has no time limit.
  bool is_partial = false;
};

}  // namespace isoglyph::live
