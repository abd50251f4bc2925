@tool
extends EditorInspectorPlugin
## Adds a menu of the presets at the top of a style in the inspector. A preset sets everything but the size and the
## shaping.

const StyleFile := preload("../internal/style_file.gd")


static func take(style: IsoglyphStyle, name: String) -> void:
	var preset := IsoglyphStyle.from_preset(name)
	var history := EditorInterface.get_editor_undo_redo()
	history.create_action("Take the preset " + name)
	for property: Dictionary in style.get_property_list():
		var key: String = property["name"]
		if property["usage"] & PROPERTY_USAGE_SCRIPT_VARIABLE and key not in ["size", "features", "language", "direction"]:
			history.add_do_property(style, key, preset.get(key))
			history.add_undo_property(style, key, style.get(key))
	history.commit_action()


func _can_handle(object: Object) -> bool:
	return object is IsoglyphStyle and not (object as IsoglyphStyle).resource_path.ends_with(".json")


func _parse_begin(object: Object) -> void:
	var button := MenuButton.new()
	button.text = "Take a Preset"
	button.flat = false
	var menu := button.get_popup()
	for name: String in StyleFile.presets():
		menu.add_item(name)
	menu.index_pressed.connect(func(index: int) -> void: take(object as IsoglyphStyle, menu.get_item_text(index)))
	add_custom_control(button)
