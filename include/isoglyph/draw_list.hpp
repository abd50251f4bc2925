#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "isoglyph/export.h"

namespace isoglyph {

/// All that a renderer needs, as one vertex buffer and two textures. docs/rendering.md tells how an
/// engine draws it. What the table's numbers mean is between a release and its own shaders.
struct DrawList {
  /// Each four are a quad: the triangles 0 1 2 and 2 1 3.
  struct Vertex {
    std::array<float, 4> position;  ///< The first two are x and y in pixels, with y down.
    std::array<float, 3> piece;
  };
  /// One draw call.
  struct Pass {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t features = 0;  ///< For `glsl_shaders`.
    std::uint32_t first_label = 0;
    std::uint32_t label_count = 0;
    /// With `kKnockout`, the layers that its map must lack. None means all but the lowest.
    std::span<const std::string> without{};
  };
  struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
  };
  static constexpr int kTableWidth = 2048;
  /// A feature for the caller to add, if its matrix makes pixels longer one way than the other.
  static constexpr std::uint32_t kPerspective = 32768;
  /// Features of the passes that read the unlabelled map: any of them, those that read its mipmaps,
  /// and those that read it without some of its layers.
  static constexpr std::uint32_t kReadsMap = 1U << 17U;
  static constexpr std::uint32_t kBlur = 1U << 18U;
  static constexpr std::uint32_t kKnockout = 1U << 19U;

  std::span<const Pass> passes;
  std::span<const Vertex> vertices;
  std::span<const std::array<float, 4>> table;  ///< Whole rows of an RGBA32F texture.
  const std::uint8_t* atlas = nullptr;          ///< An RGBA8 texture, to be filtered linearly.
  int atlas_width = 0;
  int atlas_height = 0;
  /// One more than that of its typesetter's last list, and unlike those of other typesetters.
  std::uint64_t revision = 0;
  std::span<const Rect> dirty;  ///< What changed in the atlas since that list.
};

struct Shaders {
  std::string vertex;
  std::string fragment;
};

enum class GlslVersion : std::uint8_t { core_330, es_300 };

ISOGLYPH_API Shaders glsl_shaders(std::uint32_t features, GlslVersion version);

}  // namespace isoglyph
