@tool
extends RefCounted
## The object in a JSON file, which may have comments.

var path: String
var text: String
var object: Dictionary
var is_sound := true


func _init(file: String) -> void:
	path = file
	if not FileAccess.file_exists(path):
		reject("there is no such file")
		return
	text = FileAccess.get_file_as_string(path)
	var json := JSON.new()
	# Strings are matched too, so that they are stepped over.
	var comments := RegEx.create_from_string(r'("(?:[^"\\]|\\.)*+")|//.*|/\*[\s\S]*?\*/')
	if json.parse(text) != OK and json.parse(comments.sub(text, "$1", true)) != OK:
		reject("line %d: %s" % [json.get_error_line() + 1, json.get_error_message()])
	elif json.data is Dictionary:
		object = json.data
	else:
		reject("it must hold an object")


## Only the first cause is reported.
func reject(cause: String) -> void:
	if is_sound:
		push_error("isoglyph: %s: %s" % [path, cause])
	is_sound = false
