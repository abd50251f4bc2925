@tool
class_name IsoglyphLabel
extends Control
## Text from a [Font] or an [IsoglyphAtlas], drawn as one shape that is crisp at any scale.

## Emitted when all the [member effects] have ended, as when a typewriter has shown the last letter.
signal effects_finished
@warning_ignore_start("unused_signal")
## Emitted when a [code][url][/code] is clicked, as in a [RichTextLabel]. [param meta] is the link's target.
signal meta_clicked(meta: String)
signal meta_hover_started(meta: String)
signal meta_hover_ended(meta: String)
@warning_ignore_restore("unused_signal")

enum Overflow {
	## The text runs outside the rectangle.
	VISIBLE,
	CLIP,
	## The last line that fits ends with "…".
	ELLIPSIS,
	## The text takes the largest size at which all of it fits.
	SHRINK,
}

const _BBCode := preload("internal/bbcode.gd")
const _Drawing := preload("internal/drawing.gd")
const _Links := preload("internal/live/links.gd")
const _LiveText := preload("internal/live/live_text.gd")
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
## Without an [member atlas], the addon's native library draws any text from this font and its fallbacks. With an atlas,
## set this to the font that the atlas was baked from, and Godot shapes the text.
@export var font: Font:
	set(value):
		font = value
		_drawing.font = value
		_forget_look()
## Glyphs that were baked ahead of time. An atlas needs no native library.
@export var atlas: IsoglyphAtlas:
	set(value):
		atlas = value
		_drawing.atlas = value
		_forget_look()
## If empty, the text is white, at 32 pixels per em.
@export var style: IsoglyphStyle:
	set(value):
		style = value
		_drawing.style = value
		_forget_look()
@export_enum("Left", "Center", "Right", "Fill") var horizontal_alignment: int = HORIZONTAL_ALIGNMENT_LEFT:
	set(value):
		horizontal_alignment = value
		_refresh()
@export_enum("Top", "Center", "Bottom") var vertical_alignment: int = VERTICAL_ALIGNMENT_TOP:
	set(value):
		vertical_alignment = value
		_refresh()
## Wraps the text at the label's width.
@export var autowrap := false:
	set(value):
		autowrap = value
		_refresh()
## One over the first baseline's radius in em. A positive value makes an arch.
@export_range(-1, 1, 0.001) var curvature := 0.0:
	set(value):
		curvature = value
		_refresh()
@export var uppercase := false:
	set(value):
		uppercase = value
		_refresh()
## Whether the label stops mouse events. Otherwise clicks pass through it, as through a [Label].
@export var catches_mouse := false
## A material whose shader replaces the addon's. The shader must include [code]label.gdshaderinc[/code].
@export var custom_material: ShaderMaterial:
	set(value):
		custom_material = value
		_forget_look()
## How far from the edge of the letters a [member custom_material] can read distances. An atlas has its own range.
@export_range(0, 1, 0.01, "suffix:em") var shader_reach := 0.2:
	set(value):
		shader_reach = value
		_forget_look()
## Which of the atlas's fonts comes first, by the name that [code]-fontname[/code] gave it.
@export var font_name := "":
	set(value):
		font_name = value
		_refresh()

@export_group("Rich Text")
## This property and those after it, up to the animation group, need a [member font] and no [member atlas].
@export var bbcode_enabled := false:
	set(value):
		bbcode_enabled = value
		_refresh()
## Textures for [code][img]NAME[/img][/code], or just [code][NAME][/code]. An icon is 1 em high unless its tag gives a size.
## After you change this or [member tags] in place, assign it again.
@export_custom(PROPERTY_HINT_DICTIONARY_TYPE, "String;Texture2D") var icons: Dictionary = {}:
	set(value):
		icons = value
		_forget_look()
## Your own tags. Each value is a [Font], an [IsoglyphStyle] whose paint the tag applies, or a Dictionary with the keys
## of a span. A [Font] named [code]b[/code], [code]i[/code] or [code]code[/code] is the font of that built-in tag.
@export_custom(PROPERTY_HINT_DICTIONARY_TYPE, "String;Variant") var tags: Dictionary = {}:
	set(value):
		tags = value
		_forget_look()
## Further keys of a label, as in a scene file. An example is [code]{"writingMode": "vertical"}[/code].
@export var label_keys: Dictionary = {}:
	set(value):
		label_keys = value
		_refresh()

@export_group("Overflow")
## What happens to text that does not fit in the label's rectangle.
@export var overflow := Overflow.VISIBLE:
	set(value):
		overflow = value
		_refresh()
## -1 and 0 set no limit.
@export_range(-1, 100, 1, "or_greater") var max_lines_visible := -1:
	set(value):
		max_lines_visible = value
		_refresh()
## The smallest size that the text shrinks to. Text that still does not fit gets an ellipsis. 0 means a quarter of the
## style's size.
@export_range(0, 128, 0.5, "or_greater", "suffix:px") var shrink_min_size := 0.0:
	set(value):
		shrink_min_size = value
		_refresh()

