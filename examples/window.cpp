// A small game scene: name plates and damage numbers in a 3D town, a dialogue that types itself,
// and a chat that scrolls. Drag to turn the camera, and scroll to zoom. Space pauses, and Tab
// changes the order in which labels are drawn. docs/game-loop.md explains the calls.
//   window [SECONDS]    starts paused at this time

#include <algorithm>
#include <cmath>
#include <deque>
#include <iostream>
#include <random>
#include <utility>

#include <epoxy/gl.h>  // Must come before GLFW.

#include <GLFW/glfw3.h>
#include <isoglyph/isoglyph.hpp>

#include "window_world.hpp"

namespace {

using isoglyph::Label;
using isoglyph::LabelBatch;
using isoglyph::LabelId;
using isoglyph::LetterAnimation;
using isoglyph::StyleId;

constexpr std::array kNames = {"Aldric", "Brünhild", "Светлана", "Ελένη", "ليلى", "美咲",
                               "Oisín",  "Nguyễn",   "Ragnar",   "지우",  "Zoë",  "يوسف"};
constexpr std::array kRemarks = {"lfg for the crypt", "кто на босса?",  "مرحبا بالجميع",
                                 "回復お願いします",  "selling 20 ore", "καλή τύχη!"};

void print_warning(const std::string& message) { std::cerr << message << '\n'; }

isoglyph::Style style_of(const std::string& preset, double size) {
  isoglyph::Style style = isoglyph::load_style(preset);
  style.font = {"Noto Sans:bold", "Noto Sans Arabic:bold", "Noto Sans CJK JP:bold"};
  style.size = size;
  return style;
}

/// The text in the 3D world.
class Town {
 public:
  Town() {
    const StyleId plate = text_.add_style(style_of("outline", 16));
    for (std::size_t i = 0; i < 300; ++i) {
      plates_.push_back(text_.add(kNames.at(i % kNames.size()), plate, Label::Align::center));
      text_.set_facing(plates_.back(), isoglyph::LabelFacing::camera);
      if (i % 3 == 0) text_.set_tint(plates_.back(), {0.6, 1, 0.6, 1});
    }
    for (const double scale : {1, 2}) text_.warm("0123456789!", damage_, scale);

    // A sign on the tower's wall, and letters that lie on the ground. Both are a little off their
    // surfaces, for the depth test.
    const StyleId gold = text_.add_style(style_of("gold", 60));
    text_.set_transform(text_.add("The Keep", gold, Label::Align::center),
                        {.position = {0, 3.6F, 3.02F}, .scale = 0.018F, .down = {0, -1, 0}});
    const Label square{.text = "MARKET SQUARE", .align = Label::Align::center, .curvature = -0.08};
    text_.set_transform(text_.add(square, text_.add_style(style_of("neon", 60))),
                        {.position = {0, 0.02F, 7}, .scale = 0.017F, .down = {0, 0, 1}});
  }

  void play(double now) {
    for (std::size_t i = 0; i < plates_.size(); ++i) {
      const Vec3 foot = place_of(i, now);
      text_.set_transform(plates_[i], {{foot[0], 1.5F, foot[2]}, 0.027F});
    }
    for (; static_cast<double>(hits_dealt_) * kSecondsBetweenHits < now; ++hits_dealt_) add_hit();
    while (!hits_.empty() && now - hits_.front().start > 1) {
      text_.remove(hits_.front().label);
      hits_.pop_front();
    }
    for (const auto& [label, start, foot] : hits_) {
      const auto age = static_cast<float>(now - start);
      const float pop = 1 + (0.7F * std::exp(-9 * age));
      text_.set_transform(label, {{foot[0], 1.9F + (2 * age), foot[2]}, pop});
      text_.set_opacity(label, 3 * (1 - age));  // The batch clamps it.
    }
  }

