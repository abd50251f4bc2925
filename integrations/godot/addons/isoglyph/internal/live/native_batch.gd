@tool
extends RefCounted
## One of the native engine's batches, with its clock and its two textures.

@warning_ignore_start("unsafe_method_access")

## The engine's orders of drawing.
enum Order { PAINTER = 1, FAR_TO_NEAR = 2, NONE = 3 }

## The extension gives the singleton Engine a Callable under this name.
const FACTORY := &"_isoglyph_new_batch"
const PAGES_SETTING := "isoglyph/atlas_pages"
const BUDGET_SETTING := "isoglyph/glyph_budget_ms"
const SETTINGS: Dictionary[String, Variant] = {PAGES_SETTING: 8, BUDGET_SETTING: 0.0}
const MOST_PAGES := 32
## The time for making glyphs in a frame with no new text. Meanwhile, a label whose size has changed is drawn from its
## old fields.
const REFINING_SECONDS := 0.002

static var _has_complained := false

## An IsoglyphNative, whose methods are in integrations/godot/extension. Null if there is no library.
var native: Object
var table := Texture2DArray.new()
var atlas := Texture2DArray.new()
## Set it when a label may need glyphs that have not been made.
var has_new_text := false

var _seconds := 0.0
var _frame := Engine.get_process_frames()
var _budget_seconds: float = ProjectSettings.get_setting(BUDGET_SETTING, SETTINGS[BUDGET_SETTING]) / 1000.0
var _spare_mesh := ArrayMesh.new()


func _init() -> void:
	if not Engine.has_meta(FACTORY):
		if not _has_complained:
			push_error("isoglyph: " + advice())
		_has_complained = true
		return
	native = (Engine.get_meta(FACTORY) as Callable).call()
	native.start(clampi(ProjectSettings.get_setting(PAGES_SETTING, SETTINGS[PAGES_SETTING]), 1, MOST_PAGES))


## Returns the advice to show when there is no library.
static func advice() -> String:
	return ("A font with no atlas needs isoglyph's native library, and none is loaded on %s (%s). Install the addon from its zip, which has "
		+ "libraries for Linux and Windows in the folder \"native\". On other platforms, bake the font with isoglyph atlas, and give "
		+ "the label that atlas.") % [OS.get_name(), Engine.get_architecture_name()]


## `matrix` goes to clip space, and `size` is the viewport's. Returns whether a texture has changed.
func update(matrix: Projection, size: Vector2, order: Order) -> bool:
	if _frame != Engine.get_process_frames():
		_frame = Engine.get_process_frames()
		_seconds += (Engine.get_main_loop() as SceneTree).root.get_process_delta_time()
	var budget := _budget_seconds if _budget_seconds > 0 else INF if has_new_text else REFINING_SECONDS
	has_new_text = false
	var waiting: int = native.update(matrix, size, order, _seconds, budget)
	var has_new_table := _upload(table, false)
	var has_changed := _upload(atlas, true) or has_new_table
	# The editor draws a frame only after something has asked the RenderingServer for a change.
	if OS.low_processor_usage_mode and (has_changed or waiting > 0):
		_spare_mesh.clear_surfaces.call_deferred()
	return has_changed


func _upload(texture: Texture2DArray, is_atlas: bool) -> bool:
	var layers: PackedInt64Array = native.get_layers(is_atlas)
	var format := Image.FORMAT_RGBA8 if is_atlas else Image.FORMAT_RGBAF
	if layers[2] > texture.get_layers():
		var images: Array[Image] = []
		for layer: int in nearest_po2(layers[2]):
			images.append(Image.create_from_data(layers[0], layers[1], false, format, native.get_layer_bytes(is_atlas, layer)))
		texture.create_from_images(images)
		return true
	for layer: int in layers.slice(3):
		texture.update_layer(Image.create_from_data(layers[0], layers[1], false, format, native.get_layer_bytes(is_atlas, layer)), layer)
	return layers.size() > 3
