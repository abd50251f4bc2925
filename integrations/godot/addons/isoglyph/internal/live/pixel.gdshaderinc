// A label, or with ISOGLYPH_BATCH many labels, from the native engine's two textures. The mesh gives only the number of
// each vertex. With ISOGLYPH_SIMPLE, only the features of ig_kSimpleFeatures are compiled in.

group_uniforms set_by_the_label;
// The extension's frame.cpp cuts both textures into layers.
uniform highp sampler2DArray ig_table : filter_nearest, repeat_disable;
uniform highp sampler2DArray ig_atlas : filter_linear, repeat_disable;
uniform ivec2 ig_quads; // A label's first piece, or the first cell of a batch's order; and the number of quads.
#ifdef ISOGLYPH_BATCH
// For labels that face the camera: its axes in the node, and a plane that gives the length of a pixel at any point.
uniform vec3 ig_right;
uniform vec3 ig_down;
uniform vec4 ig_pixel_plane;
#else
uniform vec2 ig_anchor; // The point on the first baseline that the text is aligned to.
uniform vec4 ig_clip; // Left, top, right and bottom.
#endif
group_uniforms;

varying flat vec4 ig_piece;
#ifdef ISOGLYPH_BATCH
varying flat vec4 ig_tint;
#endif

#define ONE_PASS
#ifndef ISOGLYPH_SIMPLE
#define CLUSTER_CELLS
#endif

vec4 ig_cell(int index) { return texelFetch(ig_table, ivec3(index & 2047, (index >> 11) & 1, index >> 12), 0); }

vec4 ig_atlas_at(vec2 texel) {
	float layer = max(floor((texel.y - 0.5) / 128.0), 0.0);
	return textureLod(ig_atlas, vec3(vec2(texel.x, texel.y - 128.0 * layer) / vec2(textureSize(ig_atlas, 0).xy), layer), 0.0);
}

// Godot's language has no variables outside functions, so the shared code's are in this struct, which it passes on.
struct ig_State {
	ivec4 v_piece;
	int g_uniforms;
	int g_next;
	float g_floor;
	float g_ceiling;
	vec4 g_picture;
};

ig_State ig_new_state() {
	ivec4 piece = ivec4(ig_piece + 0.5);
	return ig_State(piece, piece.x, 0, 0.0, 2.0, vec4(0.0));
}

bool ig_uses(inout ig_State ig_state, int feature) {
#ifdef ISOGLYPH_SIMPLE
	return feature == ig_kPerspective || (ig_kSimpleFeatures & feature & ig_state.v_piece.w) != 0;
#else
	return feature == ig_kPerspective || ((ig_kMapHaloPass - 1) & feature & ig_state.v_piece.w) != 0;
#endif
}

vec4 ig_style_cell(inout ig_State ig_state, int index) { return ig_cell(ig_state.g_uniforms + index); }

#include "../../generated/one_pass.gdshaderinc"

// The greatest distances over all the groups of letters, for a user's shader. A compiler drops this for any other.
ig_PixelInputs ig_nearest(ig_PixelInputs empty) {
	ig_State ig_state = ig_new_state();
	ig_PixelInputs nearest = empty;
#ifdef CLUSTER_CELLS
	while (ig_state.g_next < ig_state.v_piece.z) {
		ig_PixelInputs group = ig_gathered(ig_state, empty);
		if (ig_whole(ig_style_cell(ig_state, ig_kPaintShape).w) != ig_kHighlightPaint) {
			nearest.mitred = max(nearest.mitred, group.mitred);
			nearest.radial = max(nearest.radial, group.radial);
		}
	}
#else
	nearest = ig_gathered(ig_state, empty);
#endif
	return nearest;
}

