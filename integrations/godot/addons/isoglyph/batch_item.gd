class_name IsoglyphBatchItem
extends RefCounted
## One label of an [IsoglyphBatch] or an [IsoglyphBatch3D]. It stays until you [method remove] it.
##
## An item is not a node, and so costs next to nothing. A [Tween] can animate its properties.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

## The text is not translated automatically: use [method Object.tr].
var text := "":
	set(value):
		text = value
		if _handle:
			_native.set_text(_handle, value)
			_batch.has_new_text = true
## If null, the batch's style is used.
var style: IsoglyphStyle:
	set(value):
		var before := style
		style = value
		if _handle and value != before:
			_owner.get_ref().restyle(self, before)
## Fades the label as a whole.
var opacity := 1.0:
	set(value):
		opacity = value
		_opacities[_seat] = value
## Multiplies all of the label's colours. Each channel is clamped to between 0 and 1.
var modulate := Color.WHITE:
	set(value):
		modulate = value
		if _handle:
			_native.set_tint(_handle, value)
## The same scale applies in both directions.
var scale := 1.0:
	set(value):
		scale = value
		if _handle:
			_native.set_scale(_handle, value)
## In radians, clockwise as the label is seen.
var rotation := 0.0:
	set(value):
		rotation = value
		if _handle:
			_native.set_degrees(_handle, rad_to_deg(value))
var visible := true:
	set(value):
		visible = value
		if _handle:
			_native.set_visible(_handle, value)
			_batch.has_new_text = true
## A label is drawn over the batch's labels of a lower index.
var z_index := 0:
	set(value):
		z_index = value
		if _handle:
			_native.set_z_index(_handle, value)

## 0 once the label has been removed, and when there is no native library.
var _handle := 0
## The label's index in the batch's arrays, which the engine reads once per frame. Outside a batch, the label has arrays
## of its own.
var _seat := 0
var _opacities := PackedFloat32Array([1])
var _native: Object
var _batch: RefCounted
var _owner: WeakRef = weakref(null)


## Returns the width of the widest line and the height of all the lines, in pixels before [member scale]. The size is
## zero once the label has been removed.
func get_text_size() -> Vector2:
	return _owner.get_ref().measure(self) if _handle else Vector2.ZERO


## Takes the label out of its batch. Changing it afterwards does nothing.
func remove() -> void:
	if _owner.get_ref():
		_owner.get_ref().remove(self)
	_leave()


func _join(owner: RefCounted, handle: int, seat: int) -> void:
	_seat = seat
	_opacities = owner.opacities
	_owner = weakref(owner)
	_batch = owner.batch
	_native = _batch.native
	_handle = handle


func _leave() -> void:
	_handle = 0
	_seat = 0
	_opacities = PackedFloat32Array([1])
	_native = null
	_batch = null
	_owner = weakref(null)
