#include <cmath>
#include <map>
#include <vector>

#include "base/error.hpp"
#include "gl/gl_mipmaps.hpp"
#include "gl/gl_state.hpp"
#include "isoglyph/renderers.hpp"
#include "render/map_levels.hpp"

namespace isoglyph {
namespace {

constexpr int kMapUnit = 2;

/// 0 if the pass reads no map.
GLuint texture_for(const DrawList::Pass& pass, const GlMap& map) {
  if ((pass.features & DrawList::kReadsMap) == 0) return 0;
  const bool is_knockout = (pass.features & DrawList::kKnockout) != 0;
  if (is_knockout && !map.without)
    fail("a knockout needs the map without its layers; give the map a `without`");
  const GLuint texture = is_knockout ? map.without(pass.without) : map.texture;
  if (texture == 0) fail("a halo of these labels is made from the map; give its texture");
  return texture;
}

/// Whether a pixel is as wide as it is high, all over the labels.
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

void bind_texture(GLuint unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
}

void set_sampling(GLint filter) {
  for (const GLenum name : {GLenum{GL_TEXTURE_MIN_FILTER}, GLenum{GL_TEXTURE_MAG_FILTER}})
    glTexParameteri(GL_TEXTURE_2D, name, filter);
  // No sample that counts lies outside. With the other modes, Mesa's software renderer rounds what
  // it has filtered to eight bits, which roughens every edge.
  for (const GLenum name : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
    glTexParameteri(GL_TEXTURE_2D, name, GL_MIRRORED_REPEAT);
}

const void* offset_of(std::size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(*-no-int-to-ptr): as OpenGL has it.
}

}  // namespace

class GlRenderer::State {
 public:
  State() {
    const GlStateGuard guard;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest_texture_);
    glGenTextures(1, &atlas_);
    glGenTextures(1, &table_);
    glGenBuffers(1, &vertices_);
    glGenBuffers(1, &indices_);
    glGenVertexArrays(1, &vertex_array_);
    glGenSamplers(1, &map_sampler_);
    for (const GLenum name : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
      glSamplerParameteri(map_sampler_, name, GL_CLAMP_TO_EDGE);
    bind_texture(0, atlas_);
    set_sampling(GL_LINEAR);
    bind_texture(1, table_);
    set_sampling(GL_NEAREST);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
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
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteSamplers(1, &map_sampler_);
    for (const GLuint buffer : {vertices_, indices_}) glDeleteBuffers(1, &buffer);
    for (const GLuint texture : {atlas_, table_}) glDeleteTextures(1, &texture);
  }

  void draw(const DrawList& list, const Matrix& matrix, const GlMap& map) {
    if (list.atlas == nullptr) return;
    // The caller may draw its layers when it is asked for them, so it is asked in its own state.
    map_textures_.clear();
    for (const DrawList::Pass& pass : list.passes) map_textures_.push_back(texture_for(pass, map));
    const GlStateGuard guard;
    glBindVertexArray(vertex_array_);
    bind_texture(0, atlas_);
    if (list.revision != revision_) upload_atlas(list);
    bind_texture(1, table_);
    if (list.revision != revision_) upload_geometry(list);
    revision_ = list.revision;

    const std::uint32_t perspective = keeps_shapes(matrix) ? 0 : core::kPerspective;
    for (std::size_t i = 0; i < list.passes.size(); ++i) {
      const DrawList::Pass& pass = list.passes[i];
      const Cell frame = map_textures_[i] != 0 ? bind_map(map_textures_[i], pass, map) : Cell();
      const auto draw_with = [&](std::uint32_t more, std::uint32_t first_vertex,
                                 std::uint32_t count) {
        const Program& program = program_for(pass.features | perspective | more);
        glUseProgram(program.name);
        glUniformMatrix4fv(program.matrix, 1, GL_FALSE, matrix.data());
        glUniform2f(program.texel, 1 / static_cast<float>(list.atlas_width),
                    1 / static_cast<float>(list.atlas_height));
        glUniform4fv(program.map_frame, 1, frame.data());
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count / 4 * 6), GL_UNSIGNED_INT,
                       offset_of(std::size_t{first_vertex} / 4 * 6 * sizeof(GLuint)));
      };
      if (!map.has_alpha || (pass.features & (DrawList::kBlur | DrawList::kKnockout)) == 0) {
        draw_with(0, pass.first_vertex, pass.vertex_count);
        continue;
      }
      // One blend cannot put something translucent in the place of what is there.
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

