#pragma once

#include <string>

namespace isoglyph {

/// A shared library of ours that links other libraries, and is loaded only when those are needed.
struct Module {
  void* entry_point = nullptr;  ///< Null if the module could not be loaded.
  std::string problem{};        ///< Why not, unless the module's file is missing.
};

/// Looks for the file beside this code, and where it is installed. It is never unloaded.
Module load_module(const char* file_name, const char* entry_point);

}  // namespace isoglyph
