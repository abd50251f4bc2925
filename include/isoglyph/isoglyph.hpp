#pragma once

// The whole C++ interface. Bad input throws isoglyph::Error.
//
// Later releases add members only at the end of a struct, so your program keeps compiling. To use a
// later library, compile the program again: if a struct has changed, an older program refuses to
// start.

#include "isoglyph/bake.hpp"
#include "isoglyph/host.hpp"
#include "isoglyph/label_batch.hpp"
#include "isoglyph/map_labels.hpp"
#include "isoglyph/place.hpp"
#include "isoglyph/renderers.hpp"
#include "isoglyph/scene.hpp"
#include "isoglyph/typesetter.hpp"
#include "isoglyph/version.h"
