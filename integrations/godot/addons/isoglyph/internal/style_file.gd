@tool
extends RefCounted
## Reads a style by the rules of docs/styles.md. The key "halo": {"width"} is the property halo_width, and so on.

const Core := preload("../generated/core.gd")
const CssColor := preload("css_color.gd")
const JsonFile := preload("json_file.gd")
const Rules := preload("style_rules.gd")
## What each effect starts from, beside the style's own defaults.
const EFFECTS: Dictionary[String, Dictionary] = {
	"halo": {"width": 0.15}, "glow": {"width": 0.3}, "shadow": {}, "bevel": {"width": 0.04}, "noise": {},
}
## The keys that belong to the label, or that are read together with another key.
const IDLE_KEYS: PackedStringArray = ["version", "preset", "font", "systemFallback",
	"halo.mode", "halo.opacity", "halo.blur", "halo.ratio", "halo.layers"]
## Keeps two stops at one place in their order.
const STEP := 1e-6

var _name: String
var _folder: String
var _style := IsoglyphStyle.new()
var _is_sound := true
var _unknown_keys: PackedStringArray


func _init(name: String, folder: String) -> void:
	_name = name
	_folder = folder


static func presets() -> Dictionary:
	return Core.DATA["presets"]


func read(given: Dictionary) -> IsoglyphStyle:
	var rules := Rules.new(given)
	if rules.fault:
		_reject(rules.fault)
		return null
	_unknown_keys = rules.unknown_keys
	for key: String in _unknown_keys:
		push_warning('isoglyph: %s: the unknown key "%s" is passed over' % [_name, key])
	_style.fill_color = Color.BLACK
	var keys := _over_preset(given)
	for key: String in keys:
		var value: Variant = keys[key]
		if key == "fill":
			_read_object(_style, "fill.", value if value is Dictionary else {"color": "transparent" if value == null else value})
		elif value == null or key in _unknown_keys:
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


func _read_effect(effect: String, keys: Dictionary) -> void:
	if effect == "halo" and (keys.get("mode", "paint") != "paint" or Rules.is_auto(keys.get("color"))):
		push_warning("isoglyph: %s: a halo that is made from the map is left out; give it the mode paint and a colour" % _name)
		return
	_read_object(_style, effect + ".", EFFECTS[effect].merged(keys, true))
	if effect == "shadow":
		_style.shadow_enabled = true
	if effect == "halo":
		_style.halo_color.a *= keys.get("opacity", 1)


func _read_outlines(list: Array) -> void:
	var all: Array[IsoglyphOutline] = []
	for one: Dictionary in list:
		all.append(IsoglyphOutline.new())
		_read_object(all[-1], "outlines.", one)
	_style.outlines = all


func _read_ramp(stops: Array) -> void:
	var gradient := _gradient(stops, 1)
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
		if keys[key] != null and prefix + key not in _unknown_keys:
			_read_key(target, prefix + key, keys[key])


func _read_key(target: Resource, key: String, value: Variant) -> void:
	var property := key.trim_prefix("outlines.").replace(".", "_").to_snake_case()
	var before: Variant = target.get(property)
	if key in IDLE_KEYS:
		return
	if key == "outlines.join":
		target.set("is_round", str(value) == "round")
	elif key == "features":
		_style.features = value if value is Array else [value]
	elif key == "direction":
		_style.direction = ["auto", "ltr", "rtl"].find(value)
	elif key in ["fill.gradient", "fill.byEdge"]:
		target.set(property, _gradient(value, 360 if key == "fill.byEdge" else 1))
	elif key == "fill.texture":
		_style.fill_texture = _texture(_folder.path_join(str(value)).simplify_path())
	elif before is Color:
		target.set(property, _color(value))
	elif before is Vector2:
		target.set(property, Vector2(value[0], value[1]))
	else:
		target.set(property, value)


static func _color(value: Variant) -> Color:
	return value if value is Color else CssColor.parse(value)


func _texture(path: String) -> Texture2D:
	if ResourceLoader.exists(path, "Texture2D"):
		return load(path)
	if FileAccess.file_exists(path):
		return ImageTexture.create_from_image(Image.load_from_file(path))
	_reject("there is no file %s" % path)
	return null


## Positions are divided by `span`. Colours without positions are spaced evenly over the span, or around it if it is a
## circle.
static func _gradient(stops: Array, span: float) -> Gradient:
	var places: PackedFloat32Array = []
	var colors: PackedColorArray = []
	for stop: Variant in stops:
		var place: float = stop[0] / span if stop is Array else places.size() / maxf(stops.size() - int(span == 1), 1)
		colors.append(_color(stop[1] if stop is Array else stop))
		places.append(place if places.is_empty() else maxf(place, places[-1] + STEP))
	if stops.is_empty():
		return null
	var gradient := Gradient.new()
	gradient.offsets = places
	gradient.colors = colors
	return gradient
