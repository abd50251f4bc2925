#include "atlas/bake.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numbers>

#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace isoglyph {
namespace {

// One channel loses a stroke that fits between two texels. Three hold out to about half of that.
constexpr double kThinStrokeTexels = 1;
constexpr double kThinMultichannelStrokeTexels = 0.5;
constexpr double kSafeStrokeTexels = 1.25;

struct Job {
  const AtlasFont* font = nullptr;
  const AtlasGlyph* glyph = nullptr;
  FieldReport report;
  const Job* twin = nullptr;  ///< An earlier job that makes the very same field.
};

std::vector<Job> list_jobs(const Atlas& atlas) {
  std::vector<Job> jobs;
  for (const AtlasFont& font : atlas.fonts) {
    for (const AtlasGlyph& glyph : font.glyphs) {
      if (glyph.box.empty()) continue;
      const auto [width, height] = glyph.box.extent();
      if (std::max(width, height) > kMaxFieldSide) {
        fail(ErrorCode::over_limit,
             "{} needs {} x {} texels, over the limit of {} a side; use a smaller size or range",
             describe_id(font.id_kind, glyph.id), width, height, kMaxFieldSide);
      }
      jobs.push_back({&font, &glyph, {}});
    }
  }
  return jobs;
}

template <class T>
ImageView<T> texels_of(const Atlas& atlas, const AtlasGlyph& glyph, std::span<Image<T>> pages) {
  // A shared border is left at 0. In a grid, which may cut a glyph, it goes to the cell it lies in.
  const int overlap = atlas.shares_borders ? 1 : 0;
  const int inset = atlas.grid ? 0 : overlap;
  return pages[static_cast<std::size_t>(glyph.placement.page)].view().window(
      glyph.placement.x + inset, glyph.placement.y + inset, glyph.box.x.texels - inset - overlap,
      glyph.box.y.texels - inset - overlap);
}

template <class T>
FieldReport draw(const Atlas& atlas, const Job& job, const FieldOptions& options,
                 ImageView<T> texels, FieldScratch& scratch) {
  if (texels.width <= 0 || texels.height <= 0) return {};
  Projection projection = box_projection(atlas, *job.font, *job.glyph);
  if (atlas.shares_borders && !atlas.grid) projection.origin = projection.origin - Vec2{1, 1};
  return generate_field(job.glyph->shape, projection, options, texels, scratch);
}

/// Whether the two outlines have the same form, and the same place in boxes of one size.
bool are_twins(const Atlas& atlas, const Job& a, const Job& b) {
  constexpr double kRoundingTexels = 1e-9;
  if (a.glyph->shape.size() != 1 || b.glyph->shape.size() != 1) return false;
  const Outline& first = a.glyph->shape.front();
  const Outline& second = b.glyph->shape.front();
  const Projection to_first = box_projection(atlas, *a.font, *a.glyph);
  const Projection to_second = box_projection(atlas, *b.font, *b.glyph);
  return a.glyph->box.extent() == b.glyph->box.extent() && first.fill_rule == second.fill_rule &&
         first.verbs == second.verbs &&
         std::ranges::equal(first.points, second.points, [&](Point<Design> p, Point<Design> q) {
           const Vec2 apart = to_texels(p, to_first) - to_texels(q, to_second);
           return dot(apart, apart) < kRoundingTexels * kRoundingTexels;
         });
}

/// Fonts repeat outlines: Latin, Greek and Cyrillic share an A, and many alternates are copies.
void find_twins(const Atlas& atlas, std::vector<Job>& jobs) {
  std::vector<const Job*> last_with_hash(std::bit_ceil(4 * jobs.size()));
  for (Job& job : jobs) {
    if (job.glyph->shape.empty() || job.glyph->shape.front().points.empty()) continue;
    const std::vector<Point<Design>>& points = job.glyph->shape.front().points;
    std::uint64_t hash = points.size();
    for (std::size_t quarter = 1; quarter <= 4; ++quarter) {
      const Vec2 step = points[(points.size() - 1) * quarter / 4] - points.front();
      hash = (hash ^ std::bit_cast<std::uint64_t>(step.x + (step.y * std::numbers::pi))) *
             0x9E3779B97F4A7C15U;
      hash ^= hash >> 32U;
    }
    const Job*& earlier = last_with_hash[static_cast<std::size_t>(hash % last_with_hash.size())];
    if (earlier != nullptr && are_twins(atlas, *earlier, job)) {
      job.twin = earlier;
    } else {
      earlier = &job;
    }
  }
}

template <class T>
void copy_twins(const Atlas& atlas, std::vector<Job>& jobs, std::span<Image<T>> pages) {
  for (Job& job : jobs) {
    if (job.twin == nullptr) continue;
    job.report = job.twin->report;
    const ImageView<T> from = texels_of(atlas, *job.twin->glyph, pages);
    const ImageView<T> to = texels_of(atlas, *job.glyph, pages);
    for (int y = 0; y < from.height && from.width > 0; ++y)
      std::ranges::copy(from.row(y), to.row(y).begin());
  }
}

std::vector<ThinGlyph> find_thin_glyphs(const Atlas& atlas, const std::vector<Job>& jobs) {
  const double limit =
      channel_count(atlas.type) > 1 ? kThinMultichannelStrokeTexels : kThinStrokeTexels;
  std::vector<ThinGlyph> thin;
  for (const Job& job : jobs) {
    const double stroke = job.report.mean_stroke_texels;
    if (stroke <= 0 || stroke >= limit) continue;
    thin.push_back(
        {job.font, job.glyph, stroke, std::ceil(atlas.texels_per_em * kSafeStrokeTexels / stroke)});
  }
  std::ranges::stable_sort(thin, {}, &ThinGlyph::stroke_texels);
  return thin;
}

}  // namespace

