#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

// Runs of RGBA bytes, with straight alpha unless a name says otherwise.

namespace isoglyph {

void premultiply(std::span<std::uint8_t> pixels);
/// The two are equally long.
void draw_over(std::span<const std::uint8_t> top, double opacity, std::span<std::uint8_t> bottom);

/// The stride of a caller's picture, for which 0 stands for the usual one. The error names `what`.
std::ptrdiff_t checked_stride(std::string_view what, const std::uint8_t* pixels, int width,
                              std::ptrdiff_t stride_bytes);

}  // namespace isoglyph
