@tool
extends Node
## Says what the editor shows.

const Pictures := preload("pictures.gd")


func _ready() -> void:
	await get_tree().create_timer(1).timeout
	var flat: IsoglyphLabel = $Flat
	var solid: IsoglyphLabel3D = $Solid
	var view := Pictures.new_view(get_tree())
	view.add_child(flat.duplicate())
	await Pictures.bytes_of(view)
	print("In the editor: %s. The preview is wide: %s" % [Engine.is_editor_hint(), view.get_texture().get_image().get_used_rect().size.x > 100])
	print("The 3D label can be picked: %s" % (solid.mesh.get_faces()[1].x > 0.2 and solid.get_aabb().size.x > 0.4))
	print("Warnings: %d" % (flat._get_configuration_warnings() + solid._get_configuration_warnings()).size())
	get_tree().quit()
