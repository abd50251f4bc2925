#include "gis/loader.hpp"

#include <dlfcn.h>
#include <link.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace isoglyph {
namespace {

struct LoadedGis {
  Gis* gis = nullptr;
  std::string problem{};
};

/// The folder of the shared library or the program that this code is part of.
std::filesystem::path folder_of_this_code() {
  static const char kInside = 0;
  Dl_info info{};
  void* entry = nullptr;
  const bool is_known = dladdr1(&kInside, &info, &entry, RTLD_DL_LINKMAP) != 0;
  // The program's own entry has no name.
  const char* name = is_known ? static_cast<link_map*>(entry)->l_name : "";
  std::error_code unknown;
  return std::filesystem::canonical(*name == 0 ? "/proc/self/exe" : name, unknown).parent_path();
}

LoadedGis open_gis_module() {
  const std::filesystem::path here = folder_of_this_code();
  // The module's folder from the build tree, from each installed file, and from anywhere.
  for (const std::string_view folder : split(ISOGLYPH_GIS_FOLDERS, ':')) {
    const std::filesystem::path file = here / folder / ISOGLYPH_GIS_MODULE;
    if (std::error_code unknown; !file.is_absolute() || !std::filesystem::exists(file, unknown))
      continue;
    void* module = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* entry = module == nullptr ? nullptr : dlsym(module, kGisEntryPoint);
    if (entry != nullptr) return {reinterpret_cast<Gis* (*)()>(entry)()};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has a message of its own.
    const std::string cause = dlerror();
    return {nullptr, fmt::format("which could not be loaded ({}); install GDAL (in Debian, "
                                 "gdal-bin brings both)",
                                 cause)};
  }
  return {nullptr, "and the module that links them, " ISOGLYPH_GIS_MODULE
                   ", is missing; install isoglyph again, or keep the module beside it"};
}

}  // namespace

Gis& load_gis_module(const std::string& purpose) {
  static const LoadedGis kLoaded = open_gis_module();
  if (kLoaded.gis == nullptr)
    fail(ErrorCode::unsupported, "{} needs GDAL and PROJ, {}", purpose, kLoaded.problem);
  return *kLoaded.gis;
}

}  // namespace isoglyph
