@tool
extends RefCounted
## An atlas, ready for use.

const AtlasImage := preload("atlas_image.gd")
const Face := preload("face.gd")

var faces: Array[Face] = []
var face_names: PackedStringArray = []
## The glyphs of the lines that were baked whole, as the file has them.
var strings: Dictionary[String, Array] = {}
var counts_down: bool
var texels_per_em: float
## Those that the texels 0 and 1 stand for, in em. The first is negative.
var distances: Vector2
var texture: ImageTexture
var missing: Face.Glyph

var _warned: Dictionary[String, bool] = {}


func _init(json: Dictionary, image: Image) -> void:
	var header: Dictionary = json["atlas"]
	counts_down = header.get("yOrigin") == "top"
	texels_per_em = header["size"]
	distances = AtlasImage.range_of(header)
	for font: Dictionary in json.get("variants", [json]):
		faces.append(Face.new(font, counts_down, header["height"]))
		face_names.append(font.get("name", ""))
	for line: Dictionary in json.get("strings", []):
		strings[line["text"]] = line["glyphs"]
	texture = ImageTexture.create_from_image(image)
	missing = AtlasImage.missing_glyph(image, texels_per_em, distances)


func warn_once(message: String) -> void:
	if not _warned.has(message):
		push_warning("isoglyph: " + message)
	_warned[message] = true
