#pragma once

#include "isoglyph/renderers.hpp"

namespace isoglyph {

/// Does what a CpuRenderer does, but on a GPU. The host layer supplies it.
class GpuCanvas {
 public:
  GpuCanvas() = default;
  GpuCanvas(const GpuCanvas&) = delete;
  GpuCanvas(GpuCanvas&&) = delete;
  GpuCanvas& operator=(const GpuCanvas&) = delete;
  GpuCanvas& operator=(GpuCanvas&&) = delete;
  virtual ~GpuCanvas() = default;

  /// The target may be of any size. Neither it nor the map may have padding between its rows.
  virtual void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map) = 0;
};

}  // namespace isoglyph
