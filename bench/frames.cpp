// Times the frames of a game that shows 2,000 outlined labels, as CPU time on one thread. It prints
// one line of JSON. bench/frames.py compiles it against two releases, and compares them.
//   bench_frames NAMES.txt
//
// With RELEASE_ONE it uses Typesetter::prepare, which is all that the first release has.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <functional>
#include <random>
#include <utility>

#include <fmt/format.h>
#include <isoglyph/isoglyph.h>
#include <malloc.h>
#include <isoglyph/isoglyph.hpp>
#ifndef RELEASE_ONE
#include <isoglyph/label_batch.h>
#endif

#include "timing.hpp"

namespace isoglyph::bench {
namespace {

constexpr std::size_t kLabels = 2000;
constexpr float kWidth = 1920;
constexpr float kHeight = 1080;
constexpr const char* kStyleJson =
    R"({"font": "Noto Sans", "size": 20, "fill": "white", "outlines": {"width": 0.1, "color": "black"}})";

double cpu_milliseconds(const std::function<void()>& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (1e3 * static_cast<double>(time.tv_sec)) + (1e-6 * static_cast<double>(time.tv_nsec));
  };
  const double start = now();
  work();
  return now() - start;
}

/// What the game has worked out for one label. Making it is no part of any time.
struct Wanted {
  float x = 0, y = 0, z = 0;
  float scale = 1;
  float opacity = 1;
  std::string text{};  ///< Empty if it stays.
};

enum class Mode : std::uint8_t { cpp_2d, cpp_3d, c_2d, c_3d };

/// A camera that looks at the labels from the side, and moves in each frame.
Matrix camera_at(int frame) {
  const float yaw = 0.3F + (0.05F * std::sin(static_cast<float>(frame) / 40));
  constexpr float kDistance = 2000;
  const float sine = std::sin(yaw) / kDistance;
  const float cosine = std::cos(yaw) / kDistance;
  const float x = 1.6F * kDistance / kWidth;
  return {x * cosine,
          0,
          0,
          sine,
          0,
          -1.6F / kHeight,
          0,
          0,
          -x * sine,
          0,
          0,
          cosine,
          -x * cosine * kWidth / 2,
          0.8F,
          0,
          1 - (sine * kWidth / 2)};
}

#ifdef RELEASE_ONE

/// It has no 3D transforms, so those frames are timed as 2D ones, and from C++, which is faster.
class Game {
 public:
  Game(Mode /*mode*/, const Style& style, std::size_t count) : labels_(count, Label{"", style}) {}

  void frame(int /*number*/, std::span<const Wanted> changes, std::size_t first = 0) {
    for (const Wanted& wanted : changes) {
      Label& label = labels_[first++];
      label.x = wanted.x;
      label.y = wanted.y;
      label.style.size = kSizePixels * wanted.scale;
      label.style.opacity = wanted.opacity;
      if (!wanted.text.empty()) label.text = wanted.text;
    }
    const DrawList& list = typesetter_.prepare(labels_);
    upload_bytes = list.vertices.size_bytes() + list.table.size_bytes();
    for (const DrawList::Rect& rect : list.dirty)
      upload_bytes += 4U * unsigned(rect.width * rect.height);
  }
  void set_font(const std::string& font) { labels_[0].style.font = {font}; }

  std::size_t upload_bytes = 0;
  std::uint32_t waiting = 0;
  double budget_seconds = 0;

 private:
  static constexpr double kSizePixels = 20;

  std::vector<Label> labels_;
  Typesetter typesetter_;
};

#else

class Game {
 public:
  Game(Mode mode, const Style& style, std::size_t count)
      : mode_(mode), style_(style), ids_(count), c_changes_(count) {
    if (mode < Mode::c_2d) {
      style_id_ = batch_.add_style(style);
      for (LabelId& id : ids_) {
        id = batch_.add("", style_id_);
        if (mode == Mode::cpp_3d) batch_.set_facing(id, LabelFacing::camera);
      }
      return;
    }
    c_batch_.reset(isoglyph_batch_create(nullptr));
    isoglyph_style_id c_style = 0;
    isoglyph_batch_add_style(c_batch_.get(), kStyleJson, &c_style);
    for (isoglyph_label_change& change : c_changes_) {
      isoglyph_batch_add(c_batch_.get(), "", c_style, ISOGLYPH_ALIGN_LEFT, &change.label);
      change.fields = ISOGLYPH_CHANGE_FACING;
      change.facing = mode == Mode::c_3d ? ISOGLYPH_FACING_CAMERA : ISOGLYPH_FACING_FIXED;
    }
    isoglyph_batch_change(c_batch_.get(), c_changes_.data(), count, sizeof(isoglyph_label_change));
  }

