#include "batch/letter_animation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <utf8.h>

#include "label/frame.hpp"

namespace isoglyph {
namespace {

constexpr double kPivotHeightEm = 0.3;
constexpr double kMostShiftEm = 10'000;
constexpr double kMostClusterScale = 100;
/// A smaller cluster leaves no mark, and the inverse of its motion would lose its precision.
constexpr double kLeastClusterScale = 1e-3;

void check_size(std::string_view what, double value, double most) {
  if (!(std::abs(value) <= most))
    fail("{} must be from {:g} to {:g}, not {:g}", what, -most, most, value);
}

/// From -1 to 1, and the same on every machine.
double noise_of(std::uint64_t step, std::uint32_t word, std::uint32_t axis) {
  std::uint64_t bits = (step * 0x9E3779B97F4A7C15U) + (std::uint64_t{word} * 2) + axis;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0xD1B54A32D192ED03U;
  return (static_cast<double>(bits >> 40U) / (1U << 23U)) - 1;
}

/// Where a shake has taken a word. It glides from one random place to the next.
Vec2 shake_at(double steps, std::uint32_t word) {
  const double whole = std::floor(steps);
  const auto step = static_cast<std::uint64_t>(static_cast<std::int64_t>(whole));
  const auto along = [&](std::uint32_t axis) {
    return std::lerp(noise_of(step, word, axis), noise_of(step + 1, word, axis), steps - whole);
  };
  return {along(0), along(1)};
}

/// Whether the cluster that starts at this byte draws nothing by itself.
bool is_blank(const std::string& text, std::uint32_t byte) {
  const char32_t c = utf8::unchecked::peek_next(&text[byte]);
  return c < ' ' || is_white_space(c) || is_default_ignorable(c);
}

Color clamped(const Color& c) {
  const auto unit = [](double value) { return std::clamp(value, 0.0, 1.0); };
  return {unit(c.red), unit(c.green), unit(c.blue), unit(c.alpha)};
}

/// How far the ready-made animations shift a part, and how much of it the reveal shows.
std::pair<Vec2, double> animate(const AnimatedLetters& letters, double time_seconds,
                                const PartClusters& part) {
  using enum LetterAnimation::Kind;
  Vec2 shift;
  double shown = letters.reveal >= part.last + 1.0 ? 1 : 0;
  for (const LetterAnimation& one : letters.animations) {
    const std::uint32_t own = one.kind == fade ? part.first : part.word;
    if (own < one.first_cluster || own - one.first_cluster >= one.cluster_count) continue;
    if (one.kind == wave) {
      const double turns =
          (time_seconds * one.speed) - (one.length != 0 ? part.word / double{one.length} : 0);
      shift.y -= one.amount * std::sin(2 * std::numbers::pi * (turns - std::floor(turns)));
    } else if (one.kind == shake) {
      shift = shift + (shake_at(time_seconds * one.speed, part.word) * one.amount);
    } else if (one.length > 0) {
      const auto progress = [&](std::uint32_t cluster) {
        return std::clamp((letters.reveal - cluster) / one.length, 0.0, 1.0);
      };
      shown = progress(part.last);
      shift.y += one.amount * (1 - progress(part.word)) * (1 - progress(part.word));
    }
  }
  return {shift, shown};
}

}  // namespace

bool AnimatedLetters::has(LetterAnimation::Kind kind) const {
  return std::ranges::find(animations, kind, &LetterAnimation::kind) != animations.end();
}

void check_animation(const AnimatedLetters& animation) {
  if (std::isnan(animation.reveal)) fail("reveal is not a number");
  for (const ClusterPose& pose : animation.poses) {
    for (const float shift : {pose.x, pose.y}) check_size("a pose's offset", shift, kMostShiftEm);
    check_size("a pose's scale", pose.scale, kMostClusterScale);
    const Color fill = pose.fill.value_or(Color());
    if (!std::isfinite(pose.rotation + pose.opacity + fill.red + fill.green + fill.blue +
                       fill.alpha))
      fail("a pose has a number that is not finite");
  }
  for (const LetterAnimation& one : animation.animations) {
    if (one.kind > LetterAnimation::Kind::fade) fail("an animation's kind is unknown");
    check_size("an animation's amount", one.amount, kMostShiftEm);
    check_size("an animation's speed", one.speed, 1e4);
    check_size("an animation's length", one.length, 1e9);
  }
}

double reach_of(const AnimatedLetters& animation) {
  // No point of a usual cluster is further than this from its pivot.
  constexpr double kClusterRadiusEm = 3;
  double reach = 0;
  for (const ClusterPose& pose : animation.poses) {
    const bool is_rigid = pose.scale == 1 && pose.rotation == 0;
    reach = std::max(reach, std::abs(pose.x) + std::abs(pose.y) +
                                (is_rigid ? 0 : kClusterRadiusEm * std::abs(pose.scale)));
  }
  for (const LetterAnimation& one : animation.animations) reach += 2 * std::abs(one.amount);
  return reach;
}

void find_part_clusters(const Label& label, const ShapedText& text, const Parts& parts,
                        std::vector<PartClusters>& out) {
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  const std::vector<std::uint32_t>& starts = text.cluster_starts;
  const auto cluster_of = [&](const Layout::Glyph& glyph) {
    return static_cast<std::uint32_t>(std::ranges::upper_bound(starts, glyph.cluster) -
                                      starts.begin() - 1);
  };
  struct Cluster {
    Bounds<Em> advance;
    bool has_glyph = false;
    bool is_joined = false;
    std::uint32_t word = 0;
  };
  std::vector<Cluster> clusters(starts.size());
  for (std::size_t i = 0; i < glyphs.size(); ++i) {
    const Layout::Glyph& glyph = glyphs[i];
    Cluster& cluster = clusters[cluster_of(glyph)];
    const double baseline = text.layout.lines[glyph.line].baseline;
    if (glyph.advance != 0 || !cluster.has_glyph)
      cluster.advance.include({glyph.x, baseline, glyph.x + glyph.advance, baseline});
    cluster.has_glyph = true;
    cluster.is_joined = text.sources[i].is_joined && !is_blank(label.text, glyph.cluster);
  }
  const auto is_in_ligature = [&](std::size_t i) {
    return i < clusters.size() && !clusters[i].has_glyph && !is_blank(label.text, starts[i]);
  };
  for (std::uint32_t i = 0; i < clusters.size(); ++i) {
    if (i > 0 && is_in_ligature(i)) clusters[i].is_joined = clusters[i - 1].is_joined;
    const bool continues = i > 0 && clusters[i].is_joined && clusters[i - 1].is_joined;
    clusters[i].word = continues ? clusters[i - 1].word : i;
  }

  out.clear();
  for (const Part& part : parts.list) {
    const std::uint32_t first = cluster_of(glyphs[part.first]);
    std::uint32_t last = first;
    while (is_in_ligature(last + 1)) ++last;
    const Bounds<Em>& advance = clusters[first].advance;
    out.push_back({first,
                   last,
                   clusters[first].word,
                   {(advance.left + advance.right) / 2, advance.bottom + kPivotHeightEm}});
  }
}

void pose_parts(const AnimatedLetters& animation, double time_seconds,
                const LabelGeometry& geometry, std::span<const PartClusters> clusters,
                std::vector<PartPose>& out) {
  constexpr ClusterPose kAtRest;
  out.clear();
  for (const PartClusters& own : clusters) {
    const ClusterPose& pose =
        own.first < animation.poses.size() ? animation.poses[own.first] : kAtRest;
    const Vec2 pivot = own.pivot;
    const auto [animated_shift, shown] = animate(animation, time_seconds, own);
    const Vec2 shift = animated_shift + Vec2{pose.x, pose.y};
    // Each distinct opacity is a layer for the shaders, so there are no more than a byte can show.
    const double opacity = rounded(std::clamp<double>(pose.opacity, 0, 1) * shown, 255);
    PartPose part{.scale = pose.scale, .opacity = pose.scale < kLeastClusterScale ? 0 : opacity};
    if (pose.fill) part.fill = clamped(*pose.fill);
    if (part.opacity > 0 && (shift != Vec2() || pose.scale != 1 || pose.rotation != 0)) {
      // The layout has y up.
      const double radians = -to_radians(pose.rotation);
      const Vec2 along = Vec2{std::cos(radians), std::sin(radians)} * pose.scale;
      const Affine in_layout =
          Affine{along, left_of(along), pivot + Vec2{shift.x, -shift.y}} * translation(pivot * -1);
      const Affine& place = place_of_part(geometry, out.size());
      part.motion = place * in_layout * inverse(place);
    }
    out.push_back(part);
  }
}

}  // namespace isoglyph
