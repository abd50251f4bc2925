// Map data in each format, as programs really write it.

#include "gis_fixture.hpp"
#include "place_file/scene_file.hpp"

namespace isoglyph::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class GisFormats : public GisTest {
 protected:
  /// On this map, a degree is 10 pixels.
  std::string expect_towns(const std::string& arguments) const {  // NOLINT(*-nodiscard)
    SCOPED_TRACE(arguments);
    std::string said =
        place(arguments + " --projection plate-carree --bounds 0,40,30,60 --width 300");
    EXPECT_THAT(features(), ElementsAre("towns/Malmö", "towns/Zürich"));
    expect_dot_at({85.4, 126.3});
    expect_dot_at({130, 44});
    return said;
  }
};

TEST_F(GisFormats, EachGivesWhatGeoJsonDoes) {
  tool(
      "ogr2ogr -t_srs EPSG:3035 towns.shp towns.geojson && "
      "ogr2ogr -t_srs EPSG:25832 towns.gpkg towns.geojson && "
      "ogr2ogr -t_srs EPSG:4230 towns.fgb towns.geojson && "
      "ogr2ogr -t_srs EPSG:3857 towns.json towns.geojson && "
      "ogr2ogr towns.kml towns.geojson && ogr2ogr towns.kmz towns.geojson && "
      "ogr2ogr towns.geojsonl towns.geojson && ogr2ogr towns.geojsons towns.geojson && "
      "ogr2ogr towns.csv towns.geojson -lco GEOMETRY=AS_WKT && gzip -k towns.geojson");
  for (const char* extension :
       {"shp", "gpkg", "fgb", "json", "kml", "kmz", "geojsonl", "geojsons", "csv", "geojson.gz"})
    EXPECT_THAT(expect_towns(std::string("towns.") + extension), Not(HasSubstr("warning")));
}

TEST_F(GisFormats, AShapefileMayLackItsOtherFiles) {
  tool(
      "ogr2ogr -t_srs EPSG:25832 -lco ENCODING=ISO-8859-1 towns.shp towns.geojson "
      "-sql 'SELECT name AS NAME FROM towns' && rm towns.shx towns.cpg towns.prj && "
      "mv towns.dbf towns.DBF");
  EXPECT_THAT(refusal("place towns.shp -o s.json"), HasSubstr("--data-crs"));
  EXPECT_THAT(expect_towns("towns.shp --data-crs EPSG:25832"), HasSubstr("Windows-1252"));
  const std::string first = read("s.json");
  run("place -o s.json");
  EXPECT_EQ(read("s.json"), first);
  EXPECT_THAT(files(), Not(Contains("towns.shx")));
}

TEST_F(GisFormats, AShapefileWithNoCpgMayBeUtf8) {
  tool("ogr2ogr -lco ENCODING=UTF-8 towns.shp towns.geojson && rm towns.cpg");
  std::string table = read("towns.dbf");
  table.at(29) = 0x57;
  write("towns.dbf", table);
  expect_towns("towns.shp");
}

TEST_F(GisFormats, AZipMayHaveAFolderAndOtherFiles) {
  tool(
      "mkdir -p data __MACOSX/data && ogr2ogr -t_srs EPSG:3035 data/towns.shp towns.geojson && "
      "echo x > __MACOSX/data/._towns.shp && echo a,b > data/fields.csv && "
      "cmake -E tar cf towns.zip --format=zip data __MACOSX");
  expect_towns("towns.zip");
  write("cut.zip", read("towns.zip").substr(0, 300));
  EXPECT_THAT(refusal("place cut.zip -o s.json"), HasSubstr("ends too soon"));
}

TEST_F(GisFormats, EachLayerOfAFileIsALayerAndOneCanBeChosen) {
  write("ports.geojson", collection_of(point_of("Kiel", 10.1, 54.3)));
  tool(
      "ogr2ogr -t_srs EPSG:3035 all.gpkg towns.geojson && "
      "ogr2ogr -update -t_srs EPSG:25832 all.gpkg ports.geojson");
  place("all.gpkg --width 400");
  EXPECT_THAT(features(), ElementsAre("ports/Kiel", "towns/Malmö", "towns/Zürich"));
  EXPECT_EQ(scene()["georeference"]["crs"], "EPSG:3035");
  expect_dot_at(pixel_of({10.1, 54.3}));
  expect_towns("all.gpkg --layer towns");
  run("place -o s.json");
  EXPECT_EQ(features().size(), 2);
  EXPECT_THAT(refusal("place all.gpkg --layer port -o s.json"),
              HasSubstr("did you mean \"ports\""));
}

