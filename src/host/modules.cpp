#include "host/modules.hpp"

#include <filesystem>

#include <dlfcn.h>
#include <link.h>

#include "base/text.hpp"

namespace isoglyph {
namespace {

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

}  // namespace

Module load_module(const char* file_name, const char* entry_point) {
  const std::filesystem::path here = folder_of_this_code();
  // The module's folder from the build tree, from each installed file, and from anywhere.
  for (const std::string_view folder : split(ISOGLYPH_MODULE_FOLDERS, ':')) {
    const std::filesystem::path file = here / folder / file_name;
    if (std::error_code unknown; !file.is_absolute() || !std::filesystem::exists(file, unknown))
      continue;
    void* module = dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* entry = module == nullptr ? nullptr : dlsym(module, entry_point);
    if (entry != nullptr) return {entry};
    // NOLINTNEXTLINE(concurrency-mt-unsafe): each thread has a message of its own.
    return {nullptr, dlerror()};
  }
  return {};
}

}  // namespace isoglyph
