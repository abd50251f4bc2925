// Runes whose light is added to the stone, with flames that reach as far as the noise lets them.
shader_type spatial;
render_mode unshaded, blend_add;

#include "shimmer.gdshaderinc"

void fragment() {
	IsoglyphPixel pixel = isoglyph_pixel();
	float heat = shimmer(pixel);
	float flame = clamp(1.0 + pixel.round_distance / mix(0.09, 0.2, heat), 0.0, 1.0);
	ALBEDO = mix(cold, hot, pixel.coverage * (0.3 + 0.7 * heat));
	ALPHA = max(0.8 * flame * flame, pixel.coverage);
}