  /// Returns the shaders' `map_frame`.
  Cell bind_map(GLuint texture, const DrawList::Pass& pass, const GlMap& map) {
    bind_texture(kMapUnit, texture);
    glBindSampler(kMapUnit, map_sampler_);
    glSamplerParameteri(map_sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    if ((pass.features & DrawList::kBlur) == 0) return map_frame_of(map.area);
    const MapArea area = mipmaps_.bind(map, kMapUnit);
    glSamplerParameteri(map_sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return map_frame_of(area);
  }

  const Program& program_for(std::uint32_t features) {
    if (const auto found = programs_.find(features); found != programs_.end()) return found->second;
    const Shaders shaders =
        glsl_shaders(features, epoxy_is_desktop_gl() ? GlslVersion::core_330 : GlslVersion::es_300);
    const GLuint name = link_program(shaders.vertex.c_str(), shaders.fragment.c_str());
    glUseProgram(name);
    glUniform1i(glGetUniformLocation(name, "u_table"), 1);
    glUniform1i(glGetUniformLocation(name, "u_map"), kMapUnit);
    return programs_[features] = {name, glGetUniformLocation(name, "u_matrix"),
                                  glGetUniformLocation(name, "u_texel"),
                                  glGetUniformLocation(name, "u_map_frame")};
  }

  void require_room(int rows) const {
    if (rows > largest_texture_) {
      fail(
          "these labels need a texture of {} rows, and this GPU's limit is {}; allow the atlas "
          "fewer pages, or draw fewer labels at once",
          rows, largest_texture_);
    }
  }

  void upload_atlas(const DrawList& list) {
    if (list.revision != revision_ + 1 || list.atlas_height != atlas_rows_) {
      require_room(list.atlas_height);
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, list.atlas_width, list.atlas_height, 0, GL_RGBA,
                   GL_UNSIGNED_BYTE, list.atlas);
      atlas_rows_ = list.atlas_height;
      return;
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, list.atlas_width);
    for (const auto [x, y, width, height] : list.dirty) {
      glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE,
                      list.atlas + (4 * ((std::ptrdiff_t{y} * list.atlas_width) + x)));
    }
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  }

  void upload_geometry(const DrawList& list) {
    const int rows = static_cast<int>(list.table.size() / DrawList::kTableWidth);
    require_room(rows);
    if (rows > table_rows_) {
      glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, DrawList::kTableWidth, rows, 0, GL_RGBA, GL_FLOAT,
                   nullptr);
      table_rows_ = rows;
    }
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, DrawList::kTableWidth, rows, GL_RGBA, GL_FLOAT,
                    list.table.data());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(list.vertices.size_bytes()),
                 list.vertices.data(), GL_STREAM_DRAW);
    if (list.vertices.size() <= indexed_vertices_) return;

    indexed_vertices_ = 2 * list.vertices.size();
    std::vector<GLuint> indices;
    for (GLuint i = 0; i < indexed_vertices_; i += 4)
      indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
                 indices.data(), GL_STATIC_DRAW);
  }

  GLuint atlas_ = 0, table_ = 0, vertices_ = 0, indices_ = 0, vertex_array_ = 0, map_sampler_ = 0;
  std::vector<GLuint> map_textures_;
  GlMipmaps mipmaps_;
  GLint largest_texture_ = 0;
  int atlas_rows_ = 0;
  int table_rows_ = 0;
  std::size_t indexed_vertices_ = 0;
  std::uint64_t revision_ = 0;
  std::map<std::uint32_t, Program> programs_;
};

GlRenderer::GlRenderer() {
  const int version = epoxy_gl_version();
  if (version < (epoxy_is_desktop_gl() ? 33 : 30)) {
    fail("no context of OpenGL 3.3 or OpenGL ES 3.0 is current; make one so first");
  }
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

}  // namespace isoglyph
