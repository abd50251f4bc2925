extends RefCounted
## Uses the nodes as a game does, and notes what happens.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

const Pictures := preload("pictures.gd")

var _tree: SceneTree
var _folder: String
var _view: SubViewport
var _font := Pictures.font_of(["Roboto-Regular.ttf", "NotoSansArabic-Regular.ttf", "NotoSansThai-Regular.ttf", "NotoSansCJK-Regular.ttc", "NotoColorEmoji.ttf"])


func _init(tree: SceneTree, folder: String) -> void:
	_tree = tree
	_folder = folder


func find() -> Dictionary:
	var facts := {}
	for topic: String in ["sizes", "translation", "links", "carets", "effects", "changes", "crowd", "mistakes", "saved", "corners", "black_bars"]:
		_view = Pictures.new_view(_tree)
		facts[topic] = await call("_" + topic)
		_view.free()
	return facts


func _add(node: Node, text: String, properties := {}, parent: Node = null) -> Variant:
	node.font = _font
	node.text = text
	for key: String in properties:
		node.set(key, properties[key])
	(parent if parent else _view).add_child(node)
	return node


func _settle() -> void:
	for frame: int in 4:
		await _tree.process_frame


## Left, top, right and bottom of what is drawn.
func _ink() -> Array:
	await Pictures.bytes_of(_view)
	var box := _view.get_texture().get_image().get_used_rect()
	return [box.position.x, box.position.y, box.end.x, box.end.y]


## Beside Godot's own Label, in containers that are 200 pixels wide.
func _sizes() -> Dictionary:
	var sizes := {}
	var text := "one two three four five six seven"
	var cases := {
		"plain": [{}, {}], "wrapped": [{autowrap = true}, {autowrap_mode = TextServer.AUTOWRAP_WORD_SMART}],
		"two lines": [{autowrap = true, max_lines_visible = 2}, {autowrap_mode = TextServer.AUTOWRAP_WORD_SMART, max_lines_visible = 2}],
		"ellipsis": [{overflow = IsoglyphLabel.Overflow.ELLIPSIS}, {text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS}],
		"markup": [{bbcode_enabled = true, text = "[u]%s[/u]" % text}, {}],
	}
	for name: String in cases:
		var stock := Label.new()
		stock.label_settings = LabelSettings.new()
		stock.label_settings.font = load("Roboto-Regular.ttf")
		stock.label_settings.font_size = 32
		stock.label_settings.line_spacing = 0
		var pair := [IsoglyphLabel.new(), stock]
		for i: int in 2:
			var column := VBoxContainer.new()
			column.size.x = 200
			_view.add_child(column)
			pair[i].set("font", _font)
			pair[i].text = text
			for key: String in cases[name][i]:
				pair[i].set(key, cases[name][i][key])
			column.add_child(pair[i])
		await _settle()
		sizes[name] = pair.map(func(one: Control) -> Array: return [one.size.x, one.size.y])
	var thai: IsoglyphLabel = _add(IsoglyphLabel.new(), "ภาษาไทยเป็นภาษาที่สวยงาม", {autowrap = true, size = Vector2(150, 0)})
	var geometry := thai.get_text_geometry()
	sizes["thai"] = geometry.text.left(geometry.move_caret(IsoglyphCaret.new(), IsoglyphTextGeometry.Step.LINE_END).index)
	return sizes


func _translation() -> Dictionary:
	var arabic := Translation.new()
	arabic.locale = "ar"
	arabic.add_message("Welcome", "[b]أهلا[/b] وسهلا")
	TranslationServer.add_translation(arabic)
	var column := VBoxContainer.new()
	_view.add_child(column)
	column.set_anchors_and_offsets_preset(Control.PRESET_TOP_WIDE)
	var flat: IsoglyphLabel = _add(IsoglyphLabel.new(), "Welcome", {bbcode_enabled = true}, column)
	var solid: IsoglyphLabel3D = _add(IsoglyphLabel3D.new(), "Welcome", {bbcode_enabled = true, visible = false})
	var facts := {}
	for locale: String in ["en", "ar", "en"]:
		TranslationServer.set_locale(locale)
		await _settle()
		facts[locale] = {texts = [flat, solid].map(func(one: Node) -> String: return one.get_text_geometry().text), ink = await _ink()}
	TranslationServer.remove_translation(arabic)
	flat.uppercase = true
	flat.text = "[color=red]é[/color][img]res://tile.png[/img]" + IsoglyphLabel.escape_bbcode("[b]a]")
	facts["upper"] = flat.get_text_geometry().text
	return facts


