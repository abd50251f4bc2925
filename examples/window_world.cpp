#include "window_world.hpp"

#include <cmath>

#include <epoxy/gl.h>

namespace {

constexpr const char* kVertexShader = R"(#version 330 core
uniform mat4 u_matrix;
uniform vec3 u_box[3];  // The foot, the size and the colour.
flat out vec3 v_color;
void main() {
  int face = gl_VertexID / 6;
  int corner = int[](0, 1, 2, 2, 1, 3)[gl_VertexID % 6];
  vec3 at = vec3(corner & 1, corner >> 1, face & 1);
  at = face < 2 ? at : face < 4 ? at.zxy : at.yzx;
  gl_Position = u_matrix * vec4(u_box[0] + (at - vec3(0.5, 0.0, 0.5)) * u_box[1], 1.0);
  v_color = u_box[2] * (face < 2 ? 0.8 : face < 4 ? 0.62 : 1.0);
})";

constexpr const char* kFragmentShader = R"(#version 330 core
flat in vec3 v_color;
out vec4 o_color;
void main() { o_color = vec4(v_color, 1.0); })";

}  // namespace

isoglyph::BatchCamera orbit_camera(float yaw_radians, float distance, float width, float height) {
  constexpr float kPitchRadians = 0.5F;
  constexpr float kZoom = 2.2F;
  constexpr float kNear = 0.5F;
  const float sine = std::sin(yaw_radians);
  const float cosine = std::cos(yaw_radians);
  const float rise = std::sin(kPitchRadians);
  const float run = std::cos(kPitchRadians);
  const Vec3 right{cosine, 0, -sine};
  const Vec3 up{-sine * rise, run, -cosine * rise};
  const Vec3 forward{-sine * run, -rise, -cosine * run};
  isoglyph::BatchCamera camera{.width = width, .height = height};
  // The far plane is at infinity.
  for (std::size_t axis = 0; axis < 3; ++axis) {
    camera.matrix.at(4 * axis) = right.at(axis) * kZoom * height / width;
    camera.matrix.at((4 * axis) + 1) = up.at(axis) * kZoom;
    camera.matrix.at((4 * axis) + 2) = camera.matrix.at((4 * axis) + 3) = forward.at(axis);
  }
  camera.matrix[14] = distance - (2 * kNear);
  camera.matrix[15] = distance;
  return camera;
}

void draw_panel(int x, int y, int width, int height) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(x, y, width, height);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

BoxPainter::BoxPainter() : program_(glCreateProgram()) {
  for (const auto& [stage, source] : {std::pair(GLenum{GL_VERTEX_SHADER}, kVertexShader),
                                      {GL_FRAGMENT_SHADER, kFragmentShader}}) {
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program_, shader);
  }
  glLinkProgram(program_);
  glGenVertexArrays(1, &vertex_array_);
}

void BoxPainter::start(const isoglyph::BatchCamera& camera) const {
  glUseProgram(program_);
  glBindVertexArray(vertex_array_);
  glUniformMatrix4fv(glGetUniformLocation(program_, "u_matrix"), 1, GL_FALSE, camera.matrix.data());
}

void BoxPainter::draw(Vec3 foot, Vec3 size, Vec3 color) const {
  const std::array box{foot, size, color};
  glUniform3fv(glGetUniformLocation(program_, "u_box"), 3, box[0].data());
  glDrawArrays(GL_TRIANGLES, 0, 36);
}
