// Runes that shine by themselves.
shader_type spatial;
render_mode unshaded;

#include "shimmer.gdshaderinc"

void fragment() {
	IsoglyphPixel pixel = isoglyph_pixel();
	float rim = 1.0 - smoothstep(0.0, 0.02, pixel.sharp_distance);
	ALBEDO = mix(cold, hot, max(shimmer(pixel), 0.6 * rim));
	ALPHA = pixel.coverage;
}
