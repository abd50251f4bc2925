#pragma once

#include <epoxy/gl.h>

#include "isoglyph/renderers.hpp"

namespace isoglyph {

/// A copy of the caller's map for halos that blur, laid out as MapLevels is. Drivers halve a side
/// that is odd by dropping texels, which would make thin lines come and go.
class GlMipmaps {
 public:
  GlMipmaps() = default;
  GlMipmaps(const GlMipmaps&) = delete;
  GlMipmaps(GlMipmaps&&) = delete;
  GlMipmaps& operator=(const GlMipmaps&) = delete;
  GlMipmaps& operator=(GlMipmaps&&) = delete;
  ~GlMipmaps();

  /// The map is bound to this unit, which is active, and the copy takes its place there. Returns
  /// what the copy covers. It changes only what a GlStateGuard puts back.
  MapArea bind(const GlMap& map, GLint unit);

 private:
  void copy(const GlMap& map, GLint unit);

  GLuint texture_ = 0, framebuffer_ = 0, program_ = 0;
  int width_ = 0;
  int height_ = 0;
  GLuint source_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace isoglyph
