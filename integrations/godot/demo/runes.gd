extends Node3D
## What is typed becomes runes on the stones, and Enter sends it to the chat. Dragging walks round the stones.

const ChatField := preload("chat_field.gd")
const CHAT_LINES := 2
const FAVOURITES: PackedStringArray = ["flare", "dark_mode", "visibility", "suno", "mun", "seli"]
const RUNES_ON_A_STONE := 3

var _words: PackedStringArray = []
var _said: PackedStringArray = ["[b]Yuki[/b]  こんにちは 👋", "[b]Omar[/b]  [fsi]مرحبا بالجميع[pdi]"]

@onready var _typed: ChatField = %Typed
@onready var _chat: IsoglyphLabel = %Chat
@onready var _hint: IsoglyphLabel = %Hint
@onready var _echoes: IsoglyphBatch3D = $Echoes
@onready var _camera_arm: Node3D = $CameraArm


func _ready() -> void:
	var font: JSON = load("res://demo/baked/font.json")
	for ligature: Dictionary in font.data["ligatures"]:
		var word := str(ligature["text"]).strip_edges()
		if word.is_valid_ascii_identifier() and word not in _words:
			_words.append(word)
	var first := Array(FAVOURITES).filter(_words.has) + Array(_words)
	_typed.text_changed.connect(_write)
	_typed.text_submitted.connect(_say)
	_typed.insert(" ".join(first.slice(0, RUNES_ON_A_STONE)))
	_typed.grab_focus()
	_typed.select_all()
	_chat.text = "\n".join(_said)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask:
		_camera_arm.rotate_y(-0.005 * motion.relative.x)


func _say(text: String) -> void:
	if text.strip_edges().is_empty():
		return
	# A player's text must not be read as tags, and must not reverse the line's direction.
	_said.append("[b]You[/b]  [fsi]%s[pdi]" % IsoglyphLabel.escape_bbcode(text))
	_chat.text = "\n".join(_said.slice(-CHAT_LINES))
	for i: int in 12:
		var echo := _echoes.add_label(text, Vector3(randf_range(-3, 3), randf_range(0.3, 1.5), randf_range(-2, 2)))
		var rising := create_tween()
		rising.tween_property(echo, "position:y", 2.0, 2.5).as_relative()
		rising.parallel().tween_property(echo, "opacity", 0.0, 2.5)
		rising.tween_callback(echo.remove)


func _write(text: String) -> void:
	var words := text.split(" ", false).slice(-RUNES_ON_A_STONE)
	for label: IsoglyphLabel3D in get_tree().get_nodes_in_group("runes"):
		label.text = "\n".join(words)
	var start := "" if words.is_empty() or words[-1] in _words else words[-1]
	var choices := Array(_words).filter(func(word: String) -> bool: return word.begins_with(start))
	choices.shuffle()
	_hint.text = "Try: " + ", ".join(choices.slice(0, 5))
