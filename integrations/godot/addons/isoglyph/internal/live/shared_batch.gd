@tool
extends RefCounted
## The native batch that all the label nodes share, so that they share one atlas. Godot places and culls each node
## itself. So in this batch every label is at the middle of a vast view, with the scale that it has on the screen.

@warning_ignore_start("unsafe_method_access")

const NativeBatch := preload("native_batch.gd")
const VIEW_PIXELS := 1e6
## Only this many labels are checked per frame, so that a frame's cost does not grow with the number of still labels.
const CHECKS_IN_A_FRAME := 64

var batch := NativeBatch.new()
## Set it when a label's quads may have gone, or come back, with no change to the table.
var is_touched := false

## The instance of each label's LiveText.
var _texts: Dictionary[int, int] = {}
var _unchecked: Array[int] = []


func _init() -> void:
	RenderingServer.frame_pre_draw.connect(_prepare_frame)


## The batch lasts as long as the scene tree, so that glyphs outlive the labels that needed them.
static func of_tree() -> RefCounted:
	var tree := Engine.get_main_loop()
	if not tree.has_meta(&"_isoglyph"):
		tree.set_meta(&"_isoglyph", new())
	return tree.get_meta(&"_isoglyph")


## `text` has the methods check and take_quads. Returns the label's handle.
func add(text: Object) -> int:
	var label: int = batch.native.add_label("", 0, 0)
	batch.native.watch(label)
	batch.native.set_visible(label, false)
	_texts[label] = text.get_instance_id()
	return label


func remove(label: int) -> void:
	batch.native.remove_label(label)
	_texts.erase(label)


func _prepare_frame() -> void:
	if _texts.is_empty():
		return
	if _unchecked.is_empty():
		_unchecked = _texts.keys()
	for i: int in mini(CHECKS_IN_A_FRAME, _unchecked.size()):
		var label: int = _unchecked.pop_back()
		if _texts.has(label):
			instance_from_id(_texts[label]).check()
	var matrix := Projection(Transform3D(Basis.from_scale(Vector3.ONE * 2 / VIEW_PIXELS)))
	if batch.update(matrix, Vector2.ONE * VIEW_PIXELS, NativeBatch.Order.NONE) or is_touched:
		is_touched = false
		for label: int in batch.native.take_changed_labels():
			instance_from_id(_texts[label]).take_quads()
