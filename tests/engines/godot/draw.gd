extends SceneTree
## Draws each job of jobs.json to a file of RGBA bytes, and writes what else it finds to facts.json.

const SIZE := Vector2i(600, 480)


class Lift:
	extends IsoglyphEffect

	func _apply(letter: IsoglyphLetter, _seconds: float) -> void:
		letter.offset.y -= 0.5
		if letter.index >= 3:
			letter.fill = Color.RED


class Extended:
	extends IsoglyphLabel

	func _init() -> void:
		pass

	func _enter_tree() -> void:
		pass

	func _draw() -> void:
		pass


var _folder := OS.get_cmdline_user_args()[0]
var _facts := {}


func _initialize() -> void:
	Engine.time_scale = 0
	var given: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("jobs.json")))
	for job: String in given["jobs"]:
		FileAccess.open(_folder.path_join(job + ".rgba"), FileAccess.WRITE).store_buffer(await _picture(given["jobs"][job]))
	for file: String in given["mistakes"]:
		var path := _folder.path_join(file)
		_facts[file] = IsoglyphStyle.load_file(path) != null if file.ends_with(".style.json") else IsoglyphAtlas.load_file(path) != null
	for file: String in given["textures"]:
		var image := (load(file) as Texture2D).get_image()
		image.convert(Image.FORMAT_RGBA8)
		FileAccess.open(_folder.path_join(file + ".rgba"), FileAccess.WRITE).store_buffer(image.get_data())
	await _find_facts()
	_facts["vectors"] = preload("vectors.gd").results(JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("vectors.json"))))
	FileAccess.open(_folder.path_join("facts.json"), FileAccess.WRITE).store_string(JSON.stringify(_facts))
	quit()


func _picture(job: Dictionary) -> PackedByteArray:
	var view := SubViewport.new()
	view.size = SIZE
	view.transparent_bg = true
	view.own_world_3d = true
	view.gui_snap_controls_to_pixels = false
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	root.add_child(view)
	await process_frame
	view.canvas_transform = Transform2D.IDENTITY.scaled(Vector2.ONE * job.get("scale", 1))
	var camera := Camera3D.new()
	camera.set_orthogonal(SIZE.y, 1, 2000)
	camera.transform = Transform3D(Basis(Vector3.UP, job.get("orbit", 0)), Vector3.ZERO).translated_local(Vector3(0, 0, 1000))
	view.add_child(camera)
	for label: Dictionary in job.get("labels", []):
		view.add_child(_label(job, label))
	if job.has("quad"):
		view.add_child(_stock_quad(job["quad"]))
	await process_frame
	await RenderingServer.frame_post_draw
	var bytes := view.get_texture().get_image().get_data()
	view.queue_free()
	return bytes


func _label(job: Dictionary, keys: Dictionary) -> Node:
	var atlas: IsoglyphAtlas = load("%s.atlas.json" % job["atlas"])
	var style: IsoglyphStyle = load(keys["file"])
	style.noise_speed = 0
	var node: Node = ClassDB.instantiate("Label3D") if job.get("isStock") else null
	if not node:
		node = (IsoglyphLabel3D.new() as Node) if job.get("is3d") else Extended.new()
	var align := ["left", "center", "right"].find(keys.get("align", "left"))
	var width: float = keys.get("wrapWidth", 1000)
	var properties := {text = keys["text"], atlas = atlas, style = style, horizontal_alignment = align, vertical_alignment = 0, pixel_size = 1,
		curvature = keys.get("curvature", 0), autowrap = keys.has("wrapWidth"), width = width, font = _font(job.get("fonts", []))}
	properties.merge(keys.get("properties", {}), true)
	if keys.has("shader"):
		var material := ShaderMaterial.new()
		material.shader = load(keys["shader"])
		material.set_shader_parameter("reach", 0.1)
		properties["custom_material"] = material
	for key: String in properties:
		node.set(key, properties[key])
	if keys.has("effect"):
		node.set("effects", Array([{lift = Lift.new(), wave = IsoglyphWave.new(), typewriter = IsoglyphTypewriter.new()}[keys["effect"]]],
			TYPE_OBJECT, "Resource", IsoglyphEffect))
		node.set("effect_time", keys.get("seconds", 0))

	# The CPU's labels are placed by their first baseline.
	var at := Vector2(keys["position"][0], keys["position"][1])
	var parts := atlas._get_parts()
	var ascent := parts.faces[parts.face_names.find(properties["font_name"]) if "font_name" in properties else 0].ascent * style.size
	var angle := deg_to_rad(keys.get("rotation", 0))
	if node is Control:
		var control := node as Control
		control.size = Vector2(width, 0)
		control.pivot_offset = Vector2(width * align / 2, ascent)
		control.position = at - control.pivot_offset
		control.rotation = angle
	else:
		node.set("offset", Vector2(0, 0.0 if job.has("isStock") else ascent))
		(node as Node3D).transform = Transform3D(Basis(Vector3.FORWARD, angle), Vector3(at.x - SIZE.x / 2.0, SIZE.y / 2.0 - at.y, 0))
	return node


