#pragma once

#include <span>
#include <vector>

#include "gl/gl_mipmaps.hpp"
#include "render/table.hpp"

// The OpenGL objects that the renderer uses for both kinds of list. Their functions change only
// state that a GlStateGuard restores.

namespace isoglyph {

/// A list's two textures.
class GlTextures {
 public:
  GlTextures();
  GlTextures(const GlTextures&) = delete;
  GlTextures(GlTextures&&) = delete;
  GlTextures& operator=(const GlTextures&) = delete;
  GlTextures& operator=(GlTextures&&) = delete;
  ~GlTextures();

  void bind() const;
  /// These take the whole image, and upload only `rects`. A texture that is too small is made
  /// again, and then holds only those rectangles.
  void upload_atlas(const std::uint8_t* texels, int width, int height,
                    std::span<const DrawList::Rect> rects);
  void upload_table(std::span<const Cell> cells, std::span<const DrawList::Rect> rects);

  [[nodiscard]] int atlas_rows() const { return atlas_rows_; }

 private:
  GLuint atlas_ = 0, table_ = 0;
  int atlas_rows_ = 0;
  int table_rows_ = 0;
};

/// The indices that make each four vertices a quad.
class GlQuads {
 public:
  GlQuads();
  GlQuads(const GlQuads&) = delete;
  GlQuads(GlQuads&&) = delete;
  GlQuads& operator=(const GlQuads&) = delete;
  GlQuads& operator=(GlQuads&&) = delete;
  ~GlQuads();

  /// Binds a vertex array of its own, which has the indices.
  void bind() const { glBindVertexArray(vertex_array_); }
  void draw(std::size_t first_quad, std::size_t count);

 private:
  GLuint vertex_array_ = 0, indices_ = 0;
  std::size_t indexed_quads_ = 0;
};

/// Binds the caller's map for the passes that read it.
class GlMapBinder {
 public:
  GlMapBinder();
  GlMapBinder(const GlMapBinder&) = delete;
  GlMapBinder(GlMapBinder&&) = delete;
  GlMapBinder& operator=(const GlMapBinder&) = delete;
  GlMapBinder& operator=(GlMapBinder&&) = delete;
  ~GlMapBinder();

  /// The caller's `without` may itself draw with OpenGL. So ask for all the passes' textures first,
  /// while OpenGL is still in the caller's state.
  void start() { textures_.clear(); }
  void ask_for_next_pass(std::uint32_t features, std::span<const std::string> without,
                         const GlMap& map);
  /// Returns the shaders' `map_frame`.
  Cell bind(std::size_t pass, std::uint32_t features, const GlMap& map);

 private:
  GLuint sampler_ = 0;
  std::vector<GLuint> textures_;  ///< 0 for a pass that reads no map.
  GlMipmaps mipmaps_;
};

/// A single blend cannot replace the target's pixels by translucent ones. So on a translucent map,
/// each label of the pass is drawn twice: first to erase, and then to add.
inline bool must_erase_first(std::uint32_t features, const GlMap& map) {
  return map.has_alpha && (features & (DrawList::kBlur | DrawList::kKnockout)) != 0;
}

/// Links the shaders, and points their samplers at the units that the classes above bind.
GLuint link_text_program(const Shaders& shaders);
GlslVersion current_glsl_version();

}  // namespace isoglyph
