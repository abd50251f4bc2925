// Each path that uses a host's executor gives what one thread gives. `scripts/test threads` runs
// these tests under ThreadSanitizer.

#include "host/threads.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <memory>
#include <mutex>
#include <thread>

#include <fmt/ranges.h>

#include "isoglyph/isoglyph.hpp"
#include "isoglyph/label_batch.h"
#include "isoglyph/map_labels.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

TEST(Threads, AnExecutorFinishesItsTasksBeforeItEnds) {
  for (int round = 0; round < 20; ++round) {
    const auto done = std::make_shared<std::atomic<int>>(0);
    {
      const Executor executor = make_system_executor();
      if (executor.threads < 2) GTEST_SKIP() << "With one core, no task is ever submitted.";
      for (int i = 0; i < 100; ++i) executor.submit([done] { ++*done; });
    }
    ASSERT_EQ(*done, 100);
  }
}

/// A host's own executor. Each task gets a new thread, so tasks overlap even on one core.
class ThreadForEachTask {
 public:
  ThreadForEachTask() = default;
  ThreadForEachTask(const ThreadForEachTask&) = delete;
  ThreadForEachTask(ThreadForEachTask&&) = delete;
  ThreadForEachTask& operator=(const ThreadForEachTask&) = delete;
  ThreadForEachTask& operator=(ThreadForEachTask&&) = delete;
  /// A task that is being joined may still submit another.
  ~ThreadForEachTask() {
    for (std::vector<std::thread> some = take(); !some.empty(); some = take()) {
      for (std::thread& thread : some) thread.join();
    }
  }

  void submit(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    threads_.emplace_back(std::move(task));
  }
  [[nodiscard]] bool was_used() {
    const std::scoped_lock lock(mutex_);
    return !threads_.empty();
  }

 private:
  std::vector<std::thread> take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(threads_, {});
  }

  std::mutex mutex_;
  std::vector<std::thread> threads_;
};

/// The parameter is whether the host has an executor of its own.
class OnAnExecutor : public testing::TestWithParam<bool> {
 protected:
  void TearDown() override { EXPECT_EQ(own_threads.was_used(), GetParam()); }

  static Host with_icon(Host made) {
    made.add("icon.svg",
             Bytes(std::string("<svg viewBox='0 0 4 4'><path d='M0 0H4L2 4Z'/></svg>")));
    return made;
  }
  Executor executor() {
    if (!GetParam()) return {};
    return {[this](std::function<void()> task) { own_threads.submit(std::move(task)); }, 4};
  }

  ThreadForEachTask own_threads;
  Host host = with_icon(host_of_test_fonts({.executor = executor()}));
  Host lone_host = with_icon(host_of_test_fonts({.executor = {.threads = 1}}));
};

INSTANTIATE_TEST_SUITE_P(Threads, OnAnExecutor, testing::Bool(),
                         [](const auto& one) { return one.param ? "OfTheHost" : "OfTheLibrary"; });

constexpr const char* kSceneOfManyKinds = R"({"width": 400, "height": 600, "background": "tan",
  "styles": {"s": {"font": ["Inter-roman.var.ttf?wght=700", "NotoSansArabic-Regular.ttf", "NotoColorEmoji.ttf"], "size": 40}},
  "tags": {"i": {"icon": "icon.svg"}},
  "labels": [
    {"text": "Quick سلام 🙂🌍", "style": "s", "position": [9, 60], "preset": "sticker"},
    {"text": "[u]brown[/u] [i] fox", "markup": true, "style": "s", "position": [9, 160], "glow": {}},
    {"text": "jumps over", "style": "s", "position": [9, 260], "warp": {"arc": 40}},
    {"text": "the lazy", "style": "s", "position": [9, 380], "curvature": 0.1, "halo": {"mode": "blur"}},
    {"text": "dog, 1234567890", "style": "s", "position": [9, 480], "wrapWidth": 200, "halo": {"mode": "contrast"}}]})";

