@tool
extends RefCounted
## Checks a style against styles/limits.json, which all of the baked-atlas runtimes share.

const Core := preload("../generated/core.gd")
const CssColor := preload("css_color.gd")
const STOPS := "a list of [place, colour] in ascending order"

## The first reason for which the engine would refuse the style, or nothing.
var fault := ""
## With their whole paths, such as "halo.widht".
var unknown_keys: PackedStringArray = []


func _init(style: Dictionary) -> void:
	_check_object("a style", style, Core.DATA["limits"], "")


static func is_auto(color: Variant) -> bool:
	return str(color).strip_edges().to_lower() == "auto"


static func _is_text(value: Variant) -> bool:
	return value is String or value is StringName


static func _is_pair(value: Variant) -> bool:
	return value is Array and len(value) == 2


func _require(is_right: bool, key: String, wanted: String, value: Variant) -> bool:
	if not is_right and not fault:
		fault = "%s must be %s, not %s" % [key, wanted, JSON.stringify(value)]
	return is_right


func _check_object(name: String, object: Variant, rules: Dictionary, prefix: String) -> void:
	if not _require(object is Dictionary, name, "an object", object):
		return
	for key: String in object:
		if rules.has(key):
			_check_value(prefix + key, object[key], rules[key])
		else:
			unknown_keys.append(prefix + key)


func _check_value(key: String, value: Variant, rule: Dictionary) -> void:
	if value == null and rule.has("nullable"):
		return
	var items := [value]
	if rule.has("list"):
		# One item stands for a list of one, and null for an empty list.
		items = [] if value == null else Array(value) if value is Array or value is PackedStringArray else items
		_check_number("the length of " + key, items.size(), rule["list"])
	for item: Variant in items:
		_check_item(key, item, rule)
	if rule.has("totalWidth") and not fault:
		var limit: Dictionary = rule["totalWidth"]
		var total := 0.0
		for item: Dictionary in items:
			total += item.get("width", limit["default"])
		_require(total <= limit["most"] + 1e-9, "the sum of the widths of " + key, "at most %s" % limit["most"], total)


func _check_item(key: String, value: Variant, rule: Dictionary) -> void:
	match rule["type"]:
		"boolean":
			_require(value is bool, key, "true or false", value)
		"version":
			_require((value is int or value is float) and value >= 1 and value == floorf(value), key, "a whole number from 1", value)
			if not fault and value > rule["newest"]:
				fault = "its version is newer than this addon reads; update that"
		"number":
			_check_number(key, value, rule["range"])
		"point":
			if _require(_is_pair(value), key, "[x, y]", value):
				for part: Variant in value:
					_check_number(key, part, rule["range"])
		"text":
			var pattern := RegEx.create_from_string(r"\A(?:%s)\z" % rule.get("pattern", "(?s).*"))
			_require(_is_text(value) and pattern.search(value) != null, key, rule.get("wanted", "text"), value)
		"color":
			if not (rule.has("orAuto") and is_auto(value)):
				_check_color(key, value)
		"stops":
			_check_stops(key, value, rule)
		"object":
			if rule.has("orColor") and value is not Dictionary:
				_check_color(key, value)
			else:
				_check_object(key, value, rule["keys"], key + ".")


func _check_number(key: String, value: Variant, limits: Array) -> bool:
	return (_require(value is float or value is int, key, "a number", value)
		and _require(value >= limits[0] and value <= limits[1], key, "from %s to %s" % limits, value))


## A dictionary that is written in code may also hold a Color.
func _check_color(key: String, value: Variant) -> void:
	_require(value is Color or (_is_text(value) and CssColor.parse(value) != null), key,
		'a colour, such as "#2b2118", "teal" or "rgb(0 0 0 / 50%)"', value)


func _check_stops(key: String, value: Variant, rule: Dictionary) -> void:
	if not _require(value is Array, key, STOPS, value):
		return
	var stops: Array = value
	_require(stops.size() <= rule["most"], "the number of stops in " + key, "at most %s" % rule["most"], stops.size())
	var steps := maxf(stops.size() - (0 if rule.get("bareColors") == "circle" else 1), 1)
	var last := -INF
	for i: int in stops.size():
		var stop: Variant = stops[i]
		if rule.has("bareColors") and stop is not Array:
			stop = [rule["range"][1] * i / steps, stop]
		if not _require(_is_pair(stop), key, STOPS, value) or not _check_number("a place in " + key, stop[0], rule["range"]):
			return
		_check_color("a colour in " + key, stop[1])
		_require(stop[0] >= last, key, STOPS, value)
		last = stop[0]
