@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const NativeBatch := preload("../internal/live/native_batch.gd")
const PresetPicker := preload("preset_picker.gd")

var _importers: Array[Importer] = [Importer.new("atlas"), Importer.new("style")]
var _picker := PresetPicker.new()


func _enter_tree() -> void:
	_add_setting(NativeBatch.PAGES_SETTING, "1,%d" % NativeBatch.MOST_PAGES)
	_add_setting(NativeBatch.BUDGET_SETTING, "0,16,0.1,or_greater")
	add_inspector_plugin(_picker)
	for importer: Importer in _importers:
		add_import_plugin(importer)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_follow_images, CONNECT_DEFERRED)


func _exit_tree() -> void:
	remove_inspector_plugin(_picker)
	for importer: Importer in _importers:
		remove_import_plugin(importer)
	EditorInterface.get_resource_filesystem().resources_reimported.disconnect(_follow_images)


## A setting that has its default value is not written to the project.
func _add_setting(key: String, limits: String) -> void:
	var usual: Variant = NativeBatch.SETTINGS[key]
	if not ProjectSettings.has_setting(key):
		ProjectSettings.set_setting(key, usual)
	ProjectSettings.set_initial_value(key, usual)
	ProjectSettings.set_as_basic(key, true)
	ProjectSettings.add_property_info({"name": key, "type": typeof(usual), "hint": PROPERTY_HINT_RANGE, "hint_string": limits})


## An atlas that is baked again may change only its image, so watch the images too.
func _follow_images(paths: PackedStringArray) -> void:
	var page := RegEx.create_from_string(r"\.atlas(\.\d+)?\.png$")
	var stale: PackedStringArray = []
	for path: String in paths:
		var json := page.sub(path, ".atlas.json")
		if json != path and json not in paths and json not in stale and FileAccess.file_exists(json):
			stale.append(json)
	if not stale.is_empty():
		EditorInterface.get_resource_filesystem().reimport_files(stale)
