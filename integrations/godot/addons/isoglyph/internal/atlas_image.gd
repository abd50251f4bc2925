@tool
extends RefCounted
## Puts an atlas's pages, and a box for missing glyphs, into one image. They are read from the PNG itself,
## so no import setting can change a texel.

const Face := preload("face.gd")
const JsonFile := preload("json_file.gd")
const MISSING_INK := Rect2(0.07, -0.7, 0.36, 0.7)
const MISSING_STROKE_EM := 0.05
const SIDE_THAT_EVERY_GPU_HOLDS := 2048


## Returns the distances, in em, that the texel values 0 (x) and 1 (y) stand for.
static func range_of(header: Dictionary) -> Vector2:
	return (Vector2(-0.5, 0.5) * header["distanceRange"] + Vector2.ONE * header.get("distanceRangeMiddle", 0)) / header["size"]


## The number of columns of pages that makes the image's longer side shortest, since a GPU limits each side.
static func columns_for(header: Dictionary) -> int:
	var count := len(header.get("pages", [""]))
	var box := _missing_size(header["size"], range_of(header))
	var best := 1
	var shortest := INF
	for columns: int in range(1, count + 1):
		var side := maxf(columns * header["width"], ceilf(count / float(columns)) * header["height"] + box.y)
		if side < shortest:
			best = columns
			shortest = side
	return best


## The Compatibility renderer does not report its size limit, and fails silently. So this tries a texture of one row.
static func fits_the_gpu(image: Image) -> bool:
	var side := maxi(image.get_width(), image.get_height())
	if side <= SIDE_THAT_EVERY_GPU_HOLDS:
		return true
	var row := Image.create_empty(side, 1, false, Image.FORMAT_RGBA8)
	row.fill(Color.WHITE)
	var read := ImageTexture.create_from_image(row).get_image()
	return read != null and read.get_data() == row.get_data()


## The pages make a grid, row by row, and the box is under it.
static func stack(file: JsonFile, columns: int) -> Image:
	var header: Dictionary = file.object["atlas"]
	var size := Vector2i(header["width"], header["height"])
	var parts: Array[Image] = []
	for name: String in header.get("pages", [file.path.get_file().get_basename() + ".png"]):
		var path := file.path.get_base_dir().path_join(name)
		var page := Image.new()
		if not FileAccess.file_exists(path) or page.load_png_from_buffer(FileAccess.get_file_as_bytes(path)) != OK:
			file.reject("its image %s is missing, or is no PNG" % path)
		elif page.get_size() != size:
			file.reject("%s is %d x %d, so it is not this atlas's image; bake both again" % [path, page.get_width(), page.get_height()])
		if not file.is_sound:
			return null
		page.convert(Image.FORMAT_RGBA8)
		parts.append(page if header["type"] == "mtsdf" else _with_median_in_alpha(page))
	var box := _draw_missing(header["size"], range_of(header))
	var grid := size * Vector2i(columns, ceili(parts.size() / float(columns)))
	var all := Image.create_empty(maxi(grid.x, box.get_width()), grid.y + box.get_height(), false, Image.FORMAT_RGBA8)
	for i: int in parts.size():
		all.blit_rect(parts[i], Rect2i(Vector2i.ZERO, size), size * Vector2i(i % columns, floori(i / float(columns))))
	all.blit_rect(box, Rect2i(Vector2i.ZERO, box.get_size()), Vector2i(0, grid.y))
	return all


static func missing_glyph(image: Image, texels_per_em: float, distances: Vector2) -> Face.Glyph:
	var glyph := Face.Glyph.new()
	glyph.advance = 0.5
	glyph.plane = MISSING_INK.grow(-distances.x)
	var size := glyph.plane.size * texels_per_em
	glyph.texels = Rect2(Vector2(0.5, image.get_height() - 0.5 - size.y), size)
	return glyph


static func _with_median_in_alpha(page: Image) -> Image:
	var bytes := page.get_data()
	for i: int in range(0, bytes.size(), 4):
		bytes[i + 3] = clampi(bytes[i + 2], mini(bytes[i], bytes[i + 1]), maxi(bytes[i], bytes[i + 1]))
	return Image.create_from_data(page.get_width(), page.get_height(), false, Image.FORMAT_RGBA8, bytes)


static func _missing_size(texels_per_em: float, distances: Vector2) -> Vector2i:
	return Vector2i(MISSING_INK.grow(-distances.x).size * texels_per_em) + Vector2i(2, 2)


static func _draw_missing(texels_per_em: float, distances: Vector2) -> Image:
	var plane := MISSING_INK.grow(-distances.x)
	var size := _missing_size(texels_per_em, distances)
	var image := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for y: int in size.y:
		for x: int in size.x:
			var at := Vector2(plane.position.x, plane.end.y) + Vector2(x, y - size.y + 1) / texels_per_em
			var inside := (at - MISSING_INK.position).min(MISSING_INK.end - at)
			var depth := minf(inside.x, inside.y)
			var mitred := minf(depth, MISSING_STROKE_EM - depth)
			var radial := -inside.length() if inside.x < 0 and inside.y < 0 else mitred
			# Add half a level, because Godot truncates a pixel's levels instead of rounding them.
			var zero := distances.x - (distances.y - distances.x) / 510
			image.set_pixel(x, y, (Color(mitred, mitred, mitred, radial) - Color(zero, zero, zero, zero)) / (distances.y - distances.x))
	return image
