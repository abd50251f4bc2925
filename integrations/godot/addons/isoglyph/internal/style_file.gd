@tool
extends RefCounted
## Reads a style by the rules of docs/styles.md. The key "halo": {"width"} is the property halo_width, and so on.

const Core := preload("../generated/core.gd")
const CssColor := preload("css_color.gd")
const JsonFile := preload("json_file.gd")
const NEWEST_VERSION := 1
## What each effect starts from, beside the style's own defaults.
const EFFECTS: Dictionary[String, Dictionary] = {
	"halo": {"width": 0.15}, "glow": {"width": 0.3}, "shadow": {"enabled": true}, "bevel": {"width": 0.04}, "noise": {},
}
## These took effect when the atlas was baked, or are read with another.
const IDLE_KEYS: PackedStringArray = ["version", "preset", "font", "systemFallback", "features", "language", "direction",
	"halo.mode", "halo.opacity", "halo.blur", "halo.ratio", "halo.layers"]
## Keeps two stops at one place in their order.
const STEP := 1e-6

var _name: String
var _folder: String
var _style := IsoglyphStyle.new()
var _is_sound := true


func _init(name: String, folder: String) -> void:
	_name = name
	_folder = folder


static func presets() -> Dictionary:
	return Core.DATA["presets"]


func read(given: Dictionary) -> IsoglyphStyle:
	if _number("version", given.get("version", 1)) > NEWEST_VERSION:
		_reject("its version is newer than this addon reads; update that")
	_style.fill_color = Color.BLACK
	var keys := _over_preset(given)
	for key: String in keys:
		var value: Variant = keys[key]
		if key == "fill":
			_read_object(_style, "fill.", value if value is Dictionary else {"color": "transparent" if value == null else value})
		elif value == null:
			continue
		elif key == "outlines":
			_read_outlines(value if value is Array else [value])
		elif key == "ramp":
			_read_ramp(value)
		elif key in EFFECTS:
			_read_effect(key, value)
		else:
			_read_key(_style, key, value)
	return _style if _is_sound else null


func _reject(cause: String) -> void:
	if _is_sound:
		push_error("isoglyph: %s: %s" % [_name, cause])
	_is_sound = false


func _mistake(key: String, wanted: String, value: Variant) -> void:
	_reject("%s must be %s, not %s" % [key, wanted, JSON.stringify(value)])


## An effect changes only the keys that it gives. Any other key is replaced whole.
func _over_preset(given: Dictionary) -> Dictionary:
	if given.has("preset") and not presets().has(given["preset"]):
		_reject('there is no preset "%s"; the choices are %s' % [given["preset"], ", ".join(presets().keys())])
	var preset: Dictionary = presets().get(given.get("preset"), {})
	var keys := preset.merged(given, true)
	for effect: String in EFFECTS:
		if preset.has(effect) and given.get(effect) is Dictionary:
			var before: Dictionary = preset[effect]
			keys[effect] = before.merged(given[effect], true)
	return keys


func _read_effect(effect: String, value: Variant) -> void:
	if value is not Dictionary:
		_mistake(effect, "an object", value)
		return
	var keys: Dictionary = value
	if effect == "halo" and (str(keys.get("mode", "paint")) != "paint" or str(keys.get("color")) == "auto"):
		push_warning("isoglyph: %s: a halo that is made from the map is left out; give it the mode paint and a colour" % _name)
		return
	_read_object(_style, effect + ".", EFFECTS[effect].merged(keys, true))
	if effect == "halo":
		_style.halo_color.a *= _number("halo.opacity", keys.get("opacity", 1))


func _read_outlines(list: Array) -> void:
	var all: Array[IsoglyphOutline] = []
	for one: Variant in list:
		if one is not Dictionary:
			_mistake("an outline", "an object", one)
			return
		all.append(IsoglyphOutline.new())
		_read_object(all[-1], "outlines.", one)
	_style.outlines = all


func _read_ramp(value: Variant) -> void:
	var gradient := _gradient("ramp", value, 1)
	if not gradient:
		return
	var places := gradient.offsets
	_style.ramp_start = places[0]
	_style.ramp_end = maxf(places[-1], places[0] + STEP)
	for i: int in places.size():
		places[i] = inverse_lerp(_style.ramp_start, _style.ramp_end, places[i])
	gradient.offsets = places
	_style.ramp_gradient = gradient


func _read_object(target: Resource, prefix: String, keys: Dictionary) -> void:
	for key: String in keys:
		_read_key(target, prefix + key, keys[key])


func _read_key(target: Resource, key: String, value: Variant) -> void:
	var property := key.trim_prefix("outlines.").replace(".", "_").to_snake_case()
	var before: Variant = target.get(property)
	if key in IDLE_KEYS:
		return
	if key == "outlines.join":
		if str(value) not in ["miter", "round"]:
			_mistake(key, "miter or round", value)
		target.set("is_round", str(value) == "round")
	elif key in ["fill.gradient", "fill.byEdge"]:
		target.set(property, _gradient(key, value, 360 if key == "fill.byEdge" else 1))
	elif key == "fill.texture":
		_style.fill_texture = _texture(_folder.path_join(str(value)).simplify_path())
	elif before is float:
		target.set(property, _number(key, value))
	elif before is Color:
		target.set(property, _color(key, value))
	elif before is Vector2:
		if value is Array and len(value) == 2:
			target.set(property, Vector2(_number(key, value[0]), _number(key, value[1])))
		else:
			_mistake(key, "[x, y]", value)
	elif before is bool:
		if value is not bool:
			_mistake(key, "true or false", value)
		target.set(property, value)
	else:
		push_warning('isoglyph: %s: the unknown key "%s" is passed over' % [_name, key])


func _number(key: String, value: Variant) -> float:
	var all_limits: Dictionary = Core.DATA["limits"]
	var limits: Array = all_limits.get(key.get_extension() if "." in key else key, [-INF, INF])
	if value is not float and value is not int:
		_mistake(key, "a number", value)
		return 0
	if value < limits[0] or value > limits[1]:
		_mistake(key, "from %s to %s" % limits, value)
	return value


func _color(key: String, value: Variant) -> Color:
	var color: Variant = CssColor.parse(value) if value is String else value
	if color is not Color:
		_mistake(key, 'a colour, such as "#2b2118", "teal" or "rgb(0 0 0 / 50%)"', value)
		return Color()
	return color


func _texture(path: String) -> Texture2D:
	if ResourceLoader.exists(path, "Texture2D"):
		return load(path)
	if FileAccess.file_exists(path):
		return ImageTexture.create_from_image(Image.load_from_file(path))
	_reject("there is no file %s" % path)
	return null


## Places are divided by `span`. Bare colours are spaced evenly over it, and round it if it is a circle.
func _gradient(key: String, value: Variant, span: float) -> Gradient:
	var stops: Array = value if value is Array else [null]
	var places: PackedFloat32Array = []
	var colors: PackedColorArray = []
	var last := -INF
	for stop: Variant in stops:
		var has_place: bool = stop is Array and len(stop) == 2
		var place := _number(key, stop[0]) / span if has_place else places.size() / maxf(stops.size() - int(span == 1), 1)
		if place < last or stop == null:
			_mistake(key, "a list of [place, colour] in ascending order", value)
		last = place
		colors.append(_color(key, stop[1] if has_place else stop))
		places.append(place if places.is_empty() else maxf(place, places[-1] + STEP))
	if stops.is_empty():
		return null
	var gradient := Gradient.new()
	gradient.offsets = places
	gradient.colors = colors
	return gradient
