@tool
class_name IsoglyphLabel
extends Control
## Text from an [IsoglyphAtlas], drawn as one shape that is crisp at any scale.

## Once all the [member effects] have ended, as a typewriter does.
signal effects_finished

const _Drawing := preload("internal/drawing.gd")
const _SHADER := preload("internal/label.gdshader")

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
@export_enum("Left", "Center", "Right") var horizontal_alignment: int = HORIZONTAL_ALIGNMENT_LEFT:
	set(value):
		horizontal_alignment = value
		_refresh()
@export_enum("Top", "Center", "Bottom") var vertical_alignment: int = VERTICAL_ALIGNMENT_TOP:
	set(value):
		vertical_alignment = value
		_refresh()
## At the label's width.
@export var autowrap := false:
	set(value):
		autowrap = value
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
## Otherwise clicks pass through it, as through a [Label].
@export var catches_mouse := false
## Its shader takes the place of ours, and includes [code]label.gdshaderinc[/code].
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

## The seconds that the effects have run for. A new text, or having none, sets it to 0.
var effect_time := 0.0

var _drawing := _Drawing.new(_refresh, func() -> Shader: return _SHADER)


# Not _draw, _process and the like, which a script that extends this would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			set_process_internal(true)
			_refresh()
		NOTIFICATION_TRANSLATION_CHANGED, NOTIFICATION_RESIZED:
			_refresh()
		NOTIFICATION_DRAW:
			_draw_text()
		NOTIFICATION_INTERNAL_PROCESS:
			var before := effect_time
			effect_time = 0.0 if effects.is_empty() else before + get_process_delta_time()
			if custom_material:
				_drawing.follow(custom_material)
			if _drawing.advance(effects, before, effect_time):
				effects_finished.emit()


func _has_point(point: Vector2) -> bool:
	return catches_mouse and Rect2(Vector2.ZERO, size).has_point(point)


func _get_minimum_size() -> Vector2:
	var needed := _lay_out().size
	return Vector2(1 if autowrap else ceili(needed.x), ceili(needed.y))


func _validate_property(property: Dictionary) -> void:
	if property["name"] in ["material", "use_parent_material"]:
		property["usage"] = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	return _drawing.warnings()


func _shown_text() -> String:
	return atr(text).to_upper() if uppercase else atr(text)


func _draw_text() -> void:
	var bounds := _lay_out()
	var shares := Vector2(_Drawing.share_of(horizontal_alignment), _Drawing.share_of(vertical_alignment))
	var anchor := (size - bounds.size) * shares - bounds.position
	_drawing.follow(custom_material)
	_drawing.build(Transform2D(0, Vector2.ONE * _drawing.style.size, 0, anchor), visible_characters, effects, effect_time)
	_drawing.material.set_shader_parameter(&"ig_is_linear", get_viewport().use_hdr_2d)
	RenderingServer.canvas_item_set_material(get_canvas_item(), _drawing.material.get_rid())
	# Effects and arcs reach outside the label's rectangle, by which it would be culled.
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), false)
	if _drawing.mesh.get_surface_count() > 0:
		draw_mesh(_drawing.mesh, null)


func _lay_out() -> Rect2:
	return _drawing.lay_out(_shown_text(), font_name, horizontal_alignment, maxf(size.x, 1) if autowrap else 0.0, curvature)


func _refresh() -> void:
	update_minimum_size()
	if Engine.is_editor_hint():
		update_configuration_warnings()
	queue_redraw()
