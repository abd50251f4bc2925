extends Node3D
## What is typed becomes runes on the stones. Dragging walks round them.

const FAVOURITES: PackedStringArray = ["flare", "dark_mode", "visibility", "suno", "mun", "seli"]
const RUNES_ON_A_STONE := 3

var _words: PackedStringArray = []

@onready var _typed: LineEdit = $Typed
@onready var _hint: IsoglyphLabel = $Hint
@onready var _camera_arm: Node3D = $CameraArm


func _ready() -> void:
	var font: JSON = load("res://demo/baked/font.json")
	for ligature: Dictionary in font.data["ligatures"]:
		var word := str(ligature["text"]).strip_edges()
		if word.is_valid_ascii_identifier() and word not in _words:
			_words.append(word)
	var first := Array(FAVOURITES).filter(_words.has) + Array(_words)
	_typed.text = " ".join(first.slice(0, RUNES_ON_A_STONE))
	_typed.text_changed.connect(_write)
	_typed.grab_focus()
	_typed.select_all()
	_write(_typed.text)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	if motion and motion.button_mask:
		_camera_arm.rotate_y(-0.005 * motion.relative.x)


func _write(text: String) -> void:
	var words := text.split(" ", false).slice(-RUNES_ON_A_STONE)
	for label: IsoglyphLabel3D in get_tree().get_nodes_in_group("runes"):
		label.text = "\n".join(words)
	var start := "" if words.is_empty() or words[-1] in _words else words[-1]
	var choices := Array(_words).filter(func(word: String) -> bool: return word.begins_with(start))
	choices.shuffle()
	_hint.text = "Try: " + ", ".join(choices.slice(0, 5))
