@tool
class_name IsoglyphAtlas
extends Resource
## A baked font: isoglyph's or msdf-atlas-gen's.
##
## The editor imports each [code]NAME.atlas.json[/code], with the PNG beside it, as one of these.

const _AtlasImage := preload("internal/atlas_image.gd")
const _JsonFile := preload("internal/json_file.gd")
const _Parts := preload("internal/atlas_parts.gd")

@export_storage var _json := "":
	set(value):
		_json = value
		_forget()
@export_storage var _image: Image:
	set(value):
		_image = value
		_forget()
## How many pages stand side by side in the image.
@export_storage var _columns := 1:
	set(value):
		_columns = value
		_forget()

var _parts: _Parts


## Loads an atlas that the editor has not imported, such as one in [code]user://[/code]. On failure it reports the
## cause, and returns [code]null[/code].
static func load_file(json_path: String) -> IsoglyphAtlas:
	var file := _JsonFile.new(json_path)
	var header: Dictionary = file.object["atlas"] if file.object.get("atlas") is Dictionary else {}
	if not header.has_all(["type", "size", "width", "height"]) or not (file.object.has("variants") or file.object.has_all(["metrics", "glyphs"])):
		file.reject("this is not the JSON of an atlas; bake one with isoglyph atlas -json")
	elif not header.has("distanceRange"):
		file.reject("this is no distance field; bake it with -type mtsdf")
	var atlas := IsoglyphAtlas.new()
	atlas._json = file.text
	if file.is_sound:
		atlas._columns = _AtlasImage.columns_for(header)
		atlas._image = _AtlasImage.stack(file, atlas._columns)
	return atlas if file.is_sound else null


## Returns the character sequences that become one glyph.
func get_ligatures() -> PackedStringArray:
	var all: PackedStringArray = []
	if _get_parts():
		for face: _Parts.Face in _parts.faces:
			all.append_array(face.ligatures.keys())
	return all


func _get_parts() -> _Parts:
	if not _parts and _image and _json:
		_parts = _Parts.new(JSON.parse_string(_json), _image, _columns)
	return _parts


func _forget() -> void:
	_parts = null
	emit_changed()
