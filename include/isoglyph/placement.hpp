#pragma once

// An earlier name of this header, kept for the programs that include it.
#include "isoglyph/bend.hpp"
