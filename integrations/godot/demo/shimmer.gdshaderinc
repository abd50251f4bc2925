#include "res://addons/isoglyph/label_3d.gdshaderinc"

uniform sampler2D noise : repeat_enable, filter_linear;
uniform vec3 cold : source_color = vec3(0.1, 0.5, 1.0);
uniform vec3 hot : source_color = vec3(0.8, 1.0, 1.0);

// From 0 to 1. Each of the field's three channels belongs to some of the edges, so each of those gets
// waves of its own, which run outwards.
float shimmer(IsoglyphPixel pixel) {
	vec3 phase = max(pixel.channels.rgb, -1.0) * 2.5 + TIME * vec3(0.11, 0.14, 0.17);
	vec2 place = pixel.position * 0.35;
	float sum = texture(noise, place + vec2(phase.r, 0.0)).r + texture(noise, place + vec2(0.3, phase.g)).r
		+ texture(noise, place - vec2(phase.b)).r;
	return smoothstep(1.1, 2.0, sum);
}
