#include "gl/gl_objects.hpp"

#include "base/error.hpp"
#include "gl/gl_state.hpp"
#include "render/map_levels.hpp"

namespace isoglyph {
namespace {

enum TextureUnit : std::uint8_t { kAtlasUnit, kTableUnit, kMapUnit };

void bind_texture(GLuint unit, GLuint texture) {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
}

void set_sampling(GLint filter) {
  for (const GLenum name : {GLenum{GL_TEXTURE_MIN_FILTER}, GLenum{GL_TEXTURE_MAG_FILTER}})
    glTexParameteri(GL_TEXTURE_2D, name, filter);
  // No visible sample lies outside the texture, so any wrap mode would do. But with the other
  // modes, Mesa's software renderer rounds filtered values to eight bits, which roughens every
  // edge.
  for (const GLenum name : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
    glTexParameteri(GL_TEXTURE_2D, name, GL_MIRRORED_REPEAT);
}

void require_room(int rows) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (rows > largest) {
    fail(
        "these labels need a texture of {} rows, and this GPU's limit is {}; allow the atlas "
        "fewer pages, or draw fewer labels at once",
        rows, largest);
  }
}

template <class Texel>
void upload_rects(const Texel* texels, int row_length, GLenum type,
                  std::span<const DrawList::Rect> rects) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, row_length);
  for (const auto [x, y, width, height] : rects) {
    glTexSubImage2D(GL_TEXTURE_2D, 0, x, y, width, height, GL_RGBA, type,
                    texels + (4 * ((std::ptrdiff_t{y} * row_length) + x)));
  }
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
}

}  // namespace

GlTextures::GlTextures() {
  glGenTextures(1, &atlas_);
  glGenTextures(1, &table_);
  bind_texture(kAtlasUnit, atlas_);
  set_sampling(GL_LINEAR);
  bind_texture(kTableUnit, table_);
  set_sampling(GL_NEAREST);
}

GlTextures::~GlTextures() {
  for (const GLuint texture : {atlas_, table_}) glDeleteTextures(1, &texture);
}

void GlTextures::bind() const {
  bind_texture(kAtlasUnit, atlas_);
  bind_texture(kTableUnit, table_);
}

void GlTextures::upload_atlas(const std::uint8_t* texels, int width, int height,
                              std::span<const DrawList::Rect> rects) {
  bind_texture(kAtlasUnit, atlas_);
  if (height != atlas_rows_) {
    require_room(height);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    atlas_rows_ = height;
  }
  upload_rects(texels, width, GL_UNSIGNED_BYTE, rects);
}

void GlTextures::upload_table(std::span<const Cell> cells, std::span<const DrawList::Rect> rects) {
  bind_texture(kTableUnit, table_);
  if (const int rows = table_rows_of(cells); rows > table_rows_) {
    require_room(rows);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, DrawList::kTableWidth, rows, 0, GL_RGBA, GL_FLOAT,
                 nullptr);
    table_rows_ = rows;
  }
  upload_rects(reinterpret_cast<const float*>(cells.data()), DrawList::kTableWidth, GL_FLOAT,
               rects);
}

GlQuads::GlQuads() {
  glGenVertexArrays(1, &vertex_array_);
  glGenBuffers(1, &indices_);
  bind();
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
}

GlQuads::~GlQuads() {
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteBuffers(1, &indices_);
}

void GlQuads::draw(std::size_t first_quad, std::size_t count) {
  if (first_quad + count > indexed_quads_) {
    indexed_quads_ = 2 * (first_quad + count);
    std::vector<GLuint> indices;
    for (GLuint i = 0; i < 4 * indexed_quads_; i += 4)
      indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size() * sizeof(GLuint)),
                 indices.data(), GL_STATIC_DRAW);
  }
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(6 * count), GL_UNSIGNED_INT,
                 offset_of(6 * first_quad * sizeof(GLuint)));
}

GlMapBinder::GlMapBinder() {
  glGenSamplers(1, &sampler_);
  for (const GLenum name : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}})
    glSamplerParameteri(sampler_, name, GL_CLAMP_TO_EDGE);
}

GlMapBinder::~GlMapBinder() { glDeleteSamplers(1, &sampler_); }

void GlMapBinder::ask_for_next_pass(std::uint32_t features, std::span<const std::string> without,
                                    const GlMap& map) {
  GLuint& texture = textures_.emplace_back();
  if ((features & DrawList::kReadsMap) == 0) return;
  const bool is_knockout = (features & DrawList::kKnockout) != 0;
  if (is_knockout && !map.without)
    fail("a knockout needs the map without its layers; give the map a `without`");
  texture = is_knockout ? map.without(without) : map.texture;
  if (texture == 0) fail("a halo of these labels is made from the map; give its texture");
}

Cell GlMapBinder::bind(std::size_t pass, std::uint32_t features, const GlMap& map) {
  if (textures_[pass] == 0) return {};
  bind_texture(kMapUnit, textures_[pass]);
  glBindSampler(kMapUnit, sampler_);
  glSamplerParameteri(sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  if ((features & DrawList::kBlur) == 0) return map_frame_of(map.area);
  const MapArea area = mipmaps_.bind(map, kMapUnit);
  glSamplerParameteri(sampler_, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  return map_frame_of(area);
}

GLuint link_text_program(const Shaders& shaders) {
  const GLuint name = link_program(shaders.vertex.c_str(), shaders.fragment.c_str());
  glUseProgram(name);
  glUniform1i(glGetUniformLocation(name, "u_table"), kTableUnit);
  glUniform1i(glGetUniformLocation(name, "u_map"), kMapUnit);
  return name;
}

GlslVersion current_glsl_version() {
  return epoxy_is_desktop_gl() ? GlslVersion::core_330 : GlslVersion::es_300;
}

}  // namespace isoglyph
