@tool
extends RefCounted
## The code that the 2D and 3D labels share when they have an atlas. It turns a text and a style into a mesh and its
## material.

const Core := preload("../generated/core.gd")
const StyleUniforms := preload("style_uniforms.gd")
const OwnMaterial := preload("own_material.gd")
const Parts := preload("atlas_parts.gd")
const Pieces := preload("pieces.gd")
const SetText := preload("set_text.gd")
const Shaper := preload("text_server.gd")
const NO_INDICES := "The font is not used, since the atlas has no glyph indices. Bake it with -allglyphs or -text."

var atlas: IsoglyphAtlas:
	set(value):
		_watch(atlas, value, _forget_uniforms)
		atlas = value
var style := IsoglyphStyle.new():
	set(value):
		_watch(style, value, _forget_uniforms)
		style = value if value else IsoglyphStyle.new()
var font: Font:
	set(value):
		_watch(font, value, _forget_shaper)
		font = value
var mesh := ArrayMesh.new()
var material := OwnMaterial.new()

var _text: SetText
var _uniforms: StyleUniforms
var _shaper: Shaper
var _laid_out: Array = []
var _table := ImageTexture.new()
var _refresh: Callable
var _usual_shader: Callable
var _characters := 0
## The style's outlines when the uniforms were made.
var _outlines: Array[IsoglyphOutline] = []
# The effects when the mesh was built.
var _effects: Array[IsoglyphEffect] = []
var _shown_seconds := 0.0


## `refresh` is called when the label must be rebuilt, and `usual_shader` when the label has no custom shader.
func _init(refresh: Callable, usual_shader: Callable) -> void:
	_refresh = refresh
	_usual_shader = usual_shader


## Returns the straight text's box in pixels, from the point on the first baseline that it is aligned to.
func lay_out(text: String, font_name: String, alignment: int, wrap_width: float, curvature: float) -> Rect2:
	var parts := atlas._get_parts() if atlas else null
	if not parts:
		_text = null
		_laid_out = []
		return Rect2()
	if font and not _shaper and _has_indices():
		_shaper = Shaper.new(font)
	elif font and not _has_indices():
		_shaper = null
		parts.warn_once(NO_INDICES)
	if font_name and font_name not in parts.face_names:
		parts.warn_once('the atlas has no font named "%s"; name one with -fontname when you bake it' % font_name)
	_characters = text.length()
	var inputs := [text, font_name, alignment, wrap_width, curvature, parts, _shaper, style.size, style.spacing, style.line_height]
	if inputs != _laid_out:
		_laid_out = inputs
		_text = SetText.new(text, parts, font_name, _shaper, style, share_of(alignment), wrap_width)
		_text.bend(curvature)
	return Rect2(_text.bounds.position * style.size, _text.bounds.size * style.size)


## Converts a horizontal or vertical alignment to a share from 0 to 1. Fill is treated as the start.
static func share_of(alignment: int) -> float:
	return alignment % 3 / 2.0


## Builds the mesh of the last layout, in em from the alignment point. `to_node` places the mesh in the node.
func build(to_node: Transform2D, visible_characters: int, effects: Array[IsoglyphEffect], seconds: float) -> void:
	mesh.clear_surfaces()
	_effects = effects.duplicate()
	_shown_seconds = seconds
	if not _text or not atlas._get_parts().texture:
		return
	var parts := atlas._get_parts()
	var pieces := Pieces.new(_get_uniforms().cells)
	var features := _uniforms.features | (Core.TAPS if _text.letters_abut else 0)
	var plane := _gradient_plane()
	pieces.cells[Core.TAP_SHAPE].g = float(_text.letters_abut)
	if _uniforms.paint == Core.GRADIENT_PAINT:
		pieces.cells[Core.PAINT_SHAPE] = _plane_cell(plane, Core.GRADIENT_PAINT)
	var first_tint := pieces.cells.size()
	var running := effects.filter(can_run)
	for line: int in _text.lines.size():
		for letter: SetText.Letter in _text.lines[line].letters:
			if letter.ink.has_area() and (visible_characters < 0 or letter.glyphs[0].at < visible_characters):
				_add_letter(pieces, letter, _animated(letter, line, running, seconds), plane, _uniforms.tap_reach if features & Core.TAPS else 0.0)
	features |= Core.TINTS if pieces.cells.size() > first_tint else 0
	pieces.cut()
	if pieces.corners.is_empty():
		return

	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis.from_scale(Vector3(to_node.x.x, to_node.y.y, 1)), Vector3(to_node.origin.x, to_node.origin.y, 0)) * pieces.corners
	arrays[Mesh.ARRAY_TEX_UV] = pieces.lists
	arrays[Mesh.ARRAY_INDEX] = pieces.indices
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, material)
	var image := pieces.table_image()
	if image.get_height() == _table.get_height():
		_table.update(image)
	else:
		_table.set_image(image)
	material.set_shader_parameter(&"ig_table", _table)
	material.set_shader_parameter(&"ig_atlas", parts.texture)
	material.set_shader_parameter(&"ig_fill", style.fill_texture)
	material.set_shader_parameter(&"ig_features", features)
	material.set_shader_parameter(&"ig_frame", Vector4(to_node.origin.x, to_node.origin.y, 1 / to_node.x.x, 1 / to_node.y.y))


