// Takes the place of the OpenGL renderer in a build without libepoxy.

#include "base/error.hpp"
#include "isoglyph/renderers.hpp"

namespace isoglyph {

class GlRenderer::State {};

GlRenderer::GlRenderer() {
  fail(ErrorCode::unsupported,
       "this isoglyph was built without ISOGLYPH_WITH_GL; draw on the CPU, or draw the list with "
       "your own OpenGL calls");
}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

// No renderer can be constructed, so these are never called.
void GlRenderer::draw(const DrawList& /*list*/, const Matrix& /*matrix*/) {}
void GlRenderer::draw(const DrawList& /*list*/, const Matrix& /*matrix*/, const GlMap& /*map*/) {}
void GlRenderer::draw(const BatchList& /*list*/) {}
void GlRenderer::draw(const BatchList& /*list*/, const GlMap& /*map*/) {}
void GlRenderer::compile_batch_shaders() {}

}  // namespace isoglyph