// Far from the letters a field has one channel, which then stands for the first three.
vec4 ig_channels(ig_PixelInputs nearest) {
	ig_State ig_state = ig_new_state();
	vec4 found = vec4(vec3(nearest.mitred), nearest.radial);
	vec4 field = ig_style_cell(ig_state, ig_kEdge);
	for (int i = 0; i < ig_state.v_piece.z; ++i) {
		int slot = ig_slot_at(ig_state, i);
		vec4 place = ig_place_in_slot(ig_cell(slot), ig_cell(slot + 1), ig_cell(slot + 2), nearest.at);
		vec4 texel = ig_atlas_at(place.xy);
		if (ig_is_in_box(place) && abs(ig_distances(texel, field).x - nearest.mitred) < 1e-5) {
			found = texel * field.x + field.y;
		}
	}
	return found;
}

IsoglyphPixel ig_pixel(vec4 tint, bool is_linear) {
	ig_State ig_state = ig_new_state();
	vec2 dx = dFdx(ig_at);
	vec2 dy = dFdy(ig_at);
#ifdef ISOGLYPH_BATCH
	vec4 all_tints = tint * ig_tint;
	vec2 position = ig_at;
#else
	vec4 all_tints = tint;
	vec2 position = ig_at - ig_anchor;
#endif
	vec4 color = ig_straight(ig_shade_piece(ig_state, ig_at, dx, dy), all_tints, is_linear);
	ig_PixelInputs nearest = ig_nearest(ig_nothing_at(ig_at, dx, dy));
	float pixel = ig_pixel_across(dx, dy, vec2(dFdx(nearest.mitred), dFdy(nearest.mitred)));
	float coverage = ig_cover(nearest.mitred, ig_ramp_width(ig_state, pixel));
	return IsoglyphPixel(color, coverage, nearest.mitred, nearest.radial, ig_channels(nearest), position, pixel);
}

struct ig_Corner {
	vec2 at;
	vec4 piece;
	vec4 tint;
	vec3 place;
};

ig_Corner ig_corner_of(int vertex) {
	// The mesh may have more quads than are needed. Those all get the same corner, and so no area.
	int number = vertex >> 2 < ig_quads.y ? vertex : 0;
#ifdef ISOGLYPH_BATCH
	int quad = 4 * ig_quads.x + (number >> 2);
	int piece = ig_whole(ig_cell(quad >> 2)[quad & 3]);
#else
	int piece = ig_quads.x + 3 * (number >> 2);
#endif
	vec4 box = ig_cell(piece);
	ig_Corner corner;
	corner.at = vec2((number & 1) != 0 ? box.z : box.x, (number & 2) != 0 ? box.w : box.y);
	corner.piece = vec4(ig_piece_at(piece));
#ifdef ISOGLYPH_BATCH
	int record = ig_whole(ig_cell(piece + 1).y);
	vec4 origin = ig_cell(record + 2);
	vec3 offset = ig_cell(record).xyz * corner.at.x + ig_cell(record + 1).xyz * corner.at.y;
	// The origin ends with the facing: 0 is fixed, 1 the camera, and 2 the screen.
	if (origin.w > 0.5) {
		offset = (ig_right * offset.x + ig_down * offset.y) * (origin.w > 1.5 ? dot(ig_pixel_plane, vec4(origin.xyz, 1.0)) : 1.0);
	}
	corner.place = origin.xyz + offset;
	corner.tint = ig_cell(record + 3);
#else
	corner.at = clamp(corner.at, ig_clip.xy, ig_clip.zw);
	corner.place = vec3(ig_frame.xy + corner.at / ig_frame.zw, 0.0);
	corner.tint = vec4(1.0);
#endif
	return corner;
}

#ifdef ISOGLYPH_BATCH
#define IG_TINT ig_tint = ig_corner.tint;
#else
#define IG_TINT
#endif

#define IG_CORNER \
	ig_Corner ig_corner = ig_corner_of(VERTEX_ID); \
	ig_at = ig_corner.at; \
	ig_piece = ig_corner.piece; \
	IG_TINT \
	vec3 ig_place = ig_corner.place;
