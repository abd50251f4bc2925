#include "host/system.hpp"

#include "base/error.hpp"
#include "gis/access.hpp"
#include "gis/loader.hpp"
#include "gl/gl_canvas.hpp"
#include "host/files.hpp"
#include "host/installed_fonts.hpp"
#include "host/mapped_file.hpp"
#include "host/pictures.hpp"
#include "host/threads.hpp"

namespace isoglyph {
namespace {

class ThisMachine final : public System {
 public:
  bool has_file(const std::filesystem::path& path) override {
    if (!is_plain_file(path)) return false;
    note_input(path);
    return true;
  }
  std::string file_version(const std::filesystem::path& path) override {
    std::error_code unknown;
    const auto written = std::filesystem::last_write_time(path, unknown).time_since_epoch().count();
    return fmt::format("{} bytes, written at {}", std::filesystem::file_size(path, unknown),
                       static_cast<std::int64_t>(written));
  }
  std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) override {
    return isoglyph::read_file(path, max_bytes);
  }
  Bytes map_file(const std::filesystem::path& path) override { return isoglyph::map_file(path); }
  ByteReader open_file(const std::filesystem::path& path) override {
    return isoglyph::open_file(path);
  }

  FontLocation find_font(const std::string& name) override { return fonts_.find(name); }
  std::optional<FontLocation> find_fallback(const FallbackQuery& query) override {
    return fonts_.find_fallback(query);
  }
  std::vector<std::string> list_fonts() override { return fonts_.list(); }

  Executor make_executor() override { return make_system_executor(); }
  std::unique_ptr<GpuCanvas> make_gpu_canvas() override { return make_gl_canvas(); }

  Gis& gis(const std::string& purpose) override {
#ifdef ISOGLYPH_GDAL_MODULE
    return load_gis_module(purpose);
#else
    fail_without_gis(purpose);
#endif
  }

  PictureRows open_picture(const std::filesystem::path& path, Services& services,
                           bool uses_metadata) override {
    return open_any_picture(path, services, uses_metadata);
  }
  PictureTraits picture_traits(const std::filesystem::path& path, Services& services) override {
    return traits_of_picture(path, services);
  }

 private:
  InstalledFonts fonts_;
};

}  // namespace

std::unique_ptr<System> make_system() { return std::make_unique<ThisMachine>(); }

}  // namespace isoglyph
