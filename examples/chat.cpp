// A chat window. Type, select with Shift and the arrows or by dragging, copy and paste, and press
// Enter to send. The wheel scrolls the log, and a click on a name starts a reply. Each message is
// also printed.

#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>

#include <epoxy/gl.h>  // Must come before GLFW.

#include <GLFW/glfw3.h>

#include "chat_field.hpp"

namespace {

using isoglyph::CaretMove;
using Rect = ChatField::Rect;

constexpr int kWidth = 640;
constexpr int kHeight = 360;
constexpr Rect kLog{16, 12, kWidth - 16, kHeight - 64};
constexpr Rect kField{16, kHeight - 52, kWidth - 16, kHeight - 12};

struct Chat {
  isoglyph::LabelBatch batch;
  isoglyph::StyleId style = batch.add_style(isoglyph::load_style(
      R"({"font": ["Noto Sans", "sans-serif"], "size": 22, "fill": "#eef", "shadow": {"softness": 0.05}})"));
  ChatField field{batch, style, kField};
  isoglyph::LabelId log = batch.add(isoglyph::Label(), style);
  std::string messages;
  double log_scroll = 0;  ///< Measured from the end of the log.
  double log_top = 0;

  void scroll_log(double pixels) {
    const double height = batch.text_geometry(log).shape_of({std::string::npos}).bottom.y;
    log_scroll =
        std::clamp(log_scroll + pixels, 0.0, std::max(height - (kLog.bottom - kLog.top), 0.0));
    log_top = kLog.bottom - height + log_scroll;
    batch.set_transform(log, {{kLog.left, static_cast<float>(log_top), 0}});
  }

  /// A player's text is escaped, so that it cannot use tags. A Unicode isolate around the text
  /// keeps right-to-left text from moving the name.
  void say(const std::string& name, const std::string& text) {
    if (!messages.empty()) messages += '\n';
    messages += "[url=" + name + "][b][color=gold]" + name + "[/color][/b][/url]: [fsi]";
    messages += isoglyph::escape_markup(text) + "[pdi]";
    batch.set_label(
        log, {.text = messages, .markup = true, .box = isoglyph::TextBox{kLog.right - kLog.left}});
    scroll_log(-log_scroll);
  }
};

Chat& chat_of(GLFWwindow* window) { return *static_cast<Chat*>(glfwGetWindowUserPointer(window)); }

void on_character(GLFWwindow* window, unsigned character) {
  const std::u8string text = std::filesystem::path(std::u32string(1, character)).u8string();
  chat_of(window).field.insert(std::string(text.begin(), text.end()));
}

void on_shortcut(GLFWwindow* window, int key, ChatField& field) {
  if (key == GLFW_KEY_A) field.select_all();
  if ((key == GLFW_KEY_C || key == GLFW_KEY_X) && !field.selected_text().empty())
    glfwSetClipboardString(window, field.selected_text().c_str());
  if (key == GLFW_KEY_X) field.insert("");
  if (const char* text = key == GLFW_KEY_V ? glfwGetClipboardString(window) : nullptr)
    field.insert(text);
}

void on_key(GLFWwindow* window, int key, int /*code*/, int action, int modifiers) {
  if (action == GLFW_RELEASE) return;
  Chat& chat = chat_of(window);
  const bool by_word = (modifiers & GLFW_MOD_CONTROL) != 0;
  const std::map<int, CaretMove> moves{
      {GLFW_KEY_LEFT, by_word ? CaretMove::word_left : CaretMove::left},
      {GLFW_KEY_RIGHT, by_word ? CaretMove::word_right : CaretMove::right},
      {GLFW_KEY_HOME, CaretMove::line_start},
      {GLFW_KEY_END, CaretMove::line_end}};
  if (moves.contains(key)) chat.field.move(moves.at(key), (modifiers & GLFW_MOD_SHIFT) != 0);
  if (key == GLFW_KEY_BACKSPACE)
    chat.field.erase(by_word ? CaretMove::previous_word : CaretMove::previous);
  if (key == GLFW_KEY_DELETE) chat.field.erase(by_word ? CaretMove::next_word : CaretMove::next);
  if (by_word) on_shortcut(window, key, chat.field);
  if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(window, GLFW_TRUE);
  if (const std::string text = key == GLFW_KEY_ENTER ? chat.field.take_text() : ""; !text.empty()) {
    chat.say("You", text);
    std::cout << text << '\n';
  }
}

void on_button(GLFWwindow* window, int button, int action, int modifiers) {
  if (button != GLFW_MOUSE_BUTTON_LEFT || action != GLFW_PRESS) return;
  Chat& chat = chat_of(window);
  double x = 0;
  double y = 0;
  glfwGetCursorPos(window, &x, &y);
  if (y > kLog.bottom) {
    chat.field.point_at(x, y, (modifiers & GLFW_MOD_SHIFT) != 0);
    return;
  }
  const isoglyph::TextGeometry log = chat.batch.text_geometry(chat.log);
  if (const auto* link = log.link_at(x - kLog.left, y - chat.log_top))
    chat.field.insert("@" + link->target + " ");
}

void on_pointer(GLFWwindow* window, double x, double y) {
  if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS && y > kLog.bottom)
    chat_of(window).field.point_at(x, y, true);
}

/// `zoom` is the number of framebuffer pixels per window pixel.
void fill(const Rect& rect, double zoom, float red, float green, float blue) {
  const auto pixel = [&](double place) { return static_cast<int>(std::lround(place * zoom)); };
  glEnable(GL_SCISSOR_TEST);
  glScissor(pixel(rect.left), pixel(kHeight - rect.bottom), pixel(rect.right) - pixel(rect.left),
            pixel(rect.bottom - rect.top));
  glClearColor(red, green, blue, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  glDisable(GL_SCISSOR_TEST);
}

void run(GLFWwindow* window) {
  Chat chat;
  chat.batch.set_clip(chat.log, isoglyph::LabelClip{kLog.left, kLog.top, kLog.right, kLog.bottom});
  chat.say("Guard", "The gate closes at dusk ⚔️🔥 Type [b]anything[/b]: your tags stay text.");
  chat.say("Trader", "أهلاً وسهلاً! 3 gold, or 二両 👍🏽");
  glfwSetWindowUserPointer(window, &chat);
  glfwSetCharCallback(window, on_character);
  glfwSetKeyCallback(window, on_key);
  glfwSetMouseButtonCallback(window, on_button);
  glfwSetCursorPosCallback(window, on_pointer);
  glfwSetScrollCallback(
      window, [](GLFWwindow* own, double, double steps) { chat_of(own).scroll_log(30 * steps); });

  isoglyph::GlRenderer renderer;
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    const double zoom = 1.0 * width / kWidth;
    glViewport(0, 0, width, height);
    fill({0, 0, kWidth, kHeight}, zoom, 0.1F, 0.12F, 0.2F);
    fill(chat.field.frame(), zoom, 0.2F, 0.2F, 0.3F);
    for (const Rect& rect : chat.field.selection_rects()) fill(rect, zoom, 0.2F, 0.4F, 0.8F);
    const isoglyph::BatchCamera camera{isoglyph::pixel_matrix(kWidth, kHeight),
                                       static_cast<float>(width), static_cast<float>(height)};
    renderer.draw(chat.batch.update({.camera = camera, .budget_seconds = 0.005}));
    fill(chat.field.caret_rect(), zoom, 1, 1, 0);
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
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(kWidth, kHeight, "isoglyph: chat", nullptr, nullptr);
  if (window == nullptr) throw isoglyph::Error("there is no display with OpenGL 3.3");
  glfwMakeContextCurrent(window);
  run(window);
  glfwTerminate();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