  void draw_boxes(const BoxPainter& boxes, double now) const {
    boxes.draw({0, -1, 0}, {400, 1, 400}, {0.16F, 0.22F, 0.24F});
    boxes.draw({0, 0, 0}, {6, 6, 6}, {0.42F, 0.36F, 0.44F});
    for (std::size_t i = 0; i < plates_.size(); ++i)
      boxes.draw(place_of(i, now), {0.5F, 1.2F, 0.5F},
                 {0.8F, 0.4F + (0.1F * static_cast<float>(i % 4)), 0.3F});
  }
  LabelBatch& text() { return text_; }

 private:
  static constexpr double kSecondsBetweenHits = 0.09;
  struct Hit {
    LabelId label;
    double start;
    Vec3 foot;
  };

  static Vec3 place_of(std::size_t walker, double now) {
    const auto number = static_cast<double>(walker);
    const double radius = std::sqrt(110 + (16 * number));
    const double angle = (2.4 * number) + (now * (walker % 2 == 0 ? 1 : -1) / radius);
    return {static_cast<float>(radius * std::sin(angle)), 0,
            static_cast<float>(radius * std::cos(angle))};
  }

  void add_hit() {
    const double start = static_cast<double>(hits_dealt_) * kSecondsBetweenHits;
    const bool is_critical = random_() % 5 == 0;
    const std::string points = std::to_string(10 + (random_() % 90)) + (is_critical ? "0!" : "");
    const LabelId label = text_.add(points, damage_, Label::Align::center);
    text_.set_facing(label, isoglyph::LabelFacing::screen);
    if (is_critical) {
      text_.set_tint(label, {1, 0.45, 0.4, 1});
      text_.set_animations(label, std::array{LetterAnimation::shake(0.06F)});
    }
    hits_.push_back({label, start, place_of(random_() % 16, start)});
  }

  LabelBatch text_{{.use_executor = true, .on_warning = print_warning}};
  StyleId damage_ = text_.add_style(style_of("comic", 26));
  std::vector<LabelId> plates_;
  std::deque<Hit> hits_;
  std::size_t hits_dealt_ = 0;
  std::minstd_rand random_;  // NOLINT(*-msc32-c, *-msc51-cpp): every run plays the same.
};

/// The text over the world, in pixels.
class Hud {
 public:
  Hud() {
    const Label line{.text =
                         "Welcome, traveller! The harvest feast is tonight. Stay away from the "
                         "crypt, whatever you hear.",
                     .wrap_width = 640,
                     .spans = {{24, 37, {}, isoglyph::parse_color("gold")}}};
    dialogue_ = text_.add(line, text_.add_style(style_of("outline", 24)));
    LetterAnimation wave = LetterAnimation::wave();
    wave.first_cluster = 24;
    wave.cluster_count = 13;
    LetterAnimation shake = LetterAnimation::shake();
    shake.first_cluster = 69;
    shake.cluster_count = 5;
    text_.set_animations(dialogue_, std::array{LetterAnimation::fade(6, 0.3F), wave, shake});
    std::vector<isoglyph::ClusterPose> poses(74);
    std::fill_n(&poses[69], 5,
                isoglyph::ClusterPose{.scale = 1.15F, .fill = isoglyph::parse_color("tomato")});
    text_.set_poses(dialogue_, poses);

    const StyleId small = text_.add_style(style_of("shadow", 15));
    for (LabelId& id : chat_) {
      id = text_.add("", small);
      text_.set_clip(id, isoglyph::LabelClip{0, 44, 400, 150});
    }
    status_ = text_.add("", small);
    text_.set_transform(status_, {{16, 26, 0}});
  }

  void play(double now, const isoglyph::BatchCamera& camera, const std::string& status) {
    text_.set_text(status_, status);
    text_.set_transform(dialogue_, {{(camera.width / 2) - 320, camera.height - 64, 0}});
    text_.set_reveal(dialogue_, 20 * std::fmod(now, 9));
    const auto newest = static_cast<std::size_t>(now) + chat_.size();
    for (std::size_t line = newest - chat_.size() + 1; line <= newest; ++line) {
      const LabelId id = chat_.at(line % chat_.size());
      text_.set_text(id, std::string("\u200E") + kNames.at(line * 5 % kNames.size()) +
                             "\u200E: " + kRemarks.at(line % kRemarks.size()));
      text_.set_transform(
          id, {{16, static_cast<float>(22 * (static_cast<double>(line) - now)) + 16, 0}});
    }
  }
  LabelBatch& text() { return text_; }

