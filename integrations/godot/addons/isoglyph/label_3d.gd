@tool
class_name IsoglyphLabel3D
extends MeshInstance3D
## Text from a [Font] or an [IsoglyphAtlas] in a 3D scene, drawn as one shape that is crisp from anywhere.
##
## The properties that [Label3D] also has work as they do there.

## Emitted when all the [member effects] have ended, as when a typewriter has shown the last letter.
signal effects_finished
@warning_ignore_start("unused_signal")
## Emitted when a [code][url][/code] is clicked, as in a [RichTextLabel]. [param meta] is the link's target.
signal meta_clicked(meta: String)
signal meta_hover_started(meta: String)
signal meta_hover_ended(meta: String)
@warning_ignore_restore("unused_signal")

const _BBCode := preload("internal/bbcode.gd")
const _Drawing := preload("internal/drawing.gd")
const _Links := preload("internal/live/links.gd")
const _LiveText := preload("internal/live/live_text.gd")
const _Shaders := preload("internal/shaders_3d.gd")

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
@export_enum("Left", "Center", "Right", "Fill") var horizontal_alignment: int = HORIZONTAL_ALIGNMENT_CENTER:
	set(value):
		horizontal_alignment = value
		_refresh()
@export_enum("Top", "Center", "Bottom") var vertical_alignment: int = VERTICAL_ALIGNMENT_CENTER:
	set(value):
		vertical_alignment = value
		_refresh()
## Wraps the text at [member width].
@export var autowrap := false:
	set(value):
		autowrap = value
		_refresh()
@export_range(1, 2000, 1, "or_greater", "suffix:px") var width := 500.0:
	set(value):
		width = value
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
## A material whose shader replaces the addon's. The shader must include [code]label_3d.gdshaderinc[/code].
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
## What happens to text that does not fit in [member width] and [member height].
@export var overflow := IsoglyphLabel.Overflow.VISIBLE:
	set(value):
		overflow = value
		_refresh()
## 0 sets no limit.
@export_range(0, 2000, 1, "or_greater", "suffix:px") var height := 0.0:
	set(value):
		height = value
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
## A path for the text to follow. The path's points, after its own transform, are taken as the label's pixels, with y
## down.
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
		# Fading a label does not rebuild it.
		var material := _live.quads.material if _live and _live.quads else _drawing.material
		material.set_shader_parameter(&"ig_modulate", Vector4(value.r, value.g, value.b, value.a))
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
## This property and those after it apply only to the addon's shader. A [member custom_material] has its own render
## modes.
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

## The seconds for which the effects have run. It goes back to 0 when the text changes, or when there are no effects.
var effect_time := 0.0

var _drawing := _Drawing.new(_refresh, _get_shader)
var _live: _LiveText
var _links: _Links
var _is_stale := false


# This is used instead of _draw, _process and similar callbacks, which a script that extends this class would replace.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSLATION_CHANGED:
			_forget_look()
		NOTIFICATION_VISIBILITY_CHANGED:
			_refresh()
			if _links:
				_links.take(null, "")
		NOTIFICATION_INTERNAL_PROCESS:
			_advance()


## Returns the width of the widest line and the height of all the lines, in pixels. Curved text is measured as if it
## were straight.
func get_text_size() -> Vector2:
	if not _get_live():
		return _lay_out().size
	_place_live()
	return _live.text_box().size


## Returns null unless the label has a [member font] and no [member atlas], and can be laid out.
func get_text_geometry() -> IsoglyphTextGeometry:
	if not _get_live():
		return null
	_place_live()
	return _live.geometry()


## Returns the point of the label's plane that the viewport's camera shows at a screen position, for use with an
## [IsoglyphTextGeometry]. The result is not finite if the camera's ray misses the plane.
func get_point_under(screen_position: Vector2) -> Vector2:
	var camera := _get_camera()
	if not camera or _seen_transform(camera).basis.determinant() == 0:
		return Vector2.INF
	var to_node := _seen_transform(camera).affine_inverse()
	var start := to_node * camera.project_ray_origin(screen_position)
	var way := to_node.basis * camera.project_ray_normal(screen_position)
	if start.z * way.z >= 0 or (start.z < 0 and not double_sided):
		return Vector2.INF
	return Vector2(start.x, start.y) - Vector2(way.x, way.y) * start.z / way.z


func _validate_property(property: Dictionary) -> void:
	var key: String = property["name"]
	if key in ["mesh", "skin", "skeleton", "material_override"] or key.begins_with("surface_material_override"):
		property["usage"] = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	if _get_live():
		_place_live()
		return [_live.fault] if _live.fault else []
	var warnings := _drawing.warnings()
	if atlas and (bbcode_enabled or path or warp or overflow != IsoglyphLabel.Overflow.VISIBLE):
		warnings.append("BBCode, paths, warps and overflow need a font and no atlas.")
	return warnings


func _shown_text() -> String:
	if not uppercase:
		return atr(text)
	return _BBCode.to_upper(atr(text)) if bbcode_enabled and not atlas else atr(text).to_upper()


func _lay_out() -> Rect2:
	return _drawing.lay_out(_shown_text(), font_name, horizontal_alignment, width if autowrap else 0.0, curvature)


func _refresh() -> void:
	set_process_internal(true)
	if not _is_stale:
		_rebuild.call_deferred()
	_is_stale = true