  void frame(int number, std::span<const Wanted> changes, std::size_t first = 0) {
    const bool is_3d = mode_ == Mode::cpp_3d || mode_ == Mode::c_3d;
    const BatchFrame frame{
        {is_3d ? camera_at(number) : pixel_matrix(kWidth, kHeight), kWidth, kHeight},
        number / 60.0,
        is_3d ? DrawOrder::far_to_near : DrawOrder::effects_first,
        budget_seconds};
    if (mode_ >= Mode::c_2d) {
      frame_in_c(frame, changes, first);
      return;
    }
    for (const Wanted& wanted : changes) {
      const LabelId id = ids_[first++];
      batch_.set_transform(id, {{wanted.x, wanted.y, is_3d ? wanted.z : 0}, wanted.scale});
      batch_.set_opacity(id, wanted.opacity);
      if (!wanted.text.empty()) batch_.set_text(id, wanted.text);
    }
    const BatchList& list = batch_.update(frame);
    waiting = list.waiting;
    upload_bytes = (16 * texels_in(list.dirty_table)) + (4 * texels_in(list.dirty_atlas));
  }
  void set_font(const std::string& font) {
    style_.font = {font};
    batch_.replace_style(style_id_, style_);
  }

  std::size_t upload_bytes = 0;
  std::uint32_t waiting = 0;
  double budget_seconds = BatchFrame().budget_seconds;

 private:
  static std::size_t texels_in(std::span<const DrawList::Rect> rects) {
    std::size_t texels = 0;
    for (const DrawList::Rect& rect : rects)
      texels += static_cast<std::size_t>(rect.width * rect.height);
    return texels;
  }

  void frame_in_c(const BatchFrame& frame, std::span<const Wanted> changes, std::size_t first) {
    for (std::size_t i = 0; i < changes.size(); ++i) {
      const Wanted& wanted = changes[i];
      isoglyph_label_change& change = c_changes_[first + i];
      change.fields = ISOGLYPH_CHANGE_POSITION | ISOGLYPH_CHANGE_SCALE | ISOGLYPH_CHANGE_OPACITY |
                      (wanted.text.empty() ? 0 : ISOGLYPH_CHANGE_TEXT);
      change.position[0] = wanted.x;
      change.position[1] = wanted.y;
      change.position[2] = mode_ == Mode::c_3d ? wanted.z : 0;
      change.scale = wanted.scale;
      change.opacity = wanted.opacity;
      change.text = wanted.text.data();
      change.text_size = wanted.text.size();
    }
    isoglyph_batch_change(c_batch_.get(), &c_changes_[first], changes.size(),
                          sizeof(isoglyph_label_change));
    const isoglyph_batch_frame c_frame{sizeof c_frame,
                                       frame.camera.matrix.data(),
                                       kWidth,
                                       kHeight,
                                       0,
                                       static_cast<int>(frame.order),
                                       frame.time_seconds,
                                       frame.budget_seconds};
    const isoglyph_batch_list* made = nullptr;
    if (isoglyph_batch_update(c_batch_.get(), &c_frame, &made) != 0)
      throw Error(isoglyph_batch_error(c_batch_.get()));
    const isoglyph_batch_list& list = *made;
    waiting = list.waiting;
    const auto rects = [](const int* numbers, std::size_t count) {
      return std::span(reinterpret_cast<const DrawList::Rect*>(numbers), count);
    };
    upload_bytes = (16 * texels_in(rects(list.dirty_table, list.dirty_table_count))) +
                   (4 * texels_in(rects(list.dirty_atlas, list.dirty_atlas_count)));
  }

