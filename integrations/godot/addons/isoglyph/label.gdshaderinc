// Include this in a canvas_item shader for an IsoglyphLabel, and call isoglyph_pixel() in fragment().
// internal/pixel.gdshaderinc lists what it gives.
// With a vertex() of your own, define ISOGLYPH_OWN_VERTEX first, and start that with ISOGLYPH_VERTEX.

#include "internal/pixel.gdshaderinc"

group_uniforms set_by_the_label;
uniform bool ig_is_linear;
group_uniforms;

IsoglyphPixel isoglyph_pixel() { return ig_pixel(vec4(1.0), ig_is_linear); }

#define ISOGLYPH_VERTEX IG_CORNER VERTEX = ig_place.xy;

#ifndef ISOGLYPH_OWN_VERTEX
void vertex() {
	ISOGLYPH_VERTEX
}
#endif
