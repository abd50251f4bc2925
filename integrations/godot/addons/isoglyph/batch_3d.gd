class_name IsoglyphBatch3D
extends MeshInstance3D
## Draws thousands of labels in one draw call, such as damage numbers or name plates.
##
## Moving or fading a label costs next to nothing, and labels out of view cost less. The node needs the addon's native
## library. The labels are sorted and culled for the viewport's camera.

enum Facing {
	## The labels lie in the node's own plane.
	FIXED,
	## The labels face the camera, and look smaller when they are further away.
	CAMERA,
	## The labels face the camera. One label pixel is one viewport pixel at any distance.
	SCREEN,
}

const _LabelSet := preload("internal/live/label_set.gd")
const _Shaders := preload("internal/shaders_3d.gd")

## If empty, the theme's fallback font is used.
@export var font: Font:
	set(value):
		font = value
		_labels.forget_looks()
## The style of labels that have no style of their own. If empty, the text is white, at 32 pixels per em.
@export var style: IsoglyphStyle:
	set(value):
		style = value
		_labels.forget_looks()
@export_enum("Left", "Center", "Right") var horizontal_alignment: int = HORIZONTAL_ALIGNMENT_CENTER:
	set(value):
		horizontal_alignment = value
		_labels.describe_all()
## A material whose shader replaces the addon's. The shader must include [code]label_3d.gdshaderinc[/code].
@export var custom_material: ShaderMaterial:
	set(value):
		custom_material = value
		_labels.forget_looks()
## How far from the edge of the letters a [member custom_material] can read distances.
@export_range(0, 1, 0.01, "suffix:em") var shader_reach := 0.2:
	set(value):
		shader_reach = value
		_labels.forget_looks()

@export_group("Rich Text")
@export var bbcode_enabled := false:
	set(value):
		bbcode_enabled = value
		_labels.forget_looks()
## Textures for [code][img]NAME[/img][/code], or just [code][NAME][/code]. An icon is 1 em high unless its tag gives a size.
## After you change this or [member tags] in place, assign it again.
@export_custom(PROPERTY_HINT_DICTIONARY_TYPE, "String;Texture2D") var icons: Dictionary = {}:
	set(value):
		icons = value
		_labels.forget_looks()
## Your own tags. Each value is a [Font], an [IsoglyphStyle] whose paint the tag applies, or a Dictionary with the keys
## of a span. A [Font] named [code]b[/code], [code]i[/code] or [code]code[/code] is the font of that built-in tag.
@export_custom(PROPERTY_HINT_DICTIONARY_TYPE, "String;Variant") var tags: Dictionary = {}:
	set(value):
		tags = value
		_labels.forget_looks()

@export_group("In Space")
@export var facing := Facing.CAMERA:
	set(value):
		facing = value
		_turn_all()
## The size of one label pixel in the world. Labels that face the screen ignore it.
@export_range(0.0001, 128, 0.0001, "suffix:m") var pixel_size := 0.005:
	set(value):
		pixel_size = value
		_turn_all()
@export_range(-128, 127) var render_priority := 0
## Applies only to the addon's shader. A [member custom_material] has its own render modes.
@export var no_depth_test := false

var _labels := _LabelSet.new(self, PackedVector3Array())


# This is used instead of _ready and similar callbacks, which a script that extends this class would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			RenderingServer.frame_pre_draw.connect(_prepare_frame)
			mesh = _labels.quads.mesh
			_labels.quads.mesh.custom_aabb = AABB(-1e6 * Vector3.ONE, 2e6 * Vector3.ONE)
			cast_shadow = SHADOW_CASTING_SETTING_OFF
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_prepare_frame)
		NOTIFICATION_TRANSLATION_CHANGED:
			_labels.forget_looks()
		NOTIFICATION_PREDELETE:
			clear()


## Adds a label. [param at] is the point on the first baseline that the text is aligned to, in this node's coordinates.
func add_label(text: String, at := Vector3.ZERO, own_style: IsoglyphStyle = null) -> IsoglyphBatchItem3D:
	var label := IsoglyphBatchItem3D.new()
	_labels.add(label, text, own_style)
	label.position = at
	_turn(label)
	return label


func get_label_count() -> int:
	return _labels.labels.size()


## Removes all the labels.
func clear() -> void:
	for label: IsoglyphBatchItem in _labels.labels.keys():
		label.remove()


func _turn(label: IsoglyphBatchItem) -> void:
	if label._handle:
		label._native.call(&"set_plane", label._handle, facing, 1.0 if facing == Facing.SCREEN else pixel_size)


func _turn_all() -> void:
	for label: IsoglyphBatchItem in _labels.labels:
		_turn(label)


func _prepare_frame() -> void:
	var camera := get_viewport().get_camera_3d()
	var placed := get_global_transform_interpolated()
	if not camera or not is_visible_in_tree() or placed.basis.determinant() == 0:
		return
	var projection := camera.get_camera_projection()
	var to_view := camera.get_camera_transform().affine_inverse() * placed
	var matrix := projection * Projection(to_view)
	var size := get_viewport().get_visible_rect().size
	# From the view's axes to the node's, at the node's scale.
	var axes := to_view.basis.inverse()
	var pixel := 2 * axes.y.length() / (absf(projection.y.y) * size.y)
	var material := _labels.quads.material
	material.render_priority = render_priority
	material.set_shader_parameter(&"ig_right", axes.x.normalized())
	material.set_shader_parameter(&"ig_down", -axes.y.normalized())
	material.set_shader_parameter(&"ig_pixel_plane", Vector4(matrix.x.w, matrix.y.w, matrix.z.w, matrix.w.w) * pixel)
	_labels.update(matrix, size, _LabelSet.NativeBatch.Order.FAR_TO_NEAR, _Shaders.shader_for(false, true, not no_depth_test, Label3D.ALPHA_CUT_DISABLED))
