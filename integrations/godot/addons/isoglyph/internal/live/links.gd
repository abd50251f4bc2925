@tool
extends Node
## Turns the mouse's events into a label's signals for links.

@warning_ignore_start("unsafe_method_access")

var hovered := ""

var _label: Node
var _pressed := ""


## A Control has events of its own, and a 3D label needs the viewport's.
func _init(label: Node, listens: bool) -> void:
	_label = label
	ready.connect(set_process_unhandled_input.bind(listens))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouse and take(event, _label._link_under((event as InputEventMouse).position)):
		get_viewport().set_input_as_handled()


## `link` is the one under the mouse, or empty. Returns whether the event was a click on a link.
func take(event: InputEvent, link: String) -> bool:
	_hover(link)
	var click := event as InputEventMouseButton
	if not click or click.button_index != MOUSE_BUTTON_LEFT:
		return false
	var was_pressed := _pressed
	_pressed = link if click.pressed else ""
	if link and link == was_pressed and not click.pressed:
		_label.emit_signal(&"meta_clicked", link)
	return not link.is_empty() and (click.pressed or link == was_pressed)


func _hover(link: String) -> void:
	var before := hovered
	hovered = link
	if link != before and before:
		_label.emit_signal(&"meta_hover_ended", before)
	if link != before and link:
		_label.emit_signal(&"meta_hover_started", link)
