#pragma once

#include <array>
#include <list>

#include "batch/batch_shaders.hpp"
#include "gl/gl_objects.hpp"

namespace isoglyph {

/// The part of the OpenGL renderer that draws a BatchList. Construct it inside a GlStateGuard.
class GlBatchRenderer {
 public:
  GlBatchRenderer() = default;
  GlBatchRenderer(const GlBatchRenderer&) = delete;
  GlBatchRenderer(GlBatchRenderer&&) = delete;
  GlBatchRenderer& operator=(const GlBatchRenderer&) = delete;
  GlBatchRenderer& operator=(GlBatchRenderer&&) = delete;
  ~GlBatchRenderer();

  void draw(const BatchList& list, const GlMap& map, GlMapBinder& maps);
  void compile_shaders();

 private:
  struct Program {
    GLuint name = 0;
    GLint frame = 0;
  };
  struct Uploaded {
    std::uint64_t batch = 0;
    std::uint64_t revision = 0;
    std::uint64_t last_draw = 0;
    GlTextures textures;
  };

  const Program& use_program(std::uint32_t shader);
  void upload(const BatchList& list);

  std::uint64_t draws_ = 0;
  GlQuads quads_;
  std::array<Program, kBatchShaderCount> programs_{};
  std::list<Uploaded> batches_;  ///< The most recently drawn batch comes first.
};

}  // namespace isoglyph
