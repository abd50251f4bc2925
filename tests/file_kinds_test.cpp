// A file of another kind than was asked for opens, or the message names what it is.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/program.hpp"

namespace isoglyph::test {
namespace {

TEST(FileKinds, PackedFilesAreNamedWhereTextIsExpected) {
  const Workspace folder;
  folder.write("a.svg", "<svg><rect width='4' height='4'/></svg>");
  folder.write("a.zip", {"PK\3\4\x14\0\0\0", 8});
  ASSERT_EQ(folder.shell("gzip -c a.svg > a.svgz").status, 0);
  for (const std::string command :
       {"shape -autoframe -o a.png -svg ", "render -o a.png ",
        "render --text a -o a.png --style ./", "atlas -font sans-serif -json a.json -charset "}) {
    EXPECT_THAT(folder.refusal(command + "a.svgz"), testing::HasSubstr("compressed with gzip"));
    EXPECT_THAT(folder.refusal(command + "a.zip"), testing::HasSubstr("is a zip archive"));
  }
}

TEST(FileKinds, WhatIsNotASceneIsNamed) {
  const Workspace folder;
  for (const auto& [text, kind] :
       {std::pair("<?xml version='1.0'?><kml/>", "it is XML"),
        {"var x = {};", "it is JavaScript"},
        {"{}\n{}\n", "JSON by lines"},
        {R"({"width": NaN})", "JSON has no NaN"},
        {R"({"width": Infinity})", "JSON has no NaN or Infinity"},
        {R"({"geometryType": "esriGeometryPoint", "features": []})", "this is Esri JSON"}}) {
    folder.write("s.json", text);
    EXPECT_THAT(folder.refusal("render s.json -o a.png"), testing::HasSubstr(kind));
  }
}

TEST(FileKinds, NanInMapDataIsAMissingValue) {
  const Workspace folder;
  const auto placed_with = [&](const char* population) {
    folder.write("a.geojson", fmt::format(R"({{"type": "Feature",
      "properties": {{"name": "NaN \" NaN", "population": {}}},
      "geometry": {{"type": "Point", "coordinates": [10, 60]}}}})",
                                          population));
    EXPECT_EQ(folder.shell("rm -f s.json").status, 0);
    folder.run("place a.geojson --width 300 --height 200 -o s.json");
    return folder.read("s.json");
  };
  EXPECT_EQ(placed_with("NaN"), placed_with("null"));
  EXPECT_THAT(folder.read("s.json"), testing::HasSubstr(R"(NaN \" NaN)"));
}

TEST(FileKinds, MapDataThatIsJavaScriptIsNamed) {
  const Workspace folder;
  folder.write("a.js", R"(var towns = {"type": "FeatureCollection", "features": []};)");
  EXPECT_THAT(folder.refusal("place a.js -o s.json"), testing::HasSubstr("is JavaScript"));
}

}  // namespace
}  // namespace isoglyph::test
