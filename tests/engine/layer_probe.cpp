// Linked with one layer and those under it, this shows that the layer calls nothing above it.

#include <cstdlib>

#include "isoglyph/host.hpp"

// The one call that may go upwards: options that name no host get the build's default one.
isoglyph::Host::Host() { std::abort(); }

int main() {}
