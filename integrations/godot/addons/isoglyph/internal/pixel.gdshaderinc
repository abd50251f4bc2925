// What both labels' shaders share. The label sets the uniforms.

group_uniforms set_by_the_label;
uniform highp sampler2D ig_table : filter_nearest, repeat_disable;
uniform highp sampler2D ig_atlas : filter_linear, repeat_disable;
uniform sampler2D ig_fill : filter_linear, repeat_enable;
uniform int ig_features;
uniform vec4 ig_frame; // The label's origin, and its em to a unit of the node.
group_uniforms;

varying vec2 ig_at;
varying flat vec2 ig_list;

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

int ig_whole(float value) { return int(value + 0.5); }
bool ig_uses(int feature) { return (ig_features & feature) != 0; }
vec4 ig_cell(int index) { return texelFetch(ig_table, ivec2(index & 255, index >> 8), 0); }
vec4 ig_field_at(vec2 texel) { return textureLod(ig_atlas, texel / vec2(textureSize(ig_atlas, 0)), 0.0); }

vec4 ig_atlas_at(vec2 place) {
	vec4 color = textureLod(ig_fill, place, 0.0);
	return vec4(color.rgb * color.a, color.a);
}

#include "../generated/constants.gdshaderinc"

vec4 ig_style_cell(int index) {
	vec4 numbers = ig_cell(index);
	return index == ig_kNoiseShape ? vec4(numbers.xyz, mod(numbers.w * TIME, 1021.0)) : numbers;
}

#include "../generated/core.gdshaderinc"

// Styles blend in sRGB.
IsoglyphPixel ig_pixel_at(vec2 at, vec2 list, vec4 tint, bool is_linear) {
	ig_Gathered found = ig_gathered(at, ig_whole(list.x), ig_whole(list.y));
	vec4 color = ig_shade_label(found.inputs);
	color = vec4(color.rgb / max(color.a, 1e-5), color.a) * tint;
	if (is_linear) {
		color.rgb = mix(pow((color.rgb + 0.055) / 1.055, vec3(2.4)), color.rgb / 12.92, step(color.rgb, vec3(0.04045)));
	}
	float coverage = ig_cover(found.inputs.mitred, ig_ramp_width(found.inputs.pixel));
	return IsoglyphPixel(color, coverage, found.inputs.mitred, found.inputs.radial, found.channels, at, found.inputs.pixel);
}
