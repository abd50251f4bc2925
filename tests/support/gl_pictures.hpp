#pragma once

#include <epoxy/gl.h>

#include "support/maps.hpp"

// For the tests that hold a GPU's pictures to the CPU's.

namespace isoglyph::test {

/// The bound framebuffer, with straight alpha.
Bitmap read_back(int width, int height);
void expect_alike(const Bitmap& gl, const Bitmap& cpu);

/// Every feature at once, so that each label is drawn by a shader that has all the others' too.
Scene busy_scene(const Workspace& folder);
/// Every halo mode, each in another placement, on a map whose sides are odd.
Scene map_scene(const Workspace& folder);
/// With its bottom row first, as a framebuffer would leave it.
GLuint texture_of(const Scene::Background& background);

}  // namespace isoglyph::test
