@tool
extends RefCounted
## The code that the 2D and 3D labels share when they have a font and no atlas: one label of the native engine, and its
## quads.
##
## It reads the properties that both nodes have. Lengths are in the label's pixels, with y down.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

## The rectangle in the node that holds all that is drawn.
signal bounds_changed(bounds: Rect2)

const Drawing := preload("../drawing.gd")
const Keys := preload("keys.gd")
const Look := preload("look.gd")
const Poses := preload("poses.gd")
const Quads := preload("quads.gd")
const SharedBatch := preload("shared_batch.gd")
## The labels' overflows, in their order. Clipping is done by the shader.
const OVERFLOWS: PackedStringArray = ["visible", "visible", "ellipsis", "shrink"]
const CLIP := 1
const BENDS := ["curvature", "path", "warp"]
## Larger letters are drawn from the fields of this size, since the next size takes four times the atlas.
const MOST_PIXELS_PER_EM := 590.0
const EVERYWHERE := Rect2(-1e7, -1e7, 2e7, 2e7)

var quads: Quads
## The reason why nothing is drawn, or an empty String.
var fault := ""
var bounds := Rect2()

var _node: Node
var _shared: SharedBatch = SharedBatch.of_tree()
var _native: Object = _shared.batch.native
var _label := 0
var _look: Look
var _named: Dictionary = {}
# What the engine's label was last given, and what it measured.
var _text := ""
var _setting := {}
var _measures := PackedFloat32Array([0, 0, 0, 0, 0])
var _geometry: IsoglyphTextGeometry
## The text's size and its number of lines with no limit to its width, and the inputs that were measured.
var _natural := Vector3.ZERO
var _natural_inputs: Array = []
# The values when the label was last placed.
var _to_node := Transform2D.IDENTITY
var _anchor := Vector2.ZERO
var _clip := EVERYWHERE
var _box := Rect2()
var _is_shown := false
var _scale := 0.0
var _revealed := -1
var _path_data := ""
var _effects: Array[IsoglyphEffect] = []
var _shown_seconds := 0.0
var _has_poses := false
var _poses := PackedFloat32Array()
var _has_new_layout := false


## The node has the methods _refresh, _shown_text, _pixel_scale, _path_transform and _mirrors.
func _init(node: Node) -> void:
	_node = node
	if _native:
		_label = _shared.add(self)
		quads = Quads.new(_shared.batch, true)
	else:
		fault = SharedBatch.NativeBatch.advice()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _label:
		_shared.remove(_label)


## Moves a connection from one resource's signal "changed" to another's.
static func watch(before: Resource, now: Resource, on_change: Callable) -> void:
	if before and before.changed.is_connected(on_change):
		before.changed.disconnect(on_change)
	if now:
		now.changed.connect(on_change)


## Call it when the font, the style, the tags or the locale have changed.
func forget_look() -> void:
	_look = null
	_natural_inputs = []
	_node._refresh()


## The label is drawn where its path or its warp says, and not in its rectangle.
func has_own_place() -> bool:
	return _has_path() or (_node.warp and _node.warp._has_own_place())


## The engine shortens or shrinks the text to fit.
func is_fitted() -> bool:
	return _node.overflow > CLIP


## The text is vertical, and wraps at the label's height.
func wraps_columns() -> bool:
	return _node.autowrap and _node.label_keys.get("writingMode") == "vertical"


## The width and the height of the text when nothing wraps it, and its number of lines.
func natural_size() -> Vector3:
	var inputs := [_node._shown_text(), _setting_for(Vector2.ZERO)]
	if inputs != _natural_inputs:
		_apply(inputs[0], inputs[1])
		_natural_inputs = inputs
		_natural = Vector3(text_box().size.x, text_box().size.y, _measures.size() - 4)
	return _natural


## A side of `room` that is 0 sets no limit. Returns the box that the text is aligned in, from the label's origin.
func lay_out(room: Vector2) -> Rect2:
	var setting := _setting_for(room)
	_apply(_node._shown_text(), setting)
	var box := text_box()
	if setting.has("box"):
		for axis: int in 2:
			var side: float = setting["box"][["width", "height"][axis]]
			if side > 0:
				box.position[axis] = 0
				box.size[axis] = side
	return box


## The box of the lines as they were last laid out, before any bend.
func text_box() -> Rect2:
	return Rect2(_measures[0] * _size(), _measures[1] * _size(), _measures[2] * _size(), _measures[3] * _size())


## 0, 0.5 or 1: from left to right.
func horizontal_share() -> float:
	return Drawing.share_of(_alignment())