  Mode mode_;
  Style style_;
  LabelBatch batch_;
  StyleId style_id_ = StyleId::none;
  std::vector<LabelId> ids_;
  std::unique_ptr<isoglyph_batch, decltype(&isoglyph_batch_destroy)> c_batch_{
      nullptr, isoglyph_batch_destroy};
  std::vector<isoglyph_label_change> c_changes_;
};

#endif

/// Plays a game in which all the labels stay in view. No text ever comes twice: each is a place's
/// name and a number.
class Script {
 public:
  explicit Script(const std::vector<std::string>& names) : names_(&names), wanted_(kLabels) {
    std::mt19937 random(1);  // NOLINT(*-msc32-c, *-msc51-cpp): every run plays the same game.
    for (std::size_t i = 0; i < kLabels; ++i) {
      const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
      homes_.push_back(
          {30 + (share() * (kWidth - 250)), 50 + (share() * (kHeight - 80)), 300 * share()});
    }
  }

  /// `new_texts` of the labels get new text, in turn.
  std::span<const Wanted> at(int frame, bool moves, std::size_t new_texts) {
    for (std::size_t i = 0; i < kLabels; ++i) {
      const float phase = (static_cast<float>(moves ? frame : 0) / 20) + static_cast<float>(i);
      const auto [x, y, z] = homes_[i];
      wanted_[i] = {x + (20 * std::cos(phase)), y + (20 * std::sin(phase)), z};
      if (!moves) continue;
      wanted_[i].scale = middle_scale + ((middle_scale - 0.8F) * std::sin(phase));
      wanted_[i].opacity = 0.6F + (0.39F * std::cos(phase));
    }
    for (std::size_t i = 0; i < new_texts; ++i, ++texts_) {
      wanted_[texts_ % kLabels].text =
          fmt::format("{} {}", (*names_)[texts_ % kLabels % names_->size()], texts_ / kLabels);
    }
    return wanted_;
  }
  [[nodiscard]] std::size_t next_new_text() const { return texts_ % kLabels; }

  float middle_scale = 1.2F;  ///< Each label's scale swings about this, down to 0.8.

