// Writes every shader of a LabelBatch in each version of GLSL. compile_shaders.cmake goes on from
// there.
//   write_shaders FOLDER

#include <fstream>
#include <iostream>

#include <isoglyph/isoglyph.hpp>

int main(int argc, char** argv) try {
  using enum isoglyph::GlslVersion;
  if (argc != 2) throw isoglyph::Error("usage: write_shaders FOLDER");
  for (const auto& [version, name] :
       {std::pair(core_330, "glsl-330"), {es_300, "glsl-es-300"}, {vulkan_450, "glsl-vulkan"}}) {
    const std::filesystem::path folder = std::filesystem::path(argv[1]) / name;
    std::filesystem::create_directories(folder);
    for (std::uint32_t number = 0; number < isoglyph::batch_shader_count(); ++number) {
      const isoglyph::Shaders shaders = isoglyph::batch_shaders(number, version);
      for (const auto& [stage, text] :
           {std::pair(".vert", shaders.vertex), {".frag", shaders.fragment}}) {
        std::ofstream file(folder / ("batch" + std::to_string(number) + stage), std::ios::binary);
        file.exceptions(std::ios::failbit | std::ios::badbit);
        file << text << std::flush;
      }
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