template <class T>
AtlasPages<T> bake(const Atlas& atlas, FieldOptions options, const Progress& progress) {
  options.type = atlas.type;
  options.range_texels = atlas.range_texels;
  std::vector<Job> jobs = list_jobs(atlas);
  find_twins(atlas, jobs);
  AtlasPages<T> baked;
  for (int page = 0; page < atlas.page_count; ++page) {
    baked.pages.emplace_back(atlas.page.width, atlas.page.height, channel_count(atlas.type));
  }

  std::atomic<std::size_t> done = 0;
  const std::size_t batch_size = jobs.size() > 256 ? 16 : 1;
  run_workers(batch_count(jobs.size(), batch_size), [&](WorkQueue& batches) {
    FieldScratch scratch;
    while (const std::optional<std::size_t> batch = batches.next()) {
      const std::size_t first = *batch * batch_size;
      const std::size_t count = std::min(batch_size, jobs.size() - first);
      for (Job& job : std::span(jobs).subspan(first, count)) {
        if (job.twin != nullptr) continue;
        job.report =
            draw(atlas, job, options, texels_of<T>(atlas, *job.glyph, baked.pages), scratch);
      }
      if (progress) progress(done += count, jobs.size());
    }
  });
  copy_twins<T>(atlas, jobs, baked.pages);
  baked.thin_glyphs = find_thin_glyphs(atlas, jobs);
  return baked;
}

template AtlasPages<std::uint8_t> bake(const Atlas&, FieldOptions, const Progress&);
template AtlasPages<float> bake(const Atlas&, FieldOptions, const Progress&);

std::string describe_thin_glyphs(std::span<const ThinGlyph> thin) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> names;
  for (const ThinGlyph& one : thin.first(std::min(thin.size(), kNamed)))
    names.push_back(describe_id(one.font->id_kind, one.glyph->id));
  return fmt::format("strokes as thin as {:.2f} texel may break up in {}{}",
                     thin.front().stroke_texels, fmt::join(names, ", "),
                     thin.size() > kNamed ? fmt::format(" and {} more", thin.size() - kNamed) : "");
}

}  // namespace isoglyph
