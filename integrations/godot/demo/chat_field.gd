extends Control
## One line to type in, in any script, with a caret, a selection and scrolling. Its child "Text" is an IsoglyphLabel.

signal text_changed(text: String)
signal text_submitted(text: String)

const Step := IsoglyphTextGeometry.Step
const PADDING := 8.0
## By the key: its step, and its step with Ctrl.
const MOVES: Dictionary[Key, Array] = {KEY_LEFT: [Step.LEFT, Step.WORD_LEFT], KEY_RIGHT: [Step.RIGHT, Step.WORD_RIGHT],
	KEY_HOME: [Step.LINE_START, Step.LINE_START], KEY_END: [Step.LINE_END, Step.LINE_END]}
const ERASURES: Dictionary[Key, Array] = {KEY_BACKSPACE: [Step.PREVIOUS, Step.PREVIOUS_WORD], KEY_DELETE: [Step.NEXT, Step.NEXT_WORD]}

var _caret := IsoglyphCaret.new()
## The fixed end of the selection.
var _anchor := 0

@onready var _label: IsoglyphLabel = $Text


func _notification(what: int) -> void:
	if what in [NOTIFICATION_FOCUS_ENTER, NOTIFICATION_FOCUS_EXIT] and DisplayServer.has_feature(DisplayServer.FEATURE_IME):
		get_window().set_ime_active(has_focus())


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0.02, 0.02, 0.04, 0.9))
	var geometry := _label.get_text_geometry()
	if not geometry:
		return
	_scroll(geometry.get_caret_line(_caret)[0].x)
	draw_set_transform(_label.position)
	for quad: PackedVector2Array in geometry.get_selection(_anchor, _caret.index):
		draw_colored_polygon(quad, Color(0.3, 0.33, 0.42))
	if has_focus():
		draw_polyline(geometry.get_caret_line(_caret), Color.WHITE, 2)


func _gui_input(event: InputEvent) -> void:
	var geometry := _label.get_text_geometry()
	var mouse := event as InputEventMouse
	var key := event as InputEventKey
	if geometry and mouse and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_place(geometry.get_caret_at(mouse.position - _label.position), mouse is InputEventMouseMotion or mouse.shift_pressed)
	elif geometry and key and key.pressed:
		_take_key(key, geometry)
		accept_event()


func select_all() -> void:
	_anchor = 0
	_place(IsoglyphCaret.new(_label.text.length()), true)


## Inserts the text at the caret, and replaces any selection.
func insert(text: String) -> void:
	var begin := mini(_anchor, _caret.index)
	_label.text = _label.text.left(begin) + text + _label.text.substr(maxi(_anchor, _caret.index))
	# The caret stays beside the typed text, whichever direction that text has.
	_place(IsoglyphCaret.new(begin + text.length(), true), false)
	text_changed.emit(_label.text)


func _take_key(key: InputEventKey, geometry: IsoglyphTextGeometry) -> void:
	var has_control := key.is_command_or_control_pressed()
	if key.keycode in MOVES:
		_place(geometry.move_caret(_caret, MOVES[key.keycode][int(has_control)]), key.shift_pressed)
	elif key.keycode in ERASURES:
		if _anchor == _caret.index:
			_caret = geometry.move_caret(_caret, ERASURES[key.keycode][int(has_control)])
		insert("")
	elif key.is_action(&"ui_text_submit", true):
		var text := _label.text
		select_all()
		insert("")
		text_submitted.emit(text)
	elif key.is_action(&"ui_text_select_all", true):
		select_all()
	elif key.is_action(&"ui_copy", true):
		DisplayServer.clipboard_set(_label.text.substr(mini(_anchor, _caret.index), absi(_anchor - _caret.index)))
	elif key.is_action(&"ui_paste", true):
		insert(DisplayServer.clipboard_get().strip_escapes())
	elif key.unicode >= 32:
		insert(char(key.unicode))


func _place(caret: IsoglyphCaret, selects: bool) -> void:
	_caret = caret
	if not selects:
		_anchor = caret.index
	queue_redraw()


## Just enough to show the caret, and never so far that room is wasted.
func _scroll(caret_x: float) -> void:
	var left := maxf(_label.position.x, size.x - PADDING - _label.get_minimum_size().x)
	_label.position.x = minf(clampf(left, PADDING - caret_x, size.x - PADDING - caret_x), PADDING)