TEST_F(GisFormats, TopoJsonAndEsriJsonAreKnownByTheirContents) {
  write("towns.json", R"({"type": "Topology", "arcs": [],
    "transform": {"scale": [0.01, 0.01], "translate": [0, 40]},
    "objects": {"places": {"type": "GeometryCollection", "geometries": [
      {"type": "Point", "coordinates": [854, 737], "properties": {"name": "Zürich"}},
      {"type": "Point", "coordinates": [1300, 1560], "properties": {"name": "Malmö"}}]}}})");
  expect_towns("towns.json");
  write("towns.json", R"({"geometryType": "esriGeometryPoint", "spatialReference": {"wkid": 4326},
    "fields": [{"name": "NAME", "type": "esriFieldTypeString"}], "features": [
      {"attributes": {"NAME": "Zürich"}, "geometry": {"x": 8.54, "y": 47.37}},
      {"attributes": {"NAME": "Malmö"}, "geometry": {"x": 13, "y": 55.6}}]})");
  expect_towns("towns.json");
}

TEST_F(GisFormats, AShapeOfTopoJsonThatCannotBeReadIsWarnedOf) {
  const auto said_of = [&](const char* geometry) {
    write("a.json", fmt::format(R"({{"type": "Topology", "arcs": [[[8, 58], [9.5, 58]]],
      "objects": {{"all": {{"type": "GeometryCollection", "geometries": [{{{}}},
        {{"type": "Point", "coordinates": [9, 59.5], "properties": {{"name": "A"}}}}]}}}}}})",
                                geometry));
    return run("place a.json --width 300 -o s.json").err;
  };
  EXPECT_THAT(said_of(R"("type": "LineString", "arcs": [0])"), Not(HasSubstr("is left out")));
  EXPECT_THAT(said_of(R"("type": "LineString", "arcs": [0.0])"), HasSubstr("has 0.0 is left out"));
  EXPECT_THAT(said_of(R"("type": "Point", "coordinates": ["9", 58])"),
              HasSubstr(R"(has "9" is left out)"));
}

TEST_F(GisFormats, CsvIsReadAsSpreadsheetsSaveIt) {
  for (const char* table :
       {"\xEF\xBB\xBFName;Latitude;Longitude\r\nZürich;47,37;8,54\r\n;;\r\nMalmö;55,6;13\r\n",
        "Towns of Europe\n\nlng\tlat\tname\n8.54\t47.37\tZürich\n13\t55.6\tMalmö\n",
        "sep=,\nname,X,Y,note\nZ\xFCrich,\"8,54\",\"47,37\",\"two\nlines\"\nMalm\xF6, 13 ,55.6\n",
        "name|Lat (°)|Lon (°)\nZürich|47°22′12″N|8°32.4'E\nMalmö|55.6 N|13 E\nAtlantis||\n"}) {
    write("towns.csv", table);
    expect_towns("towns.csv");
  }
  tool("iconv -f UTF-8 -t UTF-16 towns.csv > towns.txt");
  expect_towns("towns.txt");
}

TEST_F(GisFormats, AMistakeInCsvIsNamedByItsRow) {
  const auto error = [&](const std::string& table) {
    write("t.csv", table);
    return refusal("place t.csv --width 640 --height 480 -o s.json");
  };
  EXPECT_THAT(error("name,lon,lat\nA,1,2\nB,3,4x\n"), AllOf(HasSubstr("row 3"), HasSubstr("4x")));
  EXPECT_THAT(error("name,lon,lat\nA,1,5,2,5\n"), AllOf(HasSubstr("row 2"), HasSubstr("5 cells")));
  EXPECT_THAT(error("name,x,y\nA,\"500,100\",2\n"), HasSubstr("a plain number"));
  EXPECT_THAT(error("name,a,b\nA,1,2\n"), HasSubstr("longitude and latitude"));
  EXPECT_THAT(error("name,wkt\nA,POINT (1\n"), HasSubstr("needs WKT"));
  EXPECT_THAT(error("name,lon,lat\nOslo,107,599\n"), HasSubstr("\"Oslo\""));
}

