#include "gis/gdal/session.hpp"

#include <atomic>
#include <mutex>

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace isoglyph::gdal {
namespace {

void keep_first_error(CPLErr level, CPLErrorNum /*number*/, const char* message) {
  std::string& first = *static_cast<std::string*>(CPLGetErrorHandlerUserData());
  if (level < CE_Failure || !first.empty()) return;
  bool was_guessed = false;
  first = on_one_line(as_utf8(message, was_guessed), 200);
  // The names in GDAL's memory would mean nothing to the user.
  for (std::size_t at = first.find("/vsi"); at != std::string::npos; at = first.find("/vsi"))
    first.replace(at, first.find_first_of(" '`:,", at) - at, "the file");
}

CPLHTTPResult* refuse_url(const char* /*url*/, CSLConstList /*options*/,
                          GDALProgressFunc /*progress*/, void* /*progress_data*/,
                          CPLHTTPFetchWriteFunc /*write*/, void* /*write_data*/, void* /*data*/) {
  auto* result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  result->nStatus = 1;
  result->pszErrBuf = CPLStrdup("isoglyph does not use the network");
  return result;
}

}  // namespace

Silence::Silence() {
  CPLPushErrorHandlerEx(keep_first_error, &error_);
  CPLHTTPPushFetchCallback(refuse_url, nullptr);
}

Silence::~Silence() {
  CPLHTTPPopFetchCallback();
  CPLPopErrorHandler();
}

ScopedOption::ScopedOption(const char* key, const char* value) : key_(key) {
  if (const char* before = CPLGetThreadLocalConfigOption(key, nullptr)) before_ = before;
  CPLSetThreadLocalConfigOption(key, value);
}

ScopedOption::~ScopedOption() {
  CPLSetThreadLocalConfigOption(key_, before_ ? before_->c_str() : nullptr);
}

MemoryFolder::MemoryFolder() {
  static std::atomic<std::uint64_t> count = 0;
  folder_ = fmt::format("/vsimem/isoglyph-{}", ++count);
  VSIMkdir(folder_.c_str(), 0700);
}

MemoryFolder::MemoryFolder(const GisFile& file, const std::string& extension) : MemoryFolder() {
  add(extension, file.bytes);
  for (const auto& [other, bytes] : file.companions) add(other, bytes);
}

MemoryFolder::~MemoryFolder() { VSIRmdirRecursive(folder_.c_str()); }

void MemoryFolder::add(const std::string& extension, const std::string& bytes) const {
  // NOLINTNEXTLINE(*-const-cast): the files are opened only for reading.
  auto* data = reinterpret_cast<GByte*>(const_cast<char*>(bytes.data()));
  VSIFCloseL(VSIFileFromMemBuffer(path(extension).c_str(), data, bytes.size(), FALSE));
}

std::string MemoryFolder::path(const std::string& extension) const {
  return folder_ + "/data" + extension;
}

void register_drivers() {
  static std::once_flag registered;
  std::call_once(registered, GDALAllRegister);
}

Dataset open_dataset(const std::string& path, unsigned kind, std::vector<const char*> drivers,
                     const std::string& name, std::string_view format, const Silence& silence) {
  register_drivers();
  drivers.push_back(nullptr);
  Dataset dataset(GDALOpenEx(path.c_str(), kind, drivers.data(), nullptr, nullptr));
  if (!dataset) {
    fail(kind == GDAL_OF_RASTER ? ErrorCode::bad_image : ErrorCode::bad_document,
         "{} cannot be read as {}{}; export it again", name, format,
         silence.error().empty() ? "" : " (" + silence.error() + ")");
  }
  return dataset;
}

std::string as_utf8(const char* text, bool& was_guessed) {
  if (CPLIsUTF8(text, -1) != 0) return text;
  was_guessed = true;
  const Owned<char*, VSIFree> recoded(CPLRecode(text, "CP1252", CPL_ENC_UTF8));
  return recoded.get();
}

std::string text_of_crs(OGRSpatialReferenceH crs) {
  if (crs == nullptr || (OSRIsGeographic(crs) == 0 && OSRIsProjected(crs) == 0)) return "";
  // GeoPackage has entries of such names for data that states no CRS.
  const char* name = OSRGetName(crs);
  if (name != nullptr && std::string_view(name).starts_with("Undefined")) return "";
  const char* authority = OSRGetAuthorityName(crs, nullptr);
  const char* code = OSRGetAuthorityCode(crs, nullptr);
  bool was_guessed = false;
  if (authority != nullptr && code != nullptr) {
    // A file may have a code of its own making, which PROJ would not find.
    const std::string id = fmt::format("{}:{}", authority, code);
    const Owned<OGRSpatialReferenceH, OSRRelease> known(OSRNewSpatialReference(nullptr));
    const std::string urn = fmt::format("urn:ogc:def:crs:{}::{}", authority, code);
    if (OSRSetFromUserInput(known.get(), urn.c_str()) == OGRERR_NONE)
      return as_utf8(id.c_str(), was_guessed);
  }
  constexpr std::array<const char*, 3> kOptions{"FORMAT=WKT2_2019", "MULTILINE=NO", nullptr};
  char* text = nullptr;
  OSRExportToWktEx(crs, &text, kOptions.data());
  const Owned<char*, VSIFree> owner(text);
  return text == nullptr ? "" : as_utf8(text, was_guessed);
}

}  // namespace isoglyph::gdal
