// A label from a baked atlas. internal/pieces.gd makes its mesh and its table.

group_uniforms set_by_the_label;
uniform highp sampler2D ig_table : filter_nearest, repeat_disable;
uniform highp sampler2D ig_atlas : filter_linear, repeat_disable;
uniform sampler2D ig_fill : filter_linear, repeat_enable;
uniform int ig_features;
group_uniforms;

varying flat vec2 ig_list;

bool ig_uses(int feature_) { return (ig_features & feature_) != 0; }
vec4 ig_cell(int index_) { return texelFetch(ig_table, ivec2(index_ & 255, index_ >> 8), 0); }
vec4 ig_field_at(vec2 texel_) { return textureLod(ig_atlas, texel_ / vec2(textureSize(ig_atlas, 0)), 0.0); }

vec4 ig_atlas_at(vec2 place_) {
	vec4 color_ = textureLod(ig_fill, place_, 0.0);
	return vec4(color_.rgb * color_.a, color_.a);
}

vec4 ig_style_cell(int index_) {
	vec4 numbers_ = ig_cell(index_);
	return index_ == ig_kNoiseShape ? vec4(numbers_.xyz, mod(numbers_.w * TIME, 1021.0)) : numbers_;
}

#include "../generated/core.gdshaderinc"

IsoglyphPixel ig_pixel(vec4 tint_, bool is_linear_) {
	ig_Gathered found_ = ig_gathered(ig_at, ig_whole(ig_list.x), ig_whole(ig_list.y));
	vec4 color_ = ig_straight(ig_shade_label(found_.inputs), tint_, is_linear_);
	float coverage_ = ig_cover(found_.inputs.mitred, ig_ramp_width(found_.inputs.pixel));
	return IsoglyphPixel(color_, coverage_, found_.inputs.mitred, found_.inputs.radial, found_.channels, ig_at, found_.inputs.pixel);
}

#define IG_CORNER \
	ig_at = (VERTEX.xy - ig_frame.xy) * ig_frame.zw; \
	ig_list = UV; \
	vec3 ig_place = vec3(VERTEX.xy, 0.0);
