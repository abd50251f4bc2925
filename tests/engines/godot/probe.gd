@tool
extends IsoglyphLabel3D
## Says what the editor shows.


func _ready() -> void:
	await get_tree().create_timer(0.2).timeout
	print("In the editor: %s, with %d surface" % [Engine.is_editor_hint(), mesh.get_surface_count()])
	style.set("take_a_preset", 1)
	print("A preset gives %d outline" % style.outlines.size())
	get_tree().quit()
