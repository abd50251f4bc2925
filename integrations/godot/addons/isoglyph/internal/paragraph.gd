@tool
extends RefCounted
## Lays out parts of a paragraph. Text that Godot has shaped, or that was baked whole, keeps that shaping. Other text
## uses the atlas's ligatures and kerning.

const Face := preload("face.gd")
const Parts := preload("atlas_parts.gd")
const Scripts := preload("scripts.gd")
const SetGlyph := preload("set_glyph.gd")
const Shaper := preload("text_server.gd")
const SPACES_IN_A_TAB := 4
const VIRAMA := r"[\x{94d}\x{9cd}\x{acd}\x{b4d}\x{c4d}\x{d4d}]"
const SOFT_HYPHEN := "\u00ad"
## Spaces and tabs that are left out at the end of a wrapped line.
const HANGING := "\t \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u3000"

## Controls other than the tab, and Unicode's default ignorable code points.
static var _invisible := RegEx.create_from_string(r"(?!\t)[\p{Cc}\x{ad}\x{34f}\x{61c}\x{115f}\x{1160}\x{17b4}\x{17b5}\x{180b}-\x{180f}"
	+ r"\x{200b}-\x{200f}\x{202a}-\x{202e}\x{2060}-\x{206f}\x{3164}\x{fe00}-\x{fe0f}\x{feff}\x{ffa0}\x{fff0}-\x{fff8}\x{1bca0}-\x{1bca3}"
	+ r"\x{1d173}-\x{1d17a}\x{e0000}-\x{e0fff}]")
static var _space := RegEx.create_from_string(r"\p{Zs}")
## A letter after the virama of Devanagari, Bengali, Gujarati, Oriya, Telugu or Malayalam continues the cluster.
static var _grapheme := RegEx.create_from_string(r"\X(?:(?:(?<=%s)|(?<=%s\x{200d}))(?=\p{L})\X)*" % [VIRAMA, VIRAMA])
## Scripts that are right when they are set letter by letter, and have no marks.
static var _simple := RegEx.create_from_string(r"^[\x{0}-\x{2ff}\x{370}-\x{482}\x{48a}-\x{58f}]*$")
static var _needs_shaping := RegEx.create_from_string(r"[\x{590}-\x{dff}\x{f00}-\x{109f}\x{1780}-\x{18af}\x{fb1d}-\x{fdff}\x{fe70}-\x{fefc}]")

var text: String

var _atlas: Parts
var _faces: Array[Face]
var _spacing: float
var _shaped: Array[SetGlyph] = []
## A sorted list. The high half of each number is a shaped glyph's start in the text, and the low half is its index.
var _by_start: PackedInt64Array = []
var _is_simple: bool
var _is_baked := false
var _cluster_starts: Dictionary[int, bool] = {}


## Only the shaper uses `direction`.
func _init(whole: String, atlas: Parts, faces: Array[Face], spacing: float, shaper: Shaper, direction: TextServer.Direction) -> void:
	text = whole
	_atlas = atlas
	_faces = faces
	_spacing = spacing
	_is_simple = _simple.search(text) != null
	if not _is_simple:
		for found: RegExMatch in _grapheme.search_all(text):
			_cluster_starts[found.get_start()] = true
	if shaper:
		_shaped = shaper.shape(text, atlas, spacing != 0, direction)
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
	var hyphen := "-" if end > begin and end < text.length() and text[end - 1] == SOFT_HYPHEN and text[end] not in HANGING else ""
	if _shaped.is_empty():
		line = _set_one_by_one(text.substr(begin, end - begin - hyphen.length()) + hyphen, begin)
	else:
		line.append_array(_set_one_by_one(hyphen, end - 1))

	for one: SetGlyph in line:
		one.joins = not _is_simple and Scripts.joins(text[one.at])
	var pen := 0.0
	for i: int in line.size():
		var one := line[i]
		var stop := SPACES_IN_A_TAB * one.advance
		var next := line[i + 1] if i + 1 < line.size() else one
		if next.at != one.at and not (one.joins and next.joins) and starts_cluster(maxi(one.at, next.at)):
			one.advance += _spacing
		if text[one.at] == "\t" and stop > 0 and not _is_baked:
			one.advance = (floorf(pen / stop + 0.125) + 1) * stop - pen
		pen += one.advance
	return line


## A baked line has its ligatures, and is in the atlas's first font where it can be.
func _is_better_unbaked() -> bool:
	return _is_simple and (_spacing != 0 or _faces[0] != _atlas.faces[0]) and _has_all(_faces[0], text.replace("\t", " "))


static func _has_all(face: Face, characters: String) -> bool:
	return face.by_code_point.has_all(Array(characters.to_utf32_buffer().to_int32_array()))


func _read_baked() -> void:
	_is_baked = true
	var bytes := text.to_utf8_buffer()
	var pen := 0.0
	for one: Dictionary in _atlas.strings[text]:
		var glyph: Face.Glyph = _atlas.faces[one["font"]].by_index.get(int(one["index"]), _atlas.missing)
		var offset := Vector2(one["x"] - pen, one["y"] if _atlas.counts_down else -one["y"])
		_shaped.append(SetGlyph.new(glyph, bytes.slice(0, one["cluster"]).get_string_from_utf8().length(), one["advance"], offset))
		pen += one["advance"]


## The first font that has the whole cluster, or else the first that has its base. A space other than ASCII's, and the
## hyphen of a break, stay in the font before them if they can.
func _choose_face(base: String, at: int, before: Face) -> Face:
	if _faces.size() == 1:
		return _faces[0]
	var is_space := base != " " and _space.search(base) != null
	var with_base := _faces.filter(func(face: Face) -> bool: return _has_all(face, base) or (is_space and _has_all(face, " ")))
	if (is_space or text[at] == SOFT_HYPHEN) and before in with_base:
		return before
	var end := at + 1
	while end < text.length() and not starts_cluster(end):
		end += 1
	var marks := _invisible.sub(text.substr(at + 1, end - at - 1), "", true)
	for face: Face in with_base:
		if _has_all(face, marks):
			return face
	return _faces[0] if with_base.is_empty() else with_base[0]


func _set_one_by_one(given: String, begin: int) -> Array[SetGlyph]:
	var part := given.replace("\t", " ")
	var line: Array[SetGlyph] = []
	var last_face: Face = null
	var next := 0
	for at: int in part.length():
		if at < next or _invisible.search(part[at]):
			continue
		var face := last_face if last_face and not starts_cluster(begin + at) else _choose_face(part[at], begin + at, last_face)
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
		var kerning := face.kerning(line[-1].glyph, glyph) if face == last_face else 0.0
		if kerning != 0 and text[line[-1].at] != "\t" and given[at] != "\t" and not Scripts.changes_at(text, begin + at):
			line[-1].advance += kerning
		last_face = face
		line.append(SetGlyph.new(glyph, begin + at, glyph.advance))
	return line