 private:
  LabelBatch text_{{.atlas_pages = 2, .on_warning = print_warning}};
  LabelId dialogue_ = LabelId::none;
  LabelId status_ = LabelId::none;
  std::array<LabelId, 7> chat_{};
};

struct Controls {
  bool is_paused = false;
  bool effects_come_first = false;
  double yaw_radians = 0.3;
  double distance = 24;
  double pointer_x = 0;
};

Controls& controls_of(GLFWwindow* window) {
  return *static_cast<Controls*>(glfwGetWindowUserPointer(window));
}

void listen(GLFWwindow* window, Controls& controls) {
  glfwSetWindowUserPointer(window, &controls);
  glfwSetKeyCallback(window, [](GLFWwindow* own, int key, int, int action, int) {
    if (action != GLFW_PRESS) return;
    if (key == GLFW_KEY_ESCAPE) glfwSetWindowShouldClose(own, GLFW_TRUE);
    if (key == GLFW_KEY_SPACE) controls_of(own).is_paused ^= true;
    if (key == GLFW_KEY_TAB) controls_of(own).effects_come_first ^= true;
  });
  glfwSetScrollCallback(window, [](GLFWwindow* own, double, double steps) {
    controls_of(own).distance =
        std::clamp(controls_of(own).distance * std::exp2(-steps / 4), 5.0, 150.0);
  });
  glfwSetCursorPosCallback(window, [](GLFWwindow* own, double x, double) {
    Controls& now = controls_of(own);
    if (glfwGetMouseButton(own, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
      now.yaw_radians -= (x - now.pointer_x) / 200;
    now.pointer_x = x;
  });
}

void run(GLFWwindow* window, std::optional<double> paused_at) {
  Controls controls{.is_paused = paused_at.has_value()};
  listen(window, controls);
  // Do the slow work while the game loads: compile the shaders, open the fonts, and make the fields
  // that must be ready on the first frame.
  isoglyph::GlRenderer renderer;
  renderer.compile_batch_shaders();
  glClearColor(0.1F, 0.11F, 0.17F, 1);
  const BoxPainter boxes;
  Town town;
  Hud hud;

  double now = paused_at.value_or(0);
  for (double clock = glfwGetTime(); glfwWindowShouldClose(window) == GLFW_FALSE;
       glfwPollEvents()) {
    const double last_clock = std::exchange(clock, glfwGetTime());
    if (!controls.is_paused) now += clock - last_clock;
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    const isoglyph::BatchCamera flat =
        isoglyph::pixel_camera(static_cast<float>(width), static_cast<float>(height));
    const isoglyph::BatchCamera deep =
        orbit_camera(static_cast<float>(controls.yaw_radians),
                     static_cast<float>(controls.distance), flat.width, flat.height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    boxes.start(deep);
    town.draw_boxes(boxes, now);

    town.play(now);
    const isoglyph::BatchList& list =
        town.text().update({deep, now,
                            controls.effects_come_first ? isoglyph::DrawOrder::effects_first
                                                        : isoglyph::DrawOrder::far_to_near});
    renderer.draw(list);

    glDisable(GL_DEPTH_TEST);
    draw_panel(8, height - 154, 250, 146);
    draw_panel((width / 2) - 340, 12, 680, 92);
    hud.play(now, flat, "Draw calls for the town's text: " + std::to_string(list.passes.size()));
    renderer.draw(hud.text().update({flat, now}));
    glfwSwapBuffers(window);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  GLFWwindow* window =
      glfwCreateWindow(1100, 620, "isoglyph: drag, scroll, Space, Tab", nullptr, nullptr);
  if (window == nullptr) throw isoglyph::Error("there is no display with OpenGL 3.3");
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  run(window, argc > 1 ? std::optional(std::clamp(std::stod(argv[1]), 0.0, 1000.0)) : std::nullopt);
  glfwTerminate();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
