_isoglyph_import(utfcpp INCLUDE_DIRECTORIES ${tree}/source)
_isoglyph_licence(LICENSE)
