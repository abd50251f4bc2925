extends RefCounted
## What the addon makes of the inputs in vectors.json, in that file's form.

const Parts := preload("res://addons/isoglyph/internal/atlas_parts.gd")
const SetText := preload("res://addons/isoglyph/internal/set_text.gd")


static func results(vectors: Dictionary) -> Dictionary:
	var found := {styles = []}
	for one: Dictionary in vectors["styles"]:
		(found["styles"] as Array).append(IsoglyphStyle.from_dictionary(one["style"]) != null)
	for section: String in ["layouts", "shapedLayouts"]:
		found[section] = {}
		for topic: String in vectors[section]:
			found[section][topic] = (vectors[section][topic] as Array).map(_lay_out)
	return found


static func _lay_out(given: Dictionary) -> Dictionary:
	var label := IsoglyphLabel.new()
	var text: String = given["text"]
	label.atlas = load("vector-%s.atlas.json" % given["atlas"])
	label.style = IsoglyphStyle.from_dictionary({spacing = given.get("spacing", 0), lineHeight = given.get("lineHeight", 0)})
	label.font = _font(given) if given.has("fonts") else null
	var parts := label.atlas._get_parts()
	parts._warned.clear()
	label._drawing.lay_out(text, "", ["left", "center", "right"].find(given.get("align", "left")), given.get("wrapWidth", 0), 0)
	var glyphs := []
	var lines := []
	for line: SetText.Line in label._drawing._text.lines:
		for letter: SetText.Letter in line.letters:
			for one: SetText.SetGlyph in letter.glyphs:
				var place := one.pen + one.offset
				if not (label.font and text[one.at] in " \t"):
					glyphs.append(_font_and_index(parts, one.glyph) + [one.at, lines.size(), place.x, -place.y, one.advance])
		lines.append([-line.baseline, line.width])
	var missing := []
	for warning: String in parts._warned:
		if warning.begins_with("the atlas lacks U+"):
			missing.append(warning.get_slice("U+", 1).get_slice(" ", 0).hex_to_int())
	label.free()
	return {glyphs = glyphs, lines = lines, missing = missing}


## As the engine gives them: the index is 0 if the atlas has none. The box for missing glyphs has no font.
static func _font_and_index(parts: Parts, glyph: Parts.Face.Glyph) -> Array:
	for font: int in parts.faces.size():
		var face := parts.faces[font]
		if face.by_index.find_key(glyph) != null:
			return [font, face.by_index.find_key(glyph)]
		if face.by_code_point.find_key(glyph) != null:
			return [font, 0]
	return [null, 0]


static func _font(given: Dictionary) -> Font:
	var files: Array = given["fonts"]
	var font := FontVariation.new()
	font.base_font = load(files[0])
	font.fallbacks = Array(files.slice(1).map(load), TYPE_OBJECT, "Font", null)
	var features := {}
	for name: String in given.get("features", []):
		features[name] = 1
	font.opentype_features = features
	return font
