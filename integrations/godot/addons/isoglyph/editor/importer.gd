@tool
extends EditorImportPlugin
## Imports NAME.atlas.json or NAME.style.json. Other JSON files are left as they are.

var _kind: String


func _init(kind: String = "atlas") -> void:
	_kind = kind


func _get_importer_name() -> String:
	return "isoglyph." + _kind


func _get_visible_name() -> String:
	return "isoglyph " + _kind


func _get_recognized_extensions() -> PackedStringArray:
	return [_kind + ".json"]


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return "Resource"


func _get_format_version() -> int:
	# Files that an earlier version imported are imported again.
	return 2


func _get_import_order() -> int:
	# Import after the textures, because a style's fill may be a texture.
	return 1


func _get_preset_count() -> int:
	return 0


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return []


func _import(source: String, save_path: String, _options: Dictionary, _variants: Array[String], _files: Array[String]) -> Error:
	var resource: Resource
	if _kind == "atlas":
		resource = IsoglyphAtlas.load_file(source)
	else:
		resource = IsoglyphStyle.load_file(source)
	return ResourceSaver.save(resource, save_path + ".res", ResourceSaver.FLAG_COMPRESS) if resource else ERR_PARSE_ERROR
