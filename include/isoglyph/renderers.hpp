#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "isoglyph/batch_list.hpp"
#include "isoglyph/draw_list.hpp"
#include "isoglyph/host.hpp"

namespace isoglyph {

/// The pixels to draw into: RGBA bytes with straight alpha, with the top row first.
struct CpuTarget {
  std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride_bytes = 0;  ///< 0 is four times the width.
  /// A point (x, y) of the labels is drawn at the pixel ((x - left) * scale, (y - top) * scale).
  double scale = 1;
  double left = 0;
  double top = 0;
};

/// The rectangle that a map's image covers, in the labels' pixels. `top` is the y of the image's
/// first row, so an image that has its bottom row first has a negative height.
struct MapArea {
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
};

/// The map without its labels, as RGBA bytes with straight alpha. Halos that lighten, blur or
/// otherwise change the map read these pixels. They may be the target's own pixels, unless a halo
/// is a knockout.
struct CpuMap {
  const std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  std::ptrdiff_t stride_bytes = 0;  ///< 0 is four times the width.
  MapArea area{};
  /// For knockouts. Returns an image of the same size and stride, drawn without these layers. An
  /// empty list leaves out every layer but the lowest. The pixels must last until the next call.
  std::function<const std::uint8_t*(std::span<const std::string> layers)> without{};
};

/// The map without its labels, as a 2D texture. Do not use an sRGB format.
struct GlMap {
  unsigned texture = 0;
  int width = 0;
  int height = 0;
  MapArea area{};
  /// As in CpuMap. The renderer asks for all of a list's knockouts before it draws any, so each
  /// texture must last until `draw` returns.
  std::function<unsigned(std::span<const std::string> layers)> without{};
  bool has_alpha = false;  ///< Set this if the map is translucent. Its alpha must be premultiplied.
  /// A blur copies the texture at each draw. To skip the copy, pass the same non-zero number for as
  /// long as the map is unchanged.
  std::uint64_t revision = 0;
};

/// Draws without a GPU. Every other renderer is tested against this one. Use it from one thread at
/// a time.
class ISOGLYPH_API CpuRenderer {
 public:
  /// 0 uses all the threads. The pixels do not depend on the number.
  ISOGLYPH_ABI explicit CpuRenderer(int threads = 0);
  /// Draws on the host's executor.
  ISOGLYPH_ABI CpuRenderer(int threads, const Host& host);
  CpuRenderer(const CpuRenderer&) = delete;
  CpuRenderer(CpuRenderer&&) noexcept;
  CpuRenderer& operator=(const CpuRenderer&) = delete;
  CpuRenderer& operator=(CpuRenderer&&) noexcept;
  ~CpuRenderer();

  /// Blends the labels over the target's pixels, which also serve as the map for halos.
  void draw(const DrawList& list, const CpuTarget& target);
  void draw(const DrawList& list, const CpuTarget& target, const CpuMap& map);
  /// For a batch, the target's `scale`, `left` and `top`, and the map's area, are in pixels of the
  /// camera's viewport. There is no depth test.
  void draw(const BatchList& list, const CpuTarget& target);
  void draw(const BatchList& list, const CpuTarget& target, const CpuMap& map);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Takes the labels' pixels to clip space. Column-major, as in OpenGL.
using Matrix = std::array<float, 16>;

/// The matrix for plain 2D drawing into a viewport of this size, with y down.
constexpr Matrix pixel_matrix(float width, float height) {
  return {2 / width, 0, 0, 0, 0, -2 / height, 0, 0, 0, 0, 1, 0, -1, 1, 0, 1};
}

/// Draws with OpenGL 3.3 or OpenGL ES 3.0. The same context must be current whenever the renderer
/// is constructed, used or destroyed.
class ISOGLYPH_API GlRenderer {
 public:
  ISOGLYPH_ABI GlRenderer();
  GlRenderer(const GlRenderer&) = delete;
  GlRenderer(GlRenderer&&) noexcept;
  GlRenderer& operator=(const GlRenderer&) = delete;
  GlRenderer& operator=(GlRenderer&&) noexcept;
  ~GlRenderer();

  /// Blends premultiplied colour into the bound framebuffer. The viewport and the scissor, stencil
  /// and depth tests apply; depth is not written. All state is left as it was found.
  void draw(const DrawList& list, const Matrix& matrix);
  /// The map must not be the texture that is being drawn into.
  void draw(const DrawList& list, const Matrix& matrix, const GlMap& map);

  /// Uploads only what changed since the last list of the same batch. The map's area is in pixels
  /// of the camera's viewport. One renderer can serve several batches.
  void draw(const BatchList& list);
  void draw(const BatchList& list, const GlMap& map);
  /// Compiles every shader that a BatchList can ask for. Otherwise each is compiled on first use.
  void compile_batch_shaders();

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace isoglyph
