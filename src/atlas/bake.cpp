#include "atlas/bake.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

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
FieldReport draw(const Atlas& atlas, const Job& job, const FieldOptions& options, ImageView<T> page,
                 FieldScratch& scratch) {
  const AtlasGlyph& glyph = *job.glyph;
  // A shared border is left at 0. In a grid, which may cut a glyph, it goes to the cell it lies in.
  const int overlap = atlas.shares_borders ? 1 : 0;
  const int inset = atlas.grid ? 0 : overlap;
  const ImageView<T> texels =
      page.window(glyph.placement.x + inset, glyph.placement.y + inset,
                  glyph.box.x.texels - inset - overlap, glyph.box.y.texels - inset - overlap);
  if (texels.width <= 0 || texels.height <= 0) return {};
  Projection projection = box_projection(atlas, *job.font, glyph);
  projection.origin = projection.origin - (Vec2{1, 1} * inset);
  return generate_field(glyph.shape, projection, options, texels, scratch);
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
        const auto page = static_cast<std::size_t>(job.glyph->placement.page);
        job.report = draw(atlas, job, options, baked.pages[page].view(), scratch);
      }
      if (progress) progress(done += count, jobs.size());
    }
  });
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