@export_group("Bending")
## A path for the text to follow. The text is then drawn where the path is, and takes no room in a container.
@export var path: Path2D:
	set(value):
		path = value
		_refresh()
## The distance from the path to the baseline. A positive value raises the text.
@export_range(-2, 2, 0.01, "or_greater", "or_less", "suffix:em") var path_offset := 0.0:
	set(value):
		path_offset = value
		_refresh()
## Where on the path the text is aligned, from 0 at its start to 1 at its end. A negative ratio follows the alignment.
@export_range(-0.01, 1, 0.001) var path_ratio := -0.01:
	set(value):
		path_ratio = value
		_refresh()
## Turns the text over where it would run leftwards.
@export var path_upright := true:
	set(value):
		path_upright = value
		_refresh()
## A [member path] overrides the warp, and the warp overrides [member curvature].
@export var warp: IsoglyphWarp:
	set(value):
		_LiveText.watch(warp, value, _refresh)
		warp = value
		_refresh()

@export_group("BiDi")
@export_enum("Auto", "Left-to-Right", "Right-to-Left", "Inherited") var text_direction: int = Control.TEXT_DIRECTION_AUTO:
	set(value):
		text_direction = value
		_refresh()
## The language, for local forms of letters and for line breaks. If empty, it is the style's language, or else the
## game's locale.
@export_custom(PROPERTY_HINT_LOCALE_ID, "") var language := "":
	set(value):
		language = value
		_refresh()

@export_group("Animation")
## The number of characters to show, or -1 for all. Hidden characters keep their space.
@export_range(-1, 1000, 1, "or_greater") var visible_characters := -1:
	set(value):
		visible_characters = value
		_refresh()
## [member visible_characters] as a share of the text.
@export_custom(PROPERTY_HINT_RANGE, "0,1,0.001", PROPERTY_USAGE_EDITOR) var visible_ratio := 1.0:
	get:
		return 1.0 if visible_characters < 0 else minf(visible_characters / maxf(_character_count(), 1), 1)
	set(value):
		visible_characters = -1 if value >= 1 else maxi(floori(value * _character_count() + 1e-6), 0)
@export var effects: Array[IsoglyphEffect] = []:
	set(value):
		effects = value
		_refresh()

## The seconds for which the effects have run. It goes back to 0 when the text changes, or when there are no effects.
var effect_time := 0.0

var _drawing := _Drawing.new(_refresh, func() -> Shader: return _SHADER)
var _live: _LiveText
var _links: _Links
var _usual_cursor := CURSOR_ARROW


# This is used instead of _draw, _process and similar callbacks, which a script that extends this class would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSLATION_CHANGED:
			_forget_look()
		NOTIFICATION_RESIZED, NOTIFICATION_LAYOUT_DIRECTION_CHANGED:
			_refresh()
		NOTIFICATION_DRAW when _get_live():
			_draw_live()
		NOTIFICATION_DRAW:
			_draw_baked()
		NOTIFICATION_MOUSE_EXIT when _links:
			_take_mouse(null)
		NOTIFICATION_INTERNAL_PROCESS:
			_advance()


## Returns null unless the label has a [member font] and no [member atlas], and can be laid out.
func get_text_geometry() -> IsoglyphTextGeometry:
	if not _get_live():
		return null
	_place_live()
	return _live.geometry()


## Makes any text safe to put into BBCode. Use it on what players type.
static func escape_bbcode(plain: String) -> String:
	return "[lb]".join(Array(plain.split("[")).map(func(part: String) -> String: return part.replace("]", "[rb]")))


func _has_point(point: Vector2) -> bool:
	return (catches_mouse and Rect2(Vector2.ZERO, size).has_point(point)) or not _link_at(point).is_empty()


func _get_minimum_size() -> Vector2:
	if _get_live():
		return _live_minimum_size().ceil()
	var needed := _lay_out().size
	return Vector2(1 if autowrap else ceili(needed.x), ceili(needed.y))


func _validate_property(property: Dictionary) -> void:
	if property["name"] in ["material", "use_parent_material"]:
		property["usage"] = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	if _get_live():
		_place_live()
		return [_live.fault] if _live.fault else []
	var warnings := _drawing.warnings()
	if atlas and (bbcode_enabled or path or warp or overflow != Overflow.VISIBLE):
		warnings.append("BBCode, paths, warps and overflow need a font and no atlas.")
	return warnings


func _shown_text() -> String:
	if not uppercase:
		return atr(text)
	return _BBCode.to_upper(atr(text)) if bbcode_enabled and not atlas else atr(text).to_upper()