/// Towns, rivers and lands, in pixels of a map of 400 x 400.
std::string grid_of_features() {
  std::vector<std::string> features;
  const auto add = [&](std::string_view name, std::string_view type,
                       const std::string& coordinates) {
    features.push_back(fmt::format(
        R"({{"id": {0}, "properties": {{"name": "{1} {0}"}}, "geometry": {{"type": "{2}", "coordinates": {3}}}}})",
        features.size(), name, type, coordinates));
  };
  for (int i = 0; i < 80; ++i)
    add("Town", "Point", fmt::format("[{}, {}]", i * 37 % 400, i * 91 % 400));
  for (int y = 0; y < 400; y += 100) {
    add("River", "LineString", fmt::format("[[0, {0}], [200, {1}], [400, {0}]]", y + 10, y + 30));
    add("Land", "Polygon",
        fmt::format("[[[0, {0}], [400, {0}], [400, {1}], [0, {1}]]]", y, y + 100));
  }
  return fmt::format("[{}]", fmt::join(features, ","));
}

constexpr const char* kRulesWithFont = R"({"font": "DejaVuSans.ttf"})";

TEST_P(OnAnExecutor, AnAtlasIsBakedAlike) {
  AtlasRequest request{.fonts = {{kRoboto, U"ABCDEFGHIJKLMNOPQRSTUVWXYZ"}, {kNotoArabic}},
                       .strings = {"سلام"},
                       .size = 24,
                       .fit = true,
                       .host = lone_host};
  const BakedAtlas expected = bake_atlas(request);
  request.host = host;
  std::atomic<std::size_t> calls = 0;
  request.on_progress = [&](std::size_t, std::size_t) { ++calls; };
  const BakedAtlas atlas = bake_atlas(request);
  EXPECT_EQ(atlas.pages, expected.pages);
  EXPECT_EQ(atlas.json, expected.json);
  EXPECT_GT(calls, 0U);
}

TEST_P(OnAnExecutor, ThreadsThatShareAHostAndItsFontsDrawAlike) {
  const Scene scene = load_scene_from(lone_host, kSceneOfManyKinds);
  const Bitmap expected = render(scene, {.host = lone_host});
  std::array<Bitmap, 3> pictures;
  std::vector<std::thread> threads;
  threads.reserve(pictures.size());
  for (Bitmap& picture : pictures)
    threads.emplace_back([&] { picture = render(scene, {.host = host}); });
  for (std::thread& thread : threads) thread.join();
  for (const Bitmap& picture : pictures) EXPECT_EQ(picture.pixels, expected.pixels);
}

TEST_P(OnAnExecutor, NamesArePlacedAlike) {
  const auto places_on = [](const Host& one) {
    std::vector<std::tuple<std::string, double, double>> places;
    const PlacedMap map =
        place_labels({.width = 400, .height = 400}, {.data = {{.text = grid_of_features()}},
                                                     .rules = {.text = kRulesWithFont},
                                                     .projection = PlaceOptions::Projection::pixels,
                                                     .host = one});
    places.reserve(map.scene.labels.size());
    for (const Label& label : map.scene.labels) places.emplace_back(label.text, label.x, label.y);
    return places;
  };
  const auto expected = places_on(lone_host);
  EXPECT_GT(expected.size(), 40U);
  EXPECT_EQ(places_on(host), expected);
}

TEST_P(OnAnExecutor, ABatchIsEditedWhileItsFieldsAreMade) {
  const Scene scene = load_scene_from(lone_host, kSceneOfManyKinds);
  const auto draw = [&](const Host& one, bool uses_executor) {
    LabelBatch batch({.use_executor = uses_executor, .host = one});
    const BatchFrame frame{.camera = pixel_camera(400, 600),
                           .budget_seconds = uses_executor ? 0.001 : INFINITY};
    for (const Label& label : scene.labels) {
      const LabelId passing = batch.add({"Gone: " + label.text, label.style, 9, 300});
      batch.update(frame);
      batch.add(label);
      batch.remove(passing);
    }
    while (batch.update(frame).waiting > 0) std::this_thread::yield();
    std::vector<std::uint8_t> pixels(std::size_t{4} * 400 * 600, 128);
    CpuRenderer(0, one).draw(batch.update(frame), {pixels.data(), 400, 600});
    // The batch ends while work is under way.
    batch.add({"WXYZ&@", scene.labels[0].style, 9, 300});
    batch.update(frame);
    return pixels;
  };
  EXPECT_EQ(draw(host, true), draw(lone_host, false));
}

