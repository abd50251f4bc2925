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
mat4 ig_model_view(mat4 model, mat4 view, mat4 camera, mat4 projection) {
	mat4 placed = model;
	if (ig_billboard != 0) {
		vec3 up = ig_billboard == 1 ? camera[1].xyz : vec3(0.0, 1.0, 0.0);
		vec3 right = normalize(cross(up, camera[2].xyz));
		placed[0] = vec4(right * length(model[0].xyz), 0.0);
		placed[1] = vec4(up * length(model[1].xyz), 0.0);
		placed[2] = vec4(cross(right, up), 0.0);
	}
	placed = view * placed;
	if (ig_has_fixed_size) {
		float factor = projection[3][3] != 0.0 ? abs(1.0 / projection[1][1]) : -placed[3].z;
		placed = mat4(placed[0] * factor, placed[1] * factor, placed[2] * factor, placed[3]);
	}
	return placed;
}

IsoglyphPixel isoglyph_pixel() {
	IsoglyphPixel pixel = ig_pixel(ig_modulate, true);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer takes ALBEDO as sRGB, and decodes it with a cubic that would crush dark colours.
	// Newton's method finds what that turns into the right colour.
	vec3 wanted = max(pixel.color.rgb, 0.0);
	vec3 c = sqrt(wanted);
	for (int i = 0; i < 2; ++i) {
		c -= (c * (c * (c * 0.305306 + 0.682171) + 0.012523) - wanted) / (c * (c * 0.915918 + 1.364342) + 0.012523);
	}
	pixel.color.rgb = c;
#endif
	return pixel;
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
