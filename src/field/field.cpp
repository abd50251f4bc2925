#include "field/field.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

#include <hwy/cache_control.h>

#include "base/error.hpp"
#include "field/coloring.hpp"
#include "field/fitting.hpp"
#include "field/kernels.hpp"
#include "geometry/boundary.hpp"

namespace isoglyph {
namespace {

// However narrow the range, each texel of a cell must see the edges that pass through the cell.
constexpr double kLeastReachTexels = 2;
constexpr int kBandTexels = 8192;
constexpr int kLeastBandRows = 32;
constexpr int kVectorPadding = kMaxLanes;

Range range_of(const FieldOptions& options) {
  return is_mask(options.type) ? kMaskRangeTexels : options.range_texels;
}

/// No sample is further than this from the boundary.
double whole_field_reach(const Polygon& boundary, Vec2 extent_texels) {
  Bounds<Texel> all{0, 0, extent_texels.x, extent_texels.y};
  for (const Vertex& vertex : boundary.vertices) all.include(vertex.at);
  return length({all.width(), all.height()});
}

SampleGrid layout_grid(int width, int height, const FieldOptions& options) {
  SampleGrid grid;
  grid.width = width;
  grid.height = height;
  grid.stride = std::ptrdiff_t{(width / kVectorPadding) + 1} * kVectorPadding;
  grid.pitch_x = static_cast<float>(options.pitch_texels.x);
  grid.pitch_y = static_cast<float>(options.pitch_texels.y);
  grid.miter_limit = static_cast<float>(options.miter_limit);
  grid.band_rows = std::min(height, std::max(kLeastBandRows, kBandTexels / width));
  return grid;
}

/// A glyph's rows are far apart in an atlas, so the processor would not fetch them by itself.
void prefetch(ImageView<std::uint8_t> out) {
  constexpr std::size_t kCacheLineBytes = 64;
  if (out.width > kBandTexels / out.height) return;
  for (int y = 0; y < out.height; ++y) {
    const std::span row = out.row(y);
    for (std::size_t i = 0; i < row.size() + kCacheLineBytes; i += kCacheLineBytes)
      hwy::Prefetch(&row[std::min(i, row.size() - 1)]);
  }
}

/// Distances in texels, one plane for each channel.
struct Sampled {
  SampleGrid grid;
  std::array<const float*, 4> planes{};
  FieldReport report;
  std::vector<Cell> doubtful;  ///< As `correct_errors` gives them.
};

Sampled sample(const Shape& shape, const Projection& projection, const FieldOptions& options,
               int width, int height, bool clamped, FieldScratch& scratch) {
  assert(width > 0 && height > 0);
  if (std::max(width, height) > kMaxFieldSide) {
    fail(ErrorCode::over_limit,
         "a field of {} x {} texels is over the limit of {} a side; use a smaller size or range",
         width, height, kMaxFieldSide);
  }
  const bool needs_corners = is_mitered(options.type) || options.fits_edge;
  const Polygon boundary = boundary_of(
      shape, projection, needs_corners ? std::sin(options.corner_angle_radians) : kNoCorners,
      options.flatness_texels);
  Edges& edges = scratch.edges;
  list_lines(boundary, edges.lines);
  edges.corners.clear();
  if (needs_corners) list_corners(boundary, edges.lines, edges.corners);
  const Vec2 extent{width * options.pitch_texels.x, height * options.pitch_texels.y};
  const Range range = range_of(options);
  const double range_reach = std::max(std::abs(range.outer), std::abs(range.inner));

  SampleGrid grid = layout_grid(width, height, options);
  if (clamped) {
    grid.reach = static_cast<float>(std::max(range_reach, kLeastReachTexels) * 1.01);
    grid.least = static_cast<float>(std::min(range.outer, range.inner));
    grid.most = static_cast<float>(std::max(range.outer, range.inner));
  } else {
    grid.reach = static_cast<float>(whole_field_reach(boundary, extent) + range_reach);
    grid.least = -grid.reach;
    grid.most = grid.reach;
  }

  // One more row takes the crossings above the field, and the loads that run past its last texel.
  const bool multichannel = channel_count(options.type) > 1;
  const std::ptrdiff_t plane_size = grid.stride * (height + 1);
  const std::ptrdiff_t work_size = grid.stride * (grid.band_rows + kSpareBandRows) * kWorkBands;
  room_for(work_size + (plane_size * (multichannel ? 4 : 1)) + (3 * std::ptrdiff_t{kWideLanes}),
           scratch.floats);
  const auto misalignment = reinterpret_cast<std::uintptr_t>(scratch.floats.data()) / sizeof(float);
  float* const work = scratch.floats.data() + (-misalignment % kMaxLanes);
  float* const single = work + work_size;

  Sampled result{grid, {single}, {}};
  sample_signs(edges.lines, grid, single);
  if (multichannel && options.edge_colors.empty()) {
    color_edges(edges, extent);
  } else if (multichannel) {
    std::ranges::transform(boundary.vertices, edges.lines.color.begin(),
                           [&](const Vertex& vertex) { return options.edge_colors[vertex.verb]; });
  }
  measure_joints(edges.lines);
  if (multichannel) {
    const Channels channels{single + plane_size, single + (2 * plane_size),
                            single + (3 * plane_size)};
    sample_channels(edges, grid, single, channels, work);
    if (options.correct_errors && edges.lines.count > 0)
      result.doubtful = correct_errors(edges, grid, channels, scratch.integers);
    result.planes = {channels[0], channels[1], channels[2], single};
  }
  if (options.type == FieldType::psdf) {
    sample_mitered(edges, grid, single, work);
  } else if (options.type != FieldType::hardmask && options.type != FieldType::msdf) {
    sample_true(edges.lines, grid, single, work);
  }

  const auto& halves = edges.lines.half_length;
  const double half_perimeter = std::reduce(halves.begin(), halves.end());
  if (half_perimeter > 0) result.report.mean_stroke_texels = signed_area(boundary) / half_perimeter;
  return result;
}

/// `fit` is null, or `fit_edge`. It is handed in, so that only a caller that names it links it.
FieldReport generate_bytes(const Shape& shape, const Projection& projection,
                           const FieldOptions& options, ImageView<std::uint8_t> out,
                           FieldScratch& scratch, decltype(&fit_edge) fit) {
  assert(out.channels == channel_count(options.type));
  prefetch(out);
  const Sampled sampled = sample(shape, projection, options, out.width, out.height, true, scratch);
  store_bytes(sampled.planes, sampled.grid, range_of(options), out);
  if (fit != nullptr) fit(scratch.edges, sampled.grid, options.range_texels, out, scratch);
  // A broken cell is rare enough to get the search that `fit_edge` uses.
  const bool holds_edge = options.range_texels.outer * options.range_texels.inner < 0;
  if (!sampled.doubtful.empty() && holds_edge) {
    search_cells(scratch.edges, sampled.grid, options.range_texels, sampled.doubtful, true, out,
                 scratch.integers);
  }
  return sampled.report;
}

}  // namespace

FieldReport generate_field(const Shape& shape, const Projection& projection,
                           const FieldOptions& options, ImageView<std::uint8_t> out,
                           FieldScratch& scratch) {
  const bool fits = options.fits_edge && !is_mask(options.type);
  return generate_bytes(shape, projection, options, out, scratch, fits ? fit_edge : nullptr);
}

void generate_unfitted_field(const Shape& shape, const Projection& projection,
                             const FieldOptions& options, ImageView<std::uint8_t> out,
                             FieldScratch& scratch) {
  assert(!options.fits_edge);
  generate_bytes(shape, projection, options, out, scratch, nullptr);
}

FieldReport generate_field(const Shape& shape, const Projection& projection,
                           const FieldOptions& options, ImageView<float> out,
                           FieldScratch& scratch) {
  assert(out.channels == channel_count(options.type));
  const Sampled sampled = sample(shape, projection, options, out.width, out.height, false, scratch);
  // A hard mask holds signs, which are twice its range.
  const Range range = options.type == FieldType::hardmask ? Range{-1, 1} : range_of(options);
  const auto outer = static_cast<float>(range.outer);
  const auto range_width = static_cast<float>(range.width());
  for (int y = 0; y < out.height; ++y) {
    for (int channel = 0; channel < out.channels; ++channel) {
      const float* row =
          sampled.planes[static_cast<std::size_t>(channel)] + (y * sampled.grid.stride);
      for (int x = 0; x < out.width; ++x) out.pixel(x, y)[channel] = (row[x] - outer) / range_width;
    }
  }
  return sampled.report;
}

}  // namespace isoglyph
