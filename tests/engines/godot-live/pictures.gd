extends RefCounted
## Draws a job's labels, which have the keys of a scene file, with the addon's nodes.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

const SIZE := Vector2i(600, 480)
const ALIGNMENTS := ["left", "center", "right", "justify"]
## Of a label that neither wraps nor has a box.
const ROOM := 1000.0


class Lift:
	extends IsoglyphEffect

	func _apply(letter: IsoglyphLetter, _seconds: float) -> void:
		letter.offset.y -= 0.25
		letter.visible = letter.position.x < 5
		if letter.index >= 3:
			letter.fill = Color.RED


static func new_view(tree: SceneTree) -> SubViewport:
	var view := SubViewport.new()
	view.size = SIZE
	view.transparent_bg = true
	view.own_world_3d = true
	view.gui_snap_controls_to_pixels = false
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	tree.root.add_child(view)
	var camera := Camera3D.new()
	camera.set_orthogonal(SIZE.y, 1, 2000)
	camera.position.z = 1000
	view.add_child(camera)
	return view


static func bytes_of(view: SubViewport) -> PackedByteArray:
	await view.get_tree().process_frame
	await RenderingServer.frame_post_draw
	return view.get_texture().get_image().get_data()


static func draw(tree: SceneTree, job: Dictionary) -> PackedByteArray:
	var view := new_view(tree)
	await tree.process_frame
	view.canvas_transform = Transform2D.IDENTITY.scaled(Vector2.ONE * job.get("scale", 1))
	if job.get("isBatch"):
		_add_batch(view, job)
	else:
		for label: Dictionary in job["labels"]:
			_add_label(view, job, label)
	var bytes := await bytes_of(view)
	view.free()
	return bytes


static func font_of(files: Array) -> Font:
	var font := FontVariation.new()
	font.base_font = load(files[0])
	font.fallbacks = Array(files.slice(1).map(load), TYPE_OBJECT, "Font", null)
	return font


static func _vector(pair: Array) -> Vector2:
	return Vector2(pair[0], pair[1])


static func _in_space(at: Vector2) -> Vector3:
	return Vector3(at.x - SIZE.x / 2.0, SIZE.y / 2.0 - at.y, 0)


static func _add_batch(view: SubViewport, job: Dictionary) -> void:
	var batch: Node = (IsoglyphBatch3D.new() as Node) if job.get("is3d") else IsoglyphBatch.new()
	batch.font = font_of(job["fonts"])
	batch.horizontal_alignment = HORIZONTAL_ALIGNMENT_LEFT
	batch.bbcode_enabled = true
	batch.icons = {"heart": load("tile.png")}
	batch.set("pixel_size", 1)
	batch.set("facing", job.get("facing", 0))
	view.add_child(batch)
	# A batch that is turned shows whether its labels face the camera.
	if job.get("facing"):
		batch.rotation = Vector3(0.5, 2, 0.3)
	batch.add_label("Removed").remove()
	for keys: Dictionary in job["labels"]:
		var at := _vector(keys["position"])
		var label: IsoglyphBatchItem = batch.add_label("Before")
		label.text = keys["text"]
		label.style = IsoglyphStyle.from_dictionary(keys["style"])
		label.rotation = deg_to_rad(keys.get("rotation", 0))
		label.opacity = keys.get("opacity", 1)
		if job.get("is3d"):
			label.position = batch.basis.inverse() * _in_space(at)
		else:
			label.position = at


