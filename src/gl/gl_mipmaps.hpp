#pragma once

#include <epoxy/gl.h>

#include "isoglyph/renderers.hpp"

namespace isoglyph {

/// A padded copy of the caller's map, with mipmaps, for halos that blur. It has the layout of
/// MapLevels. Without the padding, drivers would halve an odd side by dropping texels, which makes
/// thin lines come and go.
class GlMipmaps {
 public:
  GlMipmaps() = default;
  GlMipmaps(const GlMipmaps&) = delete;
  GlMipmaps(GlMipmaps&&) = delete;
  GlMipmaps& operator=(const GlMipmaps&) = delete;
  GlMipmaps& operator=(GlMipmaps&&) = delete;
  ~GlMipmaps();

  /// The map must be bound to `unit`, which must be active. Binds the copy there instead, and
  /// returns the area that the copy covers. Changes only state that a GlStateGuard restores.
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
