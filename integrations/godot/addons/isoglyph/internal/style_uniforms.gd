@tool
extends RefCounted
## A style's numbers for one atlas, in the cells that shaders/core.glsl names. A cell is a Color, which has 32-bit
## floats in any build of the engine.

const Core := preload("../generated/core.gd")
const Parts := preload("atlas_parts.gd")
const TINY := 1e-6
## Interpolation distorts the distance within this many texels of a clamped texel.
const BENT_TEXELS := 0.75

## The gradient's plane, and whether letters join, are filled in later for each text.
var cells: PackedColorArray = []
var features := 0
var paint := 0
## The greatest distance between a pixel and its additional samples, in em.
var tap_reach := 0.0
## The -pxrange that the style needs, if the atlas has less.
var needed_range := 0

var _style: IsoglyphStyle
var _outlines: Array[IsoglyphOutline]
# The style's values, narrowed to what the atlas can draw.
var _thickness: float
var _wander: float
var _outline_widths: PackedFloat64Array = []
var _ramp: PackedColorArray
var _halo: Vector2
var _glow: float
var _shadow_softness: float


func _init(style: IsoglyphStyle, atlas: Parts) -> void:
	_style = style
	_outlines = style.outlines.filter(func(one: IsoglyphOutline) -> bool: return one != null)
	_thickness = style.thickness
	_wander = style.noise_thickness
	for outline: IsoglyphOutline in _outlines:
		_outline_widths.append(_rim() + outline.width)
	_ramp = _stop_cells(style.ramp_gradient, style.ramp_start, style.ramp_end)
	_halo = Vector2(style.halo_width, style.halo_softness) * signf(style.halo_color.a)
	_glow = style.glow_width * signf(style.glow_color.a)
	_shadow_softness = style.shadow_softness
	_fit(atlas)
	cells.resize(Core.LISTS)
	cells.fill(Color(0, 0, 0, 0))
	_write_effects()
	_write_lists(_write_paint())
	_write_edge(atlas.distances)


static func heading(degrees: float) -> Vector2:
	return Vector2.UP.rotated(deg_to_rad(degrees))


static func premultiplied(color: Color) -> Color:
	return Color(color * color.a, color.a)


static func _stop_cells(gradient: Gradient, from: float, to: float) -> PackedColorArray:
	var all: PackedColorArray = []
	for i: int in gradient.get_point_count() if gradient else 0:
		all.append_array([premultiplied(gradient.get_color(i)), Color(lerpf(from, maxf(to, from), gradient.get_offset(i)), 0, 0, 0)])
	return all


func _rim() -> float:
	return 0.0 if _outline_widths.is_empty() else _outline_widths[-1]


func _ramp_end() -> float:
	return 0.0 if _ramp.is_empty() else _ramp[-1].r


func _outside(width: float) -> float:
	return maxf(_thickness + _wander + width * (1 + _style.noise_amount), 0)


## How far from the letters' edge the style reads.
func _reach() -> float:
	return max(_outside(max(_rim(), _ramp_end(), _glow)), _outside(_halo.x) + _halo.y / 2,
		_outside(_rim()) + _shadow_softness / 2 if _style.shadow_enabled else 0.0)


func _fit(atlas: Parts) -> void:
	var margin := 0.5 * _style.antialias / _style.size + BENT_TEXELS / atlas.texels_per_em
	var limit := -atlas.distances.x - minf(margin, -atlas.distances.x / 2)
	if _reach() <= limit and -_thickness <= atlas.distances.y / 2:
		return
	needed_range = 2 * ceili(maxf(_reach() + margin, -2 * _thickness) * atlas.texels_per_em + 1)
	_wander = minf(_wander, limit)
	_thickness = minf(maxf(_thickness, -atlas.distances.y / 2), limit - _wander)
	var room := (limit - _thickness - _wander) / (1 + _style.noise_amount)
	# All bands narrow by the same factor, so that no band is lost.
	var factor := func(width: float) -> float: return room / width if width > room else 1.0
	var for_outlines: float = factor.call(_rim())
	var for_ramp: float = factor.call(_ramp_end())
	for i: int in _outline_widths.size():
		_outline_widths[i] *= for_outlines
	for i: int in range(1, _ramp.size(), 2):
		_ramp[i].r = minf(_ramp[i].r, _ramp[i].r * for_ramp)
	_halo *= factor.call(_halo.x + _halo.y / 2)
	_glow = minf(_glow, room)
	_shadow_softness = clampf(2 * (room - _rim()), 0, _shadow_softness)


