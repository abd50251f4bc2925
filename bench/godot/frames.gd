extends SceneTree
## Times frames of 2,000 outlined labels that move and fade, 5% of them with new text. bench/engines.js runs it.
## With a contender's name as its argument, it prints only the memory that the labels take.

@warning_ignore_start("unsafe_method_access", "unsafe_property_access")

const COUNT := 2000
const NEW_TEXTS := 100
const SIZE := 20
const ROUNDS := 5
const FRAMES := 40
const NAMES: PackedStringArray = ["Goblin", "Archer", "Wolf", "Knight", "Mage", "Troll", "Rogue", "Wisp"]
const CONTENDERS: PackedStringArray = ["Nothing", "Label", "IsoglyphLabel", "IsoglyphBatch", "Label3D", "Label3D, not fading", "IsoglyphLabel3D",
	"IsoglyphBatch3D"]

var _font: Font = load("Roboto-Regular.ttf")
var _style := IsoglyphStyle.from_dictionary({"size": SIZE, "fill": "white", "outlines": {"width": 0.1, "color": "black"}})
var _settings := LabelSettings.new()
var _random := RandomNumberGenerator.new()
var _places := PackedVector2Array()


func _initialize() -> void:
	await process_frame
	_settings.font = _font
	_settings.font_size = SIZE
	# Godot's outlines reach a quarter of their size from the letters.
	_settings.outline_size = 8
	_settings.outline_color = Color.BLACK
	var camera := Camera3D.new()
	camera.position = Vector3(3.2, -1.8, 2.6)
	root.add_child(camera)
	for i: int in COUNT:
		_places.append(Vector2(60 + i * 397 % 1100, 60 + i * 211 % 600))
	var arguments := OS.get_cmdline_user_args()
	if arguments:
		print("RESULT ", await _memory_of(arguments[0]))
	else:
		print("RESULT ", JSON.stringify({"frames": await _frame_times(), "first": await _first_frames()}))
	quit()


func _frame_times() -> Dictionary:
	var times := {}
	for turn: int in ROUNDS:
		for name: String in CONTENDERS:
			var parent := Node.new()
			root.add_child(parent)
			var labels := _make(name, parent, COUNT)
			for frame: int in FRAMES if not name.begins_with("Label3D") else 14:
				var start := Time.get_ticks_usec()
				_change(name, labels, frame)
				await process_frame
				if frame >= 8:
					times.get_or_add(name, []).append((Time.get_ticks_usec() - start) / 1000.0)
			parent.free()
	return times


## The frame in which a label gets 200 kanji that have never been drawn.
func _first_frames() -> Dictionary:
	_font = load("NotoSansCJK-Regular.ttc")
	_settings.font = _font
	var times := {}
	for turn: int in ROUNDS:
		for name: String in ["Label", "IsoglyphLabel", "Label3D", "IsoglyphLabel3D"]:
			var parent := Node.new()
			root.add_child(parent)
			var label: Node = _make(name, parent, 1)[0]
			for frame: int in 5:
				await process_frame
			var text := ""
			for i: int in 200:
				text += char(0x4E00 + 100 * i + 2 * turn + int(name.ends_with("3D"))) + ("\n" if i % 25 == 24 else "")
			var start := Time.get_ticks_usec()
			label.text = text
			await process_frame
			times.get_or_add(name, []).append((Time.get_ticks_usec() - start) / 1000.0)
			parent.free()
	return times


func _memory_of(name: String) -> float:
	var labels := _make(name, root, 1)
	for frame: int in 5:
		await process_frame
	var before := _resident_megabytes()
	labels = _make(name, root, COUNT)
	for frame: int in 20:
		_change(name, labels, frame)
		await process_frame
	return _resident_megabytes() - before


static func _resident_megabytes() -> float:
	return FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().split(" ")[1].to_int() * 4096 / 1e6


func _new_text() -> String:
	return "%s %d" % [NAMES[_random.randi() % NAMES.size()], _random.randi() % 10_000]


func _make(name: String, parent: Node, count: int) -> Array:
	_random.seed = 1
	var labels := []
	var batch: Node = null
	if name.begins_with("IsoglyphBatch"):
		batch = (IsoglyphBatch3D.new() as Node) if name.ends_with("3D") else IsoglyphBatch.new()
		batch.font = _font
		batch.style = _style
		parent.add_child(batch)
	for i: int in count if name != "Nothing" else 0:
		if batch:
			labels.append(batch.add_label(_new_text()))
			continue
		var label: Node = ClassDB.instantiate(name.get_slice(",", 0)) if name.begins_with("Label") else \
			(IsoglyphLabel3D.new() as Node) if name.ends_with("3D") else IsoglyphLabel.new()
		var properties := {text = _new_text(), font = _font, style = _style, label_settings = _settings, font_size = SIZE, outline_size = 8, billboard = 1}
		for key: String in properties:
			label.set(key, properties[key])
		parent.add_child(label)
		labels.append(label)
	return labels


## Each kind has a loop of its own, with types, as a game would write it.
func _change(name: String, labels: Array, frame: int) -> void:
	var shift := Vector2(frame * 0.5, frame * -0.3)
	var places := _places
	var i := 0
	if name == "IsoglyphBatch":
		for label: IsoglyphBatchItem2D in labels:
			label.position = places[i] + shift
			label.opacity = 1 - (i + frame) % 50 / 60.0
			i += 1
	elif name == "IsoglyphBatch3D":
		for label: IsoglyphBatchItem3D in labels:
			var at := (places[i] + shift) * 0.005
			label.position = Vector3(at.x, -at.y, i * -1e-4)
			label.opacity = 1 - (i + frame) % 50 / 60.0
			i += 1
	elif not "3D" in name:
		for label: Control in labels:
			label.position = places[i] + shift
			label.modulate.a = 1 - (i + frame) % 50 / 60.0
			i += 1
	else:
		for label: Node3D in labels:
			var at := (places[i] + shift) * 0.005
			label.position = Vector3(at.x, -at.y, i * -1e-4)
			if name != "Label3D, not fading":
				label.modulate.a = 1 - (i + frame) % 50 / 60.0
			if name == "Label3D":
				label.outline_modulate.a = label.modulate.a
			i += 1
	for turn: int in NEW_TEXTS if labels else 0:
		labels[_random.randi() % COUNT].text = _new_text()
