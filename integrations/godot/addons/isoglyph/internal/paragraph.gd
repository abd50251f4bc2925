@tool
extends RefCounted
## Sets parts of a paragraph: as it was shaped, by the engine or when it was baked, and otherwise with the atlas's
## ligatures and kerning.

const Face := preload("face.gd")
const Parts := preload("atlas_parts.gd")
const SetGlyph := preload("set_glyph.gd")
const Shaper := preload("text_server.gd")
const SPACES_IN_A_TAB := 4
const SOFT_HYPHEN := "\u00ad"

static var _invisible := RegEx.create_from_string(r"(?!\t)[\p{Cc}\x{ad}\x{34f}\x{61c}\x{200b}-\x{200f}\x{202a}-\x{202e}\x{2060}-\x{206f}"
	+ r"\x{fe00}-\x{fe0f}\x{feff}\x{e0000}-\x{e0fff}]")
static var _space := RegEx.create_from_string(r"[\t\p{Zs}]")
static var _grapheme := RegEx.create_from_string(r"\X")
## Scripts that are right when they are set letter by letter, and have no marks.
static var _simple := RegEx.create_from_string(r"^[\x{0}-\x{2ff}\x{370}-\x{482}\x{48a}-\x{58f}]*$")
static var _needs_shaping := RegEx.create_from_string(r"[\x{590}-\x{dff}\x{f00}-\x{109f}\x{1780}-\x{18af}\x{fb1d}-\x{fdff}\x{fe70}-\x{fefc}]")
static var _joined := RegEx.create_from_string(r"(?=[\p{L}\p{M}])[\x{600}-\x{77f}\x{7c0}-\x{a7f}\x{1800}-\x{18af}\x{fb50}-\x{fdff}"
	+ r"\x{fe70}-\x{fefc}\x{1e900}-\x{1e95f}]")

var text: String

var _atlas: Parts
var _faces: Array[Face]
var _spacing: float
var _shaped: Array[SetGlyph] = []
## Each shaped glyph's start in the high half, and its place in the low; sorted.
var _by_start: PackedInt64Array = []
var _is_simple: bool
var _cluster_starts: Dictionary[int, bool] = {}


func _init(whole: String, atlas: Parts, faces: Array[Face], spacing: float, shaper: Shaper) -> void:
	text = whole
	_atlas = atlas
	_faces = faces
	_spacing = spacing
	_is_simple = _simple.search(text) != null
	if not _is_simple:
		for found: RegExMatch in _grapheme.search_all(text):
			_cluster_starts[found.get_start()] = true
	if shaper:
		_shaped = shaper.shape(text, atlas, spacing != 0)
	elif atlas.strings.has(text) and not _is_better_unbaked():
		_read_baked()
	elif _needs_shaping.search(text):
		atlas.warn_once('"%s" needs shaping; give the label its font, or bake the atlas with this very line in -text' % text)
	for i: int in _shaped.size():
		_by_start.append(_shaped[i].at << 32 | i)
	_by_start.sort()


func starts_cluster(at: int) -> bool:
	return _is_simple or _cluster_starts.has(at)


## From left to right. A soft hyphen shows where it ends a line.
func set_line(begin: int, end: int) -> Array[SetGlyph]:
	var line: Array[SetGlyph] = []
	var places := _by_start.slice(_by_start.bsearch(begin << 32), _by_start.bsearch(end << 32))
	for i: int in places.size():
		places[i] &= 0xffffffff
	places.sort()
	for place: int in places:
		var one := _shaped[place]
		line.append(SetGlyph.new(one.glyph, one.at, one.advance, one.offset))
	var hyphen := "-" if end > begin and end < text.length() and text[end - 1] == SOFT_HYPHEN else ""
	if _shaped.is_empty():
		line = _set_one_by_one(text.substr(begin, end - begin - hyphen.length()) + hyphen, begin)
	else:
		line.append_array(_set_one_by_one(hyphen, end - 1))

	for one: SetGlyph in line:
		one.joins = not _is_simple and _joined.search(text[one.at]) != null
	var pen := 0.0
	for i: int in line.size():
		var one := line[i]
		var stop := SPACES_IN_A_TAB * one.glyph.advance
		var next := line[i + 1] if i + 1 < line.size() else one
		if next.at != one.at and not (one.joins and next.joins) and starts_cluster(maxi(one.at, next.at)):
			one.advance += _spacing
		if text[one.at] == "\t":
			stop = stop if stop > 0 else 1.0
			one.advance = (floorf(pen / stop + 0.125) + 1) * stop - pen
		pen += one.advance
	return line


## A baked line has its ligatures, and is in the atlas's first font where it can be.
func _is_better_unbaked() -> bool:
	return _is_simple and (_spacing != 0 or _faces[0] != _atlas.faces[0]) and _faces[0].by_code_point.has_all(Array(text.to_utf32_buffer().to_int32_array()))


func _read_baked() -> void:
	var bytes := text.to_utf8_buffer()
	var pen := 0.0
	for one: Dictionary in _atlas.strings[text]:
		var glyph: Face.Glyph = _atlas.faces[one["font"]].by_index.get(int(one["index"]), _atlas.missing)
		var offset := Vector2(one["x"] - pen, one["y"] if _atlas.counts_down else -one["y"])
		_shaped.append(SetGlyph.new(glyph, bytes.slice(0, one["cluster"]).get_string_from_utf8().length(), one["advance"], offset))
		pen += one["advance"]


func _face_for(code_point: int) -> Face:
	for face: Face in _faces:
		if face.by_code_point.has(code_point):
			return face
	return _faces[0]


func _set_one_by_one(part: String, begin: int) -> Array[SetGlyph]:
	var line: Array[SetGlyph] = []
	var last_face: Face = null
	var next := 0
	for at: int in part.length():
		if at < next or _invisible.search(part[at]):
			continue
		var face := _face_for(part.unicode_at(at))
		var glyph: Face.Glyph = face.by_code_point.get(part.unicode_at(at))
		for length: int in range(mini(face.longest_ligature, part.length() - at) if _spacing == 0 else 0, 1, -1):
			if face.ligatures.has(part.substr(at, length)):
				glyph = face.ligatures[part.substr(at, length)]
				next = at + length
				break
		if not glyph and _space.search(part[at]):
			glyph = face.by_code_point.get(32)
		if not glyph:
			_atlas.warn_once("the atlas lacks U+%04X '%s'; bake it again with the character in -chars" % [part.unicode_at(at), part[at]])
			glyph = face.by_index.get(0, _atlas.missing)
		if face == last_face:
			line[-1].advance += face.kerning(line[-1].glyph, glyph)
		last_face = face
		line.append(SetGlyph.new(glyph, begin + at, glyph.advance))
	return line
