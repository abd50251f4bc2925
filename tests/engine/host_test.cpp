#include <atomic>
#include <map>
#include <mutex>
#include <set>
#include <thread>

#include <gmock/gmock.h>

#include "base/parallel.hpp"
#include "isoglyph/isoglyph.hpp"
#include "support/errors.hpp"
#include "support/fonts.hpp"

namespace isoglyph::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Bitmap draw_text(const std::string& text, const std::string& font, const Host& host,
                 int threads = 0) {
  return render({{{text, {.font = {font}, .size = 90}}}}, {.threads = threads, .host = host});
}

TEST(Host, AWholeSceneComesFromAPackFile) {
  const BakedAtlas atlas =
      bake_atlas({.fonts = {{kLato}}, .range = 6, .host = host_of_test_fonts()});
  const std::map<std::string, Bytes> pack{
      {"ui/scene.json",
       Bytes(std::string(R"({"width": 90, "height": 60, "background": "../art/paper.png",
         "labels": [{"text": "I", "size": 70, "position": [5, 55], "font": "../fonts/a.ttf", "fill": {"texture": "red.png"}},
                    {"text": "I", "size": 70, "position": [50, 55], "font": "../fonts/baked.json", "fill": "lime"}]})"))},
      {"art/paper.png", Bytes(bitmap_to_png({1, 1, {0, 0, 255, 255}}))},
      {"ui/red.png", Bytes(bitmap_to_png({1, 1, {255, 0, 0, 255}}))},
      {"fonts/a.ttf", Bytes(font_bytes(kLato))},
      {"fonts/baked.json", Bytes(atlas.json)},
      {"fonts/baked.png", Bytes(page_to_png(atlas, 0))}};
  std::multiset<std::string> answered;
  const Host host(
      {.use_system = false, .read_resource = [&](const std::string& name) -> std::optional<Bytes> {
         if (!pack.contains(name)) return std::nullopt;
         answered.insert(name);
         return pack.at(name);
       }});
  const Bitmap picture = render(load_scene_from(host, "ui/scene.json"), {.host = host});
  const auto pixel = [&](int x) {
    return std::span(picture.pixels)
        .subspan(std::size_t{4} * static_cast<std::size_t>((30 * 90) + x), 4);
  };
  EXPECT_THAT(pixel(15), ElementsAre(255, 0, 0, 255));
  EXPECT_THAT(pixel(40), ElementsAre(0, 0, 255, 255));
  EXPECT_THAT(pixel(60), ElementsAre(0, 255, 0, 255));
  EXPECT_EQ(answered.size(), pack.size());  // Each was read once.
}

TEST(Host, AResourceNeedsNoExtension) {
  Host host({.use_system = false});
  host.add("sans-serif", Bytes(font_bytes(kLato)));
  const BakedAtlas atlas = bake_atlas({.host = host});
  host.add("title", Bytes(std::string(R"({"font": "baked", "size": 7})")));
  host.add("baked", Bytes(atlas.json));
  host.add("baked.png", Bytes(page_to_png(atlas, 0)));
  const Style style = load_style_from(host, "title");
  EXPECT_EQ(style.size, 7);
  Typesetter typesetter({.host = host});
  const double width = typesetter.lay_out({"AV"}).width;
  EXPECT_NEAR(typesetter.lay_out({"AV", style}).width, width, 1e-9);
}

TEST(Host, WithoutTheSystemNoFileOrInstalledFontIsReached) {
  Host host({.use_system = false});
  host.add("a", Bytes(font_bytes(kLato)));
  for (const std::string& name : {font_path(kLato), std::string("DejaVu Sans")})
    EXPECT_EQ(code_of([&] { draw_text("a", name, host); }), ErrorCode::not_found) << name;
  EXPECT_EQ(code_of([&] { load_scene_from(host, font_path(kLato)); }), ErrorCode::not_found);
  EXPECT_THAT(Typesetter({.host = host}).lay_out({"東", {.font = {"a"}}}).missing,
              ElementsAre(U'東'));
}

TEST(Host, BytesAreReleasedOnceRemovedAndUnused) {
  Host host;
  auto bytes = std::make_shared<const std::string>(font_bytes(kLato));
  const std::weak_ptr<const std::string> watched = bytes;
  host.add("a", {bytes->data(), bytes->size(), bytes});
  bytes.reset();
  std::optional<Typesetter> typesetter(std::in_place, TypesetterOptions{.host = host});
  typesetter->lay_out({"a", {.font = {"a"}}});
  host.remove("a");
  EXPECT_EQ(typesetter->lay_out({"bc", {.font = {"a"}}}).glyphs.size(), 2U);
  EXPECT_FALSE(watched.expired());
  typesetter.reset();
  EXPECT_TRUE(watched.expired());
}

TEST(Host, AResourceThatIsReplacedIsOpenedAnew) {
  Host host;
  for (const char* font : {kLato, kRoboto}) {
    host.add("a", Bytes(font_bytes(font)));
    EXPECT_EQ(draw_text("g", "a", host).pixels, draw_text("g", font, host_of_test_fonts()).pixels);
  }
}

TEST(Host, OpensAFontOnceForAllWhoAsk) {
  const Host host = host_of_test_fonts();
  const Font first({kInter, {}, {{"wght", 700}}}, host);
  EXPECT_EQ(Font({kInter, {}, {{"wght", 700}}}, host).harfbuzz(), first.harfbuzz());
  EXPECT_NE(Font({kInter, {}, {{"wght", 701}}}, host).harfbuzz(), first.harfbuzz());
}

TEST(Host, ChoosesFallbacksThroughItsCallback) {
  std::vector<std::string> asked;
  const Host host = host_of_test_fonts({.fallback_font = [&](const FallbackRequest& request) {
    asked.push_back(fmt::format("{:X} {} {}", std::uint32_t{request.characters[0]},
                                request.language, request.weight));
    return request.characters[0] == U'م' ? kNotoArabic : "";
  }});
  Typesetter typesetter({.host = host});
  Label label{"aم東", {.font = {std::string(kInter) + "?wght=700"}, .language = "fa"}};
  EXPECT_THAT(typesetter.lay_out(label).fonts,
              ElementsAre(HasSubstr("Inter"), HasSubstr("Arabic")));
  EXPECT_THAT(typesetter.lay_out(label).missing, ElementsAre(U'東'));
  EXPECT_THAT(asked, testing::IsSupersetOf({"645 fa 700", "6771 fa 700"}));
  label.style.system_fallback = false;
  EXPECT_EQ(typesetter.lay_out(label).missing.size(), 2U);
}

TEST(Host, BreaksThaiWhereItsCallbackSays) {
  const Host host =
      host_of_test_fonts({.word_breaks = [](std::string_view text, std::string_view language) {
        EXPECT_EQ(text, "ภาษาไทยง่าย");
        EXPECT_EQ(language, "th");
        // Only the first is a place between clusters.
        return std::vector<std::size_t>{6, 7, 24, 999};
      }});
  const Layout layout =
      Typesetter({.host = host})
          .lay_out(
              {.text = "«ภาษาไทยง่าย",
               .style = {.font = {"NotoSansThai-Regular.ttf", kLato}, .size = 10, .language = "th"},
               .wrap_width = 48});
  ASSERT_EQ(layout.lines.size(), 2U);
  EXPECT_EQ(std::ranges::find(layout.glyphs, 1U, &Layout::Glyph::line)->cluster, 2U + 6);
}

TEST(Host, PlacesAMapFromResources) {
  Host host = host_of_test_fonts();
  host.add("data/towns.geojson",
           Bytes(std::string(R"({"type": "Feature", "properties": {"name": "Åland"},
      "geometry": {"type": "Polygon", "coordinates": [[[10, 10], [290, 10], [290, 90], [10, 90]]]}})")));
  host.add("data/rules.json", Bytes(std::string(R"({"font": "a.ttf"})")));
  host.add("data/a.ttf", Bytes(font_bytes(kLato)));
  const PlacedMap map =
      place_labels({.width = 300, .height = 100}, {.data = {{"data/towns.geojson"}},
                                                   .rules = {"data/rules.json"},
                                                   .projection = PlaceOptions::Projection::pixels,
                                                   .host = host});
  ASSERT_EQ(map.scene.labels.size(), 1U);
  EXPECT_EQ(map.scene.labels[0].text, "ÅLAND");
  EXPECT_GT(std::ranges::max(render(map.scene, {.host = host}).pixels), 0);
}

TEST(Executor, TasksThatRunTooLateOrAtOnceChangeNothing) {
  const AtlasRequest alone{.fonts = {{kLato}}, .threads = 1, .host = host_of_test_fonts()};
  const BakedAtlas expected = bake_atlas(alone);
  for (const bool is_late : {true, false}) {
    std::vector<std::function<void()>> tasks;
    const auto submit = [&](std::function<void()> task) {
      if (!is_late) task();
      tasks.push_back(is_late ? std::move(task) : [] {});
    };
    EXPECT_EQ(
        bake_atlas({.fonts = {{kLato}}, .host = host_of_test_fonts({.executor = {submit, 4}})})
            .pages,
        expected.pages);
    EXPECT_FALSE(tasks.empty());
    for (const std::function<void()>& task : tasks) task();
  }
}

TEST(Executor, NeedsItsNumberOfThreadsWhichAloneLimitsTheLibrarysOwn) {
  const auto submit = [](const std::function<void()>& task) { task(); };
  EXPECT_EQ(code_of([&] { const Host host({.executor = {submit}}); }), ErrorCode::invalid_argument);
  EXPECT_EQ(thread_count(Host({.executor = {submit, 5}}), 0), 5);
  EXPECT_EQ(thread_count(Host({.executor = {.threads = 1}}), 0), 1);
}

TEST(Executor, IsNotUsedForOneThread) {
  const auto submit = [](const std::function<void()>&) { ADD_FAILURE(); };
  EXPECT_GT(draw_text("Lisboa", kLato, host_of_test_fonts({.executor = {submit, 4}}), 1).width, 0);
}

#ifndef __EMSCRIPTEN__

/// A thread for each task.
class Threads {
 public:
  Executor executor(int count) {
    return {[this](std::function<void()> task) {
              const std::scoped_lock lock(mutex_);
              threads_.emplace_back(std::move(task));
            },
            count};
  }
  void join() {
    for (std::thread& thread : threads_) thread.join();
  }

 private:
  std::mutex mutex_;
  std::vector<std::thread> threads_;
};

TEST(Executor, NestedLoopsDoEachIndexOnceWithinTheLimit) {
  Threads threads;
  std::atomic<int> working = 0;
  std::atomic<int> most = 0;
  std::array<std::atomic<int>, 400> visits{};
  with_threads(Host({.executor = threads.executor(8)}), 3, [&] {
    parallel_for(std::size_t{20}, [&](std::size_t row) {
      parallel_for(std::size_t{20}, [&](std::size_t column) {
        const int now = ++working;
        for (int seen = most; seen < now && !most.compare_exchange_weak(seen, now);) {
        }
        std::this_thread::yield();
        ++visits.at((20 * row) + column);
        --working;
      });
    });
  });
  threads.join();
  EXPECT_LE(most, 3);
  EXPECT_TRUE(
      std::ranges::all_of(visits, [](const std::atomic<int>& count) { return count == 1; }));
}

TEST(Executor, TheFirstFailureIsTheOneThatIsReported) {
  for (int run = 0; run < 20; ++run) {
    Threads threads;
    EXPECT_EQ(error_of([&] {
                with_threads(Host({.executor = threads.executor(4)}), 0, [] {
                  parallel_for(100, [](int i) {
                    std::this_thread::yield();
                    if (i >= 40) fail("index {}", i);
                  });
                });
              }),
              "index 40");
    threads.join();
  }
}

TEST(Host, AReplacedFontIsNeverServedWhileOthersOpenIt) {
  const std::array fonts{std::pair("Lato", Bytes(font_bytes(kLatoHairline))),
                         std::pair("Roboto", Bytes(font_bytes(kRoboto)))};
  Host host;
  host.add("a", fonts[0].second);
  std::atomic<bool> is_done = false;
  std::thread other([&] {
    while (!is_done) const Font font({"a"}, host);
  });
  for (std::size_t i = 0; i < 300; ++i) {
    host.add("a", fonts.at(i % 2).second);
    EXPECT_EQ(Font({"a"}, host).family(), fonts.at(i % 2).first);
  }
  is_done = true;
  other.join();
}

TEST(Host, ThreadsShareOneFont) {
  const std::string font = std::string(kInter) + "?wght=800";
  const std::string text = "The quick brown fox jumps over the lazy dog";
  const Bitmap expected = draw_text(text, font, host_of_test_fonts(), 1);
  const Host host = host_of_test_fonts();
  std::array<Bitmap, 4> pictures;
  std::vector<std::thread> threads;
  threads.reserve(pictures.size());
  for (Bitmap& picture : pictures)
    threads.emplace_back([&] { picture = draw_text(text, font, host); });
  for (std::thread& thread : threads) thread.join();
  for (const Bitmap& picture : pictures) EXPECT_EQ(picture.pixels, expected.pixels);
}

#endif

}  // namespace
}  // namespace isoglyph::test
