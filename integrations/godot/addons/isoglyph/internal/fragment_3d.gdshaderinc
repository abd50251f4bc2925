// The usual shader of an IsoglyphLabel3D, after the modes that the label gives it.

#include "../label_3d.gdshaderinc"

uniform float ig_threshold;

void fragment() {
	vec4 color = isoglyph_pixel().color;
	ALBEDO = color.rgb;
	ALPHA = color.a;
#if ALPHA_CUT == 1
	ALPHA_SCISSOR_THRESHOLD = ig_threshold;
#elif ALPHA_CUT == 3
	ALPHA_HASH_SCALE = 1.0;
#endif
}
