@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const PresetPicker := preload("preset_picker.gd")

var _importers: Array[Importer] = [Importer.new("atlas"), Importer.new("style")]
var _picker := PresetPicker.new()


func _enter_tree() -> void:
	add_inspector_plugin(_picker)
	for importer: Importer in _importers:
		add_import_plugin(importer)
	EditorInterface.get_resource_filesystem().resources_reimported.connect(_follow_images, CONNECT_DEFERRED)


func _exit_tree() -> void:
	remove_inspector_plugin(_picker)
	for importer: Importer in _importers:
		remove_import_plugin(importer)
	EditorInterface.get_resource_filesystem().resources_reimported.disconnect(_follow_images)


## An atlas may be baked anew with only its image changed.
func _follow_images(paths: PackedStringArray) -> void:
	var page := RegEx.create_from_string(r"\.atlas(\.\d+)?\.png$")
	var stale: PackedStringArray = []
	for path: String in paths:
		var json := page.sub(path, ".atlas.json")
		if json != path and json not in paths and json not in stale and FileAccess.file_exists(json):
			stale.append(json)
	if not stale.is_empty():
		EditorInterface.get_resource_filesystem().reimport_files(stale)
