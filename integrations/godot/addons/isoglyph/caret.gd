@tool
class_name IsoglyphCaret
extends RefCounted
## A place between two letters, for an [IsoglyphTextGeometry].

## The number of characters before the caret, not counting tags.
var index := 0
## Where a line wraps or the direction changes, one index has two positions on the screen. If this is true, the caret is
## beside the character before it, and otherwise beside the character after it. Set this to true after typing.
var is_upstream := false

## How far along its line the caret was before it began to move up or down.
@warning_ignore("unused_private_class_variable")
var _goal := NAN


func _init(at := 0, upstream := false) -> void:
	index = at
	is_upstream = upstream
