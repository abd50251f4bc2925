@tool
class_name IsoglyphStyle
extends Resource
## How text is set and painted.
##
## Lengths are in em, and angles in degrees clockwise from up. The editor imports each
## [code]NAME.style.json[/code], one of isoglyph's style files, as one of these.

const _StyleFile := preload("internal/style_file.gd")

## Pixels per em.
@export_range(1, 512, 0.5, "or_greater", "suffix:px") var size := 32.0:
	set(value):
		size = value
		emit_changed()
## Extra space between letters.
@export_range(-0.25, 2, 0.001, "or_greater", "suffix:em") var spacing := 0.0:
	set(value):
		spacing = value
		emit_changed()
## The distance from one baseline to the next. 0 means the font's own line height.
@export_range(0, 4, 0.01, "or_greater", "suffix:em") var line_height := 0.0:
	set(value):
		line_height = value
		emit_changed()
@export_range(-60, 60, 0.1, "degrees") var oblique := 0.0:
	set(value):
		oblique = value
		emit_changed()
## Moves the letters' edge outwards, or inwards if negative.
@export_range(-0.5, 0.5, 0.001, "suffix:em") var thickness := 0.0:
	set(value):
		thickness = value
		emit_changed()
@export_range(0, 1, 0.01) var opacity := 1.0:
	set(value):
		opacity = value
		emit_changed()
## Each outline starts where the previous outline ends.
@export var outlines: Array[IsoglyphOutline] = []:
	set(value):
		for outline: IsoglyphOutline in outlines:
			_watch(outline, null)
		outlines = value
		for outline: IsoglyphOutline in outlines:
			_watch(null, outline)
		emit_changed()

@export_group("Shaping")
## OpenType features, such as [code]smcp[/code], [code]-liga[/code] or [code]salt=2[/code]. This property and the next
## two need a label with a font and no atlas.
@export var features: PackedStringArray = []:
	set(value):
		features = value
		emit_changed()
## A BCP 47 tag. A label's own language overrides it. If both are empty, the game's locale is used.
@export var language := "":
	set(value):
		language = value
		emit_changed()
## A label's own direction overrides it, unless that direction is Auto.
@export_enum("Auto", "Left-to-Right", "Right-to-Left") var direction: int = Control.TEXT_DIRECTION_AUTO:
	set(value):
		direction = value
		emit_changed()

@export_group("Fill", "fill_")
## The letters' colour, unless the style has a texture, a gradient or colours by edge.
@export var fill_color := Color.WHITE:
	set(value):
		fill_color = value
		emit_changed()
## A gradient across the whole label.
@export var fill_gradient: Gradient:
	set(value):
		_watch(fill_gradient, value)
		fill_gradient = value
		emit_changed()
@export_range(0, 360, 0.1, "degrees") var fill_angle := 180.0:
	set(value):
		fill_angle = value
		emit_changed()
## Colours by the direction that the nearest edge faces. The gradient covers one full turn, starting from up.
@export var fill_by_edge: Gradient:
	set(value):
		_watch(fill_by_edge, value)
		fill_by_edge = value
		emit_changed()
@export var fill_texture: Texture2D:
	set(value):
		fill_texture = value
		emit_changed()
## The height at which the texture repeats.
@export_range(0.01, 16, 0.01, "or_greater", "suffix:em") var fill_texture_size := 1.0:
	set(value):
		fill_texture_size = value
		emit_changed()

@export_group("Halo", "halo_")
@export_range(0, 2, 0.001, "suffix:em") var halo_width := 0.0:
	set(value):
		halo_width = value
		emit_changed()
## The width of the halo's soft edge, which is centred on its rim.
@export_range(0, 2, 0.001, "suffix:em") var halo_softness := 0.0:
	set(value):
		halo_softness = value
		emit_changed()
@export var halo_color := Color.WHITE:
	set(value):
		halo_color = value
		emit_changed()

@export_group("Glow", "glow_")
@export_range(0, 2, 0.001, "suffix:em") var glow_width := 0.0:
	set(value):
		glow_width = value
		emit_changed()
