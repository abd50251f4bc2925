@tool
class_name IsoglyphLabel3D
extends MeshInstance3D
## Text from an [IsoglyphAtlas] in a 3D scene, drawn as one shape that is crisp from anywhere.
##
## What it shares with [Label3D] works as there.

## Once all the [member effects] have ended, as a typewriter does.
signal effects_finished

const _Drawing := preload("internal/drawing.gd")
const _FRAGMENT := preload("internal/fragment_3d.gdshaderinc")

static var _shaders: Dictionary[String, Shader] = {}

@export_multiline var text := "":
	set(value):
		if value == text:
			return
		var ratio := visible_ratio
		text = value
		effect_time = 0
		if ratio < 1:
			visible_ratio = ratio
		_refresh()
@export var atlas: IsoglyphAtlas:
	set(value):
		atlas = value
		_drawing.atlas = value
## With none, the text is white and 32 pixels to the em.
@export var style: IsoglyphStyle:
	set(value):
		style = value
		_drawing.style = value
@export_enum("Left", "Center", "Right") var horizontal_alignment: int = HORIZONTAL_ALIGNMENT_CENTER:
	set(value):
		horizontal_alignment = value
		_refresh()
@export_enum("Top", "Center", "Bottom") var vertical_alignment: int = VERTICAL_ALIGNMENT_CENTER:
	set(value):
		vertical_alignment = value
		_refresh()
## At [member width].
@export var autowrap := false:
	set(value):
		autowrap = value
		_refresh()
@export_range(1, 2000, 1, "or_greater", "suffix:px") var width := 500.0:
	set(value):
		width = value
		_refresh()
## One over the first baseline's radius in em. Positive arches.
@export_range(-1, 1, 0.001) var curvature := 0.0:
	set(value):
		curvature = value
		_refresh()
@export var uppercase := false:
	set(value):
		uppercase = value
		_refresh()
## Its shader takes the place of ours, and includes [code]label_3d.gdshaderinc[/code].
@export var custom_material: ShaderMaterial:
	set(value):
		custom_material = value
		_refresh()

@export_group("Fonts")
## Which of the atlas's fonts comes first, by the name that [code]-fontname[/code] gave it.
@export var font_name := "":
	set(value):
		font_name = value
		_refresh()
## The font that the atlas was baked from, with its other fonts as fallbacks. With it, the engine shapes any text.
@export var font: Font:
	set(value):
		font = value
		_drawing.font = value

@export_group("Animation")
## -1 shows them all. The others keep their places.
@export_range(-1, 1000, 1, "or_greater") var visible_characters := -1:
	set(value):
		visible_characters = value
		_refresh()
## The same, as a share of the text.
@export_custom(PROPERTY_HINT_RANGE, "0,1,0.001", PROPERTY_USAGE_EDITOR) var visible_ratio := 1.0:
	get:
		return 1.0 if visible_characters < 0 else minf(visible_characters / maxf(_shown_text().length(), 1), 1)
	set(value):
		visible_characters = -1 if value >= 1 else maxi(floori(value * _shown_text().length() + 1e-6), 0)
@export var effects: Array[IsoglyphEffect] = []:
	set(value):
		effects = value
		_refresh()

@export_group("In Space")
@export_range(0.0001, 128, 0.0001, "suffix:m") var pixel_size := 0.005:
	set(value):
		pixel_size = value
		_refresh()
@export_custom(PROPERTY_HINT_NONE, "suffix:px") var offset := Vector2.ZERO:
	set(value):
		offset = value
		_refresh()
@export var modulate := Color.WHITE:
	set(value):
		modulate = value
		_refresh()
@export_enum("Disabled", "Enabled", "Y-Billboard") var billboard: int = BaseMaterial3D.BILLBOARD_DISABLED:
	set(value):
		billboard = value
		_refresh()
@export var fixed_size := false:
	set(value):
		fixed_size = value
		_refresh()
@export_range(-128, 127) var render_priority := 0:
	set(value):
		render_priority = value
		_refresh()
## This and the rest are for our shader. A [member custom_material] has its own.
@export var shaded := false:
	set(value):
		shaded = value
		_refresh()
