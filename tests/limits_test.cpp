// The limits of docs/limits.md. The studio's are in clients/studio-guards.test.js.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/fonts.hpp"
#include "support/program.hpp"

namespace isoglyph::test {
namespace {

std::string times(std::size_t count, std::string_view text) {
  std::string all;
  all.reserve(count * text.size());
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

class Limits : public testing::Test, public Workspace {
 protected:
  /// Within 200 MB and five seconds of the processor, where most of these would take gigabytes.
  void expect_refused(const std::string& arguments, const std::string& limit) const {
    // The sanitizers reserve terabytes.
    const std::string cap = ISOGLYPH_SANITIZE != 0 ? "" : "ulimit -d 200000; ulimit -t 5; ";
    const std::vector<std::string> before = files();
    const Outcome outcome = shell(fmt::format("{}isoglyph {} -threads 1", cap, arguments));
    EXPECT_EQ(outcome.status, 1) << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(limit)) << arguments;
    EXPECT_EQ(files(), before);
  }

  void expect_file_refused(const std::string& name, const std::string& text,
                           const std::string& limit) const {
    write(name, text);
    const bool is_shape = name.ends_with(".svg") || name.ends_with(".txt");
    expect_refused(is_shape ? fmt::format("shape -{} {} -autoframe -o a.png",
                                          name.ends_with(".svg") ? "svg" : "shapedesc", name)
                            : fmt::format("render {} -o a.png", name),
                   limit);
  }
};

TEST_F(Limits, OfAPicture) {
  expect_file_refused("s.json", R"({"width": 32769, "height": 1})", "from 1 to 32768");
  expect_file_refused("s.json", R"({"width": 32768, "height": 16385})", "over the limit");
  expect_refused("render --text Lisboa --size 60000 -o a.png", "over the limit");
  expect_refused("render --text Lisboa --scale 1e6 -o a.png", "limit");
  expect_refused("shape -defineshape '{0,0; 1,0; 0,1; #}' -size 8193 8193 -o a.png",
                 "from 1 to 8192");
}

TEST_F(Limits, OfAnAtlas) {
  const std::string atlas = "atlas -imageout a.png -font " + font_path(kRoboto);
  expect_refused(atlas + " -dimensions 32769 32769", "from 1 to 32768");
  expect_refused(atlas + " -size 8000", "32768");
  expect_refused(atlas + " -chars 65 -size 20000", "limit of 8192");
  expect_refused(atlas + " -allglyphs -size 2000 -pagesize 8192 8192", "limit");
}

TEST_F(Limits, OfGlyphs) {
  expect_refused(fmt::format("atlas -imageout a.png -font {} -allglyphs{}", font_path(kNotoCjk),
                             times(7, " -and -allglyphs")),
                 "524280 glyphs are over the limit of 500000");
}

TEST_F(Limits, OfGlyphsInAScene) {
  if (ISOGLYPH_SANITIZE != 0) GTEST_SKIP() << "It takes a gigabyte even without the sanitizers.";
  const auto write_glyphs = [&](std::size_t count, const char* preset) {
    const std::string label = fmt::format(R"({{"text": "{}", "style": "s", "position": [99, 99]}})",
                                          times(5, "abcdefghij"));
    write("s.json",
          fmt::format(R"({{"width": 8, "height": 8, "labels": [{}{}],
      "styles": {{"s": {{"preset": "{}", "font": "{}", "size": 10}}}}}})",
                      times((count / 50) - 1, label + ","), label, preset, font_path(kDejaVu)));
  };
  write_glyphs(2'300'000, "sticker");
  run("render s.json -o a.png");
  write_glyphs(2'600'000, "sticker");
  EXPECT_THAT(refusal("render s.json -o a.png"), testing::HasSubstr("too many glyphs"));
  write_glyphs(1'600'000, "neon");
  EXPECT_THAT(refusal("render s.json -o a.png"), testing::HasSubstr("too many glyphs"));
}

TEST_F(Limits, OfPoints) {
  expect_file_refused("a.txt", "{0,0" + times(4'000'000, ";1,1;2,0") + ";#}",
                      "limit of 2000000 points");
  expect_file_refused("a.svg", "<svg><path d='M0 0" + times(8'000'000, "h1v1") + "'/></svg>",
                      "limit of 2000000 points");
  expect_file_refused("a.txt", "{0,0" + times(600'000, ";1,1;2,0") + ";#}",
                      "limit of 1000000 straight lines");
  expect_file_refused("a.svg", "<svg><path d='M0 0h1e9' stroke='red' stroke-dasharray='1'/></svg>",
                      "limit of 100000 dashes");
}

TEST_F(Limits, OfCrossings) {
  std::string star = "{0,0";
  for (int i = 1; i < 5000; ++i)
    star += fmt::format(";{},{};{},{}", i * 37 % 1009, 1000, i * 91 % 997, 0);
  expect_file_refused("a.txt", star + ";#}", "crosses itself over the limit of 500000 times");
}

TEST_F(Limits, OfText) {
  expect_file_refused("s.json", R"({"labels": [{"text": ")" + times(3'000'000, "a ") + "\"}]}",
                      "limit of 4 MiB");
  ASSERT_EQ(shell("truncate -s 65M large.json && truncate -s 257M large.geojson").status, 0);
  expect_refused("render large.json -o a.png", "limit of 64 MiB");
  expect_refused("atlas -charset large.json -imageout a.png", "limit of 64 MiB");
  expect_refused("place large.geojson -o a.json", "limit of 256 MiB");
}

