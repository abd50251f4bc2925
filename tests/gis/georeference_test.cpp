// Backgrounds that know where they lie, and outputs that tell a GIS.

#include "formats/bitmap_files.hpp"
#include "gis/geo_outputs.hpp"
#include "gis_fixture.hpp"
#include "image/decode.hpp"
#include "support/errors.hpp"

namespace isoglyph::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class GisImages : public GisTest {
 protected:
  GisImages() {
    save_png(bitmap_of(200, 300, confetti_at), path("plain.png"));
    tool(
        "gdal_translate -a_srs EPSG:3035 -a_ullr 4000000 4000000 5000000 2500000 plain.png "
        "map.tif");
  }

  /// Where GDAL has a place in an image, by that image's own georeference.
  [[nodiscard]] Vec2 pixel_in(const std::string& image, Vec2 degrees) const {
    Vec2 at;
    std::istringstream(tool(fmt::format("echo {} {} | gdaltransform -i -t_srs EPSG:4326 {}",
                                        degrees.x, degrees.y, image))) >>
        at.x >> at.y;
    return at;
  }

  [[nodiscard]] std::vector<std::uint8_t> pixels_of(const std::string& name) const {
    const Image<std::uint8_t> image = read_picture(path(name), Host());
    return {image.view().first_row, image.view().pixel(0, image.view().height)};
  }

  [[nodiscard]] std::string labels_of(const Scene& map) const {
    const RenderOptions options;
    std::string text = labels_to_geojson(PreparedScene(map, options));
    write("labels.geojson", text);
    return text;
  }
};

TEST_F(GisImages, ABackgroundGivesTheCrsAndTheBounds) {
  tool(
      "gdal_translate -co WORLDFILE=YES map.tif world.png && cp world.png esri.png && "
      "cp world.wld esri.pgw && gdalsrsinfo -o wkt_esri --single-line EPSG:3035 > esri.prj && "
      "cp world.png bare.png && cp world.wld bare.pngw && gdalwarp -t_srs EPSG:4326 map.tif "
      "even.tif");
  for (const std::string image :
       {"map.tif", "world.png", "esri.png", "bare.png --projection EPSG:3035"}) {
    SCOPED_TRACE(image);
    EXPECT_THAT(place("towns.geojson --background " + image), Not(HasSubstr("warning")));
    expect_dot_at(pixel_in("map.tif", kZurich));
    const std::string first = read("s.json");
    run("place -o s.json");
    EXPECT_EQ(read("s.json"), first);
  }
  place("towns.geojson --background even.tif");
  expect_dot_at(pixel_in("even.tif", kMalmo));
  EXPECT_THAT(refusal("place towns.geojson --background bare.png -o t.json"),
              HasSubstr("which CRS"));
  EXPECT_THAT(refusal("place towns.geojson --background map.tif --projection mercator -o t.json"),
              HasSubstr("is in the CRS EPSG:3035"));
  write("bare.pngw", "5000\n300\n300\n-5000\n4000000\n4000000\n");
  EXPECT_THAT(refusal("place towns.geojson --background bare.png -o t.json"), HasSubstr("rotated"));
}

TEST_F(GisImages, ABackgroundIsNeverStretchedOrMovedFromUnderItsNames) {
  place("towns.geojson --background map.tif --paper A4-landscape");
  EXPECT_EQ(scene()["height"], 794);
  EXPECT_EQ(scene()["width"], 529);
  EXPECT_THAT(refusal("place towns.geojson --background map.tif --bounds 5,45,10,50 -o t.json"),
              HasSubstr("has bounds of its own"));

  tool("gdal_translate -co WORLDFILE=YES map.tif world.png");
  write("pixels.geojson", collection_of({point_of("Mill", 50, 120), point_of("Ford", 150, 250)}));
  place("pixels.geojson --background world.png");
  expect_dot_at({150, 250});
  run("place -o s.json");
  expect_dot_at({150, 250});
}

TEST_F(GisImages, LabelsThatWerePinnedWithNoRegardToTheDatumKeepTheirFeatures) {
  json towns = json::parse(collection_of({point_of("A", -1, 51), point_of("B", -1.01, 51.01)}));
  write("old.geojson", towns.dump());
  place("old.geojson --width 800");
  json old = scene();
  old.erase("georeference");
  old["labels"][0]["pinned"] = true;
  write("s.json", old.dump());
  towns["crs"] = {{"type", "name"}, {"properties", {{"name", "EPSG:4277"}}}};
  write("old.geojson", towns.dump());
  for (int turn = 0; turn < 2; ++turn) {
    EXPECT_THAT(run("place -o s.json").err, Not(HasSubstr("warning")));
    EXPECT_EQ(scene()["labels"], old["labels"]);
  }
}

TEST_F(GisImages, ATiffIsDrawnInItsColoursOrRefused) {
  tool(
      "gdal_translate -ot UInt16 -scale 0 255 0 65535 -co TILED=YES map.tif deep.tif && "
      "gdal_translate -b 1 -ot Float32 map.tif heights.tif && "
      "gdal_translate -b 1 -a_nodata 7 map.tif grey.tif && "
      "gdal_translate -b 1 -b 1 -b 1 -b mask grey.tif grey.png -a_nodata none && "
      "convert plain.png -colors 20 PNG8:few.png && gdal_translate few.png few.tif");
  EXPECT_TRUE(pixels_of("map.tif") == pixels_of("plain.png"));
  EXPECT_TRUE(pixels_of("deep.tif") == pixels_of("plain.png"));
  EXPECT_TRUE(pixels_of("grey.tif") == pixels_of("grey.png"));
  EXPECT_TRUE(pixels_of("few.tif") == pixels_of("few.png"));
  EXPECT_THAT(error_of([&] { return pixels_of("heights.tif"); }), HasSubstr("not colours"));
  write("cut.tif", read("map.tif").substr(0, 9000));
  EXPECT_THAT(error_of([&] { return pixels_of("cut.tif"); }), HasSubstr("damaged"));
}