## Call it after `lay_out`. Nothing shows outside `room` if the label clips.
func place(to_node: Transform2D, room: Rect2) -> void:
	_to_node = to_node
	_path_data = _current_path_data()
	if not _label:
		return
	var from_em := to_node.scaled_local(Vector2.ONE * _size())
	_clip = room if _node.overflow == CLIP and not has_own_place() else EVERYWHERE
	_anchor = Vector2(_measures[0] + _measures[2] * horizontal_share(), _measures[4])
	var material := quads.material
	material.set_shader_parameter(&"ig_frame", Vector4(from_em.origin.x, from_em.origin.y, 1 / from_em.x.x, 1 / from_em.y.y))
	material.set_shader_parameter(&"ig_anchor", _anchor)
	material.set_shader_parameter(&"ig_clip", Vector4(_clip.position.x, _clip.position.y, _clip.end.x, _clip.end.y) / _size())
	if _node.visible_characters >= 0 or _revealed >= 0:
		_revealed = _node.visible_characters
		_native.set_visible_characters(_label, _revealed)
		_shared.batch.has_new_text = true
	_pose()
	follow_view()
	_move_bounds()


## Null if the label cannot be laid out.
func geometry() -> IsoglyphTextGeometry:
	if not fault and (not _geometry or _geometry._to_node != _to_node):
		_geometry = IsoglyphTextGeometry._of_label(_native, _label, _to_node)
	return _geometry


func has_links() -> bool:
	return _node.bbcode_enabled and geometry() and geometry()._link_count > 0


## `point` is in the node's coordinates. Text that is clipped away, or not yet shown, does not count as a link.
func link_at(point: Vector2) -> String:
	if not point.is_finite() or not has_links() or not _clip.has_point(_to_node.affine_inverse() * point):
		return ""
	var link := geometry().get_link_at(point)
	return link if link and _shows_letter_before(geometry().get_caret_at(point).index) else ""


## Counts the characters, not including tags.
func character_count() -> int:
	if not _node.bbcode_enabled:
		return _node._shown_text().length()
	if _text != _node._shown_text() or not _setting.get("markup"):
		natural_size()
	return geometry().text.length() if geometry() else 0


## Whether `advance` has anything to do.
func changes_with_time() -> bool:
	return not _node.effects.is_empty() or _has_poses or is_instance_valid(_node.path) or _path_data != "" or _node.custom_material != null


## Call this in each frame. Returns whether the effects have just ended.
func advance(before: float, seconds: float) -> bool:
	if _path_data != _current_path_data():
		_node._refresh()
	if _node.effects.is_empty() and not _has_poses:
		return false
	var duration := Drawing.duration_of(_node.effects, character_count())
	if _node.effects != _effects or minf(seconds, duration) != minf(_shown_seconds, duration):
		_pose()
	return before <= duration and seconds > duration


## The shared batch calls this now and then, to find changes that emit no signal.
func check() -> void:
	follow_view()
	if _look:
		_look.check()
	if _node.effects != _effects:
		_node.set_process_internal(true)


## Tells the engine whether the label shows, and how large, which decides how fine its fields are.
func follow_view() -> void:
	var is_shown: bool = _label and not fault and _look and _node.is_inside_tree() and _node.is_visible_in_tree()
	if is_shown != _is_shown:
		_is_shown = is_shown
		_native.set_visible(_label, is_shown)
		_shared.is_touched = true
		_shared.batch.has_new_text = true
	if is_shown:
		var scale := clampf(_node._pixel_scale(), 1 / _size(), maxf(MOST_PIXELS_PER_EM / _size(), 1))
		if absf(scale - _scale) > 0.02 * _scale:
			_scale = scale
			_native.set_scale(_label, scale)


## The shared batch calls it when the engine has other quads for the label.
func take_quads() -> void:
	var numbers: PackedFloat32Array = _native.get_label_quads(_label)
	_box = Rect2(numbers[3], numbers[4], numbers[5] - numbers[3], numbers[6] - numbers[4])
	_move_bounds()
	var tells_bounds := _node is Node3D and (_has_new_layout or Engine.is_editor_hint())
	_has_new_layout = false
	quads.show(int(numbers[0]), int(numbers[1]), int(numbers[2]), bounds, tells_bounds)


func _shows_letter_before(index: int) -> bool:
	if _revealed >= 0 and index > _revealed:
		return false
	return Poses.shows_letter_before(index, _poses, geometry()._get_clusters())


func _size() -> float:
	return _look.size if _look else 32.0


func _has_path() -> bool:
	return is_instance_valid(_node.path) and _node.path.curve != null and _node.path.curve.point_count > 1


func _current_path_data() -> String:
	return Keys.of_curve(_node.path.curve, _node._path_transform()) if _has_path() else ""


func _alignment() -> int:
	var alignment: int = _node.horizontal_alignment
	return 2 - alignment if alignment < HORIZONTAL_ALIGNMENT_FILL and _node._mirrors() and not has_own_place() else alignment


func _move_bounds() -> void:
	var moved := _to_node * Rect2(_box.position * _size(), _box.size * _size())
	if moved != bounds:
		bounds = moved
		bounds_changed.emit(bounds)


