#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "isoglyph/draw_list.hpp"

namespace isoglyph {

/// The caller's pixels: RGBA bytes with straight alpha, top row first.
struct CpuTarget {
  std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride_bytes = 0;  ///< 0 is four times the width.
  /// The labels' point (x, y) is the target's `scale` (x - `left`), `scale` (y - `top`).
  double scale = 1;
  double left = 0;
  double top = 0;
};

/// What a map's picture covers, in the labels' pixels. `top` is where its first row lies, so a
/// picture with its bottom row first has a negative height.
struct MapArea {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

/// The unlabelled map, for the halos that are made from it: RGBA bytes with straight alpha.
/// It may be the target's own pixels, unless there is a knockout.
struct CpuMap {
  const std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride_bytes = 0;  ///< 0 is four times the width.
  MapArea area{};
  /// For knockouts: a like picture that lacks these layers, or with none all but the lowest. It
  /// must last until the next call.
  std::function<const std::uint8_t*(std::span<const std::string> layers)> without{};
};

/// The same in a 2D texture, whose format should not be sRGB.
struct GlMap {
  unsigned texture = 0;
  int width = 0;
  int height = 0;
  MapArea area{};
  /// Asked for all of a list's knockouts before any is drawn, so each answer must last.
  std::function<unsigned(std::span<const std::string> layers)> without{};
  bool has_alpha = false;  ///< It may be translucent, and is then premultiplied.
  /// For a blur the texture is copied, unless this is as at the last draw, and not 0.
  std::uint64_t revision = 0;
};

/// Needs no GPU, and is the reference for every other renderer. For one thread at a time.
class ISOGLYPH_API CpuRenderer {
 public:
  /// 0 threads is all cores. The pixels do not depend on the number.
  explicit CpuRenderer(int threads = 0);
  CpuRenderer(const CpuRenderer&) = delete;
  CpuRenderer(CpuRenderer&&) noexcept;
  CpuRenderer& operator=(const CpuRenderer&) = delete;
  CpuRenderer& operator=(CpuRenderer&&) noexcept;
  ~CpuRenderer();

  /// Draws over what the target holds, and takes that for the map.
  void draw(const DrawList& list, const CpuTarget& target);
  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// From the labels' pixels to clip space, column by column as OpenGL has it.
using Matrix = std::array<float, 16>;

/// For labels that fill a viewport of this size, with y down.
constexpr Matrix pixel_matrix(float width, float height) {
  return {2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1};
}

/// For OpenGL 3.3 or OpenGL ES 3.0. Make it, use it and destroy it with the same context current.
class ISOGLYPH_API GlRenderer {
 public:
  GlRenderer();
  GlRenderer(const GlRenderer&) = delete;
  GlRenderer(GlRenderer&&) noexcept;
  GlRenderer& operator=(const GlRenderer&) = delete;
  GlRenderer& operator=(GlRenderer&&) noexcept;
  ~GlRenderer();

  /// Blends premultiplied colour into the bound framebuffer. The viewport and the scissor, stencil
  /// and depth tests apply; depth is not written. All state is left as it was found.
  void draw(const DrawList& list, const Matrix& matrix);
  /// The map cannot be the texture that is drawn into.
  void draw(const DrawList& list, const Matrix& matrix, const GlMap& map);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace isoglyph
