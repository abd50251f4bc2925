#pragma once

// The whole C++ interface. Bad input throws isoglyph::Error. Later releases add members only at the
// end of a struct, so programs keep compiling; they need to be built again.

#include "isoglyph/place.hpp"
#include "isoglyph/renderers.hpp"
#include "isoglyph/scene.hpp"
#include "isoglyph/typesetter.hpp"
