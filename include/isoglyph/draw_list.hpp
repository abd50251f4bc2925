#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "isoglyph/export.h"

namespace isoglyph {

/// Everything that a renderer needs to draw some labels: one vertex buffer and two textures.
/// docs/rendering.md explains how to draw a list in your own engine. Draw a list only with the
/// shaders of the same release, because the meaning of the numbers in `table` may change.
struct DrawList {
  /// Every four vertices make one quad, of the triangles 0 1 2 and 2 1 3.
  struct Vertex {
    std::array<float, 4> position;  ///< Starts with x and y, in pixels with y down.
    std::array<float, 3> piece;     ///< Tells the shaders where in `table` to look.
  };
  /// One draw call.
  struct Pass {
    std::uint32_t first_vertex = 0;
    std::uint32_t vertex_count = 0;
    std::uint32_t features = 0;  ///< Pass these bits to `glsl_shaders` to get the shaders.
    std::uint32_t first_label = 0;
    std::uint32_t label_count = 0;
    /// For a pass with `kKnockout`: the layers to leave out of the map that the pass reads. An
    /// empty list leaves out every layer but the lowest.
    std::span<const std::string> without{};
  };
  struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
  };
  static constexpr int kTableWidth = 2048;
  /// Add this bit to a pass's features if your matrix has perspective, or scales x and y unequally.
  static constexpr std::uint32_t kPerspective = 32768;
  /// The pass reads the unlabelled map, to make halos from it.
  static constexpr std::uint32_t kReadsMap = 1U << 17U;
  /// The pass also reads the map's mipmaps.
  static constexpr std::uint32_t kBlur = 1U << 18U;
  /// The pass reads a map from which the layers in `without` have been left out.
  static constexpr std::uint32_t kKnockout = 1U << 19U;

  std::span<const Pass> passes;
  std::span<const Vertex> vertices;
  std::span<const std::array<float, 4>> table;  ///< Whole rows of an RGBA32F texture.
  const std::uint8_t* atlas = nullptr;          ///< An RGBA8 texture, to be filtered linearly.
  int atlas_width = 0;
  int atlas_height = 0;
  /// Goes up by one with each list from the same Typesetter. Two Typesetters never use the same
  /// number. If you did not draw the previous list, upload the whole atlas.
  std::uint64_t revision = 0;
  std::span<const Rect> dirty;  ///< The parts of the atlas that changed since the previous list.
};

struct Shaders {
  std::string vertex;
  std::string fragment;
};

/// `vulkan_450` is only for `batch_shaders`.
enum class GlslVersion : std::uint8_t { core_330, es_300, vulkan_450 };

/// The source of the shaders for a pass that has these features.
ISOGLYPH_CXX_API Shaders glsl_shaders(std::uint32_t features, GlslVersion version);

}  // namespace isoglyph
