#pragma once

#include <string>
#include <string_view>

namespace isoglyph::test {

/// Gives the input to the parser of this name, which is that of a folder in inputs/, and what it
/// accepts to the code that would use it. Returns whether it was accepted. Any exception is a
/// fault.
bool try_input(std::string_view target, const std::string& input);

}  // namespace isoglyph::test