TEST_F(Limits, OfJson) {
  expect_file_refused("s.json", times(20'000'000, "["),
                      "s.json:1:501: this is nested over the limit of 500 deep");
  expect_file_refused("s.json", R"({"labels": [)" + times(2'100'000, R"({"text":""},)"),
                      "limit of 2000000");
  write("a.geojson", R"({"features": [)" + times(2'100'000, R"({"id":1},)"));
  expect_refused("place a.geojson -o a.json", "limit of 2000000");
}

TEST_F(Limits, BracketsInTextsAndCommentsAreNoNesting) {
  write("s.json", fmt::format("{{/*/{0}*/ // \"{0}\n \"width\": 9, \"height\": 9, \"labels\": "
                              "[{{\"text\": \"\\\\\\\"{0}\"}}]}}",
                              times(600, "[")));
  run("render s.json -o a.png");
}

TEST_F(Limits, OfWhatTagsCopyIntoSpans) {
  const auto scene = [](const std::string& tag, const std::string& label) {
    return fmt::format(R"({{"tags": {{"t": {{{}}}}}, "labels": [{{{}}}]}})", tag, label);
  };
  const auto markup = [](std::string_view part) {
    return R"("markup": true, "text": ")" + times(20'000, part) + "\"";
  };
  const std::string link = R"("link": ")" + times(200'000, "a") + "\"";
  for (const std::string& text :
       {scene(link, markup("[t]a[/t] ")), scene(link, markup("[t][/t]")),
        scene(R"("ruby": ")" + times(20'000, "a") + "\"", markup("[t]a[/t] ")),
        scene(R"("features": [)" + times(2000, R"("liga",)") + R"("liga"])", markup("[t]a[/t] ")),
        scene(link, R"("text": [)" + times(20'000, R"({"text": "a", "style": "t"},)") + R"(""])")})
    expect_file_refused("s.json", text, "limit of 128 MiB");
  expect_file_refused(
      "s.json", scene(R"("animation": [)" + times(256, R"("wave",)") + R"("wave"])", markup("a")),
      "limit of 256 animations");
}

TEST_F(Limits, OfTheScenesTagsThatLabelsCopy) {
  std::string tags;
  for (int i = 0; i < 4000; ++i) tags += fmt::format(R"("t{}": {{}},)", i);
  expect_file_refused("s.json",
                      fmt::format(R"({{"tags": {{{}"t": {{}}}}, "labels": [{}{{"text": ""}}]}})",
                                  tags, times(4000, R"({"text": "a", "tags": {}},)")),
                      "4001 styles and tags, are over the limit of 1000000");
}

TEST_F(Limits, OfTopoJsonAndEsriJson) {
  const auto expect_data_refused = [&](const std::string& text, const std::string& limit) {
    write("a.json", text);
    expect_refused("place a.json -o s.json", limit);
  };
  const auto topology = [](const std::string& geometries) {
    return fmt::format(R"({{"type": "Topology", "arcs": [[{}[1, 1]]], "objects": {{"a":
                          {{"type": "GeometryCollection", "geometries": [{}null]}}}}}})",
                       times(9999, "[1, 0],"), geometries);
  };
  expect_data_refused(
      topology(R"({"type": "LineString", "arcs": [)" + times(19'999, "0,") + "0]},"),
      "has 200000000 points");
  expect_data_refused(topology(times(3001, R"({"type": "MultiPolygon", "ARCS": [[[-1]]]},)")),
                      "limit of 30000000");
  const auto points_with_own_properties = [&](int count) {
    std::string points;
    for (int i = 0; i < count; ++i)
      points += fmt::format(
          R"({{"type": "Point", "coordinates": [1, 2], "properties": {{"k{}": 1}}}},)", i);
    return topology(points);
  };
  expect_data_refused(points_with_own_properties(16'000), "limit of 100000000 cells");
  expect_data_refused(points_with_own_properties(16'385), "limit of 16384");
  expect_data_refused(
      fmt::format(
          R"({{"geometryType": "esriGeometryPoint", "fields": [{}{{}}], "features": [{}{{}}]}})",
          times(10'000, R"({"name": "k"},)"), times(10'000, "{},")),
      "limit of 100000000 cells");
}

TEST_F(Limits, OfSvg) {
  expect_file_refused("a.svg", "<svg>" + times(200, "<g>") + times(200, "</g>") + "</svg>",
                      "limit of 128 deep");
  expect_file_refused("a.svg", "<svg>" + times(10'000'000, "<g>"), "limit of 200000 elements");
}

TEST_F(Limits, OfIncludes) {
  for (int i = 0; i < 40; ++i)
    write(fmt::format("{}.set", i), fmt::format("65 @include \"{}.set\"", i + 1));
  expect_refused("atlas -charset 0.set -imageout a.png", "limit of 32 deep");
}

}  // namespace
}  // namespace isoglyph::test
