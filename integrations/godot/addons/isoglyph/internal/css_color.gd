@tool
extends RefCounted
## Godot's own names are X11's, and some of those differ from CSS's.

const Core := preload("../generated/core.gd")

static var _hexadecimal := RegEx.create_from_string(r"^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$")
static var _function := RegEx.create_from_string(r"^(rgb|hsl)a?\((.*)\)$")
static var _number := RegEx.create_from_string(r"^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$")


## Returns a Color, or null.
static func parse(css: String) -> Variant:
	var names: Dictionary = Core.DATA["colors"]
	var text := css.strip_edges().to_lower()
	text = names.get(text, text)
	if _hexadecimal.search(text):
		return Color.html(text)
	var found := _function.search(text)
	if not found:
		return null
	var is_hsl := found.get_string(1) == "hsl"
	var words := found.get_string(2).replace(",", " ").replace("/", " ").split(" ", false)
	if words.size() not in [3, 4]:
		return null
	var color := Color.BLACK
	for i: int in words.size():
		var number := words[i].trim_suffix("deg" if is_hsl and i == 0 else "%")
		if not _number.search(number):
			return null
		var whole := 100.0 if words[i].ends_with("%") else 1.0 if i == 3 else 100.0 if is_hsl else 255.0
		color[i] = fposmod(number.to_float() / 360, 1) if is_hsl and i == 0 else clampf(number.to_float() / whole, 0, 1)
	if not is_hsl:
		return color
	var value := color.b + color.g * minf(color.b, 1 - color.b)
	return Color.from_hsv(color.r, 2 * (1 - color.b / value) if value > 0 else 0.0, value, color.a)