## The label's keys that do not come from its font, style and tags.
func _setting_for(room: Vector2) -> Dictionary:
	var alignment := _alignment()
	var setting := {"align": Keys.ALIGNMENTS[alignment], "markup": _node.bbcode_enabled}
	var direction: int = _node.text_direction
	if direction == Control.TEXT_DIRECTION_INHERITED:
		direction = Control.TEXT_DIRECTION_RTL if _node._mirrors() else Control.TEXT_DIRECTION_LTR
	if direction != Control.TEXT_DIRECTION_AUTO:
		setting["direction"] = Keys.DIRECTIONS[direction]
	if _node.language:
		setting["language"] = _node.language.replace("_", "-")
	if _has_path():
		setting["path"] = {"along": _current_path_data(), "offset": _node.path_offset,
			"upright": _node.path_upright, "spread": alignment == HORIZONTAL_ALIGNMENT_FILL}
		if _node.path_ratio >= 0:
			setting["path"]["at"] = _node.path_ratio
	elif _node.warp:
		setting["warp"] = _node.warp._get_keys()
	elif _node.curvature:
		setting["curvature"] = _node.curvature

	var lines: int = maxi(_node.max_lines_visible, 0)
	# Tags can align paragraphs, and they need a box to do it in.
	var has_tags: bool = _node.bbcode_enabled and "[" in _node._shown_text()
	if is_fitted() or wraps_columns() or lines > 0 or has_tags or alignment == HORIZONTAL_ALIGNMENT_FILL:
		setting["box"] = {"width": room.x, "wrap": _node.autowrap, "height": room.y if is_fitted() or wraps_columns() else 0.0,
			"overflow": OVERFLOWS[_node.overflow], "maxLines": lines, "minSize": _node.shrink_min_size,
			"verticalAlign": ["top", "middle", "bottom", "top"][_node.vertical_alignment]}
	elif _node.autowrap and not _node.label_keys.has("box"):
		setting["wrapWidth"] = room.x
	return setting.merged(_node.label_keys.duplicate(true), true)


func _apply(text: String, setting: Dictionary) -> void:
	if not _label or (_look and text == _text and setting == _setting):
		return
	var named := Keys.resources_named_in(text) if _node.bbcode_enabled else {}
	var has_only_new_text := _look and named == _named and setting == _setting and not fault and not BENDS.any(func(bend: String) -> bool: return setting.has(bend))
	if not _look or named != _named:
		_named = named
		_look = Look.new(_native, _node.font, _node.style, named.merged(_node.tags, true), _node.icons, _node.shader_reach if _node.custom_material else 0.0)
		_look.changed.connect(forget_look)
	_text = text
	_setting = setting
	_geometry = null
	_has_new_layout = true
	_shared.is_touched = true
	_shared.batch.has_new_text = true
	var fault_before := fault
	if has_only_new_text:
		_native.set_text(_label, text)
		fault = _measure()
	else:
		fault = _describe()
	if fault:
		_measures = PackedFloat32Array([0, 0, 0, 0, 0])
	# In the editor, the node shows the problem as a configuration warning.
	if fault and fault != fault_before and not Engine.is_editor_hint():
		push_error("isoglyph: %s is not drawn: %s" % [_node.name, fault])


## Gives the engine all of the label, and measures it. This and the next two functions return the fault, or an empty String.
func _describe() -> String:
	if _look.fault():
		return _look.fault()
	var keys := _look.style_keys.merged({"tags": _look.tag_keys}).merged(_setting, true)
	# A bent text is measured straight, so that a bend that is animated moves nothing in a container.
	var straight := keys.duplicate()
	for bend: String in BENDS:
		straight.erase(bend)
	var found := _set_label(straight)
	if not found:
		found = _measure()
	if not found and straight.size() != keys.size():
		found = _set_label(keys)
	return found


## The text is passed separately, because Godot writes invalid JSON for control characters.
func _set_label(keys: Dictionary) -> String:
	var found: String = _native.set_label(_label, Keys.to_json(_native, keys), 0)
	_native.set_text(_label, _text)
	return found


func _measure() -> String:
	var measured: Variant = _native.measure(_label)
	if measured is String:
		return measured
	_measures = measured
	return ""


func _pose() -> void:
	_effects = _node.effects.duplicate()
	_shown_seconds = _node.effect_time
	var running := _effects.filter(Drawing.can_run)
	if (running.is_empty() and not _has_poses) or not geometry():
		return
	# Letters that are animated have fields of their own.
	_shared.batch.has_new_text = _shared.batch.has_new_text or _has_poses == running.is_empty()
	_has_poses = not running.is_empty()
	_poses = Poses.of_effects(running, _shown_seconds, geometry()._get_clusters(), _measures.slice(4), _anchor, _size())
	_native.set_poses(_label, _poses)
	if OS.low_processor_usage_mode:
		quads.material.render_priority = quads.material.render_priority