static func _add_label(view: SubViewport, job: Dictionary, keys: Dictionary) -> void:
	var node: Node = (IsoglyphLabel3D.new() as Node) if job.get("is3d") else IsoglyphLabel.new()
	var box: Dictionary = keys.get("box", {})
	var own: Dictionary = keys.get("own", {})
	var align := ALIGNMENTS.find(keys.get("align", "left"))
	var room := Vector2(box.get("width", keys.get("wrapWidth", ROOM)), box.get("height", 0))
	node.text = keys["text"]
	node.font = _own_font(own) if own.has("font") else font_of(job["fonts"])
	node.style = IsoglyphStyle.from_dictionary(own.get("style", keys["style"]))
	node.horizontal_alignment = align
	node.vertical_alignment = ["top", "middle", "bottom"].find(box.get("verticalAlign", "top"))
	node.autowrap = keys.has("wrapWidth") or (box and box.get("wrap", true))
	node.overflow = ["visible", "clip", "ellipsis", "shrink"].find(box.get("overflow", "visible"))
	node.max_lines_visible = int(box.get("maxLines", -1))
	node.bbcode_enabled = keys.get("markup", false)
	node.visible_characters = int(keys.get("characters", -1))
	node.curvature = keys.get("curvature", 0)
	if keys.has("writingMode"):
		node.label_keys = {"writingMode": keys["writingMode"]}
	_add_tags(node, keys.get("tags", {}))
	_bend(view, node, keys)
	if own.has("shader"):
		node.custom_material = ShaderMaterial.new()
		node.custom_material.shader = load(own["shader"])
		node.custom_material.set_shader_parameter("reach", 0.1)
	if own.has("effect"):
		node.effects.append(Lift.new())
	var properties: Dictionary = own.get("properties", {})
	for key: String in properties:
		node.set(key, properties[key])

	# A label with no box is placed by its first baseline.
	var pivot := Vector2.ZERO
	if not box and keys.has("position"):
		pivot = Vector2(room.x * (align % 3) / 2, own.get("ascent", job["ascent"]) * node.style.size)
	var at := _vector(own.get("position", keys.get("position", [0, 0])))
	var angle := deg_to_rad(keys.get("rotation", 0))
	if node is Control:
		node.size = room
		node.pivot_offset = pivot
		node.position = at - pivot
		node.rotation = angle
		view.add_child(node)
		node.size = room
	else:
		node.pixel_size = 1
		node.width = room.x
		node.height = room.y
		node.offset = Vector2(room.x * (align % 3) / 2, -room.y * node.vertical_alignment / 2) if box else Vector2(0, pivot.y)
		node.transform = Transform3D(Basis(Vector3.FORWARD, angle), _in_space(at))
		view.add_child(node)


static func _own_font(own: Dictionary) -> Font:
	if own["font"] is Array:
		var system := SystemFont.new()
		system.font_names = own["font"]
		system.font_weight = int(own.get("weight", 400))
		return system
	if not own.has("variation"):
		return load(own["font"]) if own["font"] else ThemeDB.fallback_font
	var font := font_of([own["font"]])
	for key: String in own["variation"]:
		font.set(key, own["variation"][key])
	if own.has("slant"):
		font.variation_transform = Transform2D(Vector2(1, own["slant"]), Vector2(0, 1), Vector2.ZERO)
	return font


static func _add_tags(node: Node, tags: Dictionary) -> void:
	for tag: String in tags:
		if tags[tag].has("icon"):
			node.icons[tag] = load(tags[tag]["icon"])
		elif tags[tag].has("font"):
			node.tags[tag] = load(tags[tag]["font"])
		else:
			node.tags[tag] = IsoglyphStyle.from_preset(tags[tag]["preset"]) if tags[tag].has("preset") else tags[tag]


static func _bend(view: SubViewport, node: Node, keys: Dictionary) -> void:
	if keys.has("path"):
		var points := Array(keys["path"]["along"].replace("M", "").replace("C", "").split(" ")).map(
			func(pair: String) -> Vector2: return _vector(Array(pair.split_floats(","))))
		var path := Path2D.new()
		path.position = points[0]
		path.curve = Curve2D.new()
		path.curve.add_point(Vector2.ZERO, Vector2.ZERO, points[1] - points[0])
		path.curve.add_point(points[3] - points[0], points[2] - points[3])
		view.add_child(path)
		node.path = path
		node.path_offset = keys["path"]["offset"]
	var given: Dictionary = keys.get("warp", {})
	if given:
		node.warp = IsoglyphWarp.new()
		node.warp.shape = ["arc", "trapezoid", "quad"].find(given.keys()[0])
		node.warp.degrees = given.get("arc", 0)
		node.warp.corners = given.get("quad", []).map(_vector)
		for side: String in given.get("trapezoid", {}):
			node.warp.set(side, given["trapezoid"][side])
