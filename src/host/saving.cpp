// The public functions that write pictures to files.

#include "host/saving.hpp"

#include <array>

#include "base/parallel.hpp"
#include "formats/bitmap_files.hpp"
#include "formats/svg_scene.hpp"
#include "host/files.hpp"
#include "print/pdf_scene.hpp"

namespace isoglyph {

void write_png(const Bitmap& bitmap, const std::filesystem::path& path) {
  write_file(path, encode_png(bitmap));
}

void save_png(const Bitmap& bitmap, const std::filesystem::path& path) {
  with_threads(Host(), 0, [&] { write_png(bitmap, path); });
}

void save_jpeg(const Bitmap& bitmap, const std::filesystem::path& path, int quality) {
  write_file(path, std::array{encode_jpeg(bitmap, quality)});
}

void save_svg(const Scene& scene, const std::filesystem::path& path, const RenderOptions& options) {
  write_file(path, std::array{to_svg(PreparedScene(scene, options))});
}

void save_pdf(const Scene& scene, const std::filesystem::path& path, const RenderOptions& options) {
  write_file(path, std::array{to_pdf(PreparedScene(scene, options))});
}

}  // namespace isoglyph
