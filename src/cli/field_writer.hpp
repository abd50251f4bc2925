#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/shape_options.hpp"
#include "host/files.hpp"
#include "shape/drawing.hpp"

namespace isoglyph::cli {

/// Makes one drawing's field, and all that is written from it.
class FieldWriter {
 public:
  FieldWriter(const ShapeSettings& settings, OutputFiles& files, bool stands_in)
      : settings_(&settings), files_(&files), stands_in_(stands_in) {}

  /// With no path, prints it.
  void write(const Drawing& drawing, const Frame& frame, ImageFormat format,
             const std::optional<std::filesystem::path>& path) const;

  /// msdfgen carries on if one of these cannot be written.
  void write_extra(const std::filesystem::path& path, const std::vector<std::string>& pieces) const;

 private:
  template <class T>
  void write_as(const Drawing& drawing, const Frame& frame, ImageFormat format,
                const std::optional<std::filesystem::path>& path) const;

  const ShapeSettings* settings_;
  OutputFiles* files_;
  bool stands_in_;
};

}  // namespace isoglyph::cli
