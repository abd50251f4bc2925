#pragma once

#include "demo/sheet.hpp"
#include "demo/terrain.hpp"

namespace map {

/// Draws an imaginary island with no names on it, and hands over each layer in turn.
void draw_layers(const Terrain& land, int scale,
                 const std::function<void(const char* file, const Sheet&)>& take);

}  // namespace map