func _draw_baked() -> void:
	var bounds := _lay_out()
	var shares := Vector2(_Drawing.share_of(horizontal_alignment), _Drawing.share_of(vertical_alignment))
	var anchor := (size - bounds.size) * shares - bounds.position
	_drawing.follow(custom_material)
	_drawing.build(Transform2D(0, Vector2.ONE * _drawing.style.size, 0, anchor), visible_characters, effects, effect_time)
	_drawing.material.set_shader_parameter(&"ig_is_linear", get_viewport().use_hdr_2d)
	RenderingServer.canvas_item_set_material(get_canvas_item(), _drawing.material.get_rid())
	# Godot would cull the label by its rectangle, but effects and arcs reach outside that rectangle.
	RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), false)
	if _drawing.mesh.get_surface_count() > 0:
		draw_mesh(_drawing.mesh, null)


func _lay_out() -> Rect2:
	return _drawing.lay_out(_shown_text(), font_name, horizontal_alignment, maxf(size.x, 1) if autowrap else 0.0, curvature)


func _live_minimum_size() -> Vector2:
	if _live.has_own_place() or _live.wraps_columns():
		return Vector2.ZERO
	if autowrap and (overflow == Overflow.VISIBLE or max_lines_visible > 0):
		return Vector2(1, _live.lay_out(Vector2(maxf(size.x, 1), 0)).size.y)
	var natural := _live.natural_size()
	if autowrap:
		return Vector2(1, natural.y / maxf(natural.z, 1))
	return Vector2(natural.x if overflow == Overflow.VISIBLE else 1.0, natural.y)


func _place_live() -> void:
	if _live.has_own_place():
		_live.lay_out(Vector2(size.x if autowrap else 0.0, 0))
		_live.place(Transform2D.IDENTITY, Rect2())
		return
	# The label may not have grown to its new text yet.
	var room := size.max(_live_minimum_size().ceil())
	var box := _live.lay_out(room)
	var origin := (room - box.size) * Vector2(_live.horizontal_share(), _Drawing.share_of(vertical_alignment)) - box.position
	_live.place(Transform2D(0, origin), Rect2(-origin, room))


func _draw_live() -> void:
	_place_live()
	if not _live.quads:
		return
	_live.quads.follow(custom_material, _SHADER)
	_live.quads.material.set_shader_parameter(&"ig_is_linear", get_viewport().use_hdr_2d)
	RenderingServer.canvas_item_set_material(get_canvas_item(), _live.quads.material.get_rid())
	_hold_bounds(_live.bounds)
	draw_mesh(_live.quads.mesh, null)
	if not _links and _live.has_links():
		_links = _Links.new(self, false)
		add_child(_links, false, INTERNAL_MODE_FRONT)
		gui_input.connect(_take_mouse)


## Godot culls the label by this rectangle, and with clip_contents also clips it.
func _hold_bounds(bounds: Rect2) -> void:
	if not clip_contents:
		RenderingServer.canvas_item_set_custom_rect(get_canvas_item(), true, bounds)


func _link_at(point: Vector2) -> String:
	return _live.link_at(point) if _links and _live else ""


## `event` is null when the mouse has left.
func _take_mouse(event: InputEvent) -> void:
	if event and event is not InputEventMouse:
		return
	if not _links.hovered:
		_usual_cursor = mouse_default_cursor_shape
	if _links.take(event, _link_at((event as InputEventMouse).position) if event else ""):
		accept_event()
	mouse_default_cursor_shape = CURSOR_POINTING_HAND if _links.hovered else _usual_cursor


## The number of screen pixels per label pixel.
func _pixel_scale() -> float:
	var to_screen := get_viewport_transform() * get_global_transform()
	return maxf(to_screen.x.length(), to_screen.y.length())


func _path_transform() -> Transform2D:
	if not is_inside_tree() or not path.is_inside_tree() or get_global_transform().determinant() == 0:
		return path.transform
	return get_global_transform().affine_inverse() * path.global_transform


func _mirrors() -> bool:
	return is_layout_rtl()


func _refresh() -> void:
	set_process_internal(true)
	update_minimum_size()
	if Engine.is_editor_hint():
		update_configuration_warnings()
	queue_redraw()


func _advance() -> void:
	var before := effect_time
	effect_time = 0.0 if effects.is_empty() else before + get_process_delta_time()
	if custom_material and not _live:
		_drawing.follow(custom_material)
	elif custom_material and _live.quads:
		_live.quads.follow(custom_material, _SHADER)
	if _live and not _live.changes_with_time():
		set_process_internal(false)
	if _live.advance(before, effect_time) if _live else _drawing.advance(effects, before, effect_time):
		effects_finished.emit()


## Returns null if the label draws from an atlas, or has no font. The native engine is used only from the main thread.
func _get_live() -> _LiveText:
	if font and not atlas and not _live and Thread.is_main_thread() and Engine.get_main_loop():
		_live = _LiveText.new(self)
		_live.bounds_changed.connect(_hold_bounds)
	return _live


func _forget_look() -> void:
	if atlas or not font:
		_live = null
	if _live:
		_live.forget_look()
	_refresh()


func _character_count() -> int:
	return _live.character_count() if _get_live() else _shown_text().length()
