// Takes the place of the windowless canvas in a build without EGL.

#include "base/error.hpp"
#include "gl/gl_canvas.hpp"

namespace isoglyph {

std::unique_ptr<GpuCanvas> make_gl_canvas() {
  fail(ErrorCode::unsupported,
       "drawing with no window needs EGL, and this isoglyph was built without ISOGLYPH_WITH_EGL; "
       "draw on the CPU");
}

}  // namespace isoglyph
