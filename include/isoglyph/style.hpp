#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/error.hpp"

namespace isoglyph {

/// sRGB with straight alpha, each from 0 to 1. The default is transparent.
struct Color {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 0;
};

/// A CSS colour: "#2b2118", "#fff8", "teal", "rgb(0 0 0 / 50%)" or "hsl(30 80% 50%)".
ISOGLYPH_API Color parse_color(std::string_view css);

/// How text is set and painted. The members are the keys of a style file, which docs/styles.md
/// describes. Lengths are in em and angles in degrees clockwise, unless a comment says otherwise.
struct Style {
  enum class Direction : std::uint8_t { automatic, ltr, rtl };
  enum class Join : std::uint8_t { miter, round };

  struct Stop {
    double at = 0;
    Color color{};
  };
  /// The first of `texture`, `gradient` and `by_edge` that is not empty is used, or else `color`.
  struct Fill {
    Color color{0, 0, 0, 1};
    std::vector<Stop> gradient{};  ///< From 0 to 1 across the label.
    double angle = 180;            ///< The way that the gradient runs; 0 is up.
    std::vector<Stop> by_edge{};   ///< By the way that the nearest edge faces, from 0 (up) to 360.
    std::filesystem::path texture{};
    double texture_size = 1;  ///< The height of one repeat.
  };
  struct Outline {
    double width = 0.05;
    Color color{1, 1, 1, 1};
    Join join = Join::miter;
  };
  struct Glow {
    double width = 0.3;
    Color color{};
  };
  struct Shadow {
    double x = 0.04;
    double y = 0.06;  ///< Down.
    double softness = 0.1;
    Color color{};
  };
  /// All but a `paint` of a given colour are made from the map; see docs/maps.md.
  struct Halo {
    enum class Mode : std::uint8_t {
      paint,
      lighten,
      darken,
      screen,
      multiply,
      blur,
      contrast,
      knockout
    };

    double width = 0.15;
    double softness = 0;
    Color color{};  ///< But for `blur` and `knockout`, it needs this or `auto_color`.
    Mode mode = Mode::paint;
    bool auto_color = false;  ///< In place of `color`.
    double opacity = 1;
    double blur = 0.2;                  ///< The deviation of the Gaussian.
    double ratio = 4.5;                 ///< The contrast to reach, as WCAG measures it.
    std::vector<std::string> layers{};  ///< To knock out. None means all but the lowest.
  };
  struct Bevel {
    double width = 0.04;
    double angle = -45;  ///< Where the light comes from; 0 is above.
    double strength = 0;
  };
  struct Noise {
    double amount = 0;     ///< The share by which the widths of outlines, glow and halo vary.
    double thickness = 0;  ///< How far the letters' own edge wanders.
    double size = 0.25;    ///< Of one blob.
    double speed = 1;      ///< Changes in a second.
  };

  /// Files or installed families, in the order of fallback; or the JSON file of one baked atlas.
  std::vector<std::string> font{"sans-serif"};
  bool system_fallback = true;          ///< Try the installed fonts after those.
  double size = 32;                     ///< Pixels per em.
  std::vector<std::string> features{};  ///< Such as "smcp", "-liga" or "salt=2".
  std::string language{};               ///< A BCP 47 tag.
  Direction direction = Direction::automatic;
  double spacing = 0;
  double line_height = 0;  ///< 0 is the font's own.
  double oblique = 0;
  double thickness = 0;

  Fill fill{};
  std::vector<Outline> outlines{};  ///< From the inside out.
  std::vector<Stop> ramp{};         ///< By distance outside the edge; painted over the letters.
  Glow glow{};
  Shadow shadow{};
  Halo halo{};
  Bevel bevel{};
  Noise noise{};
  double opacity = 1;

  double antialias = 1;  ///< The width of an edge, in pixels of the target.
  double gamma = 1;      ///< Above 1, edges are heavier.
  bool small_text = false;
};

/// `source` is a preset's name, a style file, or a style as JSON text.
ISOGLYPH_API Style load_style(const std::string& source, const OnWarning& on_warning = {});

}  // namespace isoglyph
