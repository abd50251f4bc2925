#include "field/damage.hpp"

#include <algorithm>
#include <cmath>

#include "field/decode.hpp"
#include "geometry/boundary.hpp"

namespace isoglyph {
namespace {

constexpr int kSamplesPerTexel = 4;
constexpr int kTileTexels = 256;

/// A hard mask is only right to half a cell's diagonal.
double tolerance_texels(FieldType type) { return type == FieldType::hardmask ? 0.75 : 0.5; }

template <class T>
bool is_drawn(const StoredField<T>& field, Point<Texel> at) {
  const Vec2 pitch = field.options.pitch_texels;
  return distance_at(field.texels, field.options.range_texels, {at.x / pitch.x, at.y / pitch.y}) >
         0;
}

struct Probe {
  Vec2 heading;
  bool lost = false;
};

constexpr double kProbeStepTexels = 0.25;

/// Looks across the boundary, at even steps along a ring, for paper that turns to ink.
template <class T>
std::vector<Probe> probe_ring(const StoredField<T>& field, std::span<const Vertex> ring) {
  constexpr int kLooks = 8;
  const double reach = tolerance_texels(field.options.type);
  std::vector<Probe> probes;
  double along = 0;
  Point<Texel> from = ring.back().at;
  for (const Vertex& to : ring) {
    const Vec2 heading = unit(to.at - from);
    const double size = length(to.at - from);
    while (along < size) {
      bool saw_paper = false;
      bool found = false;
      for (int look = -kLooks; look <= kLooks && !found; ++look) {
        const Vec2 inward = left_of(heading) * (reach * look / kLooks);
        const bool ink = is_drawn(field, from + (heading * along) + inward);
        found = saw_paper && ink;
        saw_paper = saw_paper || !ink;
      }
      probes.push_back({heading, !found});
      along += kProbeStepTexels;
    }
    along -= size;
    from = to.at;
  }
  return probes;
}

}  // namespace

template <class T>
FillError measure_fill_error(const StoredField<T>& field) {
  const double band = tolerance_texels(field.options.type) * kSamplesPerTexel;
  const Vec2 pitch = field.options.pitch_texels;
  const FieldOptions truth_options{
      .type = FieldType::sdf, .range_texels = {-band, band}, .pitch_texels = pitch};
  FieldScratch scratch;
  FillError error;
  double wrong = 0;
  for (int bottom = 0; bottom < field.texels.height; bottom += kTileTexels) {
    for (int left = 0; left < field.texels.width; left += kTileTexels) {
      Image<std::uint8_t> truth(
          kSamplesPerTexel * std::min(kTileTexels, field.texels.width - left),
          kSamplesPerTexel * std::min(kTileTexels, field.texels.height - bottom), 1);
      const Point<Texel> corner{left * pitch.x, bottom * pitch.y};
      generate_field(*field.shape,
                     {field.projection.texels_per_unit * kSamplesPerTexel,
                      Point<Texel>{} + ((field.projection.origin - corner) * kSamplesPerTexel)},
                     truth_options, truth.view(), scratch);
      for (int y = 0; y < truth.view().height; ++y) {
        for (int x = 0; x < truth.view().width; ++x) {
          const std::uint8_t level = *truth.view().pixel(x, y);
          const Vec2 offset =
              Vec2{(x + 0.5) * pitch.x, (y + 0.5) * pitch.y} * (1.0 / kSamplesPerTexel);
          if (is_drawn(field, corner + offset) == (level > 127)) continue;
          ++wrong;
          error.far_from_edge = error.far_from_edge || level == 0 || level == 255;
        }
      }
    }
  }
  error.wrong_share =
      wrong / field.texels.width / field.texels.height / std::pow(kSamplesPerTexel, 2);
  return error;
}

template <class T>
bool loses_an_edge(const StoredField<T>& field, double tip_texels) {
  // A shorter stretch is a blemish that only great magnification shows.
  constexpr double kShortestBreakTexels = 0.75;
  constexpr double kTipCosine = 0.7;
  const Polygon boundary = boundary_of(*field.shape, field.projection, 1);
  for (std::size_t ring = 0; ring < boundary.ring_ends.size(); ++ring) {
    std::vector<Probe> probes = probe_ring(field, boundary.ring(ring));
    const auto kept = std::ranges::find(probes, false, &Probe::lost);
    if (kept == probes.end()) return true;
    std::ranges::rotate(probes, kept);
    probes.push_back(probes.front());
    for (auto first = probes.begin();;) {
      first = std::ranges::find(first, probes.end(), true, &Probe::lost);
      if (first == probes.end()) break;
      const auto after = std::ranges::find(first, probes.end(), false, &Probe::lost);
      const bool is_tip = dot(first[-1].heading, after->heading) < kTipCosine;
      const double lost_texels = static_cast<double>(after - first) * kProbeStepTexels;
      if (lost_texels > kShortestBreakTexels + (is_tip ? 2 * tip_texels : 0)) return true;
      first = after;
    }
  }
  return false;
}

template FillError measure_fill_error(const StoredField<std::uint8_t>&);
template FillError measure_fill_error(const StoredField<float>&);
template bool loses_an_edge(const StoredField<std::uint8_t>&, double);
template bool loses_an_edge(const StoredField<float>&, double);

}  // namespace isoglyph