 private:
  const std::vector<std::string>* names_;
  std::vector<std::array<float, 3>> homes_;
  std::vector<Wanted> wanted_;
  std::size_t texts_ = 0;
};

void print(std::string_view name, std::vector<double> times, std::size_t upload_bytes = 0) {
  fmt::print(R"("{}": {{"upload": {}, "times": [)", name, upload_bytes);
  for (const double& time : times) fmt::print("{}{:.5f}", &time == times.data() ? "" : ",", time);
  fmt::print("]}}, ");
}

/// The frames before the timed ones make the fields.
void load(Game& game, Script& script, bool moves) {
  const double budget = std::exchange(game.budget_seconds, 1e9);
  for (int frame = 0; frame < 130; frame += 10) game.frame(frame, script.at(frame, moves, kLabels));
  game.budget_seconds = budget;
}

void time_frames(std::string_view name, const std::vector<std::string>& names, Mode mode,
                 bool moves, std::size_t new_texts, int frames, float middle_scale = 1.2F) {
  Game game(mode, load_style(kStyleJson), kLabels);
  Script script(names);
  script.middle_scale = middle_scale;
  load(game, script, moves);
  std::vector<double> times;
  for (int frame = 121; frame < 121 + frames; ++frame) {
    const std::size_t first = moves ? 0 : script.next_new_text();
    const std::span<const Wanted> changes =
        script.at(frame, moves, new_texts).subspan(first, moves ? kLabels : new_texts);
    times.push_back(cpu_milliseconds([&] { game.frame(frame, changes, first); }));
  }
  print(name, times, game.upload_bytes);
}

/// One label, which `change` alters in each frame. It goes on until nothing waits.
void time_one_label(std::string_view name, const std::string& font, int frames,
                    double budget_seconds, const std::function<Wanted(int, Game&)>& change) {
  Style style = load_style(kStyleJson);
  style.font = {font};
  Game game(Mode::cpp_2d, style, 1);
  const Wanted start{0, 900, 0, 1, 1, "."};
  game.frame(0, {&start, 1});
  game.budget_seconds = budget_seconds;
  std::vector<double> times;
  for (int frame = 0; frame < frames || game.waiting > 0; ++frame) {
    times.push_back(cpu_milliseconds([&] {
      const Wanted wanted = frame < frames ? change(frame, game) : Wanted();
      game.frame(frame, {&wanted, frame < frames ? 1U : 0U});
    }));
  }
  print(name, times);
}

void time_new_fields() {
  const auto zoom = [](int frame, Game&) {
    const auto pixels = static_cast<float>(12 * std::pow(2000.0 / 12, frame / 239.0));
    return Wanted{0, 900, 0, pixels / 20, 1, frame == 0 ? "The Quick Brown Dragon" : ""};
  };
  const auto kanji = [](int /*frame*/, Game&) {
    std::u32string text;
    for (char32_t i = 0; i < 100; ++i) text += {static_cast<char32_t>(0x4E00 + (200 * i)), U'\n'};
    for (std::size_t i = 0; i < 100; ++i) text[(2 * i) + 1] = i % 20 == 19 ? U'\n' : U'\u200B';
    const std::u8string bytes = std::filesystem::path(text).u8string();
    return Wanted{0, 100, 0, 2.4F, 1, {bytes.begin(), bytes.end()}};
  };
  // With no budget, each frame makes one glyph.
  for (const double budget : {0.001, 0.0}) {
    const char* suffix = budget > 0 ? "" : ", one glyph";
    time_one_label(fmt::format("zoom{}", suffix), "Noto Sans", 240, budget, zoom);
    time_one_label(fmt::format("kanji{}", suffix), "Noto Sans CJK JP", 1, budget, kanji);
  }
  for (const std::string font :
       {"Inter", "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"}) {
    time_one_label(font == "Inter" ? "weight by name" : "weight by path", font, 300, 1e9,
                   [&](int frame, Game& game) {
                     game.set_font(fmt::format("{}?wght={}", font, 100 + (2 * frame)));
                     return Wanted{0, 100, 0, 1, 1, "Weight"};
                   });
  }
}

#ifndef RELEASE_ONE

/// Labels come and go, with text of any length and in any of several sizes.
void measure_churn(const std::vector<std::string>& names) {
  LabelBatch batch;
  const StyleId style = batch.add_style(load_style(kStyleJson));
  std::vector<LabelId> ids(kLabels);
  std::mt19937 random(1);  // NOLINT(*-msc32-c, *-msc51-cpp): every run plays the same game.
  fmt::print(R"("churn": [)");
  for (int frame = 1; frame <= 100'000; ++frame) {
    for (int i = 0; i < 20; ++i) {
      LabelId& id = ids[random() % kLabels];
      batch.remove(id);
      id = batch.add(fmt::format("{} {}", names[random() % names.size()], random()), style);
      const auto below = [&](unsigned most) { return static_cast<float>(random() % most); };
      batch.set_transform(id, {{below(2400), below(1400), 0}, 0.5F + (below(100) / 40)});
    }
    batch.update({pixel_camera(kWidth, kHeight)});
    if (frame % 10'000 != 0) continue;
    const auto bytes = static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd);
    fmt::print("{}{:.2f}", frame == 10'000 ? "" : ", ", bytes / 1e6);
  }
  fmt::print("], ");
}

#endif

}  // namespace
}  // namespace isoglyph::bench

int main(int argc, char** argv) try {
  using namespace isoglyph::bench;
  if (argc < 2) throw isoglyph::Error("usage: bench_frames NAMES.txt [churn]");
  std::vector<std::string> names;
  std::ifstream file(argv[1]);
  for (std::string name; std::getline(file, name);) names.push_back(name);
  if (names.empty()) throw isoglyph::Error("the file has no names");
  fmt::print("{{");
  if (argc > 2) {
#ifndef RELEASE_ONE
    measure_churn(names);
#endif
  } else {
    time_frames("still", names, Mode::cpp_2d, false, 0, 100);
    for (const auto& [name, mode] : {std::pair("C++ 2D", Mode::cpp_2d),
                                     {"C++ 3D", Mode::cpp_3d},
                                     {"C 2D", Mode::c_2d},
                                     {"C 3D", Mode::c_3d}}) {
      time_frames(fmt::format("move, {}", name), names, mode, true, 0, 126);
      time_frames(fmt::format("some new, {}", name), names, mode, true, kLabels / 20, 126);
    }
    // Each label changes to fields of another size twice in two seconds.
    time_frames("move, up to 3 times the size", names, Mode::cpp_2d, true, 0, 126, 1.9F);
    time_frames("all new", names, Mode::cpp_2d, false, kLabels, 40);
    time_frames("hitches", names, Mode::cpp_2d, false, 100, 2000);
    time_new_fields();
  }
  fmt::print(R"("labels": {}}})"
             "\n",
             kLabels);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
