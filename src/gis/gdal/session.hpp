#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include <gdal.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "gis/gis.hpp"

namespace isoglyph::gdal {

/// Owns a handle of GDAL's or PROJ's, which `Release` frees.
template <auto Release>
struct Releaser {
  template <class T>
  void operator()(T* handle) const {
    Release(handle);
  }
};
template <class Handle, auto Release>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser<Release>>;

using Dataset = Owned<GDALDatasetH, GDALClose>;
using OgrGeometry = Owned<OGRGeometryH, OGR_G_DestroyGeometry>;

/// While one lives, GDAL prints nothing on this thread, and fetches no URL that a file names.
class Silence {
 public:
  Silence();
  Silence(const Silence&) = delete;
  Silence(Silence&&) = delete;
  Silence& operator=(const Silence&) = delete;
  Silence& operator=(Silence&&) = delete;
  ~Silence();

  /// The first error since this was made or cleared, or else an empty text.
  [[nodiscard]] const std::string& error() const { return error_; }
  void clear() { error_.clear(); }

 private:
  mutable std::string error_;  ///< GDAL's error handler writes it.
};

/// Sets one of GDAL's options for this thread, since the process may have other uses for GDAL.
class ScopedOption {
 public:
  ScopedOption(const char* key, const char* value);
  ScopedOption(const ScopedOption&) = delete;
  ScopedOption(ScopedOption&&) = delete;
  ScopedOption& operator=(const ScopedOption&) = delete;
  ScopedOption& operator=(ScopedOption&&) = delete;
  ~ScopedOption();

 private:
  const char* key_;
  std::optional<std::string> before_;
};

/// A folder in GDAL's memory, where all the files have one stem. GDAL reads nothing else.
class MemoryFolder {
 public:
  MemoryFolder();
  /// `file` and its companions must outlive the folder.
  MemoryFolder(const GisFile& file, const std::string& extension);
  MemoryFolder(const MemoryFolder&) = delete;
  MemoryFolder(MemoryFolder&&) = delete;
  MemoryFolder& operator=(const MemoryFolder&) = delete;
  MemoryFolder& operator=(MemoryFolder&&) = delete;
  ~MemoryFolder();

  /// The bytes are not copied.
  void add(const std::string& extension, const std::string& bytes) const;
  [[nodiscard]] std::string path(const std::string& extension) const;

 private:
  std::string folder_;
};

/// Opens a file with one of `drivers`. A failure's message calls the file `name`, and its format
/// `format`.
Dataset open_dataset(const std::string& path, unsigned kind, std::vector<const char*> drivers,
                     const std::string& name, std::string_view format, const Silence& silence);

void register_drivers();

/// Text as UTF-8. Other bytes are read as Windows-1252, and `was_guessed` is then set.
std::string as_utf8(const char* text, bool& was_guessed);

/// An authority's code if it has one, and otherwise WKT. Empty if it is not tied to the Earth.
std::string text_of_crs(OGRSpatialReferenceH crs);

}  // namespace isoglyph::gdal