TEST_P(OnAnExecutor, ALiveMapIsEditedWhileItsNamesArePlaced) {
  const auto names_on = [](const Host& one, bool uses_executor) {
    LabelBatch batch({.use_executor = uses_executor, .host = one});
    MapLabels map(batch, {.coordinates = MapCoordinates::y_down,
                          .rules = {.text = kRulesWithFont},
                          .fade_seconds = 0,
                          .use_executor = uses_executor});
    MapFrame frame{.camera = {.x = 200, .y = 200, .width = 400, .height = 400}};
    const auto run_frame = [&] {
      frame.time_seconds += 1;
      const bool is_at_rest = map.update(frame);
      batch.update({.camera = pixel_camera(400, 400)});
      return is_at_rest;
    };
    for (int i = 0; i < 6; ++i) {
      map.put_features("passing", grid_of_features());
      run_frame();
      map.set_pinned("passing", std::to_string(i), true);
      map.remove_feature("passing", std::to_string(i + 20));
    }
    map.remove_layer("passing");
    map.set_layer("kept", grid_of_features());
    while (!run_frame()) std::this_thread::yield();
    const std::vector<ShownName> names = map.names();
    // The map ends while work is under way.
    frame.camera.zoom = 1;
    run_frame();
    return names;
  };
  const std::vector<ShownName> names = names_on(host, true);
  EXPECT_GT(names.size(), names_on(lone_host, false).size() / 2);
  for (const ShownName& name : names) EXPECT_EQ(name.layer, "kept");
}

TEST(Threads, TheCInterfaceRunsABatchOnAJobSystem) {
  const std::string font = font_bytes(kDejaVu);
  ThreadForEachTask jobs;
  const isoglyph_host_options options{
      .struct_size = sizeof options,
      .user = &jobs,
      .no_system = 1,
      .submit =
          [](void (*run)(void*), void* task, void* user) {
            static_cast<ThreadForEachTask*>(user)->submit([=] { run(task); });
          },
      .threads = 3};
  const std::shared_ptr<isoglyph_host> host(isoglyph_host_create(&options), isoglyph_host_destroy);
  const isoglyph_bytes bytes{font.data(), font.size(), nullptr, nullptr};
  ASSERT_EQ(isoglyph_host_add(host.get(), "a.ttf", &bytes), 0);
  const isoglyph_batch_options batch_options{
      .struct_size = sizeof batch_options, .host = host.get(), .use_executor = 1};
  const std::shared_ptr<isoglyph_batch> batch(isoglyph_batch_create(&batch_options),
                                              isoglyph_batch_destroy);
  isoglyph_style_id style = 0;
  isoglyph_label_id label = 0;
  ASSERT_EQ(isoglyph_batch_add_style(batch.get(), R"({"font": "a.ttf"})", &style), 0);
  ASSERT_EQ(isoglyph_batch_add(batch.get(), "Sphinx of black quartz", style, 0, &label), 0);
  const isoglyph_batch_frame frame{.struct_size = sizeof frame, .width = 400, .height = 100};
  const isoglyph_batch_list* list = nullptr;
  do {
    ASSERT_EQ(isoglyph_batch_update(batch.get(), &frame, &list), 0);
  } while (list->waiting > 0);
  EXPECT_GT(list->pass_count, 0U);
  EXPECT_TRUE(jobs.was_used());
}

}  // namespace
}  // namespace isoglyph::test
