// What both labels' shaders share. The label sets the uniforms. To draw from a font, it compiles a copy of the
// shader with ISOGLYPH_LIVE defined.

group_uniforms set_by_the_label;
uniform vec4 ig_frame; // The label's origin, and its em to a unit of the node.
group_uniforms;

varying vec2 ig_at;

// Lengths are in em, and distances are positive inside the letters.
struct IsoglyphPixel {
	vec4 color; // In the label's style, with straight alpha, for ALBEDO and ALPHA or to multiply COLOR by.
	float coverage; // Of the letters alone.
	float sharp_distance;
	float round_distance;
	vec4 channels; // The nearest glyph's four distances. The sharp one is the median of the first three.
	vec2 position; // From the point on the first baseline that the text is aligned to, with y down.
	float pixel_size;
};

int ig_whole(float value_) { return int(value_ + 0.5); }

// Styles blend in sRGB.
vec4 ig_straight(vec4 premultiplied_, vec4 tint_, bool is_linear_) {
	vec4 color_ = vec4(premultiplied_.rgb / max(premultiplied_.a, 1e-5), premultiplied_.a) * tint_;
	if (is_linear_) {
		color_.rgb = mix(pow((color_.rgb + 0.055) / 1.055, vec3(2.4)), color_.rgb / 12.92, step(color_.rgb, vec3(0.04045)));
	}
	return color_;
}

#include "../generated/constants.gdshaderinc"

// Each of these defines ig_pixel, and IG_CORNER, which gives the vertex its place in the node.
#ifdef ISOGLYPH_LIVE
#include "live/pixel.gdshaderinc"
#else
#include "baked_pixel.gdshaderinc"
#endif
