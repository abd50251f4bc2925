@tool
extends RefCounted
## One of an atlas's fonts; see docs/atlas-format.md. Here y is down, as in all of the addon.


class Glyph:
	var code_point := -1
	var advance := 0.0
	## The glyph's box in em from the pen, and its box in the grid of pages. Both are empty for a blank glyph.
	var plane := Rect2()
	var texels := Rect2()


var ascent: float
var line_height: float
var by_code_point: Dictionary[int, Glyph] = {}
var by_index: Dictionary[int, Glyph] = {}
var ligatures: Dictionary[String, Glyph] = {}
var longest_ligature := 0

var _kerning: Dictionary[Vector2i, float] = {}
var _first_classes: Dictionary[int, int] = {}
var _second_classes: Dictionary[int, int] = {}


## `columns` is the number of pages that stand side by side in the texture.
func _init(json: Dictionary, counts_down: bool, page_size: Vector2, columns: int) -> void:
	var down := 1.0 if counts_down else -1.0
	ascent = -down * json["metrics"]["ascender"]
	line_height = json["metrics"]["lineHeight"]
	for one: Dictionary in json["glyphs"] + json.get("shapedGlyphs", []):
		var glyph := Glyph.new()
		glyph.code_point = one.get("unicode", -1)
		glyph.advance = one["advance"]
		if one.has("atlasBounds"):
			glyph.plane = _box_of(one["planeBounds"], down)
			glyph.texels = _box_of(one["atlasBounds"], down)
			var page: int = one.get("page", 0)
			glyph.texels.position += page_size * Vector2(page % columns, floorf(page / float(columns)) + int(not counts_down))
		if one.has("unicode"):
			by_code_point[glyph.code_point] = glyph
		if one.has("index"):
			by_index[int(one["index"])] = glyph
	for one: Dictionary in json.get("ligatures", []):
		var text: String = one["text"]
		ligatures[text] = by_index.get(int(one["index"]))
		longest_ligature = maxi(longest_ligature, text.length())
	_read_kerning(json)


func kerning(first: Glyph, second: Glyph) -> float:
	if _first_classes.is_empty():
		return _kerning.get(Vector2i(first.code_point, second.code_point), 0.0)
	return _kerning.get(Vector2i(_first_classes.get(first.code_point, -1), _second_classes.get(second.code_point, -1)), 0.0)


static func _box_of(bounds: Dictionary, down: float) -> Rect2:
	return Rect2(bounds["left"], down * bounds["top"], bounds["right"] - bounds["left"], down * (bounds["bottom"] - bounds["top"]))


func _read_kerning(json: Dictionary) -> void:
	if not json.has("kerningClasses"):
		for pair: Dictionary in json.get("kerning", []):
			if pair.has("unicode1"):
				_kerning[Vector2i(pair["unicode1"], pair["unicode2"])] = pair["advance"]
		return
	var classes: Dictionary = json["kerningClasses"]
	for number: int in len(classes["second"]):
		for id: int in classes["second"][number]:
			_second_classes[id] = number
	for number: int in len(classes["first"]):
		for id: int in classes["first"][number]:
			_first_classes[id] = number
		var row: Array = classes["rows"][number]
		for i: int in range(0, row.size(), 2):
			_kerning[Vector2i(number, row[i])] = row[i + 1] * classes["unit"]
