@tool
extends RefCounted
## Shapes with Godot's own TextServer, and looks the glyphs up in the atlas by their index.

const Face := preload("face.gd")
const Parts := preload("atlas_parts.gd")
const Scripts := preload("scripts.gd")
const SetGlyph := preload("set_glyph.gd")
## The size to shape at. It is a compromise: positions come in 64ths of a pixel, but Godot rasterises each glyph that it
## shapes.
const SIZE := 256
## Letter spacing turns these off, but not in joined scripts, nor where the font's own settings name them.
const LIGATURES: PackedStringArray = ["liga", "clig", "dlig", "hlig", "calt"]

var _server := TextServerManager.get_primary_interface()
var _features := {}
var _spaced_features := {}
## Copies of the font and of its fallbacks, with all rounding turned off. They correspond to the atlas's fonts, in
## order.
var _fonts: Array[Font] = []


func _init(font: Font) -> void:
	var given := font.get_opentype_features()
	for key: Variant in given:
		_features[key if key is int else _server.name_to_tag(key)] = given[key]
	for name: String in LIGATURES:
		_spaced_features[_server.name_to_tag(name)] = 0
	_spaced_features.merge(_features, true)
	_add(font)


## The direction of a paragraph's first strong character.
func direction_of(paragraph: String) -> TextServer.Direction:
	var line := _server.create_shaped_text()
	_server.shaped_text_add_string(line, paragraph, _rids(), SIZE)
	_server.shaped_text_shape(line)
	var direction := _server.shaped_text_get_inferred_direction(line)
	_server.free_rid(line)
	return direction


func shape(text: String, atlas: Parts, is_spaced: bool, direction: TextServer.Direction) -> Array[SetGlyph]:
	var rids := _rids()
	var line := _server.create_shaped_text(direction)
	if is_spaced:
		_add_spaced(line, text, rids)
	else:
		_server.shaped_text_add_string(line, text, rids, SIZE, _features)
	var glyphs: Array[SetGlyph] = []
	for one: Dictionary in _server.shaped_text_get_glyphs(line):
		var advance: float = one["advance"] / SIZE
		var number := rids.find(one["font_rid"])
		var glyph: Face.Glyph = atlas.faces[number].by_index.get(one["index"]) if number in range(atlas.faces.size()) else null
		if text[one["start"]] == "\t":
			glyph = Face.Glyph.new()
			advance = _space_advance()
		elif one["flags"] & (TextServer.GRAPHEME_IS_VIRTUAL | TextServer.GRAPHEME_IS_SPACE) or (one["index"] == 0 and advance == 0):
			glyph = Face.Glyph.new()
		elif not glyph:
			atlas.warn_once('the atlas lacks a glyph for "%s"; bake it from this font with -allglyphs, or with the text in -text' % text[one["start"]])
			glyph = atlas.missing
			advance = glyph.advance
		glyphs.append(SetGlyph.new(glyph, one["start"], advance, one["offset"] / SIZE))
	_server.free_rid(line)
	return glyphs


func _rids() -> Array[RID]:
	var rids: Array[RID] = []
	for font: Font in _fonts:
		rids.append(font.get_rids()[0])
	return rids


## Joined scripts and the others go in as spans of their own. What is not a letter goes with the letter before it.
func _add_spaced(line: RID, text: String, rids: Array[RID]) -> void:
	var letters := Scripts.letter.search_all(text)
	var start := 0
	var is_joined := not letters.is_empty() and Scripts.is_joined(letters[0].get_string())
	for letter: RegExMatch in letters:
		if Scripts.is_joined(letter.get_string()) != is_joined:
			_server.shaped_text_add_string(line, text.substr(start, letter.get_start() - start), rids, SIZE, _features if is_joined else _spaced_features)
			start = letter.get_start()
			is_joined = not is_joined
	_server.shaped_text_add_string(line, text.substr(start), rids, SIZE, _features if is_joined else _spaced_features)


## In em, with no kerning.
func _space_advance() -> float:
	for font: Font in _fonts:
		if font.has_char(32):
			return font.get_char_size(32, SIZE).x / SIZE
	return 0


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
