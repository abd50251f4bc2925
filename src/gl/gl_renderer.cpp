#include <cmath>
#include <map>

#include "base/error.hpp"
#include "gl/gl_batch.hpp"
#include "gl/gl_state.hpp"
#include "isoglyph/renderers.hpp"

namespace isoglyph {
namespace {

/// Whether the matrix only moves, turns and evenly scales the labels on the screen.
bool keeps_shapes(const Matrix& m) {
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  const auto on_screen = [&](std::size_t column) {
    return std::pair(double{m.at(4 * column)} * viewport[2],
                     double{m.at((4 * column) + 1)} * viewport[3]);
  };
  const auto [ax, ay] = on_screen(0);
  const auto [bx, by] = on_screen(1);
  const double squares = (ax * ax) + (ay * ay) + (bx * bx) + (by * by);
  return m[3] == 0 && m[7] == 0 && 2 * std::abs((ax * by) - (ay * bx)) > 0.9999 * squares;
}

}  // namespace

/// Construct it inside a GlStateGuard.
class GlRenderer::State {
 public:
  State() {
    glGenBuffers(1, &vertices_);
    quads_.bind();
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    constexpr GLsizei kStride = sizeof(DrawList::Vertex);
    glEnableVertexAttribArray(0);
    glEnableVertexAttribArray(1);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, kStride, nullptr);
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, kStride,
                          offset_of(offsetof(DrawList::Vertex, piece)));
  }
  State(const State&) = delete;
  State(State&&) = delete;
  State& operator=(const State&) = delete;
  State& operator=(State&&) = delete;
  ~State() {
    for (const auto& [features, program] : programs_) glDeleteProgram(program.name);
    glDeleteBuffers(1, &vertices_);
  }

  void draw(const BatchList& list, const GlMap& map) { batches_.draw(list, map, maps_); }
  void compile_batch_shaders() { batches_.compile_shaders(); }

  void draw(const DrawList& list, const Matrix& matrix, const GlMap& map) {
    if (list.atlas == nullptr) return;
    maps_.start();
    for (const DrawList::Pass& pass : list.passes)
      maps_.ask_for_next_pass(pass.features, pass.without, map);
    const GlStateGuard guard;
    quads_.bind();
    textures_.bind();
    if (list.revision != revision_) upload(list);
    revision_ = list.revision;

    const std::uint32_t perspective = keeps_shapes(matrix) ? 0 : core::kPerspective;
    for (std::size_t i = 0; i < list.passes.size(); ++i) {
      const DrawList::Pass& pass = list.passes[i];
      const Cell frame = maps_.bind(i, pass.features, map);
      const auto draw_with = [&](std::uint32_t more, std::uint32_t first_vertex,
                                 std::uint32_t count) {
        const Program& program = program_for(pass.features | perspective | more);
        glUseProgram(program.name);
        glUniformMatrix4fv(program.matrix, 1, GL_FALSE, matrix.data());
        glUniform2f(program.texel, 1 / static_cast<float>(list.atlas_width),
                    1 / static_cast<float>(list.atlas_height));
        glUniform4fv(program.map_frame, 1, frame.data());
        quads_.draw(first_vertex / 4, count / 4);
      };
      if (!must_erase_first(pass.features, map)) {
        draw_with(0, pass.first_vertex, pass.vertex_count);
        continue;
      }
      for (std::uint32_t label = 0, first = pass.first_vertex; label < pass.label_count; ++label) {
        const auto count =
            static_cast<std::uint32_t>(label_cells(list, pass, label)[kSourceCell][1]);
        glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
        draw_with(core::kErase, first, count);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        draw_with(0, std::exchange(first, first + count), count);
      }
    }
  }

 private:
  struct Program {
    GLuint name = 0;
    GLint matrix = 0;
    GLint texel = 0;
    GLint map_frame = 0;
  };

  const Program& program_for(std::uint32_t features) {
    if (const auto found = programs_.find(features); found != programs_.end()) return found->second;
    const GLuint name = link_text_program(glsl_shaders(features, current_glsl_version()));
    return programs_[features] = {name, glGetUniformLocation(name, "u_matrix"),
                                  glGetUniformLocation(name, "u_texel"),
                                  glGetUniformLocation(name, "u_map_frame")};
  }

  void upload(const DrawList& list) {
    const bool is_next =
        list.revision == revision_ + 1 && list.atlas_height == textures_.atlas_rows();
    const DrawList::Rect atlas{0, 0, list.atlas_width, list.atlas_height};
    const DrawList::Rect table{0, 0, DrawList::kTableWidth, table_rows_of(list.table)};
    textures_.upload_atlas(list.atlas, list.atlas_width, list.atlas_height,
                           is_next ? list.dirty : std::span(&atlas, 1));
    textures_.upload_table(list.table, {&table, 1});
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list.vertices.size_bytes()),
                 list.vertices.data(), GL_STREAM_DRAW);
  }

  GlTextures textures_;
  GlQuads quads_;
  GlMapBinder maps_;
  GlBatchRenderer batches_;
  GLuint vertices_ = 0;
  std::uint64_t revision_ = 0;
  std::map<std::uint32_t, Program> programs_;
};

GlRenderer::GlRenderer() {
  const int version = epoxy_gl_version();
  if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
    fail("no context of OpenGL 3.3 or OpenGL ES 3.0 is current; make one current");
  }
  const GlStateGuard guard;
  state_ = std::make_unique<State>();
}

GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

void GlRenderer::draw(const DrawList& list, const Matrix& matrix) {
  state_->draw(list, matrix, {});
}

void GlRenderer::draw(const DrawList& list, const Matrix& matrix, const GlMap& map) {
  state_->draw(list, matrix, map);
}

void GlRenderer::draw(const BatchList& list) { state_->draw(list, {}); }
void GlRenderer::draw(const BatchList& list, const GlMap& map) { state_->draw(list, map); }
void GlRenderer::compile_batch_shaders() { state_->compile_batch_shaders(); }

}  // namespace isoglyph