func _rebuild() -> void:
	_is_stale = false
	if not is_inside_tree() or not is_visible_in_tree():
		return
	if _get_live():
		_build_live()
	else:
		_build_baked()
	if Engine.is_editor_hint():
		update_configuration_warnings()


func _build_baked() -> void:
	var bounds := _lay_out()
	var anchor := offset + Vector2(0, bounds.position.y + bounds.size.y * _Drawing.share_of(vertical_alignment))
	var to_node := Transform2D(Vector2(_drawing.style.size, 0), Vector2(0, -_drawing.style.size), anchor) * pixel_size
	_drawing.follow(custom_material)
	_drawing.build(to_node, visible_characters, effects, effect_time)
	_set_up(_drawing.material)
	_drawing.mesh.custom_aabb = _round_box(_drawing.mesh.get_aabb()) if billboard or fixed_size else AABB()
	mesh = _drawing.mesh


func _build_live() -> void:
	_place_live()
	if not _live.quads:
		mesh = null
		return
	_live.quads.follow(custom_material, _get_shader())
	_set_up(_live.quads.material)
	_hold_bounds(_live.bounds)
	mesh = _live.quads.mesh
	if not _links and _live.has_links():
		_links = _Links.new(self, true)
		add_child(_links, false, INTERNAL_MODE_FRONT)


func _set_up(material: ShaderMaterial) -> void:
	material.render_priority = render_priority
	material.set_shader_parameter(&"ig_modulate", Vector4(modulate.r, modulate.g, modulate.b, modulate.a))
	material.set_shader_parameter(&"ig_billboard", billboard)
	material.set_shader_parameter(&"ig_has_fixed_size", fixed_size)
	material.set_shader_parameter(&"ig_threshold", alpha_scissor_threshold)


func _place_live() -> void:
	var room := Vector2(width if autowrap or overflow != IsoglyphLabel.Overflow.VISIBLE else 0.0, height)
	var box := _live.lay_out(room)
	var shares := Vector2(_live.horizontal_share(), _Drawing.share_of(vertical_alignment))
	var pivot := Vector2.ZERO if _live.has_own_place() else box.position + box.size * shares
	var to_node := Transform2D(Vector2.RIGHT, Vector2.UP, offset + Vector2(-pivot.x, pivot.y)) * pixel_size
	var clip := Vector2(width, height if height > 0 else 1e6)
	_live.place(to_node, Rect2(pivot - clip * shares, clip))


func _hold_bounds(bounds: Rect2) -> void:
	var box := AABB(Vector3(bounds.position.x, bounds.position.y, 0), Vector3(bounds.size.x, bounds.size.y, 0))
	_live.quads.mesh.custom_aabb = _round_box(box) if billboard or fixed_size else box


## A billboard may face any way.
static func _round_box(box: AABB) -> AABB:
	var radius := box.position.abs().max(box.end.abs()).length()
	return AABB(-radius * Vector3.ONE, 2 * radius * Vector3.ONE)


func _link_under(screen_position: Vector2) -> String:
	return _live.link_at(get_point_under(screen_position)) if _live and is_visible_in_tree() else ""


## The label's transform as the shader's ig_model_view makes it.
func _seen_transform(camera: Camera3D) -> Transform3D:
	var seen := global_transform
	var eye := camera.get_camera_transform()
	if billboard:
		var up := eye.basis.y if billboard == BaseMaterial3D.BILLBOARD_ENABLED else Vector3.UP
		var right := up.cross(eye.basis.z).normalized()
		seen.basis = Basis(right * seen.basis.x.length(), up * seen.basis.y.length(), right.cross(up))
	if fixed_size:
		var projection := camera.get_camera_projection()
		seen.basis *= absf(1 / projection.y.y) if projection.is_orthogonal() else (eye.origin - seen.origin).dot(eye.basis.z)
	return seen


func _get_camera() -> Camera3D:
	if Engine.is_editor_hint() and is_part_of_edited_scene():
		return (Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d") as Viewport).get_camera_3d()
	return get_viewport().get_camera_3d()


## The number of screen pixels per label pixel. It depends only on the distance, so that turning the camera changes
## nothing.
func _pixel_scale() -> float:
	var camera := _get_camera()
	if not camera:
		return 1
	var projection := camera.get_camera_projection()
	var view := camera.get_viewport()
	var length := maxf(global_basis.x.length(), global_basis.y.length()) * pixel_size
	var pixels := length * view.get_visible_rect().size.y * view.get_final_transform().y.length() / 2
	if projection.is_orthogonal():
		return pixels if fixed_size else pixels * absf(projection.y.y)
	return pixels * absf(projection.y.y) / (1.0 if fixed_size else maxf(camera.global_position.distance_to(global_position), camera.near))


func _path_transform() -> Transform2D:
	return path.transform


func _mirrors() -> bool:
	return false


func _get_shader() -> Shader:
	return _Shaders.shader_for(shaded, double_sided, not no_depth_test, alpha_cut)


func _advance() -> void:
	var before := effect_time
	effect_time = 0.0 if effects.is_empty() else before + get_process_delta_time()
	if custom_material and not _live:
		_drawing.follow(custom_material)
	elif custom_material and _live.quads:
		_live.quads.follow(custom_material, _get_shader())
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
