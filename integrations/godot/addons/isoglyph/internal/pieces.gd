@tool
extends RefCounted
## The table that shaders/baked.glsl reads, and the disjoint pieces that cover a label.

const Face := preload("face.gd")
const COLUMN_EM := 0.5
## As pixel.gdshaderinc takes it.
const TABLE_WIDTH := 256

var cells: PackedColorArray
## Four for each piece, in em. Their UV is the cell of its list, and the list's length.
var corners: PackedVector3Array = []
var lists: PackedVector2Array = []
var indices: PackedInt32Array = []
var area := Rect2()

var _areas: Array[Rect2] = []
var _slots: Array[PackedColorArray] = []
var _tallest := 0.0


func _init(uniforms: PackedColorArray) -> void:
	cells = uniforms.duplicate()


## `place` takes the glyph's plane to the label's em.
func add_slot(glyph: Face.Glyph, place: Transform2D, margin: float, role: int, tint: int) -> void:
	var to_box := place.affine_inverse().translated(-glyph.plane.get_center()).scaled(Vector2(2, 2) / glyph.plane.size)
	var middle := glyph.texels.get_center()
	var box := (place * glyph.plane).grow(margin)
	area = box if _areas.is_empty() else area.merge(box)
	_tallest = maxf(_tallest, box.size.y)
	_areas.append(box)
	_slots.append(PackedColorArray([Color(to_box.x.x, to_box.y.x, to_box.origin.x, glyph.texels.size.x / 2),
		Color(to_box.x.y, to_box.y.y, to_box.origin.y, glyph.texels.size.y / 2), Color(middle.x, middle.y, role, tint)]))


## Cuts the pieces by a grid, so that neighbouring pieces share a whole side and no pixel falls between them.
func cut() -> void:
	if _areas.is_empty():
		return
	var counts := Vector2(ceilf(area.size.x / maxf(COLUMN_EM, _tallest / 8)), maxf(floorf(2 * area.size.y / _tallest) - 1, 1))
	var side := area.size / counts
	var grid: Dictionary[Vector2i, PackedColorArray] = {}
	for i: int in _areas.size():
		var from := Vector2i((_areas[i].position - area.position) / side)
		var to := Vector2i(((_areas[i].end - area.position) / side).min(counts - Vector2.ONE))
		for row: int in range(from.y, to.y + 1):
			for column: int in range(from.x, to.x + 1):
				var list: PackedColorArray = grid.get_or_add(Vector2i(column, row), PackedColorArray())
				list.append_array(_slots[i])
	for key: Vector2i in grid:
		var from := area.position + side * Vector2(key)
		var to := area.position + side * Vector2(key + Vector2i.ONE)
		var list := Vector2(cells.size(), grid[key].size() / 3.0)
		var first := corners.size()
		cells.append_array(grid[key])
		corners.append_array([Vector3(from.x, from.y, 0), Vector3(to.x, from.y, 0), Vector3(from.x, to.y, 0), Vector3(to.x, to.y, 0)])
		lists.append_array([list, list, list, list])
		indices.append_array([first, first + 1, first + 2, first + 2, first + 1, first + 3])


func table_image() -> Image:
	var rows := nearest_po2(ceili(cells.size() / float(TABLE_WIDTH)))
	cells.resize(rows * TABLE_WIDTH)
	return Image.create_from_data(TABLE_WIDTH, rows, false, Image.FORMAT_RGBAF, cells.to_byte_array())
