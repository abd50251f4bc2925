class_name IsoglyphBatchItem2D
extends IsoglyphBatchItem
## One label of an [IsoglyphBatch].

@warning_ignore_start("unsafe_property_access")

## The point on the first baseline that the text is aligned to, in the coordinates of the batch's node.
var position := Vector2.ZERO:
	set(value):
		position = value
		_positions[_seat] = value

var _positions := PackedVector2Array([Vector2.ZERO])


func _join(owner: RefCounted, handle: int, seat: int) -> void:
	super(owner, handle, seat)
	_positions = owner.positions


func _leave() -> void:
	super()
	_positions = PackedVector2Array([Vector2.ZERO])
