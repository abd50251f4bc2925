@tool
class_name IsoglyphOutline
extends Resource
## A band round the letters of an [IsoglyphStyle].

@export_range(0, 2, 0.001, "suffix:em") var width := 0.05:
	set(value):
		width = value
		emit_changed()
@export var color := Color.WHITE:
	set(value):
		color = value
		emit_changed()
## Whether the outline's corners are round. Otherwise they are pointed.
@export var is_round := false:
	set(value):
		is_round = value
		emit_changed()
