#include "label/letter_animation.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <utf8.h>

#include "label/frame.hpp"
#include "style/limits.hpp"

namespace isoglyph {
namespace {

constexpr double kPivotHeightEm = 0.3;
constexpr double kMostClusterScale = 100;
/// A smaller cluster leaves no mark, and the inverse of its motion would lose its precision.
constexpr double kLeastClusterScale = 1e-3;

void check_magnitude(std::string_view what, double value, double most) {
  if (!(std::abs(value) <= most))
    fail("{} must be from {:g} to {:g}, not {:g}", what, -most, most, value);
}

/// A hash from -1 to 1, which is the same on every machine.
double noise_of(std::uint64_t step, std::uint32_t word, std::uint32_t axis) {
  std::uint64_t bits = (step * 0x9E3779B97F4A7C15U) + (std::uint64_t{word} * 2) + axis;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 31U)) * 0xD1B54A32D192ED03U;
  return (static_cast<double>(bits >> 40U) / (1U << 23U)) - 1;
}

/// A word's offset in a shake. The word glides from one random offset to the next.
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

/// A bright colour whose hue goes round once as `turns` increases by 1.
Color hue_at(double turns, double saturation) {
  const auto channel = [&](double own_turns) {
    const double sixths_away = 6 * std::abs(std::remainder(turns - own_turns, 1));
    return 1 - (std::clamp(saturation, 0.0, 1.0) * std::clamp(sixths_away - 1, 0.0, 1.0));
  };
  return {channel(0), channel(1 / 3.0), channel(2 / 3.0), 1};
}

/// What the reveal and the ready-made animations do to one part.
struct Animated {
  double reveal = 0;
  double time_seconds = 0;
  PartClusters part;
  Vec2 shift{};
  double shown = reveal >= part.last + 1.0 ? 1 : 0;
  double opacity = 1;
  std::optional<Color> fill{};

  /// `start` is the first cluster that the animation applies to.
  void apply(const LetterAnimation& one, std::uint32_t start) {
    using enum LetterAnimation::Kind;
    const auto turns_at = [&](std::uint32_t cluster) {
      const double turns =
          (time_seconds * one.speed) - (one.length != 0 ? cluster / double{one.length} : 0);
      return turns - std::floor(turns);
    };
    const double radians = 2 * std::numbers::pi * turns_at(one.kind == pulse ? 0 : part.word);
    const auto progress = [&](std::uint32_t cluster) {
      return std::clamp((reveal - cluster) / one.length, 0.0, 1.0);
    };
    if (one.kind == wave) shift.y -= one.amount * std::sin(radians);
    if (one.kind == tornado)
      shift = shift + (Vec2{std::sin(radians), std::cos(radians)} * one.amount);
    if (one.kind == shake)
      shift = shift + (shake_at(time_seconds * one.speed, part.word) * one.amount);
    if (one.kind == pulse)
      opacity *= std::clamp(1 - (one.amount * (1 - std::cos(radians)) / 2), 0.0, 1.0);
    if (one.kind == rainbow) fill = hue_at(turns_at(part.first), one.amount);
    if (one.kind == fade_out) {
      const double past = part.first - (start + double{one.amount});
      opacity *= std::clamp(1 - (past / std::max<double>(one.length, 1e-6)), 0.0, 1.0);
    }
    if (one.kind == fade && one.length > 0) {
      shown = progress(part.last);
      shift.y += one.amount * (1 - progress(part.word)) * (1 - progress(part.word));
    }
  }
};

bool moves_letters(const LetterAnimation& one) {
  return one.kind <= LetterAnimation::Kind::tornado;
}

}  // namespace

bool follows_time(const AnimatedLetters& letters, std::span<const Label::Span> spans) {
  bool found = false;
  for_each_animation(letters, spans, [&](const LetterAnimation& one) {
    using enum LetterAnimation::Kind;
    found = found || (one.kind != fade && one.kind != fade_out);
  });
  return found;
}

void check_animation(const AnimatedLetters& animation) {
  if (std::isnan(animation.reveal)) fail("reveal is not a number");
  for (const ClusterPose& pose : animation.poses) {
    for (const float shift : {pose.x, pose.y})
      check_magnitude("a pose's offset", shift, kMostShiftEm);
    check_magnitude("a pose's scale", pose.scale, kMostClusterScale);
    const Color fill = pose.fill.value_or(Color());
    if (!std::isfinite(pose.rotation + pose.opacity + fill.red + fill.green + fill.blue +
                       fill.alpha))
      fail("a pose has a number that is not finite");
  }
  for (const LetterAnimation& one : animation.animations) check_animation(one);
}

double reach_of(const AnimatedLetters& animation, std::span<const Label::Span> spans) {
  // No point of a usual cluster is further than this from its pivot.
  constexpr double kClusterRadiusEm = 3;
  double reach = 0;
  for (const ClusterPose& pose : animation.poses) {
    const bool is_rigid = pose.scale == 1 && pose.rotation == 0;
    reach = std::max(reach, std::abs(pose.x) + std::abs(pose.y) +
                                (is_rigid ? 0 : kClusterRadiusEm * std::abs(pose.scale)));
  }
  const auto reach_of_all = [](std::span<const LetterAnimation> all) {
    double sum = 0;
    for (const LetterAnimation& one : all) sum += moves_letters(one) ? 2 * std::abs(one.amount) : 0;
    return sum;
  };
  double of_spans = 0;
  for (const Label::Span& span : spans)
    of_spans = std::max(of_spans, reach_of_all(span.animations));
  return reach + reach_of_all(animation.animations) + of_spans;
}

