#include "gl_baselines.hpp"

#include <cmath>
#include <string>
#include <vector>

#include "gl/gl_state.hpp"
#include "render/table.hpp"

namespace isoglyph::bench {
namespace {

constexpr const char* kVertex = R"(#version 330 core
uniform vec4 u_view;
layout(location = 0) in vec4 a_place;
out vec2 v_uv;
void main() {
  gl_Position = vec4(a_place.xy * u_view.xy + u_view.zw, 0.0, 1.0);
  v_uv = a_place.zw;
})";

constexpr const char* kShade = R"(#version 330 core
uniform sampler2D u_texture;
uniform vec4 u_uniforms[4];
uniform vec2 u_ems;
in vec2 v_uv;
out vec4 o_color;
void main() {
  vec4 t = texture(u_texture, v_uv);
  vec2 d = vec2(max(min(t.r, t.g), min(max(t.r, t.g), t.b)), t.a) * u_uniforms[0].x + u_uniforms[0].y;
  float pixel = length(vec4(dFdx(v_uv) * u_ems, dFdy(v_uv) * u_ems)) * sqrt(0.5);
  vec2 cover = clamp((d + vec2(0.0, u_uniforms[3].x)) / pixel + 0.5, 0.0, 1.0);
  o_color = mix(u_uniforms[2] * cover.y, u_uniforms[1], cover.x);
})";

constexpr const char* kMerge = R"(#version 330 core
uniform sampler2D u_texture;
in vec2 v_uv;
out vec4 o_color;
void main() {
  vec4 t = texture(u_texture, v_uv);
  o_color = vec4(vec3(max(min(t.r, t.g), min(max(t.r, t.g), t.b))), t.a);
})";

GLuint make_texture(int width, int height, const void* texels, Filtering filtering) {
  GLuint texture = 0;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GLenum{GL_TEXTURE_WRAP_S}, GLenum{GL_TEXTURE_WRAP_T}}) {
    glTexParameteri(GL_TEXTURE_2D, axis,
                    filtering == Filtering::exact ? GL_MIRRORED_REPEAT : GL_CLAMP_TO_EDGE);
  }
  return texture;
}

/// Four corners to a quad.
GLuint make_vertex_array(const std::vector<Cell>& corners) {
  std::vector<GLuint> indices;
  for (GLuint i = 0; i < corners.size(); i += 4)
    indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
  GLuint array = 0;
  std::array<GLuint, 2> buffers{};
  glGenVertexArrays(1, &array);
  glBindVertexArray(array);
  glGenBuffers(2, buffers.data());
  glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(corners).size_bytes()),
               corners.data(), GL_STATIC_DRAW);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(std::span(indices).size_bytes()),
               indices.data(), GL_STATIC_DRAW);
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
  return array;
}

void draw_corners(std::size_t first, std::size_t count) {
  // NOLINTNEXTLINE(*-no-int-to-ptr): as OpenGL has it.
  const auto* offset = reinterpret_cast<const void*>(first / 4 * 6 * sizeof(GLuint));
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count / 4 * 6), GL_UNSIGNED_INT, offset);
}

/// The boxes of one pass of an upright label. Those of a halo hold its letters too.
void add_glyph_quads(const DrawList& list, const Cell* label, std::vector<Cell>& corners) {
  const Cell& frame = label[kFrameCell];
  const Cell* slot = &list.table[static_cast<std::size_t>(label[kContentsCell][2])];
  for (int i = 0; i < static_cast<int>(label[kContentsCell][3]); ++i, slot += kSlotCells) {
    for (const float y : {-1.0F, 1.0F}) {
      for (const float x : {-1.0F, 1.0F}) {
        corners.push_back(
            {frame[2] + (frame[0] * (x - slot[0][2]) / slot[0][0]),
             frame[3] + (frame[0] * (y - slot[1][2]) / slot[1][1]),
             (slot[2][0] + (x * slot[0][3])) / static_cast<float>(list.atlas_width),
             (slot[2][1] + (y * slot[1][3])) / static_cast<float>(list.atlas_height)});
      }
    }
  }
}

GLuint make_shading_program(const DrawList& list, int side) {
  const GLuint program = link_program(kVertex, kShade);
  const auto uniforms =
      static_cast<std::size_t>(label_cells(list, list.passes.front(), 0)[kContentsCell][0]);
  glUseProgram(program);
  glUniform4fv(glGetUniformLocation(program, "u_uniforms"), 4, list.table[uniforms].data());
  glUniform4f(glGetUniformLocation(program, "u_view"), 2 / static_cast<float>(side),
              -2 / static_cast<float>(side), -1, 1);
  return program;
}

