#include "render/cpu_renderer.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "image/rgba.hpp"
#include "render/piece_kernel.hpp"

namespace isoglyph {
namespace {

/// The pixels of `within` whose columns and rows are in this box.
PixelBox pixels_round(Vec2 middle, Vec2 half, const PixelBox& within) {
  // Without SSE4, `floor` and `ceil` are slow. Truncating a number that is not negative is not.
  const auto first = [](double from, int least, int most) {
    return most - static_cast<int>(std::min(std::max(most - from, 0.0), 1.0 * (most - least)));
  };
  const auto end = [](double to, int least, int most) {
    return least + static_cast<int>(std::min(std::max(to + 1 - least, 0.0), 1.0 * (most - least)));
  };
  return {first(middle.x - half.x, within.left, within.right),
          first(middle.y - half.y, within.top, within.bottom),
          end(middle.x + half.x, within.left, within.right),
          end(middle.y + half.y, within.top, within.bottom)};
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
  const Vec2 first{1.0 * std::max(static_cast<int>(low.x), 0),
                   1.0 * std::max(static_cast<int>(low.y), 0)};
  const Vec2 middle = low + half - first;
  const auto tint = static_cast<std::size_t>(slot[2][3]);
  patches.emplace_back() = {pixels,
                            translation(middle) * scaling(half.x, half.y) * to_box,
                            static_cast<std::ptrdiff_t>((first.y * list.atlas_width) + first.x),
                            {std::max(middle.x - half.x, 0.0), std::max(middle.y - half.y, 0.0)},
                            middle + half,
                            role,
                            tint != 0 ? &list.table[tint] : nullptr};
}

void list_patches(const DrawList& list, std::size_t first_slot, std::size_t slot_count,
                  const Chunk& chunk, const PixelBox& band, std::vector<Patch>& patches) {
  const bool has_taps = (chunk.features & core::kTaps) != 0;
  const Vec2 tap = has_taps ? tap_offset_em(chunk.uniforms, length(chunk.to_label.x_axis)) : Vec2();
  patches.clear();
  const Cell* slot = &list.table[first_slot];
  for (std::size_t i = 0; i < slot_count; ++i, slot += kSlotCells) {
    const auto role = static_cast<int>(slot[2][2]);
    add_patch(list, slot, chunk.to_label, role, band, patches);
    if (!has_taps || role != core::kNearSlot) continue;
    int tap_role = kFirstTap;
    for (const Vec2 offset : {tap, tap * -1, left_of(tap), left_of(tap) * -1}) {
      add_patch(list, slot, translation(offset) * chunk.to_label, tap_role++, band, patches);
    }
  }
}

/// Draws a label that has cluster cells. `chunk` has all but its pixels.
void draw_pieces(const DrawList& list, const Cell* label, const Chunk& chunk,
                 const CpuTarget& target, const PixelBox& band) {
  const Affine& map = chunk.to_label;
  const ProjectedLabel projected{.pixels = {0, 0, target.width, target.height},
                                 .to_label = {{{map.x_axis.x, map.y_axis.x, map.offset.x},
                                               {map.x_axis.y, map.y_axis.y, map.offset.y},
                                               {0, 0, 1}}},
                                 .keeps_shapes = true,
                                 .uniforms = chunk.uniforms,
                                 .features = chunk.features,
                                 .map = chunk.map,
                                 .to_viewport = chunk.to_scene,
                                 .map_halo_color = chunk.map_halo_color};
  const Affine to_pixels = inverse(map);
  const auto vertices = list.vertices.subspan(4 * static_cast<std::size_t>(label[kSourceCell][2]),
                                              static_cast<std::size_t>(label[kSourceCell][1]));
  for (std::size_t i = 0; i < vertices.size(); i += 4) {
    const auto& [corner, about] = vertices[i];
    const Box box{corner[2], corner[3], vertices[i + 3].position[2], vertices[i + 3].position[3]};
    const Vec2 half =
        half_extent(to_pixels, Vec2{box.right - box.left, box.bottom - box.top} * 0.5);
    const Vec2 middle = to_pixels(Vec2{box.left + box.right, box.top + box.bottom} * 0.5);
    const PixelBox pixels = pixels_round(middle, half + Vec2{0.5, 0.5}, band);
    if (pixels.empty()) continue;
    draw_piece(
        list, projected,
        {box, &list.table[static_cast<std::size_t>(about[1])], static_cast<std::size_t>(about[2])},
        pixels, target);
  }
}

bool reaches_band(const Cell* label, const CpuTarget& target, const PixelBox& band) {
  const auto [left, top, right, bottom] = label[kBoundsCell];
  // The bounds are floats, so they are given a pixel to spare. One comparison is one branch, which
  // the processor can guess.
  const double outside = std::max(band.top - 1 - ((bottom - target.top) * target.scale),
                                  ((top - target.top) * target.scale) - (band.bottom + 1));
  return outside <= 0 && right >= target.left && (left - target.left) * target.scale <= band.right;
}

void draw_label(const DrawList& list, const Cell* label, const CpuTarget& target,
                const MapLevels& map, const PixelBox& band, CpuWorkspace& work) {
  const Cell& frame = label[kFrameCell];
  const Vec2 along{frame[0], frame[1]};
  const Affine to_scene = to_scene_of(target);
  Chunk chunk{.to_label = inverse(Affine{along, left_of(along), {frame[2], frame[3]}}) * to_scene,
              .uniforms = uniforms_of(list, label),
              .features = static_cast<int>(label[kContentsCell][1]),
              .map = &map,
              .to_scene = to_scene};
  chunk.map_halo_color = map_halo_color(chunk.uniforms, chunk.features, map);
  if (has_cluster_cells(chunk.uniforms)) {
    draw_pieces(list, label, chunk, target, band);
    return;
  }
  draw_slots(list, static_cast<std::size_t>(label[kContentsCell][2]),
             static_cast<std::size_t>(label[kContentsCell][3]), chunk, target, band, work);
}

}  // namespace

Cell map_halo_color(const Cell* uniforms, int features, const MapLevels& map) {
  const bool has_samples =
      (features & core::kAutoColor) != 0 && uniforms[core::kMapHaloShape][3] > 0;
  return has_samples ? dominant_color(uniforms, map) : uniforms[core::kMapHaloColor];
}

void draw_slots(const DrawList& list, std::size_t first_slot, std::size_t slot_count, Chunk chunk,
                const CpuTarget& target, const PixelBox& band, CpuWorkspace& work) {
  list_patches(list, first_slot, slot_count, chunk, band, work.patches);
  if (work.patches.empty()) return;
  work.planes.resize(Chunk::kPlanes * Chunk::kPlaneFloats);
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

CpuTarget checked_target(const CpuTarget& target) {
  CpuTarget checked = target;
  checked.stride_bytes =
      checked_stride("a target", target.pixels, target.width, target.stride_bytes);
  if (!(target.scale >= 1e-6) || target.scale > 1e6 ||
      !(std::abs(target.left) + std::abs(target.top) < 1e12)) {
    fail("a target needs a scale above 0 and a finite corner");
  }
  return checked;
}

CpuMap map_of_target(const CpuTarget& target) {
  return {target.pixels,
          target.width,
          target.height,
          target.stride_bytes,
          {target.left, target.top, target.width / target.scale, target.height / target.scale}};
}

CpuRenderer::State::State(int threads, const Host& host)
    : host_(host), workspaces_(static_cast<std::size_t>(thread_count(host, threads))) {}

void CpuRenderer::State::load_map(std::uint32_t features, std::span<const std::string> without,
                                  const CpuMap& map) {
  if ((features & DrawList::kKnockout) != 0) {
    if (!map.without) fail("a knockout needs the map without its layers; give the map a `without`");
    map_.load(map, map.without(without));
  } else if ((features & DrawList::kReadsMap) != 0) {
    map_.load(map, map.pixels);
  }
  if ((features & DrawList::kBlur) != 0) map_.make_mipmaps();
}

void CpuRenderer::State::for_each_band(
    const CpuTarget& target, const std::function<void(const PixelBox&, CpuWorkspace&)>& draw_band) {
  const int bands = (target.height + Chunk::kMostRows - 1) / Chunk::kMostRows;
  const auto draw_one = [&](int number, CpuWorkspace& work) {
    draw_band({0, number * Chunk::kMostRows, target.width,
               std::min((number + 1) * Chunk::kMostRows, target.height)},
              work);
  };
  if (workspaces_.size() == 1) {
    for (int band = 0; band < bands; ++band) draw_one(band, workspaces_.front());
    return;
  }
  with_threads(host_, static_cast<int>(workspaces_.size()), [&] {
    run_workers(static_cast<std::size_t>(bands), [&](WorkQueue& queue) {
      while (const std::optional<std::size_t> band = queue.next())
        draw_one(static_cast<int>(*band), workspaces_.at(queue.worker()));
    });
  });
}

void CpuRenderer::State::draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
  // Each pass that reads a map has its own. The passes that follow it are drawn with it.
  for (auto first = list.passes.begin(); first != list.passes.end();) {
    load_map(first->features, first->without, map);
    const auto end = std::find_if(first + 1, list.passes.end(), [](const DrawList::Pass& pass) {
      return (pass.features & DrawList::kReadsMap) != 0;
    });
    const std::span<const DrawList::Pass> passes(std::exchange(first, end), end);
    const auto draw_band = [&](const PixelBox& band, CpuWorkspace& work) {
      for (const DrawList::Pass& pass : passes) {
        for (std::uint32_t i = 0; i < pass.label_count; ++i) {
          const Cell* label = label_cells(list, pass, i);
          if (reaches_band(label, target, band)) draw_label(list, label, target, map_, band, work);
        }
      }
    };
    for_each_band(target, std::cref(draw_band));
  }
}

CpuRenderer::CpuRenderer(int threads) : CpuRenderer(threads, Host()) {}
CpuRenderer::CpuRenderer(int threads, const Host& host)
    : state_(std::make_unique<State>(threads, host)) {}
CpuRenderer::CpuRenderer(CpuRenderer&&) noexcept = default;
CpuRenderer& CpuRenderer::operator=(CpuRenderer&&) noexcept = default;
CpuRenderer::~CpuRenderer() = default;

void CpuRenderer::draw(const DrawList& list, const CpuTarget& target) {
  draw(list, target, map_of_target(target));
}

void CpuRenderer::draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) {
  if (target.width > 0 && target.height > 0) state_->draw(list, checked_target(target), map);
}

}  // namespace isoglyph
