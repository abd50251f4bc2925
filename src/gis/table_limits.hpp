#pragma once

#include <cstdint>
#include <string>

#include "base/error.hpp"

namespace isoglyph {

/// As many as a spreadsheet has.
inline constexpr std::size_t kMaxTableColumns = 16'384;
inline constexpr std::uint64_t kMaxTableCells = 100'000'000;

/// In a table, each feature takes memory for every property, even those that its file leaves out.
inline void require_table_size(const std::string& name, std::size_t features, std::size_t columns) {
  if (columns > kMaxTableColumns)
    fail(ErrorCode::over_limit,
         "{} has {} different properties, which is over the limit of {}; remove those that the map "
         "does not need",
         name, columns, kMaxTableColumns);
  if (std::uint64_t{features} * columns > kMaxTableCells)
    fail(ErrorCode::over_limit,
         "{} is over the limit of {} cells, which is its features times its {} different "
         "properties; remove the properties that the map does not need",
         name, kMaxTableCells, columns);
}

}  // namespace isoglyph