func _use(feature: int, is_used: bool) -> void:
	features |= feature if is_used else 0


func _write_effects() -> void:
	cells[Core.WIDTHS] = Color(_halo.x, _halo.y, maxf(_glow, TINY), _style.opacity)
	cells[Core.HALO_COLOR] = premultiplied(_style.halo_color)
	cells[Core.GLOW_COLOR] = premultiplied(_style.glow_color)
	cells[Core.SHADOW_COLOR] = premultiplied(_style.shadow_color)
	var is_pointed := _shadow_softness == 0 and (_outlines.is_empty() or not _outlines[-1].is_round)
	cells[Core.SHADOW_SHAPE] = Color(_rim(), _shadow_softness, float(is_pointed), 1 / _style.gamma)
	# The shader divides by the width, so it must not be 0. The shader computes the phase from the speed.
	cells[Core.NOISE_SHAPE] = Color(_style.noise_amount * 0.99, _wander, 1 / _style.noise_size, _style.noise_speed)
	var light := heading(_style.bevel_angle)
	cells[Core.LIGHT] = Color(light.x, light.y, _style.bevel_width, _style.bevel_strength)
	_use(Core.HALO, _halo != Vector2.ZERO)
	_use(Core.GLOW, _glow > 0)
	_use(Core.SHADOW, _style.shadow_enabled)
	_use(Core.EFFECTS_PASS, features != 0)
	_use(Core.NOISE, _style.noise_amount + _wander > 0)
	_use(Core.BEVEL, _style.bevel_width * _style.bevel_strength > 0)
	_use(Core.GAMMA, _style.gamma != 1)


## Returns the cells of the fill's stops.
func _write_paint() -> PackedColorArray:
	var stops: PackedColorArray = []
	cells[Core.FILL_COLOR] = premultiplied(_style.fill_color)
	if _style.fill_texture:
		paint = Core.TEXTURE_PAINT
		cells[Core.TEXTURE] = Color(0, 1, 1, -1)
		cells[Core.PAINT_SHAPE] = Color(1 / _style.fill_texture.get_size().aspect(), 1, 0) / _style.fill_texture_size
	elif _style.fill_gradient:
		paint = Core.GRADIENT_PAINT
		stops = _stop_cells(_style.fill_gradient, 0, 1)
	elif _style.fill_by_edge:
		paint = Core.EDGE_PAINT
		stops = (_stop_cells(_style.fill_by_edge, -360, 0).slice(-2) + _stop_cells(_style.fill_by_edge, 0, 360)
			+ _stop_cells(_style.fill_by_edge, 360, 720).slice(0, 2))
	cells[Core.PAINT_SHAPE].a = paint
	_use(Core.PAINT, paint != 0)
	return stops


func _write_lists(fill_stops: PackedColorArray) -> void:
	for i: int in _outlines.size():
		cells.append_array([premultiplied(_outlines[i].color), Color(_outline_widths[i], float(not _outlines[i].is_round), 0, 0)])
	var ramp := _ramp if _ramp.is_empty() else _ramp + PackedColorArray([Color(0, 0, 0, 0), _ramp[-1]])
	cells.append_array(fill_stops + ramp)
	cells[Core.COUNTS] = Color(_outlines.size(), fill_stops.size() / 2.0, ramp.size() / 2.0, Core.EDGE)
	_use(Core.OUTLINES, not _outlines.is_empty())
	_use(Core.RAMP, not ramp.is_empty())


func _write_edge(distances: Vector2) -> void:
	var widest_ramp := 2 * maxf(minf(-distances.x - _reach(), distances.y + _thickness), TINY)
	var slope_step := 1.0 / 64 if features & Core.BEVEL or paint == Core.EDGE_PAINT else 0.0
	cells[Core.EDGE] = Color(distances.y - distances.x, distances.x + _thickness, _style.antialias, widest_ramp)
	cells[Core.TAP_SHAPE] = Color(slope_step, 0, float(_style.small_text), 0)
	tap_reach = maxf(widest_ramp, slope_step)
	_use(Core.TAPS, _style.small_text or slope_step > 0)
