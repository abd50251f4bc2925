class_name IsoglyphBatch
extends Node2D
## Draws thousands of labels in one draw call, such as damage numbers or name plates.
##
## Moving or fading a label costs next to nothing, and labels out of view cost less. The node needs the addon's native
## library. Newer labels are drawn over older ones.

const _LabelSet := preload("internal/live/label_set.gd")
const _SHADER := preload("internal/label.gdshader")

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
## A material whose shader replaces the addon's. The shader must include [code]label.gdshaderinc[/code].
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

var _labels := _LabelSet.new(self, PackedVector2Array())


# This is used instead of _ready and similar callbacks, which a script that extends this class would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			RenderingServer.frame_pre_draw.connect(_prepare_frame)
		NOTIFICATION_EXIT_TREE:
			RenderingServer.frame_pre_draw.disconnect(_prepare_frame)
		NOTIFICATION_TRANSLATION_CHANGED:
			_labels.forget_looks()
		NOTIFICATION_DRAW:
			RenderingServer.canvas_item_set_material(get_canvas_item(), _labels.quads.material.get_rid())
			# The engine culls the labels.
			RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, Rect2(-1e7, -1e7, 2e7, 2e7))
			draw_mesh(_labels.quads.mesh, null)
		NOTIFICATION_PREDELETE:
			clear()


## Adds a label. [param at] is the point on the first baseline that the text is aligned to, in this node's coordinates.
func add_label(text: String, at := Vector2.ZERO, own_style: IsoglyphStyle = null) -> IsoglyphBatchItem2D:
	var label := IsoglyphBatchItem2D.new()
	_labels.add(label, text, own_style)
	label.position = at
	return label


func get_label_count() -> int:
	return _labels.labels.size()


## Removes all the labels.
func clear() -> void:
	for label: IsoglyphBatchItem in _labels.labels.keys():
		label.remove()


func _prepare_frame() -> void:
	var view := get_viewport()
	var base_size := view.get_visible_rect().size
	var size := base_size * view.get_stretch_transform().get_scale().abs()
	if not is_visible_in_tree() or size.x <= 0 or size.y <= 0:
		return
	var to_clip := Transform2D(0, Vector2(2, -2) / base_size, 0, Vector2(-1, 1)) * view.global_canvas_transform * get_global_transform_with_canvas()
	var matrix := Projection(Vector4(to_clip.x.x, to_clip.x.y, 0, 0), Vector4(to_clip.y.x, to_clip.y.y, 0, 0), Vector4(0, 0, 1, 0),
		Vector4(to_clip.origin.x, to_clip.origin.y, 0, 1))
	_labels.quads.material.set_shader_parameter(&"ig_is_linear", view.use_hdr_2d)
	_labels.update(matrix, size, _LabelSet.NativeBatch.Order.PAINTER, _SHADER)
