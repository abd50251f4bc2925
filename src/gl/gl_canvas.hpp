#pragma once

#include <memory>

#include "render/gpu_canvas.hpp"

namespace isoglyph {

/// Draws with OpenGL, in a context of its own that needs no window.
std::unique_ptr<GpuCanvas> make_gl_canvas();

}  // namespace isoglyph
