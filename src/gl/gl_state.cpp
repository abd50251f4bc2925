#include "gl/gl_state.hpp"

#include <algorithm>
#include <string>

#include "base/error.hpp"

namespace isoglyph {
namespace {

constexpr std::array<GLenum, 4> kUnpacking = {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
                                              GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS};
constexpr std::array<GLenum, 6> kBlending = {GL_BLEND_SRC_RGB,      GL_BLEND_DST_RGB,
                                             GL_BLEND_SRC_ALPHA,    GL_BLEND_DST_ALPHA,
                                             GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

GLint integer(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

GLuint name_of(GLint object) { return static_cast<GLuint>(object); }

void set_enabled(GLenum capability, GLboolean on) {
  (on != GL_FALSE ? glEnable : glDisable)(capability);
}

}  // namespace

GlStateGuard::GlStateGuard()
    : program_(integer(GL_CURRENT_PROGRAM)),
      vertex_array_(integer(GL_VERTEX_ARRAY_BINDING)),
      array_buffer_(integer(GL_ARRAY_BUFFER_BINDING)),
      unpack_buffer_(integer(GL_PIXEL_UNPACK_BUFFER_BINDING)),
      active_texture_(integer(GL_ACTIVE_TEXTURE)),
      depth_mask_(integer(GL_DEPTH_WRITEMASK)),
      blends_(glIsEnabled(GL_BLEND)),
      culls_(glIsEnabled(GL_CULL_FACE)) {
  std::ranges::transform(kUnpacking, unpacking_.begin(), integer);
  std::ranges::transform(kBlending, blending_.begin(),
                         [](GLenum name) { return name_of(integer(name)); });
  for (GLuint unit = 0; unit < textures_.size(); ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    textures_.at(unit) = integer(GL_TEXTURE_BINDING_2D);
    samplers_.at(unit) = integer(GL_SAMPLER_BINDING);
    glBindSampler(unit, 0);
  }
  // In desktop OpenGL, the caller's primitive restart index may equal one of our indices.
  if (epoxy_is_desktop_gl()) restarts_ = glIsEnabled(GL_PRIMITIVE_RESTART);
  if (restarts_ != GL_FALSE) glDisable(GL_PRIMITIVE_RESTART);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  for (const GLenum name : kUnpacking) glPixelStorei(name, name == GL_UNPACK_ALIGNMENT ? 4 : 0);
  glEnable(GL_BLEND);
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDisable(GL_CULL_FACE);
  glDepthMask(GL_FALSE);
}

GlStateGuard::~GlStateGuard() {
  glUseProgram(name_of(program_));
  glBindVertexArray(name_of(vertex_array_));
  glBindBuffer(GL_ARRAY_BUFFER, name_of(array_buffer_));
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name_of(unpack_buffer_));
  for (GLuint unit = 0; unit < textures_.size(); ++unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, name_of(textures_.at(unit)));
    glBindSampler(unit, name_of(samplers_.at(unit)));
  }
  glActiveTexture(name_of(active_texture_));
  for (std::size_t i = 0; i < kUnpacking.size(); ++i)
    glPixelStorei(kUnpacking.at(i), unpacking_.at(i));
  glBlendFuncSeparate(blending_[0], blending_[1], blending_[2], blending_[3]);
  glBlendEquationSeparate(blending_[4], blending_[5]);
  set_enabled(GL_BLEND, blends_);
  set_enabled(GL_CULL_FACE, culls_);
  if (restarts_ != GL_FALSE) glEnable(GL_PRIMITIVE_RESTART);
  glDepthMask(depth_mask_ != 0 ? GL_TRUE : GL_FALSE);
}

GLuint link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  std::array<char, 2048> text{};
  std::string log;
  for (const auto& [stage, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_source), {GL_FRAGMENT_SHADER, fragment_source}}) {
    const GLuint shader = glCreateShader(static_cast<GLenum>(stage));
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
    log += text.data();
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked != 0) return program;
  glGetProgramInfoLog(program, text.size(), nullptr, text.data());
  glDeleteProgram(program);
  fail("the OpenGL driver refuses the shaders: {}{}", log, text.data());
}

}  // namespace isoglyph
