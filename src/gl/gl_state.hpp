#pragma once

#include <array>

#include <epoxy/gl.h>

namespace isoglyph {

/// Sets the OpenGL state that drawing text needs. The destructor restores all the state that the
/// guard or the renderer changes, including the program, the vertex array, and texture units 0 to
/// 2.
class GlStateGuard {
 public:
  GlStateGuard();
  GlStateGuard(const GlStateGuard&) = delete;
  GlStateGuard(GlStateGuard&&) = delete;
  GlStateGuard& operator=(const GlStateGuard&) = delete;
  GlStateGuard& operator=(GlStateGuard&&) = delete;
  ~GlStateGuard();

 private:
  GLint program_, vertex_array_, array_buffer_, unpack_buffer_, active_texture_, depth_mask_;
  GLboolean blends_, culls_, restarts_ = GL_FALSE;
  std::array<GLint, 3> textures_{}, samplers_{};
  std::array<GLint, 4> unpacking_{};
  std::array<GLenum, 6> blending_{};
};

/// An offset in the bound buffer, as OpenGL takes it.
inline const void* offset_of(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(*-no-int-to-ptr)
}

/// Compiles and links. A failure's message has the driver's log.
GLuint link_program(const char* vertex_source, const char* fragment_source);

}  // namespace isoglyph