void blend_premultiplied() {
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

}  // namespace

std::function<void()> plain_quads(const DrawList& list, int side, Filtering filtering) {
  std::vector<Cell> corners;
  // A shadow has quads of its own, and the letters' quads follow.
  const bool has_shadow = (list.passes.front().features & core::kShadow) != 0;
  for (const DrawList::Pass& pass : list.passes.first(has_shadow ? 2 : 1)) {
    for (std::uint32_t i = 0; i < pass.label_count; ++i)
      add_glyph_quads(list, label_cells(list, pass, i), corners);
  }
  const GLuint array = make_vertex_array(corners);
  const GLuint atlas = make_texture(list.atlas_width, list.atlas_height, list.atlas, filtering);
  const GLuint program = make_shading_program(list, side);
  const Cell& across = list.table[static_cast<std::size_t>(
      label_cells(list, list.passes.front(), 0)[kContentsCell][2])];
  const float texels_per_em = across[0] * across[3];
  glUniform2f(glGetUniformLocation(program, "u_ems"),
              static_cast<float>(list.atlas_width) / texels_per_em,
              static_cast<float>(list.atlas_height) / texels_per_em);
  return [=, count = corners.size()] {
    blend_premultiplied();
    glUseProgram(program);
    glBindVertexArray(array);
    glBindTexture(GL_TEXTURE_2D, atlas);
    draw_corners(0, count);
  };
}

std::function<void()> texture_for_each_label(const DrawList& list, int side, unsigned framebuffer) {
  struct Target {
    GLuint texture = 0, framebuffer = 0;
    float left = 0, top = 0, width = 0, height = 0, size = 0;
    std::size_t first = 0, count = 0;
  };
  std::vector<Target> targets;
  std::vector<Cell> corners;
  for (std::uint32_t i = 0; i < list.passes.front().label_count; ++i) {
    const Cell* label = label_cells(list, list.passes.front(), i);
    const auto [left, top, right, bottom] = label[kBoundsCell];
    Target t{0,
             0,
             std::floor(left),
             std::floor(top),
             std::ceil(right) - std::floor(left),
             std::ceil(bottom) - std::floor(top),
             label[kFrameCell][0],
             corners.size()};
    t.texture = make_texture(static_cast<int>(t.width), static_cast<int>(t.height), nullptr,
                             Filtering::rounded);
    glGenFramebuffers(1, &t.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, t.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, t.texture, 0);
    add_glyph_quads(list, label, corners);
    t.count = corners.size() - t.first;
    for (const float y : {0.0F, 1.0F}) {
      for (const float x : {0.0F, 1.0F})
        corners.push_back({t.left + (x * t.width), t.top + (y * t.height), x, y});
    }
    targets.push_back(t);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  const GLuint array = make_vertex_array(corners);
  const GLuint atlas =
      make_texture(list.atlas_width, list.atlas_height, list.atlas, Filtering::rounded);
  const GLuint merge = link_program(kVertex, kMerge);
  const GLuint shade = make_shading_program(list, side);
  return [=, view = glGetUniformLocation(merge, "u_view"),
          ems = glGetUniformLocation(shade, "u_ems")] {
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    glUseProgram(merge);
    glBindVertexArray(array);
    glBindTexture(GL_TEXTURE_2D, atlas);
    for (const Target& t : targets) {
      glBindFramebuffer(GL_FRAMEBUFFER, t.framebuffer);
      glViewport(0, 0, static_cast<int>(t.width), static_cast<int>(t.height));
      glClear(GL_COLOR_BUFFER_BIT);
      glUniform4f(view, 2 / t.width, 2 / t.height, -1 - (2 * t.left / t.width),
                  -1 - (2 * t.top / t.height));
      draw_corners(t.first, t.count);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, side, side);
    blend_premultiplied();
    glUseProgram(shade);
    for (const Target& t : targets) {
      glBindTexture(GL_TEXTURE_2D, t.texture);
      glUniform2f(ems, t.width / t.size, t.height / t.size);
      draw_corners(t.first + t.count, 4);
    }
  };
}

}  // namespace isoglyph::bench
