extends RefCounted
## What the two batch nodes share: a native batch of their own, its labels, and their styles.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

const Keys := preload("keys.gd")
const Look := preload("look.gd")
const NativeBatch := preload("native_batch.gd")
const Quads := preload("quads.gd")

var batch := NativeBatch.new()
var quads := Quads.new(batch, false)
var labels: Dictionary[IsoglyphBatchItem, bool] = {}
## The labels share these two arrays, and write to them. `positions` is a PackedVector2Array or a PackedVector3Array.
var positions: Variant
var opacities := PackedFloat32Array()

var _node: Node
var _free_seats: Array[int] = []
## Keyed by the label's style. The key null stands for the node's style.
var _styles: Dictionary[IsoglyphStyle, SharedStyle] = {}
var _is_stale := false


class SharedStyle:
	var handle := 0
	var look: Look
	## The part of a label's JSON that has the tags.
	var tags_json := ""
	var users := 0


## It reads the properties that both nodes have.
func _init(node: Node, no_positions: Variant) -> void:
	_node = node
	positions = no_positions


func add(label: IsoglyphBatchItem, text: String, style: IsoglyphStyle) -> void:
	labels[label] = true
	label.text = text
	label.style = style
	_take(style)
	if _free_seats.is_empty():
		_free_seats.append(opacities.size())
		opacities.append(1)
		positions.resize(opacities.size())
	label._join(self, batch.native.add_label("", 0, 0) if batch.native else 0, _free_seats.pop_back())
	label.opacity = 1
	if label._handle:
		batch.native.seat_label(label._seat, label._handle)
	describe(label)


func remove(label: IsoglyphBatchItem) -> void:
	if label._handle:
		batch.native.remove_label(label._handle)
		batch.native.seat_label(label._seat, 0)
	_free_seats.append(label._seat)
	labels.erase(label)
	_release(label.style)


func restyle(label: IsoglyphBatchItem, before: IsoglyphStyle) -> void:
	_take(label.style)
	describe(label)
	_release(before)


## Gives the engine everything about a label except its position and its colour.
func describe(label: IsoglyphBatchItem) -> void:
	var shared := _styles[label.style]
	if not shared.handle or not label._handle:
		return
	var json := '{"align": "%s"%s}' % [Keys.ALIGNMENTS[_node.horizontal_alignment], shared.tags_json]
	_report(batch.native.set_label(label._handle, json, shared.handle))
	batch.native.set_text(label._handle, label.text)
	batch.has_new_text = true


func measure(label: IsoglyphBatchItem) -> Vector2:
	_load_stale()
	var measures: Variant = batch.native.measure(label._handle)
	return Vector2.ZERO if measures is String else Vector2(measures[2], measures[3]) * _styles[label.style].look.size


## Call it when a property of the node that all labels follow has changed.
func forget_looks() -> void:
	_is_stale = true


## Before each frame is drawn. `matrix` goes from the node to clip space.
func update(matrix: Projection, size: Vector2, order: NativeBatch.Order, usual_shader: Shader) -> void:
	if not batch.native:
		return
	for shared: SharedStyle in _styles.values():
		if shared.look:
			shared.look.check()
	_load_stale()
	batch.native.take_places(positions, opacities)
	batch.update(matrix, size, order)
	var numbers: PackedInt64Array = batch.native.get_all_quads()
	quads.follow(_node.custom_material, usual_shader)
	quads.show(numbers[0], numbers[1], numbers[2])


## Call it when the node's alignment has changed.
func describe_all() -> void:
	for label: IsoglyphBatchItem in labels:
		describe(label)


func _take(style: IsoglyphStyle) -> void:
	if not _styles.has(style):
		_styles[style] = SharedStyle.new()
		_load(style)
	_styles[style].users += 1


func _release(style: IsoglyphStyle) -> void:
	_styles[style].users -= 1
	# A few unused styles are kept, since labels of one style often come and go.
	if _styles[style].users == 0 and _styles.size() > 32:
		if _styles[style].handle:
			batch.native.remove_style(_styles[style].handle)
		_styles.erase(style)


func _load_stale() -> void:
	if _is_stale:
		_is_stale = false
		for style: IsoglyphStyle in _styles:
			_load(style)


func _load(style: IsoglyphStyle) -> void:
	if not batch.native:
		return
	var shared := _styles[style]
	shared.look = Look.new(batch.native, _node.font if _node.font else ThemeDB.fallback_font, style if style else _node.style, _node.tags, _node.icons,
		_node.shader_reach if _node.custom_material else 0.0)
	shared.look.changed.connect(forget_looks)
	var result: Variant = shared.look.fault()
	if not result:
		result = batch.native.set_style(shared.handle, Keys.to_json(batch.native, shared.look.style_keys))
	if result is String:
		_report(result)
		return
	var tags_json := ', "markup": true, "tags": ' + Keys.to_json(batch.native, shared.look.tag_keys) if _node.bbcode_enabled else ""
	var needs_describing := tags_json != shared.tags_json or not shared.handle
	shared.handle = result
	shared.tags_json = tags_json
	batch.has_new_text = true
	for label: IsoglyphBatchItem in labels if needs_describing and shared.users > 0 else {}:
		if label.style == style:
			describe(label)


func _report(fault: String) -> void:
	if fault:
		push_error("isoglyph: %s: %s" % [_node.name, fault])
