#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "isoglyph/draw_list.hpp"
#include "isoglyph/error.hpp"

namespace isoglyph {

/// The handle of a label in a LabelBatch. It is never 0, and a double can hold it exactly.
enum class LabelId : std::uint64_t { none = 0 };  // NOLINT(performance-enum-size)

/// One frame of a LabelBatch, as a renderer sees it: two textures and a few draw calls. There is no
/// vertex buffer. docs/graphics-apis.md explains how to draw the list with your own renderer. Draw
/// a list only with the shaders of the same release.
struct BatchList {
  using Rect = DrawList::Rect;

  /// One draw call, of `quad_count` quads. Quad q has the vertices 4q to 4q + 3, as the triangles 0
  /// 1 2 and 2 1 3. In every pass, q starts at 0.
  struct Pass {
    std::uint32_t shader = 0;
    std::uint32_t quad_count = 0;
    /// The shaders' one block of uniforms, as eight vec4. It fits Vulkan's push constants.
    std::array<float, 32> uniforms{};
    /// Which of `DrawList::kReadsMap`, `kBlur` and `kKnockout` apply.
    std::uint32_t map_features = 0;
    std::span<const std::string> without{};  ///< As in DrawList.
    /// The features of shaders/core.glsl that the pass's quads use. Only a renderer that builds its
    /// own shaders needs them.
    std::uint32_t features = 0;
  };
  /// A label that is not drawn, because of a mistake in it.
  struct Skipped {
    LabelId label = LabelId::none;
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message;
  };

  std::span<const Pass> passes;
  /// An RGBA32F texture, `DrawList::kTableWidth` wide. Its height grows, and never shrinks.
  std::span<const std::array<float, 4>> table;
  /// An RGBA8 texture, to be filtered linearly. Its size never changes.
  const std::uint8_t* atlas = nullptr;
  int atlas_width = 0;
  int atlas_height = 0;
  int atlas_rows_used = 0;  ///< The atlas's rows after these are empty, and need no upload.

  /// Identifies the contents of both textures. Compare it with the revision of the last list that
  /// you uploaded:
  /// - If that equals `revision`, upload nothing.
  /// - If it equals `dirty_since`, upload the dirty rectangles.
  /// - Otherwise upload both textures whole.
  /// A double can hold either number exactly.
  std::uint64_t revision = 0;
  std::uint64_t dirty_since = 0;
  std::span<const Rect> dirty_table;
  std::span<const Rect> dirty_atlas;
  std::uint64_t batch = 0;  ///< Identifies the LabelBatch that made this list.

  /// How many labels in or near the view still wait for their fields. A waiting label keeps its
  /// earlier look, or is drawn from fields of another size, or is not drawn.
  std::uint32_t waiting = 0;
  std::span<const Skipped> skipped;
  bool is_one_pass = false;  ///< The batch has the option `one_pass`.
};

/// The number of shaders that `Pass::shader` chooses among, counting from 0. Later releases may
/// change the number, and what each shader is for.
ISOGLYPH_CXX_API std::uint32_t batch_shader_count();
/// The source of one of a BatchList's shaders.
ISOGLYPH_CXX_API Shaders batch_shaders(std::uint32_t shader, GlslVersion version);

}  // namespace isoglyph