TEST_F(GisFormats, GdalOpensNoFileThatTheDataNames) {
  const std::string vrt = fmt::format(
      "<OGRVRTDataSource><OGRVRTLayer name='towns'><SrcDataSource>{}</SrcDataSource>"
      "</OGRVRTLayer></OGRVRTDataSource>",
      path("towns.geojson"));
  write("a.vrt", vrt);
  write("a.kml", vrt);
  EXPECT_THAT(tool("ogrinfo -al a.kml"), HasSubstr("Zürich"));
  EXPECT_THAT(refusal("place a.vrt -o s.json"), HasSubstr("not KML"));
  EXPECT_THAT(refusal("place a.kml -o s.json"), HasSubstr("cannot be read as KML"));
  EXPECT_THAT(refusal("place towns.geojson -o s.json --projection '+proj=merc +nadgrids=./a.vrt'"),
              HasSubstr("names a path"));
}

TEST_F(GisFormats, TheCallerIsToldOfAShapefilesOtherFiles) {
  tool("ogr2ogr towns.shp towns.geojson");
  place("towns.shp --width 300");
  std::set<std::string> told;
  placing::place_in_scene(
      path("s.json"), read("s.json"), {},
      [&](const std::filesystem::path& file) { told.insert(file.extension().string()); });
  EXPECT_THAT(told, testing::IsSupersetOf({".shp", ".shx", ".dbf", ".prj"}));
}

TEST_F(GisFormats, DamagedAndOversizedFilesAreRefused) {
  tool(
      "ogr2ogr towns.shp towns.geojson && ogr2ogr towns.gpkg towns.geojson && "
      "ogr2ogr towns.fgb towns.geojson && truncate -s -20 towns.shp towns.fgb && "
      "truncate -s 5000 towns.gpkg && head -c 257M /dev/zero | gzip -1 > large.gz");
  for (const std::string file : {"towns.shp", "towns.gpkg", "towns.fgb"})
    EXPECT_THAT(refusal("place -o s.json " + file), AllOf(HasSubstr(file), Not(HasSubstr("vsi"))));
  EXPECT_THAT(refusal("place large.gz -o s.json"), HasSubstr("limit of 256 MiB"));
}

TEST_F(GisFormats, AWideTableIsRefusedBeforeItsShortRowsAreFilledOut) {
  const auto write_table = [&](int columns, const std::string& row) {
    std::string table = "name,lon,lat";
    for (int i = 3; i < columns; ++i) table += fmt::format(",c{}", i);
    table += "\nZürich,8.54,47.37\nMalmö,13,55.6\n";
    for (int i = 0; i < 10'000; ++i) table += row;
    write("towns.csv", table);
  };
  write_table(10'000, "a,1,2\n");
  EXPECT_THAT(shell("ulimit -t 20; isoglyph place towns.csv -o s.json").err,
              HasSubstr("limit of 100000000 cells"));
  write_table(16'385, "");
  EXPECT_THAT(refusal("place towns.csv -o s.json"), HasSubstr("limit of 16384"));
  // Blank rows are no features.
  write_table(16'384, "\n");
  expect_towns("towns.csv");
}

TEST_F(GisFormats, ALongCellIsReadInLinearTime) {
  std::string spaces;
  for (int i = 0; i < 3'000'000; ++i) spaces += "\u00A0";
  write("towns.csv", "name,lon,lat\nZürich" + spaces + ",8.54,47.37\nMalmö,13,55.6\n");
  // AddressSanitizer's allocator adds many seconds of its own for a line this long.
  const std::string cap = ISOGLYPH_SANITIZE != 0 ? "" : "ulimit -t 20; ";
  tool(cap + "isoglyph place towns.csv -o s.json");
  EXPECT_THAT(features(), testing::ElementsAre("towns/Malmö", "towns/Zürich"));
}

TEST_F(GisFormats, GeoJsonInDegreesNeedsNoGdal) {
  EXPECT_THAT(shell("LD_DEBUG=files isoglyph place towns.geojson --width 200 -o s.json").err,
              AllOf(HasSubstr("2 labels placed"), HasSubstr("libc.so"), Not(HasSubstr("gdal"))));
  // This copy has no module beside it.
  tool("cp \"" ISOGLYPH_PROGRAM "\" alone && ./alone place towns.geojson --width 200 -o s.json");
  EXPECT_THAT(shell("./alone place towns.geojson --projection albers -o s.json").err,
              HasSubstr("the projection albers needs GDAL and PROJ"));
}

}  // namespace
}  // namespace isoglyph::test
