#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "image/rgba.hpp"
#include "render/cpu_kernel.hpp"

namespace isoglyph {
namespace {

struct Workspace {
  std::vector<Patch> patches;
  std::vector<float> planes;
};

/// The pixels of `within` whose columns and rows are in this box.
PixelBox pixels_round(Vec2 middle, Vec2 half, const PixelBox& within) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, within.left, within.right));
  };
  const auto row = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, within.top, within.bottom));
  };
  return {column(std::ceil(middle.x - half.x)), row(std::ceil(middle.y - half.y)),
          column(std::floor(middle.x + half.x) + 1), row(std::floor(middle.y + half.y) + 1)};
}

void add_patch(const DrawList& list, const Cell* slot, const Affine& to_label, int role,
               const PixelBox& band, std::vector<Patch>& patches) {
  const Cell& across = slot[0];
  const Cell& up = slot[1];
  const Affine to_box =
      Affine{{across[0], up[0]}, {across[1], up[1]}, {across[2], up[2]}} * to_label;
  const Affine to_pixels = inverse(to_box);
  const PixelBox pixels = pixels_round(to_pixels.offset, half_extent(to_pixels, {1, 1}), band);
  if (pixels.empty()) return;

  const Vec2 half{across[3], up[3]};
  const Vec2 low = Vec2{slot[2][0] - 0.5, slot[2][1] - 0.5} - half;
  const Vec2 first{std::max(std::floor(low.x), 0.0), std::max(std::floor(low.y), 0.0)};
  const Vec2 middle = low + half - first;
  const auto tint = static_cast<std::size_t>(slot[2][3]);
  patches.push_back({pixels,
                     translation(middle) * scaling(half.x, half.y) * to_box,
                     static_cast<std::ptrdiff_t>((first.y * list.atlas_width) + first.x),
                     {std::max(middle.x - half.x, 0.0), std::max(middle.y - half.y, 0.0)},
                     middle + half,
                     role,
                     tint != 0 ? &list.table[tint] : nullptr});
}

void list_patches(const DrawList& list, const Cell& contents, const Chunk& chunk,
                  const PixelBox& band, std::vector<Patch>& patches) {
  const bool has_taps = (chunk.features & core::kTaps) != 0;
  const Vec2 tap = has_taps ? tap_offset_em(chunk.uniforms, length(chunk.to_label.x_axis)) : Vec2();
  patches.clear();
  const Cell* slot = &list.table[static_cast<std::size_t>(contents[2])];
  for (int i = 0; i < static_cast<int>(contents[3]); ++i, slot += kSlotCells) {
    const auto role = static_cast<int>(slot[2][2]);
    add_patch(list, slot, chunk.to_label, role, band, patches);
    if (!has_taps || role != core::kNearSlot) continue;
    int tap_role = kFirstTap;
    for (const Vec2 offset : {tap, tap * -1, left_of(tap), left_of(tap) * -1}) {
      add_patch(list, slot, translation(offset) * chunk.to_label, tap_role++, band, patches);
    }
  }
}

void draw_label(const DrawList& list, const Cell* label, const CpuTarget& target,
                const MapLevels& map, const PixelBox& band, Workspace& work) {
  const auto [left, top, right, bottom] = label[kBoundsCell];
  // The bounds are floats, so they are given a pixel to spare.
  if ((bottom - target.top) * target.scale < band.top - 1 ||
      (top - target.top) * target.scale > band.bottom + 1 || right < target.left ||
      (left - target.left) * target.scale > band.right) {
    return;
  }
  const Cell& frame = label[kFrameCell];
  const Vec2 along{frame[0], frame[1]};
  const Affine to_scene = translation({target.left, target.top}) *
                          scaling(1 / target.scale, 1 / target.scale) * translation({0.5, 0.5});
  Chunk chunk{.to_label = inverse(Affine{along, left_of(along), {frame[2], frame[3]}}) * to_scene,
              .uniforms = uniforms_of(list, label),
              .features = static_cast<int>(label[kContentsCell][1]),
              .map = &map,
              .to_scene = to_scene};
  list_patches(list, label[kContentsCell], chunk, band, work.patches);
  if (work.patches.empty()) return;
  const bool has_samples =
      (chunk.features & core::kAutoColor) != 0 && chunk.uniforms[core::kMapHaloShape][3] > 0;
  chunk.map_halo_color =
      has_samples ? dominant_color(chunk.uniforms, map) : chunk.uniforms[core::kMapHaloColor];

  PixelBox all = work.patches.front().pixels;
  for (const Patch& patch : work.patches) {
    const PixelBox& p = patch.pixels;
    all = {std::min(all.left, p.left), std::min(all.top, p.top), std::max(all.right, p.right),
           std::max(all.bottom, p.bottom)};
  }
  for (int x = all.left; x < all.right; x += Chunk::kMostColumns) {
    chunk.pixels = {x, all.top, std::min(x + Chunk::kMostColumns, all.right), all.bottom};
    draw_chunk(list, chunk, work.patches, target, work.planes.data());
  }
}