func _click(at: Vector2, released_at := at) -> void:
	for step: Array in [[at, null], [at, true], [released_at, null], [released_at, false]]:
		var event: InputEventMouse = (InputEventMouseMotion.new() as InputEventMouse) if step[1] == null else InputEventMouseButton.new()
		event.position = step[0]
		if step[1] != null:
			event.button_index = MOUSE_BUTTON_LEFT
			event.pressed = step[1]
		_view.push_input(event)
		await _tree.process_frame


## The link is the only red, so the picture tells where to click.
func _links() -> Dictionary:
	var heard := {}
	_view.notify_mouse_entered()
	var camera := _view.get_camera_3d()
	camera.set_perspective(60, 0.1, 100)
	camera.look_at_from_position(Vector3(0.8, 0.5, 1.5), Vector3.ZERO)
	var cases := {"2D": {position = Vector2(50, 60), rotation = 0.3}, "3D": {}, "billboard": {billboard = 1, fixed_size = true, pixel_size = 0.002}}
	for name: String in cases:
		var label: Node = _add((IsoglyphLabel.new() as Node) if name == "2D" else IsoglyphLabel3D.new(),
			"[opacity=0]Open the [/opacity][url=north gate][color=red]gate[/color][/url]", cases[name].merged({bbcode_enabled = true}))
		heard[name] = []
		for event: String in ["meta_hover_started", "meta_clicked", "meta_hover_ended"]:
			label.connect(event, func(meta: String) -> void: heard[name].append("%s %s" % [event, meta]))
		var ink := await _ink()
		var middle := Vector2(ink[0] + ink[2], ink[1] + ink[3]) / 2
		await _click(middle)
		await _click(middle, middle - Vector2(ink[2] - ink[0], 0))
		label.free()
	return heard


func _carets() -> Dictionary:
	var step := IsoglyphTextGeometry.Step
	var facts := {}
	for is_3d: bool in [false, true]:
		var label: Node = _add((IsoglyphLabel3D.new() as Node) if is_3d else IsoglyphLabel.new(), "[b]a[/b]👍🏽é long line\nx\nanother long line",
			{bbcode_enabled = true, horizontal_alignment = 0, vertical_alignment = 0, pixel_size = 0.5})
		var geometry: IsoglyphTextGeometry = label.get_text_geometry()
		var caret := IsoglyphCaret.new()
		var walk := []
		for move: IsoglyphTextGeometry.Step in [step.RIGHT, step.RIGHT, step.RIGHT, step.WORD_RIGHT, step.DOWN, step.DOWN, step.UP, step.UP, step.LINE_END]:
			caret = geometry.move_caret(caret, move)
			walk.append(caret.index)
		var line := geometry.get_caret_line(IsoglyphCaret.new(18))
		facts["3D" if is_3d else "2D"] = {walk = walk, hit = geometry.get_caret_at((line[0] + line[1]) / 2).index,
			line = [line[0].x, line[0].y, line[1].x, line[1].y], quads = geometry.get_selection(18, 2).size()}
	return facts


func _effects() -> Dictionary:
	var label: IsoglyphLabel = _add(IsoglyphLabel.new(), "Type 奈良", {position = Vector2(20, 50)})
	var whole := await _ink()
	var facts := {whole = whole, ended = 0, rights = []}
	label.effects_finished.connect(func() -> void: facts["ended"] += 1)
	label.effects.append(IsoglyphTypewriter.new())
	await _settle()
	var rebuilds := []
	label.draw.connect(rebuilds.append.bind(true))
	label._live.quads.mesh.changed.connect(rebuilds.append.bind(true))
	for seconds: float in [0.04, 0.19, 0.46]:
		label.effect_time = seconds
		facts["rights"].append((await _ink())[2])
	facts["rebuilds"] = rebuilds.size()
	label.effect_time = 0.4
	Engine.time_scale = 1000
	await _settle()
	Engine.time_scale = 0
	facts["after"] = await _ink()

	label.effects = []
	label.bbcode_enabled = true
	label.text = "[wave amp=200 freq=0.7]I[/wave]"
	var tops := {}
	Engine.time_scale = 3
	for frame: int in 12:
		tops[(await _ink())[1]] = true
	Engine.time_scale = 0
	facts["wave"] = tops.size()
	return facts