@export var double_sided := true:
	set(value):
		double_sided = value
		_refresh()
@export var no_depth_test := false:
	set(value):
		no_depth_test = value
		_refresh()
@export_enum("Disabled", "Discard", "Opaque Pre-Pass", "Alpha Hash") var alpha_cut: int = Label3D.ALPHA_CUT_DISABLED:
	set(value):
		alpha_cut = value
		_refresh()
@export_range(0, 1, 0.001) var alpha_scissor_threshold := 0.5:
	set(value):
		alpha_scissor_threshold = value
		_refresh()

## The seconds that the effects have run for. A new text, or having none, sets it to 0.
var effect_time := 0.0

var _drawing := _Drawing.new(_refresh, _get_shader)
var _is_stale := false


# Not _draw, _process and the like, which a script that extends this would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			_refresh()
		NOTIFICATION_TRANSLATION_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			_refresh()
		NOTIFICATION_INTERNAL_PROCESS:
			var before := effect_time
			effect_time = 0.0 if effects.is_empty() else before + get_process_delta_time()
			if custom_material:
				_drawing.follow(custom_material)
			if _drawing.advance(effects, before, effect_time):
				effects_finished.emit()


## The widest line and the height of all, in pixels. A curved text is measured straight.
func get_text_size() -> Vector2:
	return _lay_out().size


func _validate_property(property: Dictionary) -> void:
	var key: String = property["name"]
	if key in ["mesh", "skin", "skeleton", "material_override"] or key.begins_with("surface_material_override"):
		property["usage"] = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	return _drawing.warnings()


func _shown_text() -> String:
	return atr(text).to_upper() if uppercase else atr(text)


func _lay_out() -> Rect2:
	return _drawing.lay_out(_shown_text(), font_name, horizontal_alignment, width if autowrap else 0.0, curvature)


func _refresh() -> void:
	if not _is_stale:
		_rebuild.call_deferred()
	_is_stale = true


func _rebuild() -> void:
	_is_stale = false
	if not is_inside_tree() or not is_visible_in_tree():
		return
	var bounds := _lay_out()
	var anchor := offset + Vector2(0, bounds.position.y + bounds.size.y * _Drawing.share_of(vertical_alignment))
	var to_node := Transform2D(Vector2(_drawing.style.size, 0), Vector2(0, -_drawing.style.size), anchor) * pixel_size
	_drawing.follow(custom_material)
	_drawing.build(to_node, visible_characters, effects, effect_time)
	var material := _drawing.material
	material.render_priority = render_priority
	material.set_shader_parameter(&"ig_modulate", Vector4(modulate.r, modulate.g, modulate.b, modulate.a))
	material.set_shader_parameter(&"ig_billboard", billboard)
	material.set_shader_parameter(&"ig_has_fixed_size", fixed_size)
	material.set_shader_parameter(&"ig_threshold", alpha_scissor_threshold)
	# A billboard may face any way.
	var box := _drawing.mesh.get_aabb()
	var radius := box.position.abs().max(box.end.abs()).length()
	_drawing.mesh.custom_aabb = AABB(-radius * Vector3.ONE, 2 * radius * Vector3.ONE) if billboard or fixed_size else AABB()
	mesh = _drawing.mesh
	if Engine.is_editor_hint():
		update_configuration_warnings()


func _get_shader() -> Shader:
	var modes: PackedStringArray = ["cull_disabled" if double_sided else "cull_back"]
	for mode: Array in [["unshaded", not shaded], ["depth_test_disabled", no_depth_test], ["depth_prepass_alpha", alpha_cut == Label3D.ALPHA_CUT_OPAQUE_PREPASS]]:
		if mode[1]:
			modes.append(mode[0])
	var code := 'shader_type spatial;\nrender_mode %s;\n#define ALPHA_CUT %d\n#include "%s"\n' % [", ".join(modes), alpha_cut, _FRAGMENT.resource_path]
	if not _shaders.has(code):
		_shaders[code] = Shader.new()
		_shaders[code].code = code
	return _shaders[code]
