_isoglyph_import(json INCLUDE_DIRECTORIES ${tree}/include)
_isoglyph_licence(LICENSE.MIT)