void draw_band(const DrawList& list, const CpuTarget& target, const MapLevels& map, int number,
               Workspace& work) {
  const PixelBox band{0, number * Chunk::kMostRows, target.width,
                      std::min((number + 1) * Chunk::kMostRows, target.height)};
  work.planes.resize(Chunk::kPlanes * Chunk::kPlaneFloats);
  for (const DrawList::Pass& pass : list.passes) {
    for (std::uint32_t i = 0; i < pass.label_count; ++i)
      draw_label(list, label_cells(list, pass, i), target, map, band, work);
  }
}

}  // namespace

class CpuRenderer::State {
 public:
  State(int threads, const Host& host)
      : host_(host), workspaces_(static_cast<std::size_t>(thread_count(host, threads))) {}

  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
    const auto has = [](const DrawList::Pass& pass, std::uint32_t feature) {
      return (pass.features & feature) != 0;
    };
    // Each pass that reads a map has its own. The passes that follow it are drawn with it.
    for (auto first = list.passes.begin(); first != list.passes.end();) {
      if (has(*first, DrawList::kKnockout)) {
        if (!map.without)
          fail("a knockout needs the map without its layers; give the map a `without`");
        map_.load(map, map.without(first->without));
      } else if (has(*first, DrawList::kReadsMap)) {
        map_.load(map, map.pixels);
      }
      if (has(*first, DrawList::kBlur)) map_.make_mipmaps();
      const auto end = std::find_if(first + 1, list.passes.end(), [&](const DrawList::Pass& pass) {
        return has(pass, DrawList::kReadsMap);
      });
      DrawList some = list;
      some.passes = {std::exchange(first, end), end};
      draw_passes(some, target);
    }
  }

 private:
  void draw_passes(const DrawList& list, const CpuTarget& target) {
    const int bands = (target.height + Chunk::kMostRows - 1) / Chunk::kMostRows;
    if (workspaces_.size() == 1) {
      for (int band = 0; band < bands; ++band)
        draw_band(list, target, map_, band, workspaces_.front());
      return;
    }
    with_threads(host_, static_cast<int>(workspaces_.size()), [&] {
      run_workers(static_cast<std::size_t>(bands), [&](WorkQueue& queue) {
        while (const std::optional<std::size_t> band = queue.next())
          draw_band(list, target, map_, static_cast<int>(*band), workspaces_.at(queue.worker()));
      });
    });
  }

  Host host_;
  MapLevels map_;
  std::vector<Workspace> workspaces_;
};

CpuRenderer::CpuRenderer(int threads) : CpuRenderer(threads, Host()) {}
CpuRenderer::CpuRenderer(int threads, const Host& host)
    : state_(std::make_unique<State>(threads, host)) {}
CpuRenderer::CpuRenderer(CpuRenderer&&) noexcept = default;
CpuRenderer& CpuRenderer::operator=(CpuRenderer&&) noexcept = default;
CpuRenderer::~CpuRenderer() = default;

void CpuRenderer::draw(const DrawList& list, const CpuTarget& target) {
  draw(list, target,
       {target.pixels,
        target.width,
        target.height,
        target.stride_bytes,
        {target.left, target.top, target.width / target.scale, target.height / target.scale}});
}

void CpuRenderer::draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
  if (target.width <= 0 || target.height <= 0) return;
  CpuTarget checked = target;
  checked.stride_bytes =
      checked_stride("a target", target.pixels, target.width, target.stride_bytes);
  if (!(target.scale >= 1e-6) || target.scale > 1e6 ||
      !(std::abs(target.left) + std::abs(target.top) < 1e12)) {
    fail("a target needs a scale above 0 and a finite corner");
  }
  state_->draw(list, checked, map);
}

}  // namespace isoglyph