func _font(files: Array) -> Font:
	if files.is_empty():
		return null
	var font := FontVariation.new()
	font.base_font = load(files[0])
	font.fallbacks = Array(files.slice(1).map(load), TYPE_OBJECT, "Font", null)
	return font


func _stock_quad(keys: Dictionary) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_texture = load(keys["texture"])
	material.albedo_texture_msdf = true
	material.msdf_pixel_range = keys["range"]
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	var quad := QuadMesh.new()
	quad.size = Vector2(keys["right"] - keys["left"], keys["bottom"] - keys["top"])
	quad.center_offset = Vector3(keys["left"] + keys["right"] - SIZE.x, SIZE.y - keys["top"] - keys["bottom"], 0) / 2
	quad.material = material
	var node := MeshInstance3D.new()
	node.mesh = quad
	return node


func _pass_time() -> void:
	Engine.time_scale = 10_000


func _find_facts() -> void:
	var box := VBoxContainer.new()
	var label := IsoglyphLabel.new()
	label.atlas = load("wide.atlas.json")
	label.style = IsoglyphStyle.from_preset("outline")
	label.text = "one two three four"
	label.autowrap = true
	box.size.x = 100
	box.add_child(label)
	root.add_child(box)
	var draws: Array[bool] = []
	label.draw.connect(draws.append.bind(true))
	var ended: Array[bool] = []
	label.effects_finished.connect(ended.append.bind(true))
	for change: Callable in [label.get_index, label.style.set.bind("size", 16), label.style.outlines[0].set.bind("width", 0.1),
			func() -> void: label.style.outlines.append(IsoglyphOutline.new()), label.get_index,
			func() -> void: label.effects.append(IsoglyphTypewriter.new()), _pass_time, _pass_time, func() -> void: label.effects.clear()]:
		draws.clear()
		change.call()
		for frame: int in 4:
			await process_frame
		Engine.time_scale = 0
		for frame: int in 2:
			await process_frame
		var steps: Array = _facts.get_or_add("steps", [])
		steps.append([label.size.y, not draws.is_empty(), ended.size()])
	# A list that is kept, and changed in a frame in which the label is drawn anyway.
	var outlines := label.style.outlines
	for turn: int in 2:
		outlines.append(IsoglyphOutline.new())
		label.queue_redraw()
		for frame: int in 3:
			await process_frame
	_facts["outlines"] = label._drawing._uniforms.cells[label._drawing.Core.COUNTS].r
	label.visible_ratio = 0.5
	label.text = "abcdef"
	_facts["half"] = label.visible_characters

	var spatial := IsoglyphLabel3D.new()
	spatial.atlas = label.atlas
	spatial.style = IsoglyphStyle.from_preset("fire")
	spatial.text = "Saved"
	root.add_child(spatial)
	await process_frame
	var scene := PackedScene.new()
	scene.pack(spatial)
	ResourceSaver.save(scene, _folder.path_join("saved.tscn"))
	_facts["ligatures"] = label.atlas.get_ligatures()
