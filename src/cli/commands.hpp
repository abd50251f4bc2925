#pragma once

#include "cli/options.hpp"

// Each command throws an Error on bad input.

namespace isoglyph::cli {

void run_atlas(const Invocation& invocation);
void run_shape(const Invocation& invocation);
void run_glyphs(const Invocation& invocation);
void run_inspect(const Invocation& invocation);
void run_layout(const Invocation& invocation);
void run_bake(const Invocation& invocation);
void run_render(const Invocation& invocation);
void run_place(const Invocation& invocation);
void run_studio(const Invocation& invocation);

}  // namespace isoglyph::cli
