#pragma once

#include <vector>

#include "isoglyph/label_batch.hpp"
#include "render/label_mesh.hpp"

namespace isoglyph {

/// All that the user has set to animate a label's clusters.
struct AnimatedLetters {
  double reveal = LabelBatch::kRevealAll;
  std::vector<ClusterPose> poses;
  std::vector<LetterAnimation> animations;

  [[nodiscard]] bool is_on() const {
    return reveal != LabelBatch::kRevealAll || !poses.empty() || !animations.empty();
  }
  [[nodiscard]] bool has(LetterAnimation::Kind kind) const;
  [[nodiscard]] bool follows_time() const {
    return has(LetterAnimation::Kind::wave) || has(LetterAnimation::Kind::shake);
  }
};

/// Fails for a number that is not finite, or that is far too large.
void check_animation(const AnimatedLetters& animation);

/// How far, at most, the animation takes ink out of the box that holds it at rest, in em.
double reach_of(const AnimatedLetters& animation);

/// Which clusters a part of a label shows.
struct PartClusters {
  std::uint32_t first = 0;  ///< The part takes this cluster's pose.
  std::uint32_t last = 0;   ///< In a ligature, a later one than `first`.
  /// The first cluster of the letters that this one is joined to. The ready-made animations move
  /// those letters together, or they would tear an Arabic word apart.
  std::uint32_t word = 0;
  Vec2 pivot;  ///< In the straight layout.
};

/// One for each part. The geometry must have been made with `splits_clusters`.
void find_part_clusters(const Label& label, const ShapedText& text, const Parts& parts,
                        std::vector<PartClusters>& out);

/// One for each part.
void pose_parts(const AnimatedLetters& animation, double time_seconds,
                const LabelGeometry& geometry, std::span<const PartClusters> clusters,
                std::vector<PartPose>& out);

}  // namespace isoglyph
