#pragma once

#include <filesystem>
#include <string>

#include "base/services.hpp"

// The formats that the engine does not read, and the metadata of all. See `System`.

namespace isoglyph {

PictureRows open_any_picture(const std::filesystem::path& path, Services& services,
                             bool uses_metadata);
PictureTraits traits_of_picture(const std::filesystem::path& path, Services& services);

}  // namespace isoglyph
