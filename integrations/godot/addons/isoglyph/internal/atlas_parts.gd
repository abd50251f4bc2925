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
## The distances that the texel values 0 and 1 stand for, in em. The first is negative.
var distances: Vector2
## Null if the GPU has no room for it.
var texture: ImageTexture
var missing: Face.Glyph

var _warned: Dictionary[String, bool] = {}


func _init(json: Dictionary, image: Image, columns: int) -> void:
	var header: Dictionary = json["atlas"]
	counts_down = header.get("yOrigin") == "top"
	texels_per_em = header["size"]
	distances = AtlasImage.range_of(header)
	for font: Dictionary in json.get("variants", [json]):
		faces.append(Face.new(font, counts_down, Vector2(header["width"], header["height"]), columns))
		face_names.append(font.get("name", ""))
	for line: Dictionary in json.get("strings", []):
		strings[line["text"]] = line["glyphs"]
	if AtlasImage.fits_the_gpu(image):
		texture = ImageTexture.create_from_image(image)
	else:
		push_error(("isoglyph: an atlas needs a texture of %d x %d, which is over this GPU's limit: its pages (%d of %d x %d) and the box for "
			+ "missing glyphs share one texture; bake it with a smaller -size or fewer glyphs")
			% [image.get_width(), image.get_height(), len(header.get("pages", [""])), header["width"], header["height"]])
	missing = AtlasImage.missing_glyph(image, texels_per_em, distances)


func warn_once(message: String) -> void:
	if not _warned.has(message):
		push_warning("isoglyph: " + message)
	_warned[message] = true
