#pragma once

#include <vector>

#include "render/headless.hpp"

namespace isoglyph {

/// Does what a CpuRenderer does, with OpenGL in a context of its own. A target may be of any size.
class GlCanvas {
 public:
  /// The strides of both are the usual ones.
  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map);

 private:
  void draw_tile(const DrawList& list, const CpuTarget& tile, const GlMap& map);

  HeadlessContext context_;
  GlRenderer renderer_;
  std::vector<float> colors_;
  std::uint64_t revision_ = 0;
};

}  // namespace isoglyph
