@tool
class_name IsoglyphTextGeometry
extends RefCounted
## The positions of a label's text, for text fields and links. Get one from the label's [code]get_text_geometry[/code].
##
## Points are in the coordinates of the label's node. They follow the label's curve, path or warp, but not the animation
## of its letters. A geometry does not follow later changes, so get a new one after each edit.

@warning_ignore_start("unsafe_method_access")

## The first six steps are visual: they follow the screen, whichever way the text runs. The last four are logical: they
## follow the order of the text, as Backspace and Delete do.
enum Step { LEFT, RIGHT, WORD_LEFT, WORD_RIGHT, UP, DOWN, LINE_START, LINE_END, PREVIOUS, NEXT, PREVIOUS_WORD, NEXT_WORD }

## The text as it is shown: translated, and without its tags.
var text := ""
## How much the text was shrunk to fit.
var scale := 1.0
## Whether some of the text is left out, or lies outside the box that it was fitted to.
var overflows := false

var _native: Object
var _number := 0
var _to_node: Transform2D
var _link_count := 0
var _clusters := PackedFloat32Array()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _number:
		_native.remove_geometry(_number)


## The caret that is nearest to a point.
func get_caret_at(point: Vector2) -> IsoglyphCaret:
	var found: PackedInt64Array = _native.get_caret_at(_number, _to_node.affine_inverse() * point)
	return IsoglyphCaret.new(found[0], found[1] != 0)


## Returns the moved caret. Up and down aim for the position where they began, so that short lines do not pull the caret
## aside.
func move_caret(caret: IsoglyphCaret, step: Step) -> IsoglyphCaret:
	var goal := NAN
	if step in [Step.UP, Step.DOWN]:
		goal = _native.get_caret_shape(_number, caret.index, caret.is_upstream)[5] if is_nan(caret._goal) else caret._goal
	var found: PackedInt64Array = _native.move_caret(_number, caret.index, caret.is_upstream, step, goal)
	var moved := IsoglyphCaret.new(found[0], found[1] != 0)
	moved._goal = goal
	return moved


## The top and the bottom of the stroke to draw.
func get_caret_line(caret: IsoglyphCaret) -> PackedVector2Array:
	var shape: PackedFloat32Array = _native.get_caret_shape(_number, caret.index, caret.is_upstream)
	return _to_node * shape.slice(0, 4).to_byte_array().to_vector2_array()


## Quads that cover the characters between two indices, in either order. Each has four corners, clockwise from the top left.
func get_selection(from: int, to: int) -> Array[PackedVector2Array]:
	var numbers: PackedFloat32Array = _native.get_range_corners(_number, from, to)
	var corners := _to_node * numbers.to_byte_array().to_vector2_array()
	var quads: Array[PackedVector2Array] = []
	for first: int in range(0, corners.size(), 4):
		quads.append(corners.slice(first, first + 4))
	return quads


## The target of the link at a point, or an empty String.
func get_link_at(point: Vector2) -> String:
	return _native.get_link_at(_number, _to_node.affine_inverse() * point) if _link_count > 0 else ""


static func _of_label(native: Object, label: int, to_node: Transform2D) -> IsoglyphTextGeometry:
	var number: int = native.add_geometry(label)
	if number == 0:
		return null
	var geometry := IsoglyphTextGeometry.new()
	var summary: PackedFloat32Array = native.get_summary(number)
	geometry._native = native
	geometry._number = number
	geometry._to_node = to_node
	geometry.text = native.get_text(number)
	geometry.scale = summary[0]
	geometry.overflows = summary[1] != 0
	geometry._link_count = int(summary[2])
	return geometry


func _get_clusters() -> PackedFloat32Array:
	if _clusters.is_empty():
		_clusters = _native.get_clusters(_number)
	return _clusters