@export var glow_color := Color.WHITE:
	set(value):
		glow_color = value
		emit_changed()

@export_group("Shadow", "shadow_")
@export var shadow_enabled := false:
	set(value):
		shadow_enabled = value
		emit_changed()
@export_custom(PROPERTY_HINT_RANGE, "-2,2,0.001,suffix:em") var shadow_offset := Vector2(0.04, 0.06):
	set(value):
		shadow_offset = value
		emit_changed()
@export_range(0, 2, 0.001, "suffix:em") var shadow_softness := 0.1:
	set(value):
		shadow_softness = value
		emit_changed()
@export var shadow_color := Color(0, 0, 0, 0.5):
	set(value):
		shadow_color = value
		emit_changed()

@export_group("Bevel", "bevel_")
@export_range(0, 1, 0.001, "suffix:em") var bevel_width := 0.0:
	set(value):
		bevel_width = value
		emit_changed()
## Where the light comes from.
@export_range(-180, 180, 0.1, "degrees") var bevel_angle := -45.0:
	set(value):
		bevel_angle = value
		emit_changed()
@export_range(0, 4, 0.01) var bevel_strength := 0.6:
	set(value):
		bevel_strength = value
		emit_changed()

@export_group("Ramp", "ramp_")
## Colours by distance outside the edge, from [member ramp_start] to [member ramp_end]. The ramp is painted over the
## fill and the outlines.
@export var ramp_gradient: Gradient:
	set(value):
		_watch(ramp_gradient, value)
		ramp_gradient = value
		emit_changed()
@export_range(-1, 2, 0.001, "suffix:em") var ramp_start := 0.0:
	set(value):
		ramp_start = value
		emit_changed()
@export_range(-1, 2, 0.001, "suffix:em") var ramp_end := 0.2:
	set(value):
		ramp_end = value
		emit_changed()

@export_group("Noise", "noise_")
## The share by which widths vary.
@export_range(0, 1, 0.01) var noise_amount := 0.0:
	set(value):
		noise_amount = value
		emit_changed()
## How far the edge wanders.
@export_range(0, 0.5, 0.001, "suffix:em") var noise_thickness := 0.0:
	set(value):
		noise_thickness = value
		emit_changed()
## The size of one blob of the noise.
@export_range(0.01, 2, 0.01, "or_greater", "suffix:em") var noise_size := 0.25:
	set(value):
		noise_size = value
		emit_changed()
@export_range(0, 10, 0.01, "or_greater", "suffix:/s") var noise_speed := 1.0:
	set(value):
		noise_speed = value
		emit_changed()

@export_group("Edges")
## The width of an antialiased edge, in screen pixels.
@export_range(0, 16, 0.1, "suffix:px") var antialias := 1.0:
	set(value):
		antialias = value
		emit_changed()
## Above 1, text is heavier.
@export_range(0.2, 5, 0.01) var gamma := 1.0:
	set(value):
		gamma = value
		emit_changed()
## Takes four samples per pixel. Use it below about 14 pixels, where a single sample makes thin strokes look too heavy.
@export var small_text := false:
	set(value):
		small_text = value
		emit_changed()


## Returns a preset, such as "outline", "neon" or "gold". On failure, this function and the next two report the cause
## and return [code]null[/code].
static func from_preset(preset: String) -> IsoglyphStyle:
	return from_dictionary({"preset": preset})


## [param keys] has the keys of a style file.
static func from_dictionary(keys: Dictionary) -> IsoglyphStyle:
	return _StyleFile.new("a style", "res://").read(keys)


static func load_file(path: String) -> IsoglyphStyle:
	var file := _StyleFile.JsonFile.new(path)
	return _StyleFile.new(path, path.get_base_dir()).read(file.object) if file.is_sound else null


func _watch(before: Resource, now: Resource) -> void:
	if before and before.changed.is_connected(emit_changed):
		before.changed.disconnect(emit_changed)
	if now:
		now.changed.connect(emit_changed, CONNECT_REFERENCE_COUNTED)