## Call this in each frame. Returns whether the effects have just ended.
func advance(effects: Array[IsoglyphEffect], before: float, seconds: float) -> bool:
	# An array that is changed in place emits no signal, so check it here.
	if _uniforms and style.outlines != _outlines:
		style.outlines = style.outlines
	var duration := duration_of(effects, _characters)
	if effects != _effects or minf(seconds, duration) != minf(_shown_seconds, duration):
		_refresh.call()
	return before <= duration and seconds > duration


func follow(custom: ShaderMaterial) -> void:
	material.follow(custom, custom.shader if custom and custom.shader else _usual_shader.call())


func warnings() -> PackedStringArray:
	if not atlas or not atlas._get_parts():
		return ["Give it a font, or an atlas that isoglyph atlas has baked into the project as NAME.atlas.json."]
	if font and not _has_indices():
		return [NO_INDICES]
	return [_narrowing()] if _get_uniforms().needed_range > 0 else []


static func _plane_cell(plane: Transform2D, kind: float) -> Color:
	return Color(plane.x.x, plane.y.x, plane.origin.x, kind)


static func duration_of(effects: Array[IsoglyphEffect], characters: int) -> float:
	var duration := -INF
	for effect: IsoglyphEffect in effects:
		duration = maxf(duration, effect._get_duration(characters) if can_run(effect) else -INF)
	return duration


static func can_run(effect: IsoglyphEffect) -> bool:
	return effect and (not Engine.is_editor_hint() or (effect.get_script() as Script).is_tool())


func _watch(before: Resource, now: Resource, forget: Callable) -> void:
	if before and before.changed.is_connected(forget):
		before.changed.disconnect(forget)
	if now:
		now.changed.connect(forget)
	forget.call()


func _forget_uniforms() -> void:
	_uniforms = null
	_refresh.call()


func _forget_shaper() -> void:
	_shaper = null
	_refresh.call()


func _has_indices() -> bool:
	return not atlas._get_parts().faces[0].by_index.is_empty()


func _narrowing() -> String:
	return "The style reaches past the atlas's range, so it is narrowed. Bake the atlas with -pxrange %d, or with -style." % _uniforms.needed_range


func _get_uniforms() -> StyleUniforms:
	if not _uniforms:
		_uniforms = StyleUniforms.new(style, atlas._get_parts())
		_outlines = style.outlines.duplicate()
		# In the editor, the node shows the problem as a configuration warning.
		if _uniforms.needed_range > 0 and not Engine.is_editor_hint():
			atlas._get_parts().warn_once(_narrowing())
	return _uniforms


## Maps to a space in which x runs from 0 to 1 along the gradient. As in CSS, the gradient spans a box. The box does not
## depend on the letters' heights.
func _gradient_plane() -> Transform2D:
	var box := Rect2(_text.bounds.position.x, -0.8, _text.bounds.size.x, _text.lines[-1].baseline + 1)
	var way := StyleUniforms.heading(style.fill_angle)
	way /= maxf(box.size.dot(way.abs()), 1e-6)
	return Transform2D(Vector2(way.x, 0), Vector2(way.y, 0), Vector2(0.5 - way.dot(box.get_center()), 0))


## null if there are no effects.
func _animated(letter: SetText.Letter, line: int, effects: Array, seconds: float) -> IsoglyphLetter:
	if effects.is_empty():
		return null
	var state := IsoglyphLetter.new()
	state.index = letter.glyphs[0].at
	state.line = line
	state.position = letter.pivot
	for effect: IsoglyphEffect in effects:
		effect._apply(state, seconds)
	return state


func _add_letter(pieces: Pieces, letter: SetText.Letter, state: IsoglyphLetter, plane: Transform2D, margin: float) -> void:
	var bend := letter.bend
	if state:
		if not state.visible or absf(state.scale.x * state.scale.y) < 1e-6:
			return
		bend *= Transform2D(state.rotation, state.scale, 0, letter.pivot + state.offset).translated_local(-letter.pivot)
	var tint := pieces.cells.size()
	if state and state.fill.a >= 0:
		pieces.cells.append(StyleUniforms.premultiplied(state.fill))
	elif _uniforms.paint == Core.GRADIENT_PAINT and bend != Transform2D.IDENTITY:
		pieces.cells.append(_plane_cell(plane * bend.affine_inverse(), Core.PLANE_TINT))
	else:
		tint = 0
	var slant := Vector2(-tan(deg_to_rad(style.oblique)), 1)
	for one: SetText.SetGlyph in letter.glyphs:
		if not one.glyph.plane.has_area():
			continue
		var place := bend * Transform2D(Vector2.RIGHT, slant, one.pen).translated_local(one.offset)
		pieces.add_slot(one.glyph, place, margin, Core.NEAR_SLOT, tint)
		if style.shadow_enabled:
			pieces.add_slot(one.glyph, place.translated(style.shadow_offset), 0, Core.SHADOW_SLOT, 0)
