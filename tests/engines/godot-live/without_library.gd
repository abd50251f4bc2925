extends SceneTree
## Uses every node where the native library cannot be loaded. Its argument is an atlas.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

const Pictures := preload("pictures.gd")


func _initialize() -> void:
	await process_frame
	var drawn := []
	for has_atlas: bool in [true, false]:
		var view := Pictures.new_view(self)
		for label: Node in [IsoglyphLabel.new(), IsoglyphLabel3D.new()]:
			label.text = "Text"
			label.set("atlas" if has_atlas else "font", IsoglyphAtlas.load_file(OS.get_cmdline_user_args()[0]) if has_atlas else load("Roboto-Regular.ttf"))
			label.visible_ratio = 0.9
			label.effects.append(IsoglyphWave.new())
			view.add_child(label)
			assert(label.get_text_geometry() == null)
		for batch: Node in [IsoglyphBatch.new(), IsoglyphBatch3D.new()] if not has_atlas else []:
			view.add_child(batch)
			batch.add_label("12").opacity = 0.5
		await Pictures.bytes_of(view)
		await Pictures.bytes_of(view)
		drawn.append(view.get_texture().get_image().get_used_rect().has_area())
		view.free()
	print("Drawn from the atlas: %s\nDrawn from the font: %s" % drawn)
	quit()
