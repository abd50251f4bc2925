@tool
extends IsoglyphLabel3D
## Says what the editor shows.


func _ready() -> void:
	await get_tree().create_timer(0.2).timeout
	print("In the editor: %s, with %d surface" % [Engine.is_editor_hint(), mesh.get_surface_count()])
	preload("res://addons/isoglyph/editor/preset_picker.gd").take(style, "outline")
	print("A preset gives %d outline" % style.outlines.size())
	var history := EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(style)).undo()
	print("Undo leaves %d" % style.outlines.size())
	get_tree().quit()
