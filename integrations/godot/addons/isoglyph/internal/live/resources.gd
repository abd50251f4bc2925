@tool
extends RefCounted
## Hands Godot's fonts and textures to the native engine, which knows each by a name.

@warning_ignore_start("unsafe_method_access")

## By the resource's instance. A resource that changes gets a new name.
static var _names: Dictionary[int, String] = {}
static var _unused_names: PackedStringArray = []
static var _count := 0


## The keys of a style that stand for a font and its fallbacks. `size` is in pixels. Its "font" may be empty.
static func keys_of_font(native: Object, font: Font, size: float) -> Dictionary:
	var names: Array[String] = []
	_add_fonts(native, font, names, [])
	var base := _base_of(font)
	var keys := {"font": names, "systemFallback": base.get("allow_system_fallback") != false}
	if font is FontVariation:
		keys["spacing"] = (font as FontVariation).spacing_glyph / size
	var server := TextServerManager.get_primary_interface()
	var features: Dictionary = font.get_opentype_features()
	if base is FontFile:
		features = (base as FontFile).opentype_feature_overrides.merged(features, true)
	keys["features"] = features.keys().map(func(tag: Variant) -> String: return "%s=%d" % [_tag_text(tag), features[tag]])
	for face: RID in font.get_rids().slice(0, 1):
		# Godot moves each edge by a 32nd of an em for each unit.
		keys["thickness"] = server.font_get_embolden(face) / 32
		keys["oblique"] = rad_to_deg(atan(server.font_get_transform(face).x.y))
	return keys


## Empty if the texture has no pixels that can be read.
static func name_of_texture(native: Object, texture: Texture2D) -> String:
	return _name_of(native, texture, func() -> PackedByteArray:
		var image := texture.get_image()
		if not image or image.is_empty():
			return PackedByteArray()
		image = image.duplicate()
		image.decompress()
		image.convert(Image.FORMAT_RGBA8)
		return image.save_png_to_buffer())


## The FontFile or SystemFont under any variations.
static func _base_of(font: Font) -> Font:
	var seen: Array[Font] = []
	while font is FontVariation and font not in seen:
		seen.append(font)
		font = (font as FontVariation).base_font
		if not font:
			var theme := ThemeDB.get_project_theme()
			font = theme.default_font if theme and theme.default_font and theme.default_font not in seen else ThemeDB.fallback_font
	return font


static func _add_fonts(native: Object, font: Font, names: Array[String], seen: Array[Font]) -> void:
	if not font or font in seen:
		return
	seen.append(font)
	var base := _base_of(font)
	var file := _file_of(native, base)
	if file:
		names.append(file + _settings_of(font))
	# As in Godot, a variation with no fallbacks of its own has those of its base.
	var owner := font
	while owner is FontVariation and owner.fallbacks.is_empty() and (owner as FontVariation).base_font:
		owner = (owner as FontVariation).base_font
	for fallback: Font in owner.fallbacks:
		_add_fonts(native, fallback, names, seen)


static func _file_of(native: Object, base: Font) -> String:
	if base is FontFile:
		return _name_of(native, base, (base as FontFile).get_data)
	if base is not SystemFont:
		return ""
	var system := base as SystemFont
	for family: String in system.font_names:
		var path := OS.get_system_font_path(family, system.font_weight, system.font_stretch, system.font_italic)
		if path:
			return path
	return _file_of(native, _base_of(ThemeDB.fallback_font)) if ThemeDB.fallback_font != base else ""


## The face and the axes that Godot has chosen, as in "?face=0&wght=700".
static func _settings_of(font: Font) -> String:
	var server := TextServerManager.get_primary_interface()
	var settings: PackedStringArray = []
	for face: RID in font.get_rids().slice(0, 1):
		settings.append("face=%d" % server.font_get_face_index(face))
		var axes := server.font_supported_variation_list(face)
		var values := server.font_get_variation_coordinates(face)
		for tag: Variant in values:
			var number: int = tag if tag is int else server.name_to_tag(tag)
			if axes.has(number):
				settings.append("%s=%f" % [_tag_text(number), clampf(values[tag], axes[number].x, axes[number].y)])
	return "?" + "&".join(settings) if settings else ""


## Godot gives an OpenType tag as a number, as its four letters, or by a name such as "weight".
static func _tag_text(tag: Variant) -> String:
	var number: int = tag if tag is int else TextServerManager.get_primary_interface().name_to_tag(tag)
	return PackedByteArray([number >> 24, number >> 16, number >> 8, number]).get_string_from_ascii().strip_edges()


static func _name_of(native: Object, resource: Resource, get_bytes: Callable) -> String:
	var id := resource.get_instance_id()
	if _names.has(id):
		return _names[id]
	_release_unused(native)
	var bytes: PackedByteArray = get_bytes.call()
	if bytes.is_empty():
		return ""
	_count += 1
	# Messages show this name.
	_names[id] = "%s (%d)" % [resource.resource_path.get_file().validate_filename() if resource.resource_path else resource.get_class(), _count]
	native.add_resource(_names[id], bytes)
	resource.changed.connect(_forget.bind(id), CONNECT_ONE_SHOT)
	return _names[id]


static func _forget(id: int) -> void:
	_unused_names.append(_names[id])
	_names.erase(id)


static func _release_unused(native: Object) -> void:
	for id: int in _names.keys():
		if not is_instance_id_valid(id):
			_forget(id)
	for name: String in _unused_names:
		native.remove_resource(name)
	_unused_names.clear()