static func _levels_apart(first: PackedByteArray, second: PackedByteArray) -> float:
	var images := [first, second].map(func(bytes: PackedByteArray) -> Image:
		return Image.create_from_data(Pictures.SIZE.x, Pictures.SIZE.y, false, Image.FORMAT_RGBA8, bytes))
	return images[0].compute_image_metrics(images[1], false)["max"]


## After each change: how far the label is from what it was, and from a new one with the same properties.
func _changes() -> Dictionary:
	var differences := {}
	for is_3d: bool in [false, true]:
		var path := Path2D.new()
		path.curve = Curve2D.new()
		path.curve.add_point(Vector2(0, 100))
		path.curve.add_point(Vector2(250, 50))
		_view.add_child(path)
		var label: Node = _add((IsoglyphLabel3D.new() as Node) if is_3d else IsoglyphLabel.new(), "Hill",
			{style = IsoglyphStyle.from_preset("outline"), pixel_size = 1, font = _font.duplicate()})
		var steps := {
			"a longer text": label.set.bind("text", "Hill and dale, 奈良県の鹿 🎮"), "a size": label.style.set.bind("size", 20),
			"an outline in place": func() -> void: label.style.outlines.append(IsoglyphOutline.new()),
			"a variation": label.font.set.bind("variation_embolden", 1), "a base font": label.font.set.bind("base_font", load("Lato-Bold.ttf")),
			"a warp": label.set.bind("warp", IsoglyphWarp.new()), "its angle": func() -> void: label.warp.degrees = -30,
			"a path": label.set.bind("path", path), "its points": path.curve.set_point_position.bind(1, Vector2(250, 150)),
			"its place": path.set.bind("position", Vector2(9, 9)), "no path": path.free, "hidden": label.hide, "shown": label.show,
			"an atlas": func() -> void: label.atlas = IsoglyphAtlas.load_file(_folder.path_join("ui.atlas.json")),
			"no atlas": label.set.bind("atlas", null), "no text": label.set.bind("text", ""),
		}
		var before := await Pictures.bytes_of(_view)
		for name: String in steps:
			steps[name].call()
			await _settle()
			var changed := await Pictures.bytes_of(_view)
			var fresh: Node = label.get_script().new()
			for key: String in ["font", "atlas", "style", "text", "warp", "visible", "pixel_size", "size"]:
				fresh.set(key, label.get(key))
			fresh.path = path if is_instance_valid(path) and is_instance_valid(label.path) else null
			_view.remove_child(label)
			_view.add_child(fresh)
			differences["%s, in %s" % [name, "3D" if is_3d else "2D"]] = [_levels_apart(changed, before), _levels_apart(changed, await Pictures.bytes_of(_view))]
			fresh.free()
			_view.add_child(label)
			before = await Pictures.bytes_of(_view)
		label.free()
	return differences


func _crowd() -> Dictionary:
	var facts := {}
	for is_3d: bool in [false, true]:
		var batch: Node = (IsoglyphBatch3D.new() as Node) if is_3d else IsoglyphBatch.new()
		batch.style = IsoglyphStyle.from_dictionary({"preset": "outline", "size": 8})
		batch.set("pixel_size", 1)
		_view.add_child(batch)
		var labels := []
		for i: int in 3000:
			labels.append(batch.add_label(str(i)))
			var at := Vector2(20 + i % 30 * 19, 20 + i % 100 * 4)
			labels[-1].set("position", (Vector3(at.x - 300, 240 - at.y, 0) as Variant) if is_3d else at)
		await _settle()
		var own := {count = batch.get_label_count(), ink = await _ink(), calls = _view.get_render_info(
			Viewport.RENDER_INFO_TYPE_VISIBLE if is_3d else Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)}
		for label: IsoglyphBatchItem in labels.slice(1):
			label.remove()
			label.text = "Gone"
		labels[0].scale = 2
		own["one"] = await _ink()
		batch.style.size = 16
		labels[0].scale = 1
		own["restyled"] = await _ink()
		batch.free()
		labels[0].opacity = 0.5
		facts["3D" if is_3d else "2D"] = own
	return facts


