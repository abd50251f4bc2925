#include "gl/gl_mipmaps.hpp"

#include <string>

#include "base/error.hpp"
#include "gl/gl_state.hpp"
#include "render/map_levels.hpp"

namespace isoglyph {
namespace {

constexpr const char* kVertex = R"(
void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); })";

constexpr const char* kFragment = R"(
uniform highp sampler2D u_map;
uniform highp vec3 u_step;
out highp vec4 o_color;
void main() { o_color = textureLod(u_map, gl_FragCoord.xy * u_step.xy + vec2(0.0, u_step.z), 0.0); })";

/// While this exists, drawing goes to a texture, with the caller's scissor, blend and mask off.
class Detour {
 public:
  Detour(GLuint framebuffer, GLuint texture, int width, int height) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &framebuffer_);
    glGetIntegerv(GL_VIEWPORT, viewport_.data());
    glGetBooleanv(GL_COLOR_WRITEMASK, writes_.data());
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    glViewport(0, 0, width, height);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
  }
  Detour(const Detour&) = delete;
  Detour(Detour&&) = delete;
  Detour& operator=(const Detour&) = delete;
  Detour& operator=(Detour&&) = delete;
  ~Detour() {
    glEnable(GL_BLEND);
    if (cuts_ != GL_FALSE) glEnable(GL_SCISSOR_TEST);
    glColorMask(writes_[0], writes_[1], writes_[2], writes_[3]);
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, static_cast<GLuint>(framebuffer_));
  }

 private:
  GLint framebuffer_ = 0;
  std::array<GLint, 4> viewport_{};
  std::array<GLboolean, 4> writes_{};
  GLboolean cuts_ = glIsEnabled(GL_SCISSOR_TEST);
};

}  // namespace

GlMipmaps::~GlMipmaps() {
  glDeleteProgram(program_);
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteTextures(1, &texture_);
}

MapArea GlMipmaps::bind(const GlMap& map, GLint unit) {
  GLint largest = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  if (std::min(map.width, map.height) < 1 || std::max(map.width, map.height) > largest)
    fail("a halo blurs the map, so it needs the texture's width and height");
  if (map.revision == 0 || map.revision != revision_ || map.texture != source_) copy(map, unit);
  glBindTexture(GL_TEXTURE_2D, texture_);
  const MapArea& a = map.area;
  return padded_area({a.left, std::min(a.top, a.top + a.height), a.width, std::abs(a.height)},
                     map.width, map.height);
}

void GlMipmaps::copy(const GlMap& map, GLint unit) {
  if (program_ == 0) {
    const std::string version = epoxy_is_desktop_gl() ? "#version 330 core" : "#version 300 es";
    program_ = link_program((version + kVertex).c_str(), (version + kFragment).c_str());
    glGenTextures(1, &texture_);
    glGenFramebuffers(1, &framebuffer_);
  }
  if (padded_side(map.width) != width_ || padded_side(map.height) != height_) {
    width_ = padded_side(map.width);
    height_ = padded_side(map.height);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width_, height_, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 nullptr);
    glBindTexture(GL_TEXTURE_2D, map.texture);
  }
  {
    const Detour detour(framebuffer_, texture_, width_, height_);
    const float flips = map.area.height < 0 ? 1 : 0;
    glUseProgram(program_);
    glUniform1i(glGetUniformLocation(program_, "u_map"), unit);
    glUniform3f(glGetUniformLocation(program_, "u_step"), 1 / static_cast<float>(map.width),
                (1 - (2 * flips)) / static_cast<float>(map.height), flips);
    glDrawArrays(GL_TRIANGLES, 0, 3);
  }
  glBindTexture(GL_TEXTURE_2D, texture_);
  glGenerateMipmap(GL_TEXTURE_2D);
  source_ = map.texture;
  revision_ = map.revision;
}

}  // namespace isoglyph
