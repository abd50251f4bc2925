// Include this in a spatial shader for an IsoglyphLabel3D, and call isoglyph_pixel() in fragment().
// internal/pixel.gdshaderinc lists what it gives.
// With a vertex() of your own, define ISOGLYPH_OWN_VERTEX first, and start that with ISOGLYPH_VERTEX.

#include "internal/pixel.gdshaderinc"

group_uniforms set_by_the_label;
uniform vec4 ig_modulate = vec4(1.0);
uniform int ig_billboard;
uniform bool ig_has_fixed_size;
group_uniforms;

// `camera` is the one that is looked through, also while shadows are drawn.
mat4 ig_model_view(mat4 model_, mat4 view_, mat4 camera_, mat4 projection_) {
	mat4 placed_ = model_;
	if (ig_billboard != 0) {
		vec3 up_ = ig_billboard == 1 ? camera_[1].xyz : vec3(0.0, 1.0, 0.0);
		vec3 right_ = normalize(cross(up_, camera_[2].xyz));
		placed_[0] = vec4(right_ * length(model_[0].xyz), 0.0);
		placed_[1] = vec4(up_ * length(model_[1].xyz), 0.0);
		placed_[2] = vec4(cross(right_, up_), 0.0);
	}
	placed_ = view_ * placed_;
	if (ig_has_fixed_size) {
		float factor_ = projection_[3][3] != 0.0 ? abs(1.0 / projection_[1][1]) : -placed_[3].z;
		placed_ = mat4(placed_[0] * factor_, placed_[1] * factor_, placed_[2] * factor_, placed_[3]);
	}
	return placed_;
}

IsoglyphPixel isoglyph_pixel() {
	IsoglyphPixel pixel_ = ig_pixel(ig_modulate, true);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer takes ALBEDO as sRGB, and decodes it with a cubic that would crush dark colours.
	// Newton's method finds what that turns into the right colour.
	vec3 wanted_ = max(pixel_.color.rgb, 0.0);
	vec3 c_ = sqrt(wanted_);
	for (int i_ = 0; i_ < 2; ++i_) {
		c_ -= (c_ * (c_ * (c_ * 0.305306 + 0.682171) + 0.012523) - wanted_) / (c_ * (c_ * 0.915918 + 1.364342) + 0.012523);
	}
	pixel_.color.rgb = c_;
#endif
	return pixel_;
}

#define ISOGLYPH_VERTEX \
	IG_CORNER \
	VERTEX = ig_place; \
	NORMAL = vec3(0.0, 0.0, 1.0); \
	MODELVIEW_MATRIX = ig_model_view(MODEL_MATRIX, VIEW_MATRIX, MAIN_CAM_INV_VIEW_MATRIX, PROJECTION_MATRIX); \
	MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);

#ifndef ISOGLYPH_OWN_VERTEX
void vertex() {
	ISOGLYPH_VERTEX
}
#endif
