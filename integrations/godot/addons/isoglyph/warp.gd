@tool
class_name IsoglyphWarp
extends Resource
## Bends a label's box, and its letters with it. Outlines and halos keep one width all round.
##
## Points are in the label's pixels, with y down.

enum Shape {
	## A band that turns about its middle.
	ARC,
	## Each side of the box has its length multiplied by a factor.
	TRAPEZOID,
	## The box becomes four corners. The label's own rectangle and alignment do not move them.
	QUAD,
	## The box becomes the band between two curves. The label's own rectangle and alignment do not move the curves.
	CURVES,
}

const _Keys := preload("internal/live/keys.gd")
const _PROPERTIES: Array[PackedStringArray] = [["degrees"], ["left", "right", "top", "bottom"], ["corners"], ["top_curve", "bottom_curve"]]

@export var shape := Shape.ARC:
	set(value):
		shape = value
		notify_property_list_changed()
		emit_changed()
## Positive makes an arch, and negative a bowl.
@export_range(-360, 360, 0.1, "degrees") var degrees := 45.0:
	set(value):
		degrees = value
		emit_changed()
@export_range(0.05, 20, 0.01) var left := 1.0:
	set(value):
		left = value
		emit_changed()
@export_range(0.05, 20, 0.01) var right := 1.0:
	set(value):
		right = value
		emit_changed()
@export_range(0.05, 20, 0.01) var top := 1.0:
	set(value):
		top = value
		emit_changed()
@export_range(0.05, 20, 0.01) var bottom := 1.0:
	set(value):
		bottom = value
		emit_changed()
## Clockwise from the top left.
@export var corners := PackedVector2Array([Vector2(0, 0), Vector2(200, 20), Vector2(200, 60), Vector2(0, 80)]):
	set(value):
		corners = value
		emit_changed()
@export var top_curve: Curve2D:
	set(value):
		_watch(top_curve, value)
		top_curve = value
		emit_changed()
@export var bottom_curve: Curve2D:
	set(value):
		_watch(bottom_curve, value)
		bottom_curve = value
		emit_changed()
## If true, the warped box fits the letters tightly. Otherwise it runs from the ascender to the descender.
@export var fits_ink := false:
	set(value):
		fits_ink = value
		emit_changed()


func _validate_property(property: Dictionary) -> void:
	for other: int in _PROPERTIES.size():
		if other != shape and property["name"] in _PROPERTIES[other]:
			property["usage"] = PROPERTY_USAGE_NO_EDITOR


func _has_own_place() -> bool:
	return shape in [Shape.QUAD, Shape.CURVES]


func _get_keys() -> Dictionary:
	var keys: Dictionary = [{"arc": degrees}, {"trapezoid": {"left": left, "right": right, "top": top, "bottom": bottom}},
		{"quad": corners.duplicate()}, {"top": _Keys.of_curve(top_curve), "bottom": _Keys.of_curve(bottom_curve)}][shape]
	return keys.merged({"box": "ink" if fits_ink else "line"})


func _watch(before: Resource, now: Resource) -> void:
	if before:
		before.changed.disconnect(emit_changed)
	if now:
		now.changed.connect(emit_changed, CONNECT_REFERENCE_COUNTED)
