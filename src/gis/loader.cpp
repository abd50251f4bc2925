#include "gis/loader.hpp"

#include "base/error.hpp"
#include "host/modules.hpp"

namespace isoglyph {

Gis& load_gis_module(const std::string& purpose) {
  static const Module kModule = load_module(ISOGLYPH_GDAL_MODULE, kGisEntryPoint);
  if (kModule.entry_point != nullptr) {
    static Gis* const kGis = reinterpret_cast<Gis* (*)()>(kModule.entry_point)();
    return *kGis;
  }
  if (kModule.problem.empty()) {
    fail(ErrorCode::unsupported,
         "{} needs GDAL and PROJ, and the module that links them, " ISOGLYPH_GDAL_MODULE
         ", is missing; install isoglyph again, or keep the module beside it",
         purpose);
  }
  fail(ErrorCode::unsupported,
       "{} needs GDAL and PROJ, which could not be loaded ({}); install GDAL (in Debian, gdal-bin "
       "brings both)",
       purpose, kModule.problem);
}

}  // namespace isoglyph
