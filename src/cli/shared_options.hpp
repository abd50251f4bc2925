#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "atlas/packer.hpp"
#include "cli/options.hpp"
#include "field/field.hpp"
#include "image/formats.hpp"

// Flags and values that several commands have.

namespace isoglyph::cli {

Range read_symmetric_range(Values& values);
Range read_asymmetric_range(Values& values);
Extent read_extent(Values& values, int max_side);
int read_face(Values& values);

/// 65, 0x41, u65, U+0041, or one character in single quotes.
std::optional<std::uint32_t> parse_code_point(std::string_view word);

inline constexpr std::string_view kFormatHelp =
    "png, bmp, rgba, text or bin; or with floats, tiff, fl32, textfloat, binfloat or binfloatbe. "
    "Default: by the file's extension.";
ImageFormat read_format(Values& values);
/// The one that was `given`, or else the extension's, or else PNG. Warns if the two disagree.
ImageFormat format_for(const std::filesystem::path& path, std::optional<ImageFormat> given);

Option face_option(std::optional<int>& face);
Option angle_option(FieldOptions& field);
Option fit_option(bool& fits_edge);
Option error_correction_option(FieldOptions& field, Strictness strictness);
Option threads_option(int& threads);
/// The flags that tune msdfgen's generator and mean nothing to ours, with some `more` such.
OptionGroup idle_options(std::vector<Option> more);

}  // namespace isoglyph::cli
