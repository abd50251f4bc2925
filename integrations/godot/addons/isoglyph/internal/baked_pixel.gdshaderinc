// A label from a baked atlas. internal/pieces.gd makes its mesh and its table.

group_uniforms set_by_the_label;
uniform highp sampler2D ig_table : filter_nearest, repeat_disable;
uniform highp sampler2D ig_atlas : filter_linear, repeat_disable;
uniform sampler2D ig_fill : filter_linear, repeat_enable;
uniform int ig_features;
group_uniforms;

varying flat vec2 ig_list;

bool ig_uses(int feature) { return (ig_features & feature) != 0; }
vec4 ig_cell(int index) { return texelFetch(ig_table, ivec2(index & 255, index >> 8), 0); }
vec4 ig_field_at(vec2 texel) { return textureLod(ig_atlas, texel / vec2(textureSize(ig_atlas, 0)), 0.0); }

vec4 ig_atlas_at(vec2 place) {
	vec4 color = textureLod(ig_fill, place, 0.0);
	return vec4(color.rgb * color.a, color.a);
}

vec4 ig_style_cell(int index) {
	vec4 numbers = ig_cell(index);
	return index == ig_kNoiseShape ? vec4(numbers.xyz, mod(numbers.w * TIME, 1021.0)) : numbers;
}

#include "../generated/core.gdshaderinc"

IsoglyphPixel ig_pixel(vec4 tint, bool is_linear) {
	ig_Gathered found = ig_gathered(ig_at, ig_whole(ig_list.x), ig_whole(ig_list.y));
	vec4 color = ig_straight(ig_shade_label(found.inputs), tint, is_linear);
	float coverage = ig_cover(found.inputs.mitred, ig_ramp_width(found.inputs.pixel));
	return IsoglyphPixel(color, coverage, found.inputs.mitred, found.inputs.radial, found.channels, ig_at, found.inputs.pixel);
}

#define IG_CORNER \
	ig_at = (VERTEX.xy - ig_frame.xy) * ig_frame.zw; \
	ig_list = UV; \
	vec3 ig_place = vec3(VERTEX.xy, 0.0);
