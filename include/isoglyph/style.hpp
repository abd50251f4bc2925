#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "isoglyph/error.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// sRGB with straight alpha, each from 0 to 1. The default is transparent.
struct Color {
  double red = 0;
  double green = 0;
  double blue = 0;
  double alpha = 0;
};

/// Reads a CSS colour: "#2b2118", "#fff8", "teal", "rgb(0 0 0 / 50%)" or "hsl(30 80% 50%)".
ISOGLYPH_CXX_API Color parse_color(std::string_view css);

/// How text is set and painted. The members are the keys of a style file, which docs/styles.md
/// describes. Lengths are in em and angles in degrees clockwise, unless a comment says otherwise.
struct Style {
  enum class Direction : std::uint8_t { automatic, ltr, rtl };
  enum class Join : std::uint8_t { miter, round };

  struct Stop {
    double at = 0;
    Color color{};
  };
  /// The letters are filled with the first of `texture`, `gradient` and `by_edge` that is not
  /// empty, or else with `color`.
  struct Fill {
    Color color{0, 0, 0, 1};
    std::vector<Stop> gradient{};  ///< The stops run from 0 to 1 across the label.
    double angle = 180;            ///< The gradient's direction. 0 runs upwards.
    /// Colours by the direction that the nearest edge faces. The stops run from 0 (up) to 360.
    std::vector<Stop> by_edge{};
    std::filesystem::path texture{};
    double texture_size = 1;  ///< The height of one repeat of the texture.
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
    double y = 0.06;  ///< Positive is down.
    double softness = 0.1;
    Color color{};
  };
  /// A band around the letters that keeps them legible on a map. `paint` with a `color` only paints
  /// the band. The other modes, and `auto_color`, read the map under it; see docs/maps.md.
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
    Color color{};  ///< Every mode but `blur` and `knockout` needs this, or `auto_color`.
    Mode mode = Mode::paint;
    bool auto_color = false;  ///< Choose the colour from the map, and ignore `color`.
    double opacity = 1;
    double blur = 0.2;   ///< For `blur`: the Gaussian's standard deviation.
    double ratio = 4.5;  ///< For `contrast`: the WCAG contrast ratio to reach.
    /// For `knockout`: the layers to erase. An empty list erases every layer but the lowest.
    std::vector<std::string> layers{};
  };
  struct Bevel {
    double width = 0.04;
    double angle = -45;  ///< Where the light comes from; 0 is above.
    double strength = 0;
  };
  struct Noise {
    double amount = 0;     ///< The fraction by which the widths of outlines, glow and halo vary.
    double thickness = 0;  ///< How far the letters' own edge wanders.
    double size = 0.25;    ///< The size of one blob of the noise.
    double speed = 1;      ///< How many times the noise changes in a second.
  };

  /// Fonts in the order of fallback. Each is a Host's resource, a file or an installed family, with
  /// optional axes, as in "Inter.ttf?wght=700". The first may be a baked atlas's JSON.
  std::vector<std::string> font{"sans-serif"};
  bool system_fallback = true;  ///< For other characters, try the Host's and the installed fonts.
  double size = 32;             ///< Pixels per em.
  std::vector<std::string> features{};  ///< Such as "smcp", "-liga" or "salt=2".
  std::string language{};               ///< A BCP 47 tag.
  Direction direction = Direction::automatic;
  double spacing = 0;      ///< Added between letters.
  double line_height = 0;  ///< From one baseline to the next. 0 uses the font's line height.
  double oblique = 0;      ///< Slants the letters by this angle.
  double thickness = 0;    ///< Moves the letters' edge outwards, or inwards if negative.

  Fill fill{};
  std::vector<Outline> outlines{};  ///< From the inside out.
  std::vector<Stop> ramp{};  ///< Colours by distance outside the edge, painted over the letters.
  Glow glow{};
  Shadow shadow{};
  Halo halo{};
  Bevel bevel{};
  Noise noise{};
  double opacity = 1;

  double antialias = 1;  ///< The width of an edge, in pixels of the target.
  double gamma = 1;      ///< Above 1, edges are heavier.
  /// Takes several samples in each pixel. Use it below about 14 px, where a single sample makes
  /// thin strokes look too heavy.
  bool small_text = false;
};

/// `source` is a preset's name, a style file, or a style as JSON text.
ISOGLYPH_CXX_API Style load_style(const std::string& source, const OnWarning& on_warning = {});
/// As `load_style`, but the style's file, and the fonts and textures that it names, come through a
/// host. Draw the style with the same host.
ISOGLYPH_CXX_API Style load_style_from(const Host& host, const std::string& source,
                                       const OnWarning& on_warning = {});

}  // namespace isoglyph
