@tool
extends RefCounted
## A font, a style and tags as the engine's keys. It follows the resources that they came from.

## One of the resources has changed, so the keys are out of date.
signal changed

const Keys := preload("keys.gd")
## The engine's smallest size. A label that pops up may start from 0.
const LEAST_SIZE := 0.01
const NO_FONT := "The font has no file that isoglyph can read. It needs TrueType, OpenType, WOFF or WOFF2, and not a bitmap font."

var style_keys: Dictionary
var tag_keys: Dictionary
var size: float

var _style: IsoglyphStyle
var _outlines: Array[IsoglyphOutline]


## `style` may be null. `tags` and `icons` are a label's.
func _init(native: Object, font: Font, style: IsoglyphStyle, tags: Dictionary, icons: Dictionary, reach: float) -> void:
	_style = style if style else IsoglyphStyle.new()
	_outlines = _style.outlines.duplicate()
	size = maxf(_style.size, LEAST_SIZE)
	style_keys = Keys.of_style(native, _style, size, font, reach)
	tag_keys = Keys.of_tags(native, tags, icons, size)
	for source: Variant in [font, _style, _style.fill_texture] + tags.values() + icons.values():
		if source is Resource and not (source as Resource).changed.is_connected(_pass_on):
			(source as Resource).changed.connect(_pass_on)


## Empty if there is none.
func fault() -> String:
	return "" if style_keys["font"] else NO_FONT


## An array that is changed in place emits no signal, so check it here.
func check() -> void:
	if _style.outlines != _outlines:
		_style.outlines = _style.outlines


func _pass_on() -> void:
	changed.emit()
