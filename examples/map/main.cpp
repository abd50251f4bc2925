// Writes the layers of the demo's map, and its features as GeoJSON.
//   make_map FOLDER [SCALE]

#include <iostream>
#include <string>

#include "demo/layers.hpp"
#include "features.hpp"

int main(int argc, char** argv) try {
  const std::string scale = argc > 2 ? argv[2] : "2";
  if (argc < 2 || scale.size() != 1 || scale < "1" || scale > "9") {
    std::cerr << "usage: make_map FOLDER [SCALE from 1 to 9]\n";
    return 1;
  }
  const std::filesystem::path folder = argv[1];
  std::filesystem::create_directories(folder / "swatches");
  const map::Terrain land = map::make_terrain();
  map::write_features(land, folder);
  map::draw_layers(land, std::stoi(scale), [&](const char* file, const map::Sheet& sheet) {
    sheet.save(folder / file);
    sheet.save_swatches(folder / "swatches" / file);
  });
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