TEST_F(GisImages, GdalFindsEachTownUnderItsDotInEveryOutput) {
  for (const std::string projection :
       {"mercator", "plate-carree", "EPSG:3035", "albers", "equal-earth", "winkel-tripel"}) {
    SCOPED_TRACE(projection);
    place("towns.geojson --width 200 --projection " + projection);
    const Scene map = load_scene(path("s.json"));
    const Bitmap bitmap = render(map, {.scale = 2});
    // As if the picture began in the margin of a page.
    const CpuTarget frame{nullptr, bitmap.width, bitmap.height, 0, 2, -10, -30};
    for (const auto& [file, bytes] :
         geotiff_files_for(path("out.tif"), bitmap, map, frame, 192, Host()))
      write(file.filename().string(), bytes);
    EXPECT_EQ(std::filesystem::exists(path("out.tif.aux.xml")),
              projection == "equal-earth" || projection == "winkel-tripel");
    write("out.png", png_of(bitmap));
    for (const auto& [file, text] : world_files_for("out.png", map, frame))
      write(file.string(), text);
    for (const char* image : {"out.tif", "out.png"})
      expect_dot_at((pixel_in(image, kMalmo) * 0.5) - Vec2{10, 30});
  }
  EXPECT_THAT(tool("gdalinfo out.tif"), HasSubstr("TIFFTAG_XRESOLUTION=192"));
  EXPECT_TRUE(pixels_of("out.tif") == pixels_of("out.png"));
  EXPECT_THAT(files(), testing::Contains("out.pgw"));
}

TEST_F(GisImages, TheRenderCommandWritesThemOnAPageToo) {
  place("towns.geojson --background map.tif");
  run("render s.json -o page.tif --paper A6-landscape --dpi 150");
  run("render s.json -o page.jpg --paper A6-landscape --dpi 150 --world-file");
  // The page is 874 x 620 pixels, and the map has all of its height.
  for (const char* image : {"page.tif", "page.jpg"})
    expect_dot_at((pixel_in(image, kZurich) - Vec2{230, 0}) * (300.0 / 620));
  run("render s.json -o labels.geojson");
  EXPECT_THAT(tool("ogrinfo -al labels.geojson"), HasSubstr("text (String) = Zürich"));
  run("render s.json -o s.svg");
  EXPECT_THAT(read("s.svg"), HasSubstr("data:image/png;base64,iVBOR"));
}

TEST_F(GisImages, ASceneThatHasOnlyItsPlacementIsGeoreferencedByThat) {
  place("towns.geojson --width 200");
  json released = scene();
  released.erase("georeference");
  write("s.json", released.dump());
  expect_dot_at(pixel_of(kZurich));
  EXPECT_THAT(error_of([&] { return labels_of({.width = 9, .height = 9}); }),
              HasSubstr("where the map lies"));
}

TEST_F(GisImages, LabelsAreExportedInLongitudeAndLatitude) {
  Scene map{.width = 200, .height = 300, .georeference = {{"EPSG:3035", 4e6, 2.5e6, 5e6, 4e6}}};
  map.labels = {{.text = "[b]Kiel[/b]",
                 .style = {.size = 12},
                 .x = 60,
                 .y = 80,
                 .align = Label::Align::right,
                 .rotation = 30,
                 .markup = true,
                 .leader = {{60, 80}, {90, 99}},
                 .feature = "ports/Kiel@1,2"},
                {.text = "Rhine",
                 .style = {.size = 10},
                 .align = Label::Align::center,
                 .path = TextPath{{{{20, 200}, {120, 100}}}}},
                {.text = "x", .x = 9, .y = 20, .feature = "ports/Kiel@1,2#icon"}};
  const json all = parse_json({"", labels_of(map)})["features"];
  ASSERT_EQ(all.size(), 2);
  const auto pixel = [&](const json& feature) {
    const json& at = feature["geometry"]["coordinates"];
    return pixel_in("map.tif", {at[0], at[1]});
  };
  EXPECT_LT(length(pixel(all[0]) - Vec2{60, 80}), 0.01);
  EXPECT_LT(length(pixel(all[1]) - Vec2{70, 150}), 0.2);
  const json& kiel = all[0]["properties"];
  EXPECT_THAT(
      (std::array{kiel["text"], kiel["layer"], kiel["anchor"], kiel["angle"], kiel["size"]}),
      ElementsAre("Kiel", "ports", "right", 30, 12));
  EXPECT_NEAR(all[1]["properties"]["angle"].get<double>(), -45, 0.1);
  // As GDAL reads the lines: the leader ends at its target, and the baseline at the anchor.
  for (const auto& [key, end] : {std::pair("leader", Vec2{90, 99}), {"baseline", Vec2{60, 80}}}) {
    const std::string said = tool(fmt::format(
        "ogr2ogr -f CSV /vsistdout/ labels.geojson -dialect sqlite -sql \"SELECT ST_X(p), ST_Y(p) "
        "FROM (SELECT ST_EndPoint(ST_GeomFromText({})) p FROM labels LIMIT 1)\" | tail -1 | tr , ' "
        "'",
        key));
    Vec2 degrees;
    std::istringstream(said) >> degrees.x >> degrees.y;
    EXPECT_LT(length(pixel_in("map.tif", degrees) - end), 0.01) << key;
  }
}

}  // namespace
}  // namespace isoglyph::test
