@tool
extends RefCounted
## A label's letters, straight or on an arc by the rules of docs/maps.md: in em, from the point on the first baseline
## that it is aligned to.

const Face := preload("face.gd")
const Paragraph := preload("paragraph.gd")
const Parts := preload("atlas_parts.gd")
const SetGlyph := preload("set_glyph.gd")
const Wrapping := preload("wrapping.gd")
## The gap between the ends of a text that closes a circle.
const RING_GAP_EM := 0.5
const TOUCH_EM := 0.004
## How many glyphs to look back for the letter that a letter joins. Marks may come between the two.
const LOOK_BACK := 4


## With its marks.
class Letter:
	var glyphs: Array[SetGlyph] = []
	var ink := Rect2()
	var joins := false
	## On the baseline, in the straight text.
	var pivot := Vector2.ZERO
	## The transform that puts it on the arc.
	var bend := Transform2D.IDENTITY


class Line:
	var letters: Array[Letter] = []
	var width := 0.0
	var baseline := 0.0


static var _paragraph_end := RegEx.create_from_string(r"\r\n|[\n\r\f\x{85}\x{2029}]")

var lines: Array[Line] = []
## Of the straight text, from the first line's ascender.
var bounds := Rect2()
var letters_abut := false

var _ascent: float
var _outer: float


## `share` is 0 for text that is aligned to the left, and 1 to the right.
func _init(text: String, atlas: Parts, font_name: String, shaper: Paragraph.Shaper, style: IsoglyphStyle, share: float, wrap_width: float) -> void:
	var faces := atlas.faces.duplicate()
	faces.push_front(faces.pop_at(maxi(atlas.face_names.find(font_name), 0) if font_name else 0))
	var first: Face = faces[0]
	var line_height := style.line_height if style.line_height > 0 else first.line_height
	_ascent = first.ascent
	_outer = atlas.distances.x
	var start := 0
	var widest := 0.0
	for ending: RegExMatch in _paragraph_end.search_all(text + "\u2029"):
		# U+000B and U+2028 end a line, but the next line keeps the paragraph's direction.
		var parts := text.substr(start, ending.get_start() - start).replace("\u000b", "\u2028").split("\u2028")
		var direction := shaper.direction_of(" ".join(parts)) if shaper and parts.size() > 1 else TextServer.DIRECTION_AUTO
		for part: String in parts:
			var paragraph := Paragraph.new(part, atlas, faces, style.spacing, shaper, direction)
			for glyphs: Array[SetGlyph] in Wrapping.lines_of(paragraph, wrap_width / style.size):
				_add_line(glyphs, start, share, lines.size() * line_height)
				widest = maxf(widest, lines[-1].width)
			start += part.length() + 1
		start = ending.get_end()
	bounds = Rect2(-share * widest, -_ascent, widest, lines.size() * line_height)


func bend(curvature: float) -> void:
	if curvature == 0:
		return
	var least_radius := 0.0
	for line: Line in lines:
		least_radius = maxf(least_radius, _depth_of(line, curvature) + (absf(line.width) + RING_GAP_EM) / TAU)
	for line: Line in lines:
		_bend_line(line, clampf(curvature, -1 / least_radius, 1 / least_radius))


static func _union(a: Rect2, b: Rect2) -> Rect2:
	return a.merge(b) if a.has_area() and b.has_area() else a if a.has_area() else b


static func _is_joined(letters: Array[Letter], i: int) -> bool:
	return letters[i].joins and ((i > 0 and letters[i - 1].joins) or (i + 1 < letters.size() and letters[i + 1].joins))


func _add_line(glyphs: Array[SetGlyph], start: int, share: float, baseline: float) -> void:
	var line := Line.new()
	line.width = Wrapping.width_of(glyphs)
	line.baseline = baseline
	var pen := Vector2(-share * line.width, baseline)
	var inks: Array[Rect2] = []
	for i: int in glyphs.size():
		var one := glyphs[i]
		var last := glyphs[i - 1]
		one.at += start
		one.pen = pen
		pen.x += one.advance
		if i == 0 or (last.at != one.at and (last if last.at > one.at else one).advance != 0):
			line.letters.append(Letter.new())
		var letter := line.letters[-1]
		var ink := one.ink(_outer)
		letter.glyphs.append(one)
		letter.ink = _union(letter.ink, ink)
		letter.joins = letter.joins or one.joins
		letter.pivot = Vector2((letter.glyphs[0].pen.x + letter.glyphs[0].offset.x + pen.x + one.offset.x) / 2, baseline)
		for other: Rect2 in inks.slice(-LOOK_BACK):
			letters_abut = letters_abut or (ink.has_area() and other.has_area() and other.intersects(ink.grow(TOUCH_EM)))
		inks.append(ink)
	for i: int in line.letters.size():
		if line.letters[i].ink.has_area() and not _is_joined(line.letters, i):
			line.letters[i].pivot.x = line.letters[i].ink.get_center().x
	lines.append(line)


## The depth inside the first baseline at which a line keeps its length.
func _depth_of(line: Line, curvature: float) -> float:
	return line.baseline if curvature > 0 else _ascent - line.baseline


func _bend_line(line: Line, curvature: float) -> void:
	# Joined letters keep their length along the baseline, where they meet.
	var stretches: Array[Rect2] = []
	for i: int in line.letters.size():
		var ink := line.letters[i].ink
		if not _is_joined(line.letters, i) or not ink.has_area():
			continue
		if not stretches.is_empty() and (line.letters[i - 1].joins or ink.position.x <= stretches[-1].end.x):
			stretches[-1] = stretches[-1].merge(ink)
		else:
			stretches.append(ink)
	var loose := 1 / (1 - absf(curvature) * _depth_of(line, curvature))
	var tight := 1 / (1 - curvature * line.baseline)
	for letter: Letter in line.letters:
		var x := letter.pivot.x
		var joined := 0.0
		for stretch: Rect2 in stretches:
			joined += clampf(x, stretch.position.x, stretch.end.x) - clampf(0, stretch.position.x, stretch.end.x)
		var angle := curvature * (loose * (x - joined) + tight * joined)
		letter.bend = Transform2D(angle, Vector2(sin(angle), 2 * sin(angle / 2) ** 2) / curvature).translated_local(Vector2(-x, 0))
