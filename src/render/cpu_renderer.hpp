#pragma once

#include <functional>
#include <vector>

#include "base/hidden.hpp"
#include "render/cpu_kernel.hpp"

// What the CPU renderer's two kinds of list share.

namespace isoglyph {

/// One thread's working memory.
struct CpuWorkspace {
  std::vector<Patch> patches;
  std::vector<float> planes;
};

/// Draws one pass of a label, within a band of rows. `chunk` has all but its pixels. Of `list`,
/// only the table and the atlas are read.
void draw_slots(const DrawList& list, std::size_t first_slot, std::size_t slot_count, Chunk chunk,
                const CpuTarget& target, const PixelBox& band, CpuWorkspace& work);

/// The pixels of `within` from one corner up to another.
inline PixelBox pixels_between(Vec2 least, Vec2 end, const PixelBox& within) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, within.left, within.right));
  };
  const auto row = [&](double y) {
    return static_cast<int>(std::clamp<double>(y, within.top, within.bottom));
  };
  return {column(least.x), row(least.y), column(end.x), row(end.y)};
}

/// The colour of a pass of halos that read the map.
Cell map_halo_color(const Cell* uniforms, int features, const MapLevels& map);

/// From a column and a row of the target to the labels' pixels.
inline Affine to_scene_of(const CpuTarget& target) {
  return translation({target.left, target.top}) * scaling(1 / target.scale, 1 / target.scale) *
         translation({0.5, 0.5});
}
/// With its stride filled in. Fails for a target that is not valid.
CpuTarget checked_target(const CpuTarget& target);
/// The target's own pixels, as a map.
CpuMap map_of_target(const CpuTarget& target);

class ISOGLYPH_HIDDEN CpuRenderer::State {
 public:
  State(int threads, const Host& host);

  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map);

  /// Loads the map that a pass with these features reads, if it reads any.
  void load_map(std::uint32_t features, std::span<const std::string> without, const CpuMap& map);
  [[nodiscard]] const MapLevels& map() const { return map_; }
  void for_each_band(const CpuTarget& target,
                     const std::function<void(const PixelBox&, CpuWorkspace&)>& draw_band);

  /// Working memory for a BatchList, whose type only that layer knows.
  std::shared_ptr<struct CpuBatchScratch> batch_scratch;

 private:
  Host host_;
  MapLevels map_;
  std::vector<CpuWorkspace> workspaces_;
};

}  // namespace isoglyph
