@tool
extends RefCounted
## Shapes with the engine's own TextServer, and looks the glyphs up in the atlas by their index.

const Face := preload("face.gd")
const Parts := preload("atlas_parts.gd")
const SetGlyph := preload("set_glyph.gd")
## Places come in 64ths of a pixel, and the engine draws each glyph that it shapes.
const SIZE := 256
const LIGATURES: PackedStringArray = ["liga", "clig", "dlig"]

var _server := TextServerManager.get_primary_interface()
var _features: Dictionary
## Copies of the font and of its fallbacks, which round nothing. They stand for the atlas's fonts, in order.
var _fonts: Array[Font] = []


func _init(font: Font) -> void:
	_features = font.get_opentype_features()
	_add(font)


func shape(text: String, atlas: Parts, is_spaced: bool) -> Array[SetGlyph]:
	var rids: Array[RID] = []
	for font: Font in _fonts:
		rids.append(font.get_rids()[0])
	var features := _features.duplicate()
	if is_spaced:
		for name: String in LIGATURES:
			features[_server.name_to_tag(name)] = 0
	var line := _server.create_shaped_text()
	_server.shaped_text_add_string(line, text, rids, SIZE, features)
	var glyphs: Array[SetGlyph] = []
	for one: Dictionary in _server.shaped_text_get_glyphs(line):
		var advance: float = one["advance"] / SIZE
		var number := rids.find(one["font_rid"])
		var glyph: Face.Glyph = atlas.faces[number].by_index.get(one["index"]) if number in range(atlas.faces.size()) else null
		if one["flags"] & (TextServer.GRAPHEME_IS_VIRTUAL | TextServer.GRAPHEME_IS_SPACE) or (one["index"] == 0 and advance == 0):
			glyph = Face.Glyph.new()
		elif not glyph:
			atlas.warn_once('the atlas lacks a glyph for "%s"; bake it from this font with -allglyphs, or with the text in -text' % text[one["start"]])
			glyph = atlas.missing
			advance = glyph.advance
		glyphs.append(SetGlyph.new(glyph, one["start"], advance, one["offset"] / SIZE))
	_server.free_rid(line)
	return glyphs


func _add(font: Font) -> void:
	_fonts.append(_unrounded(font))
	var fallbacks := font.fallbacks
	if fallbacks.is_empty() and font is FontVariation and (font as FontVariation).base_font:
		fallbacks = (font as FontVariation).base_font.fallbacks
	for fallback: Font in fallbacks:
		if fallback:
			_add(fallback)


static func _unrounded(font: Font) -> Font:
	var copy: Font = FontFile.new() if font is FontFile else font.duplicate()
	if font is FontFile:
		(copy as FontFile).data = (font as FontFile).data
	elif font is FontVariation and (font as FontVariation).base_font:
		(copy as FontVariation).base_font = _unrounded((font as FontVariation).base_font)
	copy.set("hinting", TextServer.HINTING_NONE)
	copy.set("subpixel_positioning", TextServer.SUBPIXEL_POSITIONING_ONE_HALF)
	copy.set("allow_system_fallback", false)
	return copy