func _mistakes() -> Array:
	var damaged := FontFile.new()
	var label: IsoglyphLabel = _add(IsoglyphLabel.new(), "Text", {font = damaged})
	var said := [label._get_configuration_warnings()]
	label.font = _font
	label.label_keys = {"writingMode": "sideways"}
	said.append(label._get_configuration_warnings())
	said.append(await _ink())
	label.label_keys = {}
	label.bbcode_enabled = true
	label.text = "[bold]Text[img]res://main.tscn[/img]"
	said.append(label._get_configuration_warnings())
	said.append((await _ink())[2] > 100)
	return said


func _saved() -> bool:
	var root := Node.new()
	_view.add_child(root)
	for node: Node in [IsoglyphLabel.new(), IsoglyphLabel3D.new()]:
		_add(node, "[url]Saved[/url]", {bbcode_enabled = true, font = load("Roboto-Regular.ttf"), warp = IsoglyphWarp.new()}, root).owner = root
	await _settle()
	var scene := PackedScene.new()
	scene.pack(root)
	return ResourceSaver.save(scene, _folder.path_join("saved.tscn")) == OK


## Each of these is true if all is well.
func _corners() -> Dictionary:
	var facts := {}
	var label: IsoglyphLabel = _add(IsoglyphLabel.new(), "Pop", {style = IsoglyphStyle.new()})
	var whole := await _ink()
	label.style.size = 0
	await _settle()
	label.style.size = 32
	facts["a size of 0 passes"] = await _ink() == whole
	label.text = "Pop\u001b\u0007\u000b"
	label.style.opacity = 0.9
	facts["control characters"] = (await _ink())[2] >= whole[2]
	label.bbcode_enabled = true
	label.icons = {"none": PlaceholderTexture2D.new()}
	label.uppercase = true
	label.text = "[url]gate[/url][none]"
	await _settle()
	facts["a link in upper case"] = label._link_at(Vector2(60, 20)) == "gate" and label.get_text_geometry().text.begins_with("GATE")
	label.effects = [IsoglyphTypewriter.new()]
	label.effect_time = 0.001
	await _settle()
	facts["a link that is not typed yet"] = label._link_at(Vector2(60, 20)) == ""
	label.free()

	var solid: IsoglyphLabel3D = _add(IsoglyphLabel3D.new(), "Box", {pixel_size = 1})
	await _settle()
	solid.text = "A wider box"
	await _settle()
	facts["a box in 3D"] = absf(solid.get_aabb().size.x - solid.get_text_size().x) < 16
	var batch := IsoglyphBatch.new()
	batch.font = _font
	_view.add_child(batch)
	facts["the size of a batch's label"] = batch.add_label("A wider box").get_text_size().is_equal_approx(solid.get_text_size())
	solid.free()
	batch.clear()
	batch.add_label("Pop\u001b", Vector2(100, 100))
	facts["control characters in a batch"] = (await _ink())[2] > 100
	return facts


## How far right and down a batch's labels reach in a square game, in a window that is not square; from 0 to 1.
func _black_bars() -> Array:
	var window := _tree.root
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	window.content_scale_size = Vector2i(200, 200)
	var batch := IsoglyphBatch.new()
	batch.style = IsoglyphStyle.from_dictionary({"size": 8, "fill": "red"})
	window.add_child(batch)
	batch.add_label("M", Vector2(195, 198))
	await _settle()
	await RenderingServer.frame_post_draw
	var image := window.get_texture().get_image()
	batch.free()
	var far := Vector2.ZERO
	for y: int in range(image.get_height() - 40, image.get_height()):
		for x: int in range(image.get_width() - 40, image.get_width()):
			if image.get_pixel(x, y).r > 0.9:
				far = far.max(Vector2(x, y) / Vector2(image.get_size()))
	return [window.size.x != window.size.y, far.x, far.y]
