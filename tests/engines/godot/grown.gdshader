// A user's own, with names that the core has too. Its letters are grown by `reach`.
shader_type spatial;
render_mode unshaded;

#define ISOGLYPH_OWN_VERTEX
#include "res://addons/isoglyph/label_3d.gdshaderinc"

uniform float reach;

float cover(float depth, float width) { return clamp(depth / width + 0.5, 0.0, 1.0); }

void vertex() {
	ISOGLYPH_VERTEX
	VERTEX.x += 10.0;
}

void fragment() {
	IsoglyphPixel pixel = isoglyph_pixel();
	vec3 c = pixel.channels.rgb;
	ALBEDO = vec3(abs(clamp(c.b, min(c.r, c.g), max(c.r, c.g)) - pixel.sharp_distance) < 1e-4 ? 1.0 : 0.0);
	ALPHA = cover(pixel.round_distance + reach, pixel.pixel_size);
}
