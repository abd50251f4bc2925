// Type to change the text. The wheel zooms, dragging tilts the text into perspective, and Tab picks
// the next style.

#include <algorithm>
#include <array>
#include <cmath>
#include <iostream>

#include <epoxy/gl.h>  // Must come before GLFW.

#include <GLFW/glfw3.h>
#include <isoglyph/isoglyph.hpp>

namespace {

constexpr std::array kStyles = {"sticker", "gold", "fire", "neon", "chrome", "ghost", "comic"};

struct App {
  std::u32string text = U"Type here";
  std::size_t style = 0;
  bool changed = true;
  double zoom = 1;
  double yaw = 0, pitch = 0;
  double pointer_x = 0, pointer_y = 0;
};

App& app_of(GLFWwindow* window) { return *static_cast<App*>(glfwGetWindowUserPointer(window)); }

void on_character(GLFWwindow* window, unsigned character) {
  app_of(window).text += static_cast<char32_t>(character);
  app_of(window).changed = true;
}

void on_key(GLFWwindow* window, int key, int /*code*/, int action, int /*modifiers*/) {
  App& app = app_of(window);
  if (action == GLFW_RELEASE) return;
  if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
  if (key == GLFW_KEY_BACKSPACE && !app.text.empty()) app.text.pop_back();
  if (key == GLFW_KEY_ENTER) app.text += U'\n';
  if (key == GLFW_KEY_TAB) app.style = (app.style + 1) % kStyles.size();
  app.changed = true;
}

void on_scroll(GLFWwindow* window, double /*across*/, double steps) {
  app_of(window).zoom = std::clamp(app_of(window).zoom * std::exp2(steps / 4), 0.05, 50.0);
}

void on_pointer(GLFWwindow* window, double x, double y) {
  App& app = app_of(window);
  if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
    app.yaw += (x - app.pointer_x) / 200;
    app.pitch += (y - app.pointer_y) / 200;
  }
  app.pointer_x = x;
  app.pointer_y = y;
}

/// Turns the labels' plane about its origin, which is in the middle of the window.
isoglyph::Matrix view_of(const App& app, int width, int height) {
  constexpr double kEyeDistance = 700;
  const auto column = [&](double x, double y, double depth) {
    return std::array{2 * x / width, -2 * y / height, 0.0, depth / kEyeDistance};
  };
  const auto across = column(std::cos(app.yaw), 0, std::sin(app.yaw));
  const auto down = column(-std::sin(app.pitch) * std::sin(app.yaw), std::cos(app.pitch),
                           std::sin(app.pitch) * std::cos(app.yaw));
  isoglyph::Matrix matrix{};
  for (std::size_t row = 0; row < 4; ++row) {
    matrix.at(row) = static_cast<float>(app.zoom * across.at(row));
    matrix.at(4 + row) = static_cast<float>(app.zoom * down.at(row));
  }
  matrix[15] = 1;
  return matrix;
}

void run(GLFWwindow* window) {
  App app;
  glfwSetWindowUserPointer(window, &app);
  glfwSetCharCallback(window, on_character);
  glfwSetKeyCallback(window, on_key);
  glfwSetScrollCallback(window, on_scroll);
  glfwSetCursorPosCallback(window, on_pointer);

  isoglyph::Typesetter typesetter(
      {.on_warning = [](const std::string& message) { std::cerr << message << '\n'; }});
  isoglyph::GlRenderer renderer;
  std::array labels{isoglyph::Label{.align = isoglyph::Label::Align::center}};
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    if (app.changed) {
      const std::u8string text = std::filesystem::path(app.text).u8string();  // To UTF-8.
      labels[0].text.assign(text.begin(), text.end());
      labels[0].style = isoglyph::load_style(kStyles.at(app.style));
      labels[0].style.size = 96;
      app.changed = false;
    }
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    glViewport(0, 0, width, height);
    glClearColor(0.2F, 0.2F, 0.4F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer.draw(typesetter.prepare(labels, {.scale = app.zoom, .time_seconds = glfwGetTime()}),
                  view_of(app, width, height));
    glfwSwapBuffers(window);
    glfwWaitEventsTimeout(1.0 / 60);
  }
}

}  // namespace

int main() try {
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window =
      glfwCreateWindow(640, 360, "isoglyph: type, scroll, drag, Tab", nullptr, nullptr);
  if (window == nullptr) throw isoglyph::Error("there is no display with OpenGL 3.3");
  glfwMakeContextCurrent(window);
  run(window);
  glfwTerminate();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
