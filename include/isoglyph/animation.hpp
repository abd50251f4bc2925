#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "isoglyph/style.hpp"

namespace isoglyph {

/// Moves and paints one grapheme cluster: a letter with its marks, a space, or a line end.
struct ClusterPose {
  float x = 0;  ///< In em, along the baseline.
  float y = 0;  ///< Positive is down.
  /// `scale` and `rotation` pivot on the middle of the cluster's advance, 0.3 em above the
  /// baseline.
  float scale = 1;
  float rotation = 0;           ///< In degrees, clockwise.
  float opacity = 1;            ///< Applies to the cluster's outlines and effects too.
  std::optional<Color> fill{};  ///< Takes the place of the style's fill.
};

/// A ready-made animation of a label's clusters. Make one with a function below.
struct LetterAnimation {
  enum class Kind : std::uint8_t { wave, shake, fade, tornado, pulse, rainbow, fade_out };

  Kind kind = Kind::wave;
  float amount =
      0;  ///< For `fade`, the rise in em. For the other kinds, their function's first argument.
  float speed = 0;   ///< In cycles per second.
  float length = 1;  ///< In clusters.
  /// The clusters to animate. A span's animation ignores these members, and covers the span.
  std::uint32_t first_cluster = 0;
  std::uint32_t cluster_count = std::numeric_limits<std::uint32_t>::max();

  friend bool operator==(const LetterAnimation&, const LetterAnimation&) = default;

  /// Letters rise and fall by `height_em`. The crests are `length` clusters apart.
  static constexpr LetterAnimation wave(float height_em = 0.1F, float speed = 1, float length = 8) {
    return {Kind::wave, height_em, speed, length};
  }
  /// Letters jump about at random, by up to `distance_em`.
  static constexpr LetterAnimation shake(float distance_em = 0.04F, float speed = 20) {
    return {Kind::shake, distance_em, speed};
  }
  /// Each letter fades in, and rises by `rise_em`, while the label's reveal advances by `length`
  /// clusters. To show the whole text, take the reveal `length` past its last cluster.
  static constexpr LetterAnimation fade(float length = 4, float rise_em = 0) {
    return {Kind::fade, rise_em, 0, length};
  }
  /// Letters go round in circles.
  static constexpr LetterAnimation tornado(float radius_em = 0.1F, float speed = 1,
                                           float length = 8) {
    return {Kind::tornado, radius_em, speed, length};
  }
  /// Letters lose the fraction `depth` of their opacity, and regain it.
  static constexpr LetterAnimation pulse(float depth = 0.75F, float speed = 1) {
    return {Kind::pulse, depth, speed};
  }
  /// Hues run along the text, in place of its fill. They repeat every `length` clusters.
  static constexpr LetterAnimation rainbow(float saturation = 0.8F, float speed = 1,
                                           float length = 8) {
    return {Kind::rainbow, saturation, speed, length};
  }
  /// After the first `start` clusters, the text fades to nothing over `length` clusters.
  static constexpr LetterAnimation fade_out(float start = 0, float length = 10) {
    return {Kind::fade_out, start, 0, length};
  }
};

}  // namespace isoglyph
