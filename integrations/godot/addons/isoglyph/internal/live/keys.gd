@tool
extends RefCounted
## Converts the addon's resources to the keys of the native engine's styles and labels, which the engine reads as JSON.

const Resources := preload("resources.gd")
const ALIGNMENTS: PackedStringArray = ["left", "center", "right", "justify"]
const DIRECTIONS: PackedStringArray = ["auto", "ltr", "rtl"]
## What a tag takes from a style, and from a font.
const STYLE_TAG_KEYS: PackedStringArray = ["fill", "outlines", "glow", "shadow", "thickness", "oblique", "spacing", "opacity"]
const FONT_TAG_KEYS: PackedStringArray = ["font", "features", "thickness", "oblique"]

## Finds [img]res://a.png[/img] and [font=res://a.ttf].
static var _named_resources := RegEx.create_from_string(r"\[(?:img[^\]]*\]|font[= ](?:[^\]]*name=)?\"?)((?:res|uid)://[^\[\]\"]+?)(?=\[|\]|\"| \w+=)")


## A style and a font, as one of the engine's styles. A user's shader can read distances out to `reach` em.
static func of_style(native: Object, style: IsoglyphStyle, size: float, font: Font, reach: float) -> Dictionary:
	var keys := _paint_of(style)
	keys.merge({"size": size, "lineHeight": style.line_height, "features": Array(style.features), "antialias": style.antialias,
		"language": style.language if style.language else TranslationServer.get_locale().get_slice("@", 0).replace("_", "-"),
		"direction": DIRECTIONS[style.direction], "gamma": style.gamma, "smallText": style.small_text, "ramp": _ramp_of(style, reach),
		"noise": {"amount": style.noise_amount, "thickness": style.noise_thickness, "size": style.noise_size, "speed": style.noise_speed},
		"halo": {"width": style.halo_width, "softness": style.halo_softness, "color": style.halo_color},
		"bevel": {"width": style.bevel_width, "angle": style.bevel_angle, "strength": style.bevel_strength}})
	var of_font := Resources.keys_of_font(native, font, size)
	for key: String in of_font:
		# Numbers add up, and so do the lists of features.
		keys[key] = of_font[key] + keys[key] if keys.has(key) else of_font[key]
	return keys


## `tags` has fonts, styles and dictionaries of a span's keys, and `icons` has textures.
static func of_tags(native: Object, tags: Dictionary, icons: Dictionary, size: float) -> Dictionary:
	var all := {}
	var given := tags.merged(icons)
	for name: String in given:
		var value: Variant = given[name]
		if value is Texture2D and not Resources.name_of_texture(native, value):
			push_warning("isoglyph: the icon %s is left out, since its texture has no pixels that can be read" % name)
		elif value is Texture2D:
			all[name] = {"icon": value}
		elif value is Font:
			all[name] = _only(Resources.keys_of_font(native, value, size), FONT_TAG_KEYS, true)
		elif value is IsoglyphStyle:
			all[name] = _only(_paint_of(value), STYLE_TAG_KEYS, false)
		elif value != null:
			all[name] = value
	return all


## The textures and fonts that BBCode names by their paths in the project, as it does for a RichTextLabel.
static func resources_named_in(text: String) -> Dictionary:
	var found := {}
	for one: RegExMatch in _named_resources.search_all(text) if "://" in text else []:
		var path := one.get_string(1)
		# Text must not load a scene or a script.
		for type: String in ["Texture2D", "Font"]:
			if not found.has(path) and path.get_extension() not in ["tscn", "scn", "gd"] and ResourceLoader.exists(path, type):
				var resource := ResourceLoader.load(path, type)
				if resource and resource.is_class(type):
					found[path] = resource
	return found


## SVG path data.
static func of_curve(curve: Curve2D, transform := Transform2D.IDENTITY) -> String:
	var data := ""
	for i: int in curve.point_count if curve else 0:
		var points := PackedVector2Array([curve.get_point_position(i)])
		if i > 0:
			points = [curve.get_point_position(i - 1) + curve.get_point_out(i - 1), points[0] + curve.get_point_in(i), points[0]]
		data += " C" if i > 0 else "M"
		for point: Vector2 in transform * points:
			data += " %.3f,%.3f" % [point.x, point.y]
	return data


static func to_json(native: Object, keys: Dictionary) -> String:
	return JSON.stringify(_plain(native, keys), "", false, true)


static func _plain(native: Object, value: Variant) -> Variant:
	if value is Dictionary:
		var members := {}
		for key: Variant in value:
			members[key] = _plain(native, value[key])
		return members
	if value is Array or value is PackedVector2Array or value is PackedColorArray:
		return Array(value).map(func(item: Variant) -> Variant: return _plain(native, item))
	if value is Color:
		var color := (value as Color).clamp()
		return "rgb(%f %f %f / %f)" % [255 * color.r, 255 * color.g, 255 * color.b, color.a]
	if value is Vector2:
		return [(value as Vector2).x, (value as Vector2).y]
	if value is Texture2D:
		return Resources.name_of_texture(native, value)
	return Resources.keys_of_font(native, value, 1)["font"] if value is Font else value


static func _only(keys: Dictionary, names: PackedStringArray, skips_zeros: bool) -> Dictionary:
	var kept := {}
	for name: String in names:
		if keys.has(name) and (keys[name] or not skips_zeros):
			kept[name] = keys[name]
	return kept


static func _paint_of(style: IsoglyphStyle) -> Dictionary:
	var fill := {"color": style.fill_color, "angle": style.fill_angle, "gradient": _stops_of(style.fill_gradient, 0, 1),
		"byEdge": _stops_of(style.fill_by_edge, 0, 360)}
	if style.fill_texture:
		fill.merge({"texture": style.fill_texture, "textureSize": style.fill_texture_size})
	var outlines := []
	for outline: IsoglyphOutline in style.outlines:
		if outline:
			outlines.append({"width": outline.width, "color": outline.color, "join": "round" if outline.is_round else "miter"})
	var keys := {"fill": fill, "outlines": outlines, "glow": {"width": style.glow_width, "color": style.glow_color}, "shadow": null,
		"thickness": style.thickness, "oblique": style.oblique, "spacing": style.spacing, "opacity": style.opacity}
	if style.shadow_enabled:
		keys["shadow"] = {"offset": style.shadow_offset, "softness": style.shadow_softness, "color": style.shadow_color}
	return keys


static func _stops_of(gradient: Gradient, from: float, to: float) -> Array:
	var stops := []
	for i: int in gradient.get_point_count() if gradient else 0:
		stops.append([lerpf(from, maxf(to, from), clampf(gradient.get_offset(i), 0, 1)), gradient.get_color(i)])
	return stops


## The engine's fields hold only the distances that a style reads. So for a custom shader, add stops that change no
## colour but make the fields reach further.
static func _ramp_of(style: IsoglyphStyle, reach: float) -> Array:
	var stops := _stops_of(style.ramp_gradient, style.ramp_start, style.ramp_end)
	if reach <= 0:
		return stops
	if stops.is_empty():
		stops = [[0.0, Color.TRANSPARENT]]
	return [[minf(stops[0][0], -reach), stops[0][1]]] + stops + [[stops[-1][0], Color.TRANSPARENT], [maxf(stops[-1][0], reach), Color.TRANSPARENT]]
