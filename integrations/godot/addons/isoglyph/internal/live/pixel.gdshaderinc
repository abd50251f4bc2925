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

vec4 ig_cell(int index_) { return texelFetch(ig_table, ivec3(index_ & 2047, (index_ >> 11) & 1, index_ >> 12), 0); }

vec4 ig_atlas_at(vec2 texel_) {
	float layer_ = max(floor((texel_.y - 0.5) / 128.0), 0.0);
	return textureLod(ig_atlas, vec3(vec2(texel_.x, texel_.y - 128.0 * layer_) / vec2(textureSize(ig_atlas, 0).xy), layer_), 0.0);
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
	ivec4 piece_ = ivec4(ig_piece + 0.5);
	return ig_State(piece_, piece_.x, 0, 0.0, 2.0, vec4(0.0));
}

bool ig_uses(inout ig_State ig_state, int feature_) {
#ifdef ISOGLYPH_SIMPLE
	return feature_ == ig_kPerspective || (ig_kSimpleFeatures & feature_ & ig_state.v_piece.w) != 0;
#else
	return feature_ == ig_kPerspective || ((ig_kMapHaloPass - 1) & feature_ & ig_state.v_piece.w) != 0;
#endif
}

vec4 ig_style_cell(inout ig_State ig_state, int index_) { return ig_cell(ig_state.g_uniforms + index_); }

#include "../../generated/one_pass.gdshaderinc"

// The greatest distances over all the groups of letters, for a user's shader. A compiler drops this for any other.
ig_PixelInputs ig_nearest(ig_PixelInputs empty_) {
	ig_State ig_state = ig_new_state();
	ig_PixelInputs nearest_ = empty_;
#ifdef CLUSTER_CELLS
	while (ig_state.g_next < ig_state.v_piece.z) {
		ig_PixelInputs group_ = ig_gathered(ig_state, empty_);
		if (ig_whole(ig_style_cell(ig_state, ig_kPaintShape).w) != ig_kHighlightPaint) {
			nearest_.mitred = max(nearest_.mitred, group_.mitred);
			nearest_.radial = max(nearest_.radial, group_.radial);
		}
	}
#else
	nearest_ = ig_gathered(ig_state, empty_);
#endif
	return nearest_;
}

// Far from the letters a field has one channel, which then stands for the first three.
vec4 ig_channels(ig_PixelInputs nearest_) {
	ig_State ig_state = ig_new_state();
	vec4 found_ = vec4(vec3(nearest_.mitred), nearest_.radial);
	vec4 field_ = ig_style_cell(ig_state, ig_kEdge);
	for (int i_ = 0; i_ < ig_state.v_piece.z; ++i_) {
		int slot_ = ig_slot_at(ig_state, i_);
		vec4 place_ = ig_place_in_slot(ig_cell(slot_), ig_cell(slot_ + 1), ig_cell(slot_ + 2), nearest_.at);
		vec4 texel_ = ig_atlas_at(place_.xy);
		if (ig_is_in_box(place_) && abs(ig_distances(texel_, field_).x - nearest_.mitred) < 1e-5) {
			found_ = texel_ * field_.x + field_.y;
		}
	}
	return found_;
}

IsoglyphPixel ig_pixel(vec4 tint_, bool is_linear_) {
	ig_State ig_state = ig_new_state();
	vec2 dx_ = dFdx(ig_at);
	vec2 dy_ = dFdy(ig_at);
#ifdef ISOGLYPH_BATCH
	vec4 all_tints_ = tint_ * ig_tint;
	vec2 position_ = ig_at;
#else
	vec4 all_tints_ = tint_;
	vec2 position_ = ig_at - ig_anchor;
#endif
	vec4 color_ = ig_straight(ig_shade_piece(ig_state, ig_at, dx_, dy_), all_tints_, is_linear_);
	ig_PixelInputs nearest_ = ig_nearest(ig_nothing_at(ig_at, dx_, dy_));
	float pixel_ = ig_pixel_across(dx_, dy_, vec2(dFdx(nearest_.mitred), dFdy(nearest_.mitred)));
	float coverage_ = ig_cover(nearest_.mitred, ig_ramp_width(ig_state, pixel_));
	return IsoglyphPixel(color_, coverage_, nearest_.mitred, nearest_.radial, ig_channels(nearest_), position_, pixel_);
}

struct ig_Corner {
	vec2 at;
	vec4 piece;
	vec4 tint;
	vec3 place;
};

ig_Corner ig_corner_of(int vertex_) {
	// The mesh may have more quads than are needed. Those all get the same corner, and so no area.
	int number_ = vertex_ >> 2 < ig_quads.y ? vertex_ : 0;
#ifdef ISOGLYPH_BATCH
	int quad_ = 4 * ig_quads.x + (number_ >> 2);
	int piece_ = ig_whole(ig_cell(quad_ >> 2)[quad_ & 3]);
#else
	int piece_ = ig_quads.x + 3 * (number_ >> 2);
#endif
	vec4 box_ = ig_cell(piece_);
	ig_Corner corner_;
	corner_.at = vec2((number_ & 1) != 0 ? box_.z : box_.x, (number_ & 2) != 0 ? box_.w : box_.y);
	corner_.piece = vec4(ig_piece_at(piece_));
#ifdef ISOGLYPH_BATCH
	int record_ = ig_whole(ig_cell(piece_ + 1).y);
	vec4 origin_ = ig_cell(record_ + 2);
	vec3 offset_ = ig_cell(record_).xyz * corner_.at.x + ig_cell(record_ + 1).xyz * corner_.at.y;
	// The origin ends with the facing: 0 is fixed, 1 the camera, and 2 the screen.
	if (origin_.w > 0.5) {
		offset_ = (ig_right * offset_.x + ig_down * offset_.y) * (origin_.w > 1.5 ? dot(ig_pixel_plane, vec4(origin_.xyz, 1.0)) : 1.0);
	}
	corner_.place = origin_.xyz + offset_;
	corner_.tint = ig_cell(record_ + 3);
#else
	corner_.at = clamp(corner_.at, ig_clip.xy, ig_clip.zw);
	corner_.place = vec3(ig_frame.xy + corner_.at / ig_frame.zw, 0.0);
	corner_.tint = vec4(1.0);
#endif
	return corner_;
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
