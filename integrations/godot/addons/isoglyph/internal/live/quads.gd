@tool
extends RefCounted
## The mesh and the material that draw some quads of a native batch. The shader finds each corner in the batch's table,
## so the mesh changes only when it has too few quads, or far too many.

@warning_ignore_start("unsafe_method_access")

const Core := preload("../../generated/core.gd")
const NativeBatch := preload("native_batch.gd")
const OwnMaterial := preload("../own_material.gd")
const LEAST_QUADS := 16

## By the original's instance and the defines.
static var _variants: Dictionary[Array, Shader] = {}

var mesh := ArrayMesh.new()
var material := OwnMaterial.new()

var _batch: NativeBatch
var _defines: String
var _capacity := 0
var _is_simple := true
var _custom: ShaderMaterial
var _usual: Shader


func _init(batch: NativeBatch, is_one_label: bool) -> void:
	_batch = batch
	_defines = "#define ISOGLYPH_LIVE\n" if is_one_label else "#define ISOGLYPH_LIVE\n#define ISOGLYPH_BATCH\n"
	material.set_shader_parameter(&"ig_table", batch.table)
	material.set_shader_parameter(&"ig_atlas", batch.atlas)


## `usual` is our shader, for when `custom` has none.
func follow(custom: ShaderMaterial, usual: Shader) -> void:
	_custom = custom
	_usual = usual
	if _capacity > 0:
		var has_custom := custom and custom.shader
		material.follow(custom, _variant_of(custom.shader if has_custom else usual,
			_defines + "#define ISOGLYPH_SIMPLE\n" if _is_simple and not has_custom else _defines))


## `first` is as in the shader's ig_quads. The mesh's own vertices are used only by get_aabb and for picking in the
## editor. Its first quad is the value that `picked` had when the mesh was last made.
func show(first: int, count: int, features: int, picked := Rect2(), makes_mesh := false) -> void:
	material.set_shader_parameter(&"ig_quads", Vector2i(first, count))
	if count == 0:
		return
	var is_new := _capacity == 0
	if count > _capacity or _capacity > 2 * count + 4 * LEAST_QUADS or makes_mesh:
		_make_mesh(maxi(count + (count >> 3), LEAST_QUADS), picked)
	var is_simple := features & ~Core.SIMPLE_FEATURES == 0
	if is_new or is_simple != _is_simple:
		_is_simple = is_simple
		follow(_custom, _usual)


func _make_mesh(capacity: int, picked: Rect2) -> void:
	_capacity = capacity
	var corners := PackedVector3Array()
	corners.resize(4 * capacity)
	for i: int in 4:
		corners[i] = Vector3(picked.position.x + (i & 1) * picked.size.x, picked.position.y + (i >> 1) * picked.size.y, 0)
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_INDEX] = _batch.native.make_indices(capacity).to_int32_array()
	mesh.clear_surfaces()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)


## The same shader, with some macros defined at its top.
static func _variant_of(original: Shader, defines: String) -> Shader:
	var key := [original.get_instance_id(), defines]
	if not _variants.has(key):
		for other: Array in _variants.keys():
			if not is_instance_id_valid(other[0]):
				_variants.erase(other)
		var variant := Shader.new()
		# This lets the variant find the files that the original includes.
		variant.set_path_cache(original.resource_path)
		_variants[key] = variant
		_copy_code(key[0])
		if not original.changed.is_connected(_copy_code):
			original.changed.connect(_copy_code.bind(key[0]))
	return _variants[key]


## Copies the code of the shader with this instance id to each of its variants. In the editor, a shader changes as it is
## typed.
static func _copy_code(id: int) -> void:
	var original: Shader = instance_from_id(id)
	for key: Array in _variants:
		if key[0] == id and (_variants[key].code != key[1] + original.code):
			_variants[key].code = key[1] + original.code
