#pragma once

#include "support/pictures.hpp"
#include "support/program.hpp"

namespace isoglyph::test {

Bitmap bitmap_of(int width, int height, const std::function<Pixel(int x, int y)>& pixel_at);
/// Decoded by libpng, from a file that has alpha.
Bitmap read_bitmap(const Workspace& folder, const std::string& name);

/// Opaque, and of every colour, with no two neighbours alike.
Pixel confetti_at(int x, int y);

/// Writes land.png, and over it rivers.png and roads.png, which are lines down and across.
Scene::Background write_layers(const Workspace& folder, int width, int height);

}  // namespace isoglyph::test