void find_part_clusters(const Label& label, const LabelGeometry& geometry, const Parts& parts,
                        std::vector<PartClusters>& out) {
  const ShapedText& text = geometry.text;
  const std::string& characters = geometry.plain_text(label);
  const std::vector<Layout::Glyph>& glyphs = text.layout.glyphs;
  const std::vector<std::uint32_t>& starts = text.cluster_starts;
  const auto cluster_of = [&](std::size_t byte) {
    return static_cast<std::uint32_t>(
        std::max<std::ptrdiff_t>(std::ranges::upper_bound(starts, byte) - starts.begin() - 1, 0));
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
    if (text.sources[i].traits.role == GlyphTraits::Role::ruby) continue;
    Cluster& cluster = clusters[cluster_of(glyph.cluster)];
    const double baseline = text.layout.lines[glyph.line].baseline;
    if (glyph.advance != 0 || !cluster.has_glyph)
      cluster.advance.include({glyph.x, baseline, glyph.x + glyph.advance, baseline});
    cluster.has_glyph = true;
    cluster.is_joined = text.sources[i].traits.is_joined && !is_blank(characters, glyph.cluster);
  }
  const auto is_in_ligature = [&](std::size_t i) {
    return i < clusters.size() && !clusters[i].has_glyph && !is_blank(characters, starts[i]);
  };
  for (std::uint32_t i = 0; i < clusters.size(); ++i) {
    if (i > 0 && is_in_ligature(i)) clusters[i].is_joined = clusters[i - 1].is_joined;
    const bool continues = i > 0 && clusters[i].is_joined && clusters[i - 1].is_joined;
    clusters[i].word = continues ? clusters[i - 1].word : i;
  }

  const std::span<const Label::Span> spans = geometry.spans(label);
  std::vector<std::uint32_t> fade_starts(spans.size());
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const bool continues = i > 0 && spans[i - 1].end == spans[i].begin && trails_off(spans[i - 1]);
    fade_starts[i] = continues ? fade_starts[i - 1] : cluster_of(spans[i].begin);
  }

  out.clear();
  for (const Part& part : parts.list) {
    const Layout::Glyph& glyph = glyphs[part.first];
    const std::uint32_t first = cluster_of(glyph.cluster);
    std::uint32_t last = first;
    while (is_in_ligature(last + 1) && starts[last + 1] < text.layout.lines[glyph.line].end) ++last;
    // Ruby may go with a cluster that has no glyph of its own.
    const Bounds<Em> advance = clusters[first].has_glyph
                                   ? clusters[first].advance
                                   : Bounds<Em>{glyph.x, glyph.y, glyph.x + glyph.advance, glyph.y};
    out.push_back({first,
                   last,
                   clusters[first].word,
                   part.span > 0 ? fade_starts[part.span - 1] : 0,
                   {(advance.left + advance.right) / 2, advance.bottom + kPivotHeightEm}});
  }
}

void pose_parts(const AnimatedLetters& animation, double time_seconds, const Label& label,
                const LabelGeometry& geometry, const Parts& parts,
                std::span<const PartClusters> clusters, std::vector<PartPose>& out) {
  constexpr ClusterPose kAtRest;
  const double reveal = animation.reveal != AnimatedLetters::kRevealAll
                            ? animation.reveal
                            : label.reveal.value_or(AnimatedLetters::kRevealAll);
  out.clear();
  for (const PartClusters& own : clusters) {
    const ClusterPose& pose =
        own.first < animation.poses.size() ? animation.poses[own.first] : kAtRest;
    const Vec2 pivot = own.pivot;
    const Part& part = parts.list[out.size()];
    Animated animated{reveal, time_seconds, own};
    for (const LetterAnimation& one : animation.animations) {
      const bool is_by_word = moves_letters(one) && one.kind != LetterAnimation::Kind::fade;
      const std::uint32_t cluster = is_by_word ? own.word : own.first;
      if (cluster >= one.first_cluster && cluster - one.first_cluster < one.cluster_count)
        animated.apply(one, one.first_cluster);
    }
    if (part.span > 0) {
      for (const LetterAnimation& one : geometry.spans(label)[part.span - 1].animations)
        animated.apply(one, own.fade_start);
    }
    const Vec2 shift = animated.shift + Vec2{pose.x, pose.y};
    const double opacity =
        std::clamp<double>(pose.opacity, 0, 1) * animated.shown * animated.opacity;
    PartPose posed{.opacity = pose.scale < kLeastClusterScale ? 0 : opacity,
                   .fill = pose.fill ? clamped(*pose.fill) : animated.fill};
    // Underlines and highlights do not move, or they would break into pieces.
    if (posed.opacity > 0 && part.count > 0 &&
        (shift != Vec2() || pose.scale != 1 || pose.rotation != 0)) {
      posed.scale = pose.scale;
      // The layout has y up.
      const double radians = -to_radians(pose.rotation);
      const Vec2 along = Vec2{std::cos(radians), std::sin(radians)} * pose.scale;
      const Affine in_layout =
          Affine{along, left_of(along), pivot + Vec2{shift.x, -shift.y}} * translation(pivot * -1);
      const Affine& place = place_of_part(geometry, out.size());
      posed.motion = place * in_layout * inverse(place);
    }
    out.push_back(posed);
  }
}

}  // namespace isoglyph
