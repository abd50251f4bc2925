#pragma once

#include <vector>

#include "label/label_geometry.hpp"

namespace isoglyph {

/// How one part of a label is animated.
struct PartPose {
  Affine motion;  ///< In the label's em, with y down.
  double scale = 1;
  double opacity = 1;  ///< With 0, the part is left out.
  std::optional<Color> fill{};
};

/// The animation that a batch's setters have given to a label. The label's own `reveal` and its
/// spans' animations come in addition.
struct AnimatedLetters {
  static constexpr double kRevealAll = std::numeric_limits<double>::infinity();

  double reveal = kRevealAll;
  std::vector<ClusterPose> poses;
  std::vector<LetterAnimation> animations;

  [[nodiscard]] bool is_on() const {
    return reveal != kRevealAll || !poses.empty() || !animations.empty();
  }
};

/// Calls `visit` with the label's own animations, and then with its spans'.
void for_each_animation(const AnimatedLetters& letters, std::span<const Label::Span> spans,
                        const auto& visit) {
  for (const LetterAnimation& one : letters.animations) visit(one);
  for (const Label::Span& span : spans) {
    for (const LetterAnimation& one : span.animations) visit(one);
  }
}

bool follows_time(const AnimatedLetters& letters, std::span<const Label::Span> spans);

/// Fails for a number that is not finite, or that is far too large.
void check_animation(const AnimatedLetters& animation);

/// How far, at most, the animation takes ink out of the box that holds it at rest, in em.
double reach_of(const AnimatedLetters& animation, std::span<const Label::Span> spans);

/// Which clusters a part of a label shows.
struct PartClusters {
  std::uint32_t first = 0;  ///< The part takes this cluster's pose.
  std::uint32_t last = 0;   ///< The last cluster. It differs from `first` only in a ligature.
  /// The first cluster of the letters that this one is joined to. The ready-made animations move
  /// those letters together, or they would tear an Arabic word apart.
  std::uint32_t word = 0;
  /// For `fade_out`: the first cluster of the neighbouring spans that fade together with this
  /// part's span.
  std::uint32_t fade_start = 0;
  Vec2 pivot;  ///< In the straight layout.
};

/// One for each part. The geometry must have been made with `splits_clusters`.
void find_part_clusters(const Label& label, const LabelGeometry& geometry, const Parts& parts,
                        std::vector<PartClusters>& out);

/// One for each part.
void pose_parts(const AnimatedLetters& animation, double time_seconds, const Label& label,
                const LabelGeometry& geometry, const Parts& parts,
                std::span<const PartClusters> clusters, std::vector<PartPose>& out);

}  // namespace isoglyph
