@tool
class_name IsoglyphCaret
extends RefCounted
## A place between two letters, for an [IsoglyphTextGeometry].

## The number of characters before it, without those of tags.
var index := 0
## Where a line wraps or the direction changes, one index has two places on the screen. A caret stands beside the character
## after it or, if this is set, beside the character before it. Set it after typing.
var is_upstream := false

## How far along its line the caret was before it began to move up or down.
@warning_ignore("unused_private_class_variable")
var _goal := NAN


func _init(at := 0, upstream := false) -> void:
	index = at
	is_upstream = upstream
