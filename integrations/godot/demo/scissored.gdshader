// Runes that are solid: they are lit, cast shadows, and swell with the noise.
shader_type spatial;
render_mode cull_disabled;

#include "shimmer.gdshaderinc"

void fragment() {
	IsoglyphPixel pixel = isoglyph_pixel();
	float heat = shimmer(pixel);
	ALBEDO = cold;
	EMISSION = hot * heat * 0.6;
	ROUGHNESS = 0.4;
	ALPHA = 0.5 + pixel.sharp_distance + 0.012 * heat;
	ALPHA_SCISSOR_THRESHOLD = 0.5;
}
