@tool
extends RefCounted
## A glyph in a line, in em.

const Face := preload("face.gd")

var glyph: Face.Glyph
## The index of the glyph's first character: in the paragraph at first, and in the whole text once the line is laid out.
var at: int
var advance: float
## From the pen.
var offset: Vector2
var joins := false
## In the straight text, from the point on the first baseline that it is aligned to.
var pen := Vector2.ZERO


func _init(shape: Face.Glyph, start: int, step: float, shift := Vector2.ZERO) -> void:
	glyph = shape
	at = start
	advance = step
	offset = shift


## The glyph's box in the straight text. It has no area for a blank glyph.
func ink(outer_em: float) -> Rect2:
	return Rect2(glyph.plane.position + pen + offset, glyph.plane.size).grow(outer_em) if glyph.plane.has_area() else Rect2()
